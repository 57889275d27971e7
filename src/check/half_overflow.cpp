#include "check/half_overflow.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace ascsim::check {

int64_t HalfOverflow::count_special(const Touch& touch, Dtype dtype, FunctionRef<void(Span)> visit) const {
  if (!is_float(dtype)) return 0;
  const int64_t width = byte_width(dtype), shift = touch.is_global() ? step_.scene.shift(touch.start.buffer) : 0;
  int64_t count = 0;
  touch.region.for_each_run([&](Span run) {
    for (int64_t at = run.low; at + width <= run.high; at += width) {
      const Bits bits = step_.bits_at(touch.start + (at - shift - touch.start.offset), dtype);
      if (std::isfinite(to_double(dtype, bits))) continue;
      ++count;
      visit({at, at + width});
    }
  });
  return count;
}

void HalfOverflow::before() {
  const std::optional<isa::Arithmetic> arithmetic = isa::arithmetic_of(*step_.instruction);
  const auto* elementwise = step_.as<isa::Elementwise>();
  const bool has_special_scalar = elementwise != nullptr && elementwise->scalar_side != ScalarSide::None &&
                                  !std::isfinite(to_double(elementwise->dtype, elementwise->scalar));
  special_inputs_ = has_special_scalar ? std::numeric_limits<int32_t>::max() : 0;
  Doubt doubt = 0;
  for (const Touch& touch : step_.touches) {
    if (!touch.reads() || touch.is_global()) continue;
    if (arithmetic && arithmetic->to == Dtype::F16)
      special_inputs_ += count_special(touch, arithmetic->from, [](Span) {});
    doubt = std::max(doubt, marks_.shadow(touch).worst(touch.region));
  }
  const Touch* store = step_.store_to_gm();
  if (store == nullptr) return doubt != 0 ? void(marks_.propagate(step_, doubt)) : marks_.fill_results(step_, 0);
  if (doubt == 0) return;
  // An infinity that later arithmetic made finite again, as 1 / (1 + exp(x)) does, has done no harm.
  const Touch& source = step_.touches[0];
  const auto* copy = step_.as<isa::Copy>();
  const auto* padded = step_.as<isa::CopyPad>();
  bool arrives = false;
  count_special(source,
                copy != nullptr     ? copy->dtype
                : padded != nullptr ? padded->dtype
                                    : Dtype::F32,
                [&](Span element) { arrives |= marks_.shadow(source).worst(Region::of(element)) != 0; });
  if (arrives) report(doubt, *store);
}

void HalfOverflow::after() {
  const std::optional<isa::Arithmetic> arithmetic = isa::arithmetic_of(*step_.instruction);
  if (!arithmetic || arithmetic->to != Dtype::F16) return;
  int64_t special_results = 0;
  for (const Touch& touch : step_.touches) {
    if (touch.writes() && !touch.is_filler) special_results += count_special(touch, Dtype::F16, [](Span) {});
  }
  if (special_results <= special_inputs_) return;
  const Doubt origin = new_origin();
  if (const Touch* store = step_.store_to_gm()) return report(origin, *store);
  for (const Touch& touch : step_.touches) {
    if (!touch.writes() || touch.is_filler) continue;
    count_special(touch, Dtype::F16, [&](Span element) { marks_.shadow(touch).fill(Region::of(element), origin); });
  }
}

Doubt HalfOverflow::new_origin() {
  return marks_.add_origin("half-overflow", step_.where, [&] {
    return cat(step_.call, " turns finite numbers into an infinity or a NaN in float16, whose largest is 65504");
  });
}

void HalfOverflow::report(Doubt doubt, const Touch& store) {
  const Marks::Origin& origin = marks_.origin(doubt);
  step_.findings.report({origin.code, origin.where, step_.where}, [&] {
    return Words{origin.remark + step_.core.place(),
                 "do this step in float32, or scale its inputs down",
                 {{step_.where, cat("it reaches `", step_.scene.launch().buffers[store.start.buffer].name, "` here")}}};
  });
}

}  // namespace ascsim::check
