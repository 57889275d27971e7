#include "check/definedness.h"

#include <algorithm>

#include "base/text.h"

namespace ascsim::check {
namespace {

/// For an integer division, visits the bytes of each result whose divisor is zero. The chip gives no defined value.
void for_each_quotient_of_zero(const CoreState& state, FunctionRef<void(ByteRange)> visit) {
  const auto* division = state.as<isa::Elementwise>();
  if (division == nullptr || division->op != VectorOp::Div || is_float(division->dtype)) return;
  const bool divides_by_scalar = division->scalar_side == ScalarSide::Right;
  if (divides_by_scalar && wrap(division->dtype, division->scalar) != 0) return;
  // The flow of a call with one source pairs each result with the element of that source.
  isa::Elementwise of_divisor = *division;
  if (division->scalar_side == ScalarSide::None) of_divisor.src0 = division->src1;
  of_divisor.scalar_side = ScalarSide::Right;
  const int64_t width = byte_width(division->dtype);
  isa::for_each_flow(of_divisor, state.core.arch(), state.contents(), [&](const isa::Flow& flow) {
    const auto [inner, middle, outer] = flow.counts;
    for (int64_t index = 0; index < inner * middle * outer; ++index) {
      const auto offset_in = [&](const isa::StridedView& view) {
        return view.bit / 8 + width * (index % flow.counts[0] * view.strides[0] +
                                       index / flow.counts[0] % flow.counts[1] * view.strides[1] +
                                       index / flow.counts[0] / flow.counts[1] * view.strides[2]);
      };
      if (divides_by_scalar || state.bits_at({offset_in(flow.from), Memory::UB}, division->dtype) == 0)
        visit({offset_in(flow.to), offset_in(flow.to) + width});
    }
  });
}

}  // namespace

void Definedness::before() {
  Taint operand = std::exchange(operand_, 0);
  if (const auto* store = state_.as<isa::ScalarStore>();
      store != nullptr && escaped_ && escaped_->value == wrap(store->dtype, store->value)) {
    operand = escaped_->taint;
    escaped_.reset();
  }
  if (escaped_ && !state_.operands.empty()) report_escaped_scalar();

  Taint taint = 0;
  const OperandAccess* source = nullptr;
  for (const OperandAccess& operand : state_.operands) {
    const Taint own = operand.reads() && !operand.is_global() ? taint_of(operand) : 0;
    if (own > taint) std::tie(taint, source) = std::pair(own, &operand);
  }
  result_ = taint;

  if (const OperandAccess* store = state_.store_to_gm()) {
    if (operand == 0 && (taint == 0 || (state_.leaves_buffer && stores_only_defined_bytes_inside(*source)))) return;
    return report(std::max(taint, operand), state_.where, [&] {
      std::string place = cat(state_.call, " writes undefined values to `",
                              state_.context.launch().buffers[store->start.buffer].name, '`');
      if (source == nullptr) return place;
      return cat(place, ", from ", state_.name(*source, shadows_.shadow(*source).first_marked(source->footprint)));
    });
  }
  if (const auto* load = state_.as<isa::ScalarLoad>()) {
    if (taint != 0 && !state_.context.kernel().reports_scalars)
      escaped_ = {taint, state_.where, state_.bits_at(load->src, load->dtype), state_.call};
    return;
  }
  if (taint == 0 || operand != 0) {
    shadows_.fill_results(state_, operand);
  } else if (shadows_.propagate(state_, taint)) {
    report_tainted_use(taint, cat("where ", state_.call, " puts or finds an element"), state_.where);
  }
  mark_fillers();
  for_each_quotient_of_zero(state_, [&](ByteRange quotient) {
    Shadow& shadow = shadows_.shadow(block_memory(state_.core, {.memory = Memory::UB}), Memory::UB);
    // If the divisor is undefined, that is the cause.
    if (shadow.worst(ByteSet::of(quotient)) != Shadow::kClean) return;
    shadow.fill(ByteSet::of(quotient), shadows_.add_origin("division-by-zero", state_.where, [&] {
      return cat(state_.call, " divides an integer by zero");
    }));
  });
}

/// A kernel that rounds its last tile up to whole blocks stores undefined lanes, but only into the padding.
bool Definedness::stores_only_defined_bytes_inside(const OperandAccess& source) {
  if (state_.as<isa::Copy>() == nullptr && state_.as<isa::CopyPad>() == nullptr) return false;
  const int32_t buffer = state_.global->start.buffer;
  const int64_t end = state_.context.shift(buffer) + state_.context.launch().buffers[buffer].bytes;
  bool is_defined = true;
  state_.for_each_stored_run([&](ByteRange local, ByteRange target) {
    local.high -= std::max<int64_t>(target.high - end, 0);
    if (local.low < local.high) is_defined &= shadows_.shadow(source).worst(ByteSet::of(local)) == Shadow::kClean;
  });
  return is_defined;
}

Taint Definedness::taint_of(const OperandAccess& read) {
  Shadow& shadow = shadows_.shadow(read);
  const Taint worst = shadow.worst(read.footprint);
  if (worst == Shadow::kClean || worst >= Shadow::kFirstOrigin) return worst;
  const bool is_tail = !shadow.is_all_unwritten(read.footprint) && state_.store_to_gm() == nullptr;
  return shadows_.add_origin(is_tail ? Code("tail-garbage") : Code("uninit-read"), state_.where, [&] {
    return cat(state_.call, read.writes() ? " adds to " : " reads ",
               state_.name(read, shadow.first_marked(read.footprint)),
               is_tail ? ", which lie outside the data that were put there" : ", which nothing has written");
  });
}

void Definedness::mark_fillers() {
  for (const OperandAccess& operand : state_.operands) {
    if (!operand.is_filler) continue;
    Shadow& shadow = shadows_.shadow(operand);
    if (state_.pipe != isa::Pipe::V || state_.as<isa::Duplicate>() != nullptr) {
      shadow.fill(operand.footprint, shadows_.add_origin("tail-garbage", state_.where, [] {
        return std::string("this leaves the elements past the end of its data undefined");
      }));
    } else if (std::ranges::none_of(state_.operands, [&](const OperandAccess& other) {
                 return other.writes() && !other.is_filler && other.footprint.hull.overlaps(operand.footprint.hull);
               })) {
      shadow.fill(operand.footprint, Shadow::kUnwritten);  // Scratch.
    }
  }
}

void Definedness::report_tainted_use(Taint taint, std::string_view what, const SourceLocation& where) {
  report(taint, where, [&] { return cat("an undefined value decides ", what); });
}

void Definedness::mark_outside(const isa::Address& start, int64_t bytes) {
  const Taint taint = shadows_.add_origin("tail-garbage", state_.where, [&] {
    const GlobalBuffer& buffer = state_.context.launch().buffers[state_.global->start.buffer];
    return cat(state_.call, " reads outside the ", buffer.bytes, " bytes of `", buffer.name,
               "`, where the values are undefined");
  });
  shadows_.shadow(block_memory(state_.core, start), start.memory)
      .fill(ByteSet::of({start.offset, start.offset + bytes}), taint);
}

void Definedness::mark_unwritten(const isa::Address& tensor) {
  const ByteSet footprint = ByteSet::of({tensor.tensor_start, tensor.tensor_start + tensor.tensor_bytes});
  shadows_.shadow(block_memory(state_.core, tensor), tensor.memory).fill(footprint, Shadow::kUnwritten);
}

void Definedness::report_escaped_scalar() {
  if (!escaped_) return;
  report(escaped_->taint, escaped_->where,
         [&] { return cat(escaped_->call, " hands an undefined value to the program"); });
  escaped_.reset();
}

void Definedness::report(Taint taint, const SourceLocation& where, FunctionRef<std::string()> message) {
  const ShadowMemory::Origin& origin = shadows_.origin(taint);
  if (origin.code == Code("division-by-zero")) {
    return state_.findings.report({origin.code, origin.where, where}, [&] {
      return Message{origin.description + ", and the quotient is used" + state_.core.place(),
                     "replace the zeros in the divisor, or select another value for those elements",
                     {{where, message()}}};
    });
  }
  state_.findings.report({origin.code, where, origin.where}, [&] {
    const char* const hint =
        origin.code == Code("uninit-read")
            ? "write the buffer before it is read; in L0C, start the first Mmad from zero"
        : state_.context.kernel().is_compiler_scheduled
            ? "give copy_in a pad_value that does not change the result, such as 0 for a sum"
            : "work on the real count only, or fill the rest with a value that does not change the result";
    return Message{message() + state_.core.place(), hint, {{origin.where, origin.description}}};
  });
}

}  // namespace ascsim::check
