#pragma once

// What the vendor's compiler has built in. The build includes this file ahead of every source of Ascend C.

#ifndef ASCSIM_NPU_ARCH
#error "build Ascend C with `ascsim cc`, `ascsim run` or `ascsim.load`"
#endif

#include <utility>

#include "ascsim/detail/ascendc/buffers.h"
#include "ascsim/detail/ascendc/host.h"
#include "ascsim/detail/ascendc/runtime.h"
#include "ascsim/detail/ascendc/vector_scope.h"
#include "ascsim/detail/platform/generations.h"
#include "ascsim/element_type.h"
#include "ascsim/qualifiers.h"

enum pipe_t { PIPE_S, PIPE_V, PIPE_M, PIPE_MTE1, PIPE_MTE2, PIPE_MTE3, PIPE_FIX, PIPE_ALL };
enum event_t : int32_t { EVENT_ID0, EVENT_ID1, EVENT_ID2, EVENT_ID3, EVENT_ID4, EVENT_ID5, EVENT_ID6, EVENT_ID7 };

namespace AscendC {
namespace asim = ::ascsim::ascendc;
}  // namespace AscendC

/// The name that the namespace had at first.
namespace tik2 = AscendC;

namespace ascsim::ascendc {

constexpr Arch kArch = [] {
  for (const Arch arch : kArchs) {
    if (npu_arch(arch) == ASCSIM_NPU_ARCH) return arch;
  }
  __builtin_unreachable();
}();

constexpr isa::Pipe pipe_of(pipe_t pipe) { return static_cast<isa::Pipe>(pipe); }

/// A builtin variable. It is no macro, since kernels also use these names for their own variables.
template <int64_t Identity::* kMember>
struct Builtin {
  operator int64_t() const { return identity().*kMember; }
};

template <class T>
constexpr Parameter parameter_of() {
  using Value = std::remove_cv_t<std::remove_pointer_t<T>>;
  const auto kind = std::is_pointer_v<T>             ? Parameter::Kind::Pointer
                    : Number<T> || std::is_enum_v<T> ? Parameter::Kind::Number
                                                     : Parameter::Kind::Struct;
  if constexpr (std::is_same_v<T, bool>) {
    return {kind, 1, true, Dtype::I1};
  } else if constexpr (Number<Value> || std::is_enum_v<Value>) {
    return {kind, sizeof(Value), true, kDtype<Value>};
  } else if constexpr (std::is_object_v<Value> && requires { sizeof(Value); }) {
    return {kind, sizeof(Value), false, Dtype::U8, alignof(Value)};
  } else {
    return {kind, 1};
  }
}

/// The part of a `KernelSignature` that follows from the parameters' types.
template <class... Types>
struct CoreParameters {
  static constexpr bool kIsSimt = false;
  static constexpr int kCount = sizeof...(Types);
  static constexpr Parameter kList[] = {parameter_of<std::remove_cvref_t<Types>>()..., {}};

  static void call(Entry entry, void* const* values) { call_with(entry, values, std::index_sequence_for<Types...>()); }

  template <size_t... kIndex>
  static void call_with(Entry entry, [[maybe_unused]] void* const* values, std::index_sequence<kIndex...> /*tag*/) {
    reinterpret_cast<void (*)(Types...)>(entry)(
        static_cast<Types>(*static_cast<std::remove_reference_t<Types>*>(values[kIndex]))...);
  }
};

#ifdef ASCSIM_SIMT_KERNELS
namespace simt {
template <class... Types>
struct ThreadParameters;
}
template <class... Types>
using Parameters = simt::ThreadParameters<Types...>;
#else
template <class... Types>
using Parameters = CoreParameters<Types...>;
#endif

template <class Result, class... Types>
constexpr size_t parameter_count(Result (* /*function*/)(Types...)) {
  return sizeof...(Types);
}

#ifndef ASCSIM_DEVICE_IMAGE
[[gnu::visibility("hidden")]] inline const bool kHasStarted = (start_program(kArch), true);
#endif

[[noreturn]] void refuse_host_call();

/// For a parameter that is marked `__kfc_workspace__`: the system takes its start, unless the launch has done that.
template <class T>
void split_workspace(T*& workspace) {
  uint8_t*& system = modes().system_workspace;
  if (system != nullptr || workspace == nullptr) return;
  system = (uint8_t*)workspace;
  workspace = (T*)(system + kSystemWorkspaceBytes);
}

template <class... Arguments>
void launch_with(const KernelDescriptor* kernel, const char* name, Here here, const Arguments&... arguments) {
  const HostArgument values[] = {{__builtin_addressof(arguments), sizeof arguments}..., {}};
  launch_from_host(*kernel, name, kArch, {values, sizeof...(arguments)}, here);
}

}  // namespace ascsim::ascendc

/// A placeholder. In each kernel of the host image, the build makes it mean that kernel's own descriptor.
extern "C" [[gnu::visibility("hidden")]] const ascsim::ascendc::KernelDescriptor ascsim_this_kernel;

/// In the host image, the body of a function that only cores can run.
extern "C" [[noreturn, gnu::noinline]] inline void ascsim_device_function_on_host() {
  ascsim::ascendc::refuse_host_call();
}

// The build puts in the value. Unless a source names this constant, one compilation serves both kinds of core.
constexpr int32_t g_coreType = __ascsim_core_type;

namespace AscendC {
inline constexpr int32_t MIX = 0, AIC = 1, AIV = 2;
}

// The build turns `if ASCEND_IS_AIC` into `if constexpr`. Anywhere else it is an expression, as in the CPU mode.
#define ASCEND_IS_AIC (__ascsim_constexpr::g_coreType == ::AscendC::AIC)
#define ASCEND_IS_AIV (__ascsim_constexpr::g_coreType == ::AscendC::AIV)
#define ASCEND_IS_NOT_AIC (__ascsim_constexpr::g_coreType != ::AscendC::AIC)
#define ASCEND_IS_NOT_AIV (__ascsim_constexpr::g_coreType != ::AscendC::AIV)

constexpr uint64_t ASC_UB_SIZE = capacity_on(AscendC::asim::kArch, ascsim::Memory::UB);
constexpr uint64_t ASC_L1_SIZE = capacity_on(AscendC::asim::kArch, ascsim::Memory::L1);
constexpr uint64_t ASC_L0A_SIZE = capacity_on(AscendC::asim::kArch, ascsim::Memory::L0A);
constexpr uint64_t ASC_L0B_SIZE = capacity_on(AscendC::asim::kArch, ascsim::Memory::L0B);
constexpr uint64_t ASC_L0C_SIZE = capacity_on(AscendC::asim::kArch, ascsim::Memory::L0C);
constexpr uint64_t ASC_BT_SIZE = capacity_on(AscendC::asim::kArch, ascsim::Memory::BT);

inline constexpr ascsim::ascendc::Builtin<&ascsim::ascendc::Identity::block> block_idx;
inline constexpr ascsim::ascendc::Builtin<&ascsim::ascendc::Identity::blocks> block_num;

inline int64_t get_block_idx() { return block_idx; }
inline int64_t get_block_num() { return block_num; }
inline int64_t get_subblockid() { return ascsim::ascendc::identity().sub_block; }

inline void pipe_barrier(pipe_t pipe, AscendC::asim::Here here = {}) {
  AscendC::asim::pipe_barrier(AscendC::asim::pipe_of(pipe), here);
}
inline void set_flag(pipe_t from, pipe_t to, int64_t id, AscendC::asim::Here here = {}) {
  AscendC::asim::set_flag({AscendC::asim::pipe_of(from), AscendC::asim::pipe_of(to)}, id, here);
}
inline void wait_flag(pipe_t from, pipe_t to, int64_t id, AscendC::asim::Here here = {}) {
  AscendC::asim::wait_flag({AscendC::asim::pipe_of(from), AscendC::asim::pipe_of(to)}, id, here);
}

/// The call of a SIMT function has one argument more: its threads.
template <auto kFunction, class... Arguments>
  requires(sizeof...(Arguments) <= ascsim::ascendc::parameter_count(kFunction))
void asc_vf_call(Arguments&&... arguments) {
  using AscendC::asim::vector::Scope;
  if (const Scope scope{Scope::WithoutLine{}}) kFunction(arguments...);
}

#define __VEC_SCOPE__ if (const ::ascsim::ascendc::vector::Scope ascsim_scope{})

// The build reads these two statements out of the kernel's body.
#define KERNEL_TASK_TYPE_DEFAULT(type) __ascsim_task_type(type)
#define KERNEL_TASK_TYPE(key, type) __ascsim_task_type(key, type)

inline constexpr ascsim::ascendc::Cores KERNEL_TYPE_AIV_ONLY{0, 1}, KERNEL_TYPE_AIC_ONLY{1, 0},
    KERNEL_TYPE_MIX_AIV_1_0{0, 1}, KERNEL_TYPE_MIX_AIC_1_0{1, 0}, KERNEL_TYPE_MIX_AIC_1_1{1, 1},
    KERNEL_TYPE_MIX_AIC_1_2{1, 2};
