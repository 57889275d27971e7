#include "check/half_overflow.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace ascsim::check {

int64_t HalfOverflow::count_special(const OperandAccess& operand, Dtype dtype,
                                    FunctionRef<void(ByteRange)> visit) const {
  if (!is_float(dtype)) return 0;
  const int64_t width = byte_width(dtype), shift = operand.is_global() ? state_.context.shift(operand.start.buffer) : 0;
  int64_t count = 0;
  operand.footprint.for_each_run([&](ByteRange run) {
    for (int64_t at = run.low; at + width <= run.high; at += width) {
      const Bits bits = state_.bits_at(operand.start + (at - shift - operand.start.offset), dtype);
      if (std::isfinite(to_double(dtype, bits))) continue;
      ++count;
      visit({at, at + width});
    }
  });
  return count;
}

void HalfOverflow::before() {
  const std::optional<isa::Arithmetic> arithmetic = isa::arithmetic_of(*state_.instruction);
  const auto* elementwise = state_.as<isa::Elementwise>();
  const bool has_special_scalar = elementwise != nullptr && elementwise->scalar_side != ScalarSide::None &&
                                  !std::isfinite(to_double(elementwise->dtype, elementwise->scalar));
  special_inputs_ = has_special_scalar ? std::numeric_limits<int32_t>::max() : 0;
  Taint taint = 0;
  for (const OperandAccess& operand : state_.operands) {
    if (!operand.reads() || operand.is_global()) continue;
    if (arithmetic && arithmetic->to == Dtype::F16)
      special_inputs_ += count_special(operand, arithmetic->from, [](ByteRange) {});
    taint = std::max(taint, shadows_.shadow(operand).worst(operand.footprint));
  }
  const OperandAccess* store = state_.store_to_gm();
  if (store == nullptr) return taint != 0 ? void(shadows_.propagate(state_, taint)) : shadows_.fill_results(state_, 0);
  if (taint == 0) return;
  // An infinity that later arithmetic made finite again, as 1 / (1 + exp(x)) does, has done no harm.
  const OperandAccess& source = state_.operands[0];
  const auto* copy = state_.as<isa::Copy>();
  const auto* padded = state_.as<isa::CopyPad>();
  bool arrives = false;
  count_special(source,
                copy != nullptr     ? copy->dtype
                : padded != nullptr ? padded->dtype
                                    : Dtype::F32,
                [&](ByteRange element) { arrives |= shadows_.shadow(source).worst(ByteSet::of(element)) != 0; });
  if (arrives) report(taint, *store);
}

void HalfOverflow::after() {
  const std::optional<isa::Arithmetic> arithmetic = isa::arithmetic_of(*state_.instruction);
  if (!arithmetic || arithmetic->to != Dtype::F16) return;
  int64_t special_results = 0;
  for (const OperandAccess& operand : state_.operands) {
    if (operand.writes() && !operand.is_filler) special_results += count_special(operand, Dtype::F16, [](ByteRange) {});
  }
  if (special_results <= special_inputs_) return;
  const Taint origin = new_origin();
  if (const OperandAccess* store = state_.store_to_gm()) return report(origin, *store);
  for (const OperandAccess& operand : state_.operands) {
    if (!operand.writes() || operand.is_filler) continue;
    count_special(operand, Dtype::F16,
                  [&](ByteRange element) { shadows_.shadow(operand).fill(ByteSet::of(element), origin); });
  }
}

Taint HalfOverflow::new_origin() {
  return shadows_.add_origin("half-overflow", state_.where, [&] {
    return cat(state_.call, " turns finite numbers into an infinity or a NaN in float16, whose largest is 65504");
  });
}

void HalfOverflow::report(Taint taint, const OperandAccess& store) {
  const ShadowMemory::Origin& origin = shadows_.origin(taint);
  state_.findings.report({origin.code, origin.where, state_.where}, [&] {
    return Message{
        origin.description + state_.core.place(),
        "do this step in float32, or scale its inputs down",
        {{state_.where, cat("it reaches `", state_.context.launch().buffers[store.start.buffer].name, "` here")}}};
  });
}

}  // namespace ascsim::check
