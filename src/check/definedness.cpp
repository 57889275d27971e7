#include "check/definedness.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/text.h"

namespace ascsim::check {
namespace {

void fill_results(const Step& step, Marks& marks, Doubt state) {
  for (const Touch& touch : step.touches) {
    if (touch.writes() && !touch.is_global()) marks.shadow(touch).fill(touch.region, state);
  }
}

Bits bits_at(const Core& core, const isa::Address& address, Dtype dtype) {
  Bits bits = 0;
  std::memcpy(&bits, core.peek(address), byte_width(dtype));
  return wrap(dtype, bits);
}

}  // namespace

// Definedness

void Definedness::before() {
  Doubt operand = std::exchange(operand_, 0);
  if (const auto* store = step_.as<isa::ScalarStore>();
      store != nullptr && escaped_ && escaped_->value == wrap(store->dtype, store->value)) {
    operand = escaped_->doubt;
    escaped_.reset();
  }
  if (escaped_ && !step_.touches.empty()) give_up_on_scalar();

  Doubt doubt = 0;
  const Touch* source = nullptr;
  for (const Touch& touch : step_.touches) {
    const Doubt own = touch.reads() && !touch.is_global() ? doubt_of(touch) : 0;
    if (own > doubt) std::tie(doubt, source) = std::pair(own, &touch);
  }
  result_ = doubt;

  if (const Touch* store = step_.store_to_gm()) {
    if (doubt == 0 && operand == 0) return;
    return report(std::max(doubt, operand), step_.where, [&] {
      std::string place =
          cat(step_.call, " writes undefined values to `", step_.scene.launch().buffers[store->start.buffer].name, '`');
      if (source == nullptr) return place;
      return cat(place, ", from ", step_.name(*source, marks_.shadow(*source).first_marked(source->region)));
    });
  }
  if (const auto* load = step_.as<isa::ScalarLoad>()) {
    if (doubt != 0 && !step_.is_asc2()) escaped_ = {doubt, step_.where, bits_at(step_.core, load->src, load->dtype)};
    return;
  }
  if (doubt == 0 || operand != 0) {
    fill_results(step_, marks_, operand);
  } else if (marks_.propagate(step_, doubt)) {
    steer(doubt, cat("where ", step_.call, " puts or finds an element"), step_.where);
  }
  mark_fillers();
}

Doubt Definedness::doubt_of(const Touch& read) {
  Shadow& shadow = marks_.shadow(read);
  const Doubt worst = shadow.worst(read.region);
  if (worst == Shadow::kClean || worst >= Shadow::kFirstOrigin) return worst;
  const bool is_tail = !shadow.is_all_blank(read.region) && step_.store_to_gm() == nullptr;
  return marks_.add_origin(is_tail ? "tail-garbage" : "uninit-read", step_.where, [&] {
    return cat(step_.call, read.writes() ? " adds to " : " reads ", step_.name(read, shadow.first_marked(read.region)),
               is_tail ? ", which lie outside the data that were put there" : ", which nothing has written");
  });
}

void Definedness::mark_fillers() {
  for (const Touch& touch : step_.touches) {
    if (!touch.is_filler) continue;
    Shadow& shadow = marks_.shadow(touch);
    if (step_.pipe != isa::Pipe::V || step_.as<isa::Duplicate>() != nullptr) {
      shadow.fill(touch.region, marks_.add_origin("tail-garbage", step_.where, [] {
        return std::string("this leaves the elements past the end of its data undefined");
      }));
    } else if (std::ranges::none_of(step_.touches, [&](const Touch& other) {
                 return other.writes() && !other.is_filler && other.region.hull.meets(touch.region.hull);
               })) {
      shadow.fill(touch.region, Shadow::kBlank);  // Scratch.
    }
  }
}

void Definedness::steer(Doubt doubt, std::string_view what, const SourceLocation& where) {
  report(doubt, where, [&] { return cat("an undefined value decides ", what); });
}

void Definedness::forget(const isa::Address& tensor) {
  const Region region = Region::of({tensor.tensor_start, tensor.tensor_start + tensor.tensor_bytes});
  marks_.shadow(block_memory(step_.core, tensor), tensor.memory).fill(region, Shadow::kBlank);
}

void Definedness::give_up_on_scalar() {
  if (!escaped_) return;
  report(escaped_->doubt, escaped_->where,
         [] { return std::string("GetValue hands an undefined value to the program"); });
  escaped_.reset();
}

void Definedness::report(Doubt doubt, const SourceLocation& where, FunctionRef<std::string()> message) {
  const Marks::Origin& origin = marks_.origin(doubt);
  step_.findings.report({origin.code, where, origin.where}, [&] {
    const char* const hint =
        origin.code == "uninit-read" ? "write the buffer before it is read; start the first Mmad from zero"
        : step_.is_asc2() ? "give copy_in a pad_value that leaves the result alone, such as 0 for a sum"
                          : "work on the real count only, or fill the rest with a value that leaves the result alone";
    return Words{message() + step_.on_core(), hint, {{origin.where, origin.remark}}};
  });
}

// HalfOverflow

int64_t HalfOverflow::count_special(const Touch& touch, Dtype dtype, FunctionRef<void(Span)> visit) const {
  if (!is_float(dtype)) return 0;
  const int64_t width = byte_width(dtype), shift = touch.is_global() ? step_.scene.shift(touch.start.buffer) : 0;
  int64_t count = 0;
  touch.region.for_each_run([&](Span run) {
    for (int64_t at = run.low; at + width <= run.high; at += width) {
      const Bits bits = bits_at(step_.core, touch.start + (at - shift - touch.start.offset), dtype);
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
  if (store == nullptr) return doubt != 0 ? void(marks_.propagate(step_, doubt)) : fill_results(step_, marks_, 0);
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
    return Words{origin.remark + step_.on_core(),
                 "do this step in float32, or scale its inputs down",
                 {{step_.where, cat("it reaches `", step_.scene.launch().buffers[store.start.buffer].name, "` here")}}};
  });
}

}  // namespace ascsim::check
