#include "check/non_finite.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace ascsim::check {
namespace {

Dtype dtype_read(const CoreState& state, isa::Arithmetic arithmetic, const OperandAccess& operand) {
  const Memory memory = operand.start.memory;
  // What a call adds to, and a product's bias, have the dtype of its result.
  if (operand.writes() || memory == Memory::BT) return arithmetic.to;
  if (memory == Memory::L0AMx || memory == Memory::L0BMx) return Dtype::F8E8M0;
  const auto* product = state.as<isa::Mmad>();
  return product != nullptr && memory == Memory::L0B ? product->b_dtype.value_or(arithmetic.from) : arithmetic.from;
}

}  // namespace

NonFinite::NonFinite(CoreState& state, ShadowMemory& shadows, Scope scope)
    : state_(state), shadows_(shadows), scope_(scope), inherited_(*state.context.launch().chip, Shadow::kClean) {}

std::optional<isa::Arithmetic> NonFinite::watched_arithmetic() const {
  const std::optional<isa::Arithmetic> arithmetic = isa::arithmetic_of(*state_.instruction);
  if (!arithmetic || state_.pipe == isa::Pipe::S) return std::nullopt;
  return (scope_ == Scope::Float16 ? arithmetic->to == Dtype::F16 : is_float(arithmetic->to)) ? arithmetic
                                                                                              : std::nullopt;
}

int64_t NonFinite::count_special(const OperandAccess& operand, Dtype dtype, FunctionRef<void(ByteRange)> visit) const {
  if (!is_float(dtype) || kFp4.contains(dtype)) return 0;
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

void NonFinite::before() {
  if (const std::optional<isa::Arithmetic> arithmetic = watched_arithmetic()) mark_inherited(*arithmetic);
  Taint taint = 0;
  for (const OperandAccess& operand : state_.operands) {
    if (operand.reads() && !operand.is_global())
      taint = std::max(taint, shadows_.shadow(operand).worst(operand.footprint));
  }
  if (const OperandAccess* store = state_.store_to_gm()) return check_store(taint, *store);
  if (taint == 0) return shadows_.fill_results(state_, 0);
  shadows_.propagate(state_, scope_ == Scope::AllFloats ? shadows_.add_step(taint, state_.where, state_.call) : taint);
}

void NonFinite::mark_inherited(isa::Arithmetic arithmetic) {
  const auto* elementwise = state_.as<isa::Elementwise>();
  has_special_scalar_ = elementwise != nullptr && elementwise->scalar_side != ScalarSide::None &&
                        !std::isfinite(to_double(elementwise->dtype, elementwise->scalar));
  special_inputs_ = 0;
  for (const OperandAccess& operand : state_.operands) {
    if (!operand.reads() || operand.is_global()) continue;
    const Dtype dtype = dtype_read(state_, arithmetic, operand);
    Shadow& shadow = inherited_.shadow(operand);
    shadow.fill(operand.footprint, Shadow::kClean);
    special_inputs_ += count_special(
        operand, dtype, [&](ByteRange element) { shadow.fill(ByteSet::of(element), Shadow::kFirstOrigin); });
  }
  if (special_inputs_ > 0 && state_.store_to_gm() == nullptr) inherited_.propagate(state_, Shadow::kFirstOrigin);
}

/// An infinity that later arithmetic made finite again, as 1 / (1 + exp(x)) does, has done no harm.
void NonFinite::check_store(Taint taint, const OperandAccess& store) {
  if (taint == 0) return;
  const OperandAccess& source = state_.operands[0];
  const auto* copy = state_.as<isa::Copy>();
  const auto* padded = state_.as<isa::CopyPad>();
  const Dtype dtype = copy != nullptr ? copy->dtype : padded != nullptr ? padded->dtype : Dtype::F32;
  Taint arriving = 0;
  count_special(source, dtype, [&](ByteRange element) {
    arriving = std::max(arriving, shadows_.shadow(source).worst(ByteSet::of(element)));
  });
  if (arriving != 0) report(arriving, store);
}

void NonFinite::after() {
  const std::optional<isa::Arithmetic> arithmetic = watched_arithmetic();
  if (!arithmetic || has_special_scalar_) return;
  int64_t special_in_gm = 0;
  for (const OperandAccess& operand : state_.operands) {
    if (!operand.writes() || operand.is_filler) continue;
    const int64_t count = count_special(operand, arithmetic->to, [&](ByteRange element) {
      if (operand.is_global()) return;
      const ByteSet bytes = ByteSet::of(element);
      if (special_inputs_ == 0 || inherited_.shadow(operand).worst(bytes) == Shadow::kClean)
        shadows_.shadow(operand).fill(bytes, new_origin(arithmetic->to));
    });
    if (operand.is_global()) special_in_gm += count;
  }
  // A conversion on the way to GM gives one result for each input.
  if (special_in_gm > special_inputs_) report(new_origin(arithmetic->to), *state_.global);
}

Taint NonFinite::new_origin(Dtype dtype) {
  return shadows_.add_origin(scope_ == Scope::Float16 ? Code("half-overflow") : Code("non-finite"), state_.where, [&] {
    return cat(state_.call, " turns finite numbers into an infinity or a NaN in ", dtype,
               dtype == Dtype::F16 ? ", whose largest is 65504" : "");
  });
}

void NonFinite::report(Taint taint, const OperandAccess& store) {
  std::vector<const ShadowMemory::Origin*> chain{&shadows_.origin(taint)};
  while (chain.back()->previous != 0) chain.push_back(&shadows_.origin(chain.back()->previous));
  const ShadowMemory::Origin& first = *chain.back();
  state_.findings.report({first.code, first.where, state_.where}, [&] {
    std::vector<Note> notes;
    for (auto step = chain.rbegin() + 1; step != chain.rend(); ++step)
      notes.push_back({(*step)->where, cat("it passes through ", (*step)->description, " here")});
    notes.push_back(
        {state_.where, cat("it reaches `", state_.context.launch().buffers[store.start.buffer].name, "` here")});
    return Message{first.description + state_.core.place(),
                   scope_ == Scope::Float16 ? "do this step in float32, or scale its inputs down"
                                            : "keep its inputs in range: for example, subtract the maximum before an "
                                              "exponential, or add a small number to a divisor",
                   std::move(notes)};
  });
}

}  // namespace ascsim::check
