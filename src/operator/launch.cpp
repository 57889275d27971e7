#include "operator/launch.h"

#include <algorithm>
#include <cstring>

#include "ascendc/entry.h"
#include "device/device.h"
#include "operator/call_error.h"
#include "operator/launch_memory.h"
#include "tiling/platform/platform_ascendc.h"

namespace ascsim::op {
namespace {

/// A kernel may copy a larger struct than the host filled, and not use the rest.
constexpr int64_t kTilingPadding = 8192;
/// A kernel reports a shape as its rank and up to eight sizes. This bit of the rank says that they have 64 bits.
constexpr size_t kWordsOfShape = 9;
constexpr uint32_t kWideShape = 1U << 31;

size_t shapes_from_kernel(const Operator& op) {
  return std::ranges::count(op.outputs(), true, &ops::OpParamDef::is_shaped_by_kernel);
}

std::vector<std::string> entry_parameters(const Operator& op) {
  std::vector<std::string> names;
  names.reserve(op.parameters.size());
  for (const ops::OpParamDef& parameter : op.parameters) names.push_back(parameter.name);
  if (shapes_from_kernel(op) > 0) names.emplace_back("output shapes");
  names.insert(names.end(), {"workspace", "tiling"});
  return names;
}

/// The table that `ListTensorDesc` reads.
std::vector<uint64_t> list_table(std::span<const LaunchMemory::Tensor> tensors) {
  std::vector<uint64_t> words(1);
  for (uint64_t index = 0; index < tensors.size(); ++index) {
    const std::vector<int64_t>& shape = tensors[index].argument->shape;
    words.push_back(index << 32 | shape.size());
    words.insert(words.end(), shape.begin(), shape.end());
    if (shape.empty()) words.push_back(0);
  }
  words[0] = words.size() * sizeof(uint64_t);
  for (const LaunchMemory::Tensor& tensor : tensors) words.push_back(reinterpret_cast<uintptr_t>(tensor.address));
  return words;
}

void write_initial_value(const ops::OpParamDef& output, size_t row, const LaunchMemory::Tensor& tensor) {
  // The values go with the output's dtypes, and a list that combines has all of those in every row.
  if (output.combines_types) row = std::ranges::find(output.types, tensor.argument->type) - output.types.begin();
  const ops::ScalarVar& value = output.initial_values[std::min(row, output.initial_values.size() - 1)];
  constexpr Dtype kScalarTypes[] = {Dtype::U64, Dtype::I64, Dtype::U32, Dtype::I32, Dtype::U16,
                                    Dtype::I16, Dtype::U8,  Dtype::I8,  Dtype::F32, Dtype::F16};
  const Dtype dtype = kScalarTypes[static_cast<int>(value.scalar_type)];
  const Bits bits = is_float(dtype) ? from_double(dtype, value.real) : value.integer;
  const int64_t bytes = tensor.argument->bytes(), width = byte_width(dtype);
  for (int64_t at = 0; at < bytes; at += width) std::memcpy(tensor.address + at, &bits, std::min(width, bytes - at));
  // It is part of the launch, so it must not count as the host's write in a race between streams.
  Device::instance().note_access(tensor.address, bytes, true, false, kNoStream);
}

/// Whether the kernel should store every element of that output.
bool is_stored_whole(const ops::OpParamDef& output, const LaunchMemory::Tensor& tensor,
                     std::span<const LaunchMemory::Tensor> all) {
  const Argument& argument = *tensor.argument;
  const auto is_input_there = [&](const LaunchMemory::Tensor& other) {
    const std::span<std::byte> theirs = other.argument->extent(), ours = argument.extent();
    return !other.is_output && theirs.data() < std::to_address(ours.end()) &&
           ours.data() < std::to_address(theirs.end());
  };
  // Elements of less than a byte have no address of their own.
  const bool has_whole_bytes = argument.elements() > 0 && info(argument.type).bits >= 8;
  return has_whole_bytes && !output.is_shaped_by_kernel && (argument.strides.empty() || !tensor.stays_strided) &&
         std::ranges::none_of(all, is_input_there);
}

void read_output_shapes(const Operator& op, Call& call, const std::byte* reported) {
  for (size_t index = op.input_count(); index < op.parameters.size(); ++index) {
    if (!op.parameters[index].is_shaped_by_kernel) continue;
    uint64_t wide[kWordsOfShape];
    uint32_t narrow[kWordsOfShape];
    std::memcpy(wide, reported, sizeof wide);
    std::memcpy(narrow, reported, sizeof narrow);
    const bool is_wide = (narrow[0] & kWideShape) != 0;
    reported += is_wide ? sizeof wide : sizeof narrow;
    if (call.arguments[index].empty()) continue;
    Argument& tensor = call.arguments[index][0];
    const uint32_t rank = narrow[0] & ~kWideShape;
    gert::Shape shape;
    for (size_t axis = 1; axis <= rank && axis < kWordsOfShape; ++axis) {
      shape.AppendDim(static_cast<int64_t>(is_wide ? wide[axis] : narrow[axis]));
    }
    if (rank >= kWordsOfShape || shape.GetShapeSize() < 0 || shape.GetShapeSize() > tensor.elements()) {
      throw CallError(CallError::Kind::Project, "the kernel of ", op.type, " reports a shape of rank ", rank, " and ",
                      shape.GetShapeSize(), " elements for `", op.parameters[index].name, "`, which is ",
                      describe(tensor));
    }
    tensor.shape.assign(&shape[0], &shape[0] + rank);
  }
}

}  // namespace

KernelVariant::KernelVariant(const Operator& op, const std::string& library, const std::string& entry,
                             ascendc::Cores chosen)
    : cores(chosen) {
  const std::vector<ascendc::LoadedKernel> kernels = ascendc::load_kernels(library);
  const auto found = std::ranges::find(kernels, entry, &ascendc::LoadedKernel::name);
  if (found == kernels.end()) {
    std::vector<std::string> names(kernels.size());
    std::ranges::transform(kernels, names.begin(), &ascendc::LoadedKernel::name);
    throw CallError(CallError::Kind::Project, "the entry of ", op.type, " must be a __global__ function named `", entry,
                    "`, but its kernel's file has ", names.empty() ? "none" : join(names));
  }
  kernel = *found;
  const std::vector<std::string> expected = entry_parameters(op);
  const auto is_pointer = [](const ascendc::Parameter& each) { return each.kind == ascendc::Parameter::Kind::Pointer; };
  if (kernel.parameters.size() != expected.size() || !std::ranges::all_of(kernel.parameters, is_pointer)) {
    throw CallError(CallError::Kind::Project, kernel.descriptor->signature->where, ": `", entry, "` takes (",
                    join(kernel.parameter_names), "), but by the definition of ", op.type,
                    " it must take a GM_ADDR for each of (", join(expected), ')');
  }
}

std::vector<Diagnostic> launch_call(const Operator& op, Call& call, const Plan& plan, const KernelVariant& variant,
                                    void* workspace, Launch launch) {
  std::vector<LaunchMemory::Tensor> tensors;
  for (size_t index = 0; index < op.parameters.size(); ++index) {
    const ops::OpParamDef& parameter = op.parameters[index];
    for (size_t item = 0; item < call.arguments[index].size(); ++item) {
      const bool is_list = parameter.presence == ops::DYNAMIC;
      tensors.push_back({.argument = &call.arguments[index][item],
                         .name = is_list ? parameter.name + '[' + std::to_string(item) + ']' : parameter.name,
                         .is_output = index >= op.input_count(),
                         .stays_strided = parameter.may_be_strided});
    }
  }
  LaunchMemory memory(tensors);

  const bool is_checked = Device::instance().is_checked();
  std::vector<OutputTensor> outputs;
  std::vector<void*> addresses;
  std::span<const LaunchMemory::Tensor> rest = tensors;
  for (size_t index = 0; index < op.parameters.size(); ++index) {
    const ops::OpParamDef& parameter = op.parameters[index];
    const std::span<const LaunchMemory::Tensor> own = rest.first(call.arguments[index].size());
    rest = rest.subspan(own.size());
    if (parameter.presence == ops::DYNAMIC) {
      const std::vector<uint64_t> table = list_table(own);
      addresses.push_back(memory.add_block(parameter.name, std::as_bytes(std::span(table))));
    } else {
      addresses.push_back(own.empty() ? nullptr : own[0].address);
    }
    for (const LaunchMemory::Tensor& tensor : own) {
      const Argument& argument = *tensor.argument;
      if (plan.initialises_outputs && !parameter.initial_values.empty()) {
        write_initial_value(parameter, plan.signature.row, tensor);
      } else if (tensor.is_output && is_checked && is_stored_whole(parameter, tensor, tensors)) {
        outputs.push_back({.name = tensor.name,
                           .data = tensor.address,
                           .bytes = argument.bytes(),
                           .element_bytes = argument.bytes() / argument.elements(),
                           .shape = argument.shape,
                           .is_fresh = argument.is_inferred && argument.is_in_host_memory});
      }
    }
  }
  std::byte* shapes = nullptr;
  if (const size_t count = shapes_from_kernel(op); count > 0) {
    shapes = memory.add_block("output shapes", std::vector<std::byte>(count * kWordsOfShape * sizeof(uint64_t)));
    addresses.push_back(shapes);
  }
  // The entry gets what follows the system's part, even if the tiling function asked for less than that.
  addresses.push_back(reinterpret_cast<void*>(reinterpret_cast<uintptr_t>(workspace) +
                                              platform_ascendc::PlatformAscendC::kSystemWorkspaceBytes));
  if (workspace != nullptr) memory.add_workspace(workspace);
  addresses.push_back(memory.add_block("tiling", plan.data, kTilingPadding));

  std::vector<const void*> values(addresses.size());
  std::ranges::transform(addresses, values.begin(),
                         [](void* const& address) { return static_cast<const void*>(&address); });
  const std::span<const GlobalBuffer> buffers = memory.buffers();
  launch.chip = op.platform.chip;
  launch.blocks = plan.blocks;
  launch.buffers = buffers;
  launch.outputs = outputs;
  std::vector<Diagnostic> warnings = run_kernel(*variant.kernel.descriptor, launch,
                                                {.arguments = values,
                                                 .tiling_key = plan.key,
                                                 .default_cores = variant.cores,
                                                 .system_workspace = static_cast<uint8_t*>(workspace)});
  memory.copy_back();
  if (shapes != nullptr) read_output_shapes(op, call, shapes);
  return warnings;
}

}  // namespace ascsim::op
