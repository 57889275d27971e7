#pragma once

// What the vendor's compiler has built in. The driver includes this file ahead of every source, and itself rewrites
// `<<<...>>>`, `__global__`, `__vector__`, `__cube__` and `__mix__`.

#include "ascendc/buffers.h"
#include "ascendc/host.h"
#include "ascsim/element_type.h"
#include "platform/generations.h"

#ifndef __NPU_ARCH__
#error "build Ascend C with `ascsim cc`, `ascsim run` or `ascsim.load`"
#elif __NPU_ARCH__ == 2201
#define __CCE_AICORE__ 220
#define __DAV_C220__ 1
#else
#define __CCE_AICORE__ 310
#define __DAV_C310__ 1
#endif

// A source is compiled once for both kinds of core, so these would drop one kind's code. Use ASCEND_IS_AIC.
#pragma GCC poison __DAV_CUBE__ __DAV_VEC__ __DAV_C220_CUBE__ __DAV_C220_VEC__ __DAV_C310_CUBE__ __DAV_C310_VEC__

#define __aicore__
#define __host__
#define __host_aicore__
#define __schedmode__(mode)
#define __kfc_workspace__
#define __gm__
#define __ubuf__
#define __cbuf__
#define __ca__
#define __cb__
#define __cc__
#define __fbuf__
#define __forceinline__ inline
#define GM_ADDR uint8_t*

enum pipe_t { PIPE_S, PIPE_V, PIPE_M, PIPE_MTE1, PIPE_MTE2, PIPE_MTE3, PIPE_FIX, PIPE_ALL };
enum event_t : int32_t { EVENT_ID0, EVENT_ID1, EVENT_ID2, EVENT_ID3, EVENT_ID4, EVENT_ID5, EVENT_ID6, EVENT_ID7 };

namespace AscendC {
namespace asim = ::ascsim::ascendc;
}  // namespace AscendC

namespace ascsim::ascendc {

constexpr Arch kArch = __NPU_ARCH__ == npu_arch(Arch::C220) ? Arch::C220 : Arch::C310;

/// The start of a workspace, which the vendor's library keeps for itself.
constexpr uint32_t kSystemWorkspaceBytes = 16 << 20;

constexpr isa::Pipe pipe_of(pipe_t pipe) { return static_cast<isa::Pipe>(pipe); }

/// A builtin variable. It is no macro, since kernels also use these names for their own variables.
template <int64_t Identity::* kMember>
struct Builtin {
  operator int64_t() const { return identity().*kMember; }
};

/// `kernel<<<blocks, ...>>>`, waiting for its arguments. A launch has finished when it returns.
template <class Call>
struct PendingLaunch {
  Call call;
  int64_t blocks;
  Here here;

  template <class... Arguments>
  void operator()(Arguments... arguments) const {
    [[maybe_unused]] const auto pointer = []<class T>(const T& argument) -> const void* {
      if constexpr (std::is_pointer_v<T>)
        return const_cast<const std::remove_cv_t<std::remove_pointer_t<T>>*>(argument);
      return nullptr;
    };
    const void* const pointers[] = {pointer(arguments)..., nullptr};
    launch_from_program(kArch, blocks, [&] { call(arguments...); }, pointers, here);
  }
};

template <class Call>
PendingLaunch<Call> launch(Here here, Call call, int64_t blocks, const auto&... /*dynamic_ub_and_stream*/) {
  return {call, blocks, here};
}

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
  } else if constexpr (requires { sizeof(Value); } && !std::is_void_v<Value>) {
    return {kind, sizeof(Value)};
  } else {
    return {kind, 1};
  }
}

[[gnu::visibility("hidden")]] inline const Export* last_export = nullptr;

/// The driver puts one of these after each entry of a file that is to be loaded.
template <auto kEntry, class Signature = decltype(kEntry)>
struct Exported;

template <auto kEntry, class... Arguments>
struct Exported<kEntry, void (*)(Arguments...)> : Export {
  explicit Exported(const char* entry) : Export{entry, {parameters, sizeof...(Arguments)}, &call_with, last_export} {
    last_export = this;
  }

  static void call_with([[maybe_unused]] void* const* values) {
    [[maybe_unused]] size_t index = 0;
    // A braced list is evaluated in order.
    struct Caller {
      explicit Caller(Arguments... arguments) { kEntry(arguments...); }
    };
    Caller{*static_cast<std::remove_reference_t<Arguments>*>(values[index++])...};
  }

  static constexpr Parameter parameters[sizeof...(Arguments) + 1] = {parameter_of<std::remove_cvref_t<Arguments>>()...,
                                                                     {}};
};

}  // namespace ascsim::ascendc

extern "C" [[gnu::visibility("default"), gnu::used]] inline const ascsim::ascendc::Export* ascsim_exports() {
  return ascsim::ascendc::last_export;
}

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

// The driver reads these two statements out of the entry's body.
#define KERNEL_TASK_TYPE_DEFAULT(type) __ascsim_task_type(type)
#define KERNEL_TASK_TYPE(key, type) __ascsim_task_type(key, type)

inline constexpr ascsim::ascendc::KernelDescription::Cores KERNEL_TYPE_AIV_ONLY{0, 1}, KERNEL_TYPE_AIC_ONLY{1, 0},
    KERNEL_TYPE_MIX_AIV_1_0{0, 1}, KERNEL_TYPE_MIX_AIC_1_0{1, 0}, KERNEL_TYPE_MIX_AIC_1_1{1, 1},
    KERNEL_TYPE_MIX_AIC_1_2{1, 2};
