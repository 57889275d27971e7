#include "ascendc/entry.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "ascendc/crash.h"
#include "ascendc/debug_info.h"
#include "ascendc/kernel_state.h"
#include "ascendc/scalar_work.h"
#include "ascendc/simt/block.h"
#include "ascendc/simt/limits.h"
#include "base/text.h"
#include "device/device.h"

namespace ascsim::ascendc {
namespace {

/// The union of the summaries of a function and of all that it calls.
CallSummary summarise(const CallSummary* root) {
  CallSummary total{};
  std::vector<const CallSummary*> found{root};
  for (size_t next = 0; next < found.size(); ++next) {
    const CallSummary* summary = found[next];
    if (summary == nullptr) continue;
    total.uses_cube |= summary->uses_cube;
    total.uses_vector |= summary->uses_vector;
    total.moves_data |= summary->moves_data;
    for (const CallSummary* callee : std::span(summary->callees, summary->callee_count)) {
      if (std::ranges::find(found, callee) == found.end()) found.push_back(callee);
    }
  }
  return total;
}

Cores infer_cores(const KernelDescriptor& kernel) {
  if (kernel.vector.entry == nullptr) return {1, 0};
  if (!summarise(kernel.cube.calls).uses_cube) return {0, 1};
  const CallSummary vector = summarise(kernel.vector.calls);
  // If the source gives the vector core code of its own, even a copy there is work for it.
  return {1, vector.uses_vector || (vector.moves_data && !vector.uses_cube) ? 2 : 0};
}

void require_valid_cores(const KernelDescriptor& kernel, const Launch& launch) {
  const auto [cubes, vectors] = launch.mix;
  if (cubes < 0 || cubes > 1 || vectors < 0 || vectors > 2 || cubes + vectors == 0) {
    Device::instance().refuse_launch(
        {launch.where, "launch-invalid",
         cat('`', launch.kernel, "` asks for ", cubes, " cube and ", vectors, " vector cores in each block"),
         "use __mix__(1, 2), (1, 1), (1, 0) or (0, 1)"});
  }
  const bool lacks_cube = cubes > 0 && kernel.cube.entry == nullptr;
  if (lacks_cube || (vectors > 0 && kernel.vector.entry == nullptr)) {
    const char* kind = lacks_cube ? "cube" : "vector";
    Device::instance().refuse_launch({launch.where, "launch-invalid",
                                      cat('`', launch.kernel, "` starts ", kind, " cores, but has no code for them"),
                                      "define the kernel outside #if, and test __DAV_CUBE__ or __DAV_VEC__ inside it"});
  }
}

void require_valid_threads(const KernelDescriptor& kernel, const Launch& launch, const ThreadLaunch* given) {
  const auto refuse = [&](const std::string& message, const char* hint) {
    Device::instance().refuse_launch({launch.where, "launch-invalid", message, hint});
  };
  if (kernel.signature->is_simt && given == nullptr) {
    refuse(cat('`', launch.kernel, "` is a SIMT kernel, but its launch gives no threads"),
           "launch it with <<<grid, threads, ub_bytes, stream>>>, or in Python as kernel[grid, threads]");
  }
  if (given == nullptr) return;
  if (!kernel.signature->is_simt) {
    refuse(cat("the launch gives threads, but `", launch.kernel, "` is not a SIMT kernel"),
           "build it with --enable-simt, or start threads inside it with asc_vf_call");
  }
  if (const auto problem = simt::refuse_block(given->threads)) refuse(*problem, "use more blocks of fewer threads");
  if (const auto problem = simt::refuse_shared_memory(*launch.chip, given->dynamic_ub_bytes))
    refuse(*problem, "ask for less dynamic memory");
}

/// A fault in a thread also says which thread.
void run_entry(KernelState& state, FunctionRef<void()> entry) {
  try {
    run_guarded(state, entry);
  } catch (const DeviceError& error) {
    if (state.threads == nullptr) throw;
    Diagnostic fault = error.diagnostic();
    fault.notes.push_back(state.threads->describe_current());
    throw DeviceError(fault);
  }
}

/// The vendor's build wraps such a kernel in code that takes the system's part off its workspace.
void split_workspace(const KernelDescriptor& kernel, void* const* arguments, KernelState& state) {
  const int index = kernel.signature->parameter_count - kernel.workspace_from_end;
  if (kernel.workspace_from_end == 0 || index < 0) return;
  if (kernel.signature->parameters[index].kind != Parameter::Kind::Pointer) return;
  uint8_t*& workspace = *static_cast<uint8_t**>(arguments[index]);
  state.modes.system_workspace = workspace;
  if (workspace != nullptr) workspace += kSystemWorkspaceBytes;
}

/// Copies the arguments to the core's stack, which is the only host memory that a kernel may read them from.
[[gnu::noinline]] void call_entry(const KernelDescriptor& kernel, const KernelInputs& inputs, KernelState& state) {
  const KernelSignature& signature = *kernel.signature;
  constexpr size_t kAlignment = 64;
  auto** copies = static_cast<void**>(__builtin_alloca((inputs.arguments.size() + 1) * sizeof(void*)));
  for (size_t index = 0; index < inputs.arguments.size(); ++index) {
    const auto bytes = static_cast<size_t>(signature.parameters[index].value_bytes());
    size_t room = bytes + kAlignment;
    void* start = __builtin_alloca(room);
    copies[index] = std::memcpy(std::align(kAlignment, bytes, start, room), inputs.arguments[index], bytes);
  }
  split_workspace(kernel, copies, state);
  state.arguments = copies;
  signature.call(state.identity.is_cube ? kernel.cube.entry : kernel.vector.entry, copies);
}

}  // namespace

std::vector<std::string> parameter_names(const KernelDescriptor& kernel) {
  std::vector<std::string> names;
  for (std::string_view rest = kernel.signature->parameter_names; !rest.empty();) {
    names.emplace_back(rest.substr(0, rest.find(',')));
    rest.remove_prefix(names.back().size() + 1);
  }
  // A parameter pack has one name for any number of parameters.
  const std::string last = names.empty() ? "" : names.back();
  names.resize(kernel.signature->parameter_count, last);
  return names;
}

Cores cores_of(const KernelDescriptor& kernel, const KernelInputs& inputs) {
  const CoreMark* chosen = nullptr;
  for (const CoreMark& mark : std::span(kernel.signature->marks, kernel.signature->mark_count)) {
    if (mark.has_key ? mark.key == inputs.tiling_key : chosen == nullptr || !chosen->has_key) chosen = &mark;
  }
  if (chosen != nullptr) return chosen->cores;
  for (const Cores cores : {inputs.default_cores, kernel.default_cores}) {
    if (cores.cubes + cores.vectors > 0) return cores;
  }
  return infer_cores(kernel);
}

void run_on_tiles(const KernelDescriptor& kernel, Core& core, const std::vector<TileInUb>& tiles) {
  install_crash_handlers();
  const DebugInfoSession session;
  KernelState state(core, *kernel.signature, 0);
  // As buffers of a pipe, with one for each gap, they let the checker see an access that runs past a tile.
  std::vector<int64_t> ends;
  std::vector<const void*> starts;
  for (const TileInUb& tile : tiles) {
    starts.push_back(&tile.start);
    ends.insert(ends.end(), {tile.start, tile.start + tile.bytes});
  }
  std::ranges::sort(ends);
  for (int64_t& top = state.tops[static_cast<int>(Memory::UB)]; const int64_t end : ends)
    state.allocations.push_back({kernel.signature->where, Memory::UB, 1, end - std::exchange(top, end)});
  run_guarded(state, [&] { call_entry(kernel, {.arguments = starts}, state); });
}

std::vector<Diagnostic> run_kernel(const KernelDescriptor& kernel, Launch launch, const KernelInputs& inputs) {
  const Cores cores = cores_of(kernel, inputs);
  launch.kernel = kernel.signature->name;
  launch.properties = kAscendCProperties;
  launch.properties.auto_sync = kernel.auto_sync;
  launch.mix = {cores.cubes, cores.vectors};
  require_valid_cores(kernel, launch);
  require_valid_threads(kernel, launch, inputs.threads);
  if (inputs.threads != nullptr) launch.blocks = simt::volume(inputs.threads->grid);
  install_crash_handlers();
  const DebugInfoSession session;
  return Device::instance().run_cores(launch, [&](Core& core) {
    KernelState state(core, *kernel.signature, inputs.tiling_key);
    state.modes.system_workspace = inputs.system_workspace;
    const BlockCounting counting(core);
    state.thread_launch = inputs.threads;
    StackHeader::here().reset();
    run_entry(state, [&] { call_entry(kernel, inputs, state); });
    state.report_leaks();
  });
}

}  // namespace ascsim::ascendc
