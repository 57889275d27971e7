#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <stdexcept>
#include <string_view>

#include "base/text.h"
#include "simd/register_kernels.h"
#include "simd/routines.h"

namespace ascsim::simd {
namespace {

constexpr const char* kTargetNames[] = {"baseline", "avx2", "avx512"};
constexpr auto kNotChosen = static_cast<Target>(std::size(kTargetNames));

std::atomic<Target> chosen = kNotChosen;

[[gnu::noinline]] Target choose_target() {
  const char* cap = std::getenv("ASCSIM_SIMD");
  if (cap == nullptr || *cap == '\0') return use_target(Target::Avx512);
  const auto* found = std::ranges::find(kTargetNames, std::string_view(cap));
  if (found == std::end(kTargetNames)) {
    throw std::invalid_argument(cat("ASCSIM_SIMD is `", cap, "`, but must be ", join(kTargetNames, ", ", " or ")));
  }
  return use_target(static_cast<Target>(found - kTargetNames));
}

/// Calls `call` with the `Routines` of the chosen target.
template <class Call>
auto on_target(Call call) {
  [[maybe_unused]] const Target current = target();
#if defined(__x86_64__) && !defined(ASCSIM_BASELINE_ONLY)
  if (current == Target::Avx512) return call(Routines<Target::Avx512>{});
  if (current == Target::Avx2) return call(Routines<Target::Avx2>{});
#endif
  return call(Routines<Target::Baseline>{});
}

Target best_target() {
#if defined(__x86_64__) && !defined(ASCSIM_BASELINE_ONLY)
  __builtin_cpu_init();
  // Every processor with these also has F16C, which not every compiler can ask about.
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2")) {
    const bool wide =
        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq");
    return wide ? Target::Avx512 : Target::Avx2;
  }
#endif
  return Target::Baseline;
}

}  // namespace

Target target() {
  const Target current = chosen.load(std::memory_order_relaxed);
  return current == kNotChosen ? choose_target() : current;
}

Target use_target(Target cap) { return chosen = std::min(cap, best_target()); }

const char* name(Target target) { return kTargetNames[static_cast<int>(target)]; }

bool host_has_bfloat16_dot() {
#ifdef __x86_64__
  return __builtin_cpu_supports("avx512bf16");
#else
  return false;
#endif
}

bool host_has_byte_dot() {
#ifdef __x86_64__
  return __builtin_cpu_supports("avx512vnni");
#else
  return false;
#endif
}

int64_t first_cache_bytes() {
  static const int64_t kBytes = std::max<int64_t>(sysconf(_SC_LEVEL1_DCACHE_SIZE), 32 << 10);  // It may not know.
  return kBytes;
}

void elementwise(VectorOp op, Dtype dtype, void* out, const void* a, const void* b, ScalarSide side, Bits scalar,
                 int64_t count, Subnormals subnormals) {
  const ElementwiseKernel run = elementwise_kernel(op, dtype, subnormals);
  if (run == nullptr) unsupported(info(op).name, dtype);
  run(out, side == ScalarSide::Left ? nullptr : a, side == ScalarSide::Right ? nullptr : b, scalar, count);
}

ElementwiseKernel elementwise_kernel(VectorOp op, Dtype dtype, Subnormals subnormals) {
  return on_target([=](auto routines) { return routines.elementwise_kernel(op, dtype, subnormals); });
}

const RegisterKernels& register_kernels() {
  return *on_target([]<Target kTarget>(Routines<kTarget>) { return &register_kernels_of<kTarget>(); });
}

void convert(Dtype to, void* out, Dtype from, const void* in, Rounding rounding, int64_t count) {
  if (!on_target([=](auto routines) { return routines.convert(to, out, from, in, rounding, count); })) {
    convert_elements(to, out, from, in, rounding, count);
  }
}

void copy_rows(void* out, int64_t out_pitch_bytes, const void* in, int64_t in_pitch_bytes, int64_t rows,
               int64_t row_bytes) {
  on_target([=](auto routines) { routines.copy_rows(out, out_pitch_bytes, in, in_pitch_bytes, rows, row_bytes); });
}

void copy_past_cache(void* out, int64_t out_pitch_bytes, const void* in, int64_t in_pitch_bytes, int64_t rows,
                     int64_t row_bytes) {
  on_target(
      [=](auto routines) { routines.copy_past_cache(out, out_pitch_bytes, in, in_pitch_bytes, rows, row_bytes); });
}

void fill(Dtype dtype, void* out, Bits value, int64_t count) {
  if (bit_width(dtype) < 8) unsupported("fill", dtype);
  repeat_elements(byte_width(dtype), out, &value, 1, count);
}

void iota(Dtype dtype, void* out, Bits first, Bits step, int64_t count) {
  on_target([=](auto routines) { routines.iota(dtype, out, first, step, count); });
}

void compare(CompareOp op, Dtype dtype, uint8_t* bits, const void* a, const void* b, Bits scalar, int64_t count,
             bool if_nan) {
  on_target([=](auto routines) { routines.compare(op, dtype, bits, a, b, scalar, count, if_nan); });
}

void select(Dtype dtype, void* out, const uint8_t* bits, const void* a, const void* b, Bits scalar, int64_t count) {
  on_target([=](auto routines) { routines.select(dtype, out, bits, a, b, scalar, count); });
}

void reduce_rows(ReduceOp op, Dtype dtype, void* out, const void* in, int64_t rows, int64_t columns, int64_t pitch,
                 SumOrder order) {
  on_target([=](auto routines) { routines.reduce_rows(op, dtype, out, in, rows, columns, pitch, order); });
}

void reduce_columns(ReduceOp op, Dtype dtype, void* out, const void* in, int64_t rows, int64_t columns, int64_t pitch) {
  on_target([=](auto routines) { routines.reduce_columns(op, dtype, out, in, rows, columns, pitch); });
}

void cumsum(Dtype dtype, void* out, const void* in, int64_t rows, int64_t columns, bool last_axis, ScanOrder order) {
  on_target([=](auto routines) { routines.cumsum(dtype, out, in, rows, columns, last_axis, order); });
}

void transpose(int64_t element_bytes, void* out, int64_t out_pitch, const void* in, int64_t in_pitch, int64_t rows,
               int64_t columns) {
  on_target([=](auto routines) { routines.transpose(element_bytes, out, out_pitch, in, in_pitch, rows, columns); });
}

void repeat_elements(int64_t element_bytes, void* out, const void* in, int64_t rows, int64_t columns) {
  on_target([=](auto routines) { routines.repeat_elements(element_bytes, out, in, rows, columns); });
}

void multiply(const Product& product) {
  on_target([&](auto routines) { routines.multiply(product); });
}

void nd_to_nz(void* out, int64_t out_group_stride_bytes, int64_t out_row_stride_bytes, const void* in,
              int64_t in_pitch_bytes, int64_t rows, int64_t row_bytes) {
  on_target([=](auto routines) {
    routines.nd_to_nz(out, out_group_stride_bytes, out_row_stride_bytes, in, in_pitch_bytes, rows, row_bytes);
  });
}

void transpose_squares(int element_bits, void* out, SquareStrides out_strides, const void* in, SquareStrides in_strides,
                       int64_t count) {
  on_target([=](auto routines) { routines.transpose_squares(element_bits, out, out_strides, in, in_strides, count); });
}

void move_result(Dtype to, void* out, ResultLayout layout, Dtype from, const void* c, int64_t c_group_stride, int64_t m,
                 int64_t n, bool relu) {
  on_target([=](auto routines) { routines.move_result(to, out, layout, from, c, c_group_stride, m, n, relu); });
}

}  // namespace ascsim::simd
