#include "ascendc/runtime.h"

#include <cstring>
#include <stdexcept>
#include <tuple>

#include "ascendc/cube_proxy.h"
#include "ascendc/kernel_state.h"
#include "base/text.h"
#include "isa/instruction.h"
#include "machine/ai_core.h"
#include "machine/launch_state.h"

namespace ascsim::ascendc {
namespace {

std::string fill_in(std::string message, int64_t first, int64_t second) {
  for (const int64_t number : {first, second}) {
    if (const size_t at = message.find("{}"); at != std::string::npos) message.replace(at, 2, std::to_string(number));
  }
  return message;
}

template <class Instruction>
bool is_for_other_core(const Instruction& instruction, const Identity& identity) {
  const auto own = identity.is_cube ? isa::CoreKind::Cube : isa::CoreKind::Vector;
  const bool is_mixed = identity.cubes_per_block > 0 && identity.vectors_per_block > 0;
  return is_mixed && isa::core(instruction).value_or(own) != own && isa::pipe(instruction) != isa::Pipe::All;
}

template <class Instruction>
concept Burst = kIsOneOf<Instruction, isa::Copy, isa::CopyPad>;

/// Whether the core has a mode on that could change an instruction of this type.
template <class Instruction>
bool has_modes(const Instruction& i, const Modes& modes) {
  bool any = false;
  if constexpr (requires { i.atomic; }) any |= modes.atomic != isa::Atomic::None;
  if constexpr (requires { i.saturates; }) any |= modes.saturates;
  if constexpr (requires { i.hf32; }) any |= modes.hf32 || modes.multiplies_e4m3_as_hifloat8();
  if constexpr (Burst<Instruction>) any |= modes.loads.is_on || modes.stores.is_on;
  return any;
}

template <class Instruction>
[[gnu::noinline]] void issue_under_modes(KernelState& state, Instruction i, Here here) {
  const Modes& modes = state.modes;
  if constexpr (requires { i.atomic; }) {
    if (i.dst.memory == Memory::GM) i.atomic = modes.atomic;
  }
  if constexpr (requires { i.saturates; }) i.saturates = modes.saturates;
  if constexpr (requires { i.hf32; }) {
    const bool is_e4m3 = i.dtype == Dtype::F8E4M3 && dtype_of_b(i) == i.dtype && !i.is_mx;
    if (is_e4m3 && modes.multiplies_e4m3_as_hifloat8()) i.b_dtype = i.dtype = Dtype::HiF8;
    i.hf32 = modes.hf32 && i.dtype == Dtype::F32;
    i.hf32_ties_away = i.hf32 && modes.hf32_ties_away;
  }
  if constexpr (Burst<Instruction>) {
    if (i.atomic != isa::Atomic::None) i.dtype = modes.atomic_dtype;
    const CopyLoops& loops = i.src.memory == Memory::GM ? modes.loads : modes.stores;
    if (loops.is_on && EnumSet{i.src.memory, i.dst.memory} == EnumSet{Memory::GM, Memory::UB}) {
      for (int64_t iteration = 0; iteration < loops.sizes[0] * loops.sizes[1]; ++iteration) {
        const int64_t inner = iteration % loops.sizes[0];
        const int64_t outer = iteration / loops.sizes[0];
        Instruction step = i;
        step.src = i.src + (inner * loops.src_strides[0] + outer * loops.src_strides[1]);
        step.dst = i.dst + (inner * loops.dst_strides[0] + outer * loops.dst_strides[1]);
        if (state.core.should_stop()) cancel_core();
        state.core.issue(step, here);
      }
      return;
    }
  }
  state.core.issue(i, here);
}

}  // namespace

template <class Instruction>
[[gnu::used]] typename Result<Instruction>::type issue(const Instruction& instruction, Here here) {
  KernelState& state = kernel_state();
  // On the chip the core has stopped. A destructor's wait would fail or hang here, and hide the first fault.
  if (!isa::kGivesValue<Instruction> && state.crash.is_unwinding()) return Issued<Instruction>();
  // Destructors issue flags and barriers, and should not throw. A loop of those alone is stopped by a hook.
  if constexpr (!isa::Flag<Instruction> && !std::is_same_v<Instruction, isa::Barrier>) {
    if (++state.instructions % 8 == 0 && state.core.should_stop() && !state.crash.is_unwinding()) cancel_core();
    if constexpr (!std::is_same_v<Instruction, isa::ScalarLoad>) ++state.changes;
  }
  if constexpr (Burst<Instruction> || std::is_same_v<Instruction, isa::CopyNdToNz>) {
    CubeProxy* const proxy = state.cube_proxy;
    if (proxy != nullptr && instruction.dst.memory == Memory::L1 && proxy->copy_to_l1(instruction, here)) return;
  }
  if (is_for_other_core(instruction, state.identity)) return Issued<Instruction>();
  if constexpr (!isa::kGivesValue<Instruction>) {
    if (has_modes(instruction, state.modes)) return issue_under_modes(state, instruction, here);
  }
  return state.core.issue(instruction, here);
}

/// Instantiates `issue` for every instruction.
template <class... Instructions>
constexpr auto issuers(const PlainOneOf<Instructions...>* /*tag*/) {
  return std::tuple{&issue<Instructions>...};
}
[[gnu::used]] constexpr auto kIssuers = issuers(static_cast<const isa::Instruction*>(nullptr));

KernelState::KernelState(Core& running, const KernelSignature& signature, uint64_t tiling_key)
    : core(running),
      kernel(signature),
      identity{core.arch(),
               core.kind() == isa::CoreKind::Cube,
               core.block(),
               core.launch().blocks,
               core.sub_block(),
               core.launch().mix.cubes,
               core.launch().mix.vectors,
               tiling_key} {
  core.language_state = this;
  StackHeader::here().state = this;
}

KernelState::~KernelState() {
  StackHeader::here().state = nullptr;
  core.language_state = nullptr;
}

void KernelState::report_leaks() const {
  ascendc::report_leaks(static_cast<const TransferState&>(modes));
  if (modes.mask_counts || (modes.mask_is_users && (modes.mask_low & modes.mask_high) != ~uint64_t{0})) {
    remark(modes.mask_set_at, false, "state-leak", "the kernel ends with the vector mask or its mode changed",
           "call SetMaskNorm() and ResetMask() after the last call that needs it");
  }
}

void refuse_host_call() { throw std::logic_error("Ascend C's device functions work only inside a launched kernel"); }

LibraryCall::LibraryCall(const char* name, Here here) { kernel_state().core.enter_call({name, here}); }
// NOLINTNEXTLINE(bugprone-exception-escape): the constructor has shown that a kernel is running.
LibraryCall::~LibraryCall() { kernel_state().core.leave_call(); }

Modes& modes() { return kernel_state().modes; }
const Identity& identity() { return kernel_state().identity; }
bool is_in_kernel() { return running_core() != nullptr; }
int64_t capacity(Memory local) { return kernel_state().core.launch().chip->capacity(local); }
int64_t instruction_count() { return kernel_state().instructions; }

isa::Address locate(const void* gm, bool* is_inside) {
  const Located found = kernel_state().core.locate(gm);
  if (is_inside != nullptr) *is_inside = found.is_inside;
  return found.address;
}

void read_gm(void* to, const void* gm, int64_t bytes, Here here) {
  const std::byte* from = peek(locate(gm), bytes);
  if (from == nullptr) {
    fail(here, "gm-out-of-bounds", "the {} bytes of this struct are not all inside an argument or device allocation",
         "pass a buffer that holds the whole struct", bytes);
  }
  std::memcpy(to, from, bytes);
  kernel_state().core.count_runtime_call(RuntimeCall::StructLine, ceil_div(bytes, 64));
}

uint64_t host_address(const isa::Address& address) {
  if (address.memory == Memory::GM) return address.offset;  // A local tensor that is in no local memory.
  const Core& core = kernel_state().core;
  // The pointer may reach code that has no hooks, such as the C library.
  core.ai_core().held_gm_loads().stop();
  return reinterpret_cast<uintptr_t>(core.peek({.memory = address.memory})) + address.offset;
}

isa::Address local_address(Memory memory, uint64_t host_address_or_offset) {
  const std::byte* const start = memory == Memory::GM ? nullptr : kernel_state().core.at({.memory = memory});
  const uint64_t offset = host_address_or_offset - reinterpret_cast<uintptr_t>(start);
  return {static_cast<int64_t>(offset <= static_cast<uint64_t>(capacity(memory)) ? offset : host_address_or_offset),
          memory};
}

const std::byte* peek(const isa::Address& address, int64_t bytes) {
  const Core& core = kernel_state().core;
  return bytes >= 0 && core.can_reach({isa::Role::Read, address, bytes}) ? core.peek(address, bytes) : nullptr;
}

void fail(Here here, Code code, const char* message, const char* hint, int64_t first, int64_t second) {
  const Core& core = kernel_state().core;
  throw DeviceError({core.user_line(here), code.name(), fill_in(message, first, second) + core.place(), hint});
}

void remark(Here here, bool is_error, Code code, const char* message, const char* hint, int64_t first, int64_t second) {
  Core& core = kernel_state().core;
  if (!core.is_observed()) return;
  core.remark({core.user_line(here),
               code.name(),
               fill_in(message, first, second),
               hint,
               {},
               is_error ? Severity::Error : Severity::Warning});
}

void require(const Capability& capability, Here here) {
  if (has(identity().arch, capability)) return;
  fail(here, "unsupported", cat(generation(identity().arch).name, " does not have ", capability.name).c_str(),
       std::string(hint_to_use(capability.generations)).c_str());
}

void require_range(const char* field, int64_t value, int64_t lowest, int64_t highest, Here here) {
  if (value >= lowest && value <= highest) return;
  fail(here, "field-overflow", cat(field, " is ", value, ", but the field holds {} to {}").c_str(),
       "check how the value is computed", lowest, highest);
}

bool cumsum_gives_last_row() {
  const char* text = std::getenv("ASCSIM_CUMSUM_LAST");
  const std::string_view choice = text == nullptr || *text == '\0' ? "column" : text;
  if (choice == "row" || choice == "column") return choice == "row";
  throw std::invalid_argument(cat("ASCSIM_CUMSUM_LAST is '", choice, "', but must be 'row' or 'column'"));
}

}  // namespace ascsim::ascendc
