#pragma once

// Printing and assertions.

#include <assert.h>
#include <stdio.h>

#include <cstdio>

#include "ascsim/basic/tensor.h"
#include "ascsim/detail/ascendc/print.h"

namespace ascsim::ascendc {

#if defined(ASCENDC_DUMP) && ASCENDC_DUMP == 0
constexpr bool kPrints = false;
#else
constexpr bool kPrints = true;
#endif

template <class T>
Printed printed(const T& value) {
  if constexpr (std::is_convertible_v<T, const volatile void*>) {
    const void* pointer = const_cast<const void*>(static_cast<const volatile void*>(value));
    return {reinterpret_cast<int64_t>(pointer), 0, pointer};
  } else if constexpr (std::is_floating_point_v<T> || kIsShortFloat<T> || kIsNarrowFloat<T>) {
    const double real = static_cast<std::conditional_t<std::is_class_v<T>, float, double>>(value);
    return {from_double(Dtype::I64, real), real};
  } else {
    const auto integer = static_cast<int64_t>(value);
    return {integer, static_cast<double>(integer), nullptr, std::is_class_v<T> ? 8 : static_cast<int>(sizeof(T))};
  }
}

template <class T>
Printed printed(const Element<T>& element) {
  return printed(static_cast<T>(element));
}

template <class... Arguments>
[[noreturn]] void assertion_failed(Here here, const char* condition, const char* format = "",
                                   const Arguments&... arguments) {
  fail_assertion(here, condition, format, {printed(arguments)...});
}

template <class T>
void dump_local(Memory memory, const T* start, uint32_t label, uint32_t count, Here here) {
  if (kPrints)
    dump(local_address(memory, reinterpret_cast<uint64_t>(start)), kDtype<T>, label, count, 0, nullptr, here);
}

}  // namespace ascsim::ascendc

namespace AscendC {

template <class... Arguments>
int PRINTF(const char* format, const Arguments&... arguments) {
  return asim::kPrints || !asim::is_in_kernel() ? asim::print(format, {asim::printed(arguments)...}) : 0;
}

template <class... Arguments>
int printf(const char* format, const Arguments&... arguments) {
  return AscendC::PRINTF(format, arguments...);
}

template <class T, template <class> class Tensor>
  requires asim::AnyTensor<Tensor>
void DumpTensor(const Tensor<T>& tensor, uint32_t label, uint32_t count, const ShapeInfo& shape = {},
                asim::Here here = {}) {
  if (asim::kPrints) asim::dump(tensor.address(), asim::kDtype<T>, label, count, shape.shapeDim, shape.shape, here);
}

template <class T, template <class> class Tensor>
  requires asim::AnyTensor<Tensor>
void DumpAccChkPoint(const Tensor<T>& tensor, uint32_t label, uint32_t offset, uint32_t count, asim::Here here = {}) {
  DumpTensor(tensor[offset], label, count, {}, here);
}

[[noreturn]] inline void Trap(asim::Here here = {}) {
  asim::fail(here, "assertion-failed", "the kernel called Trap()", "");
}

// These mark a region for the vendor's profiler.
inline void MetricsProfStart() {}
inline void MetricsProfStop() {}

}  // namespace AscendC

using AscendC::PRINTF;

// On a core, `printf` is always the vendor's. No overload can win against C's when there is only a format.
#ifdef ASCSIM_DEVICE_IMAGE
namespace std {
using AscendC::PRINTF;
}  // namespace std
#define printf(...) PRINTF(__VA_ARGS__)
#else
/// C's `printf` cannot be given a `half`.
template <class... Arguments>
  requires(std::is_class_v<Arguments> || ...)
int printf(const char* format, const Arguments&... arguments) {
  return AscendC::PRINTF(format, arguments...);
}
#endif

template <class T>
void asc_dump_gm(const T* start, uint32_t label, uint32_t count, AscendC::asim::Here here = {}) {
  if (AscendC::asim::kPrints)
    AscendC::asim::dump(AscendC::asim::locate(start), AscendC::asim::kDtype<T>, label, count, 0, nullptr, here);
}
template <class T>
void asc_dump_ubuf(const T* start, uint32_t label, uint32_t count, AscendC::asim::Here here = {}) {
  AscendC::asim::dump_local(ascsim::Memory::UB, start, label, count, here);
}
template <class T>
void asc_dump_l1buf(const T* start, uint32_t label, uint32_t count, AscendC::asim::Here here = {}) {
  AscendC::asim::dump_local(ascsim::Memory::L1, start, label, count, here);
}
template <class T>
void asc_dump_cbuf(const T* start, uint32_t label, uint32_t count, AscendC::asim::Here here = {}) {
  AscendC::asim::dump_local(ascsim::Memory::L0C, start, label, count, here);
}

#define ascendc_assert(condition, ...) \
  ((condition) ? void() : ::ascsim::ascendc::assertion_failed({}, #condition __VA_OPT__(, ) __VA_ARGS__))

// These exist only in the vendor's CPU mode, so in a kernel for the chip their conditions need not even compile.
#ifdef ASCENDC_CPU_DEBUG
#define ASSERT(...) ascendc_assert((__VA_ARGS__))
#define ASSERT_MSG(condition, ...) ascendc_assert(condition __VA_OPT__(, ) __VA_ARGS__)
#define ASCENDC_ASSERT(condition, ...) ascendc_assert(condition)
#else
#define ASSERT(...)
#define ASSERT_MSG(...)
#define ASCENDC_ASSERT(...)
#endif

#ifndef NDEBUG
#undef assert
#define assert(...) ascendc_assert(__VA_ARGS__)
#endif
