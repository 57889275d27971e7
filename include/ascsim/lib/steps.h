#pragma once

// Steps that routines are composed of. Each ends with `end_step`.

#include "ascsim/detail/base/integer.h"
#include "ascsim/lib/routine.h"

namespace ascsim::ascendc {

/// Calls `visit(first, count)` for pieces of at most `step`.
void for_each_piece(int64_t total, int64_t step, const auto& visit) {
  for (int64_t first = 0; first < total; first += step) visit(first, std::min(step, total - first));
}

/// The elements that an element-wise routine takes at once. Three temporaries of any dtype fit the work area.
inline constexpr int64_t kPiece = 8192;

template <class T>
LocalTensor<UnsignedOfSize<sizeof(T)>> as_unsigned(const LocalTensor<T>& tensor) {
  return tensor.template ReinterpretCast<UnsignedOfSize<sizeof(T)>>();
}

/// Converts with one rounding to nearest, or copies.
template <class To, class From>
void convert(const LocalTensor<To>& dst, const LocalTensor<From>& src, int64_t count) {
  if constexpr (std::is_same_v<To, From>) {
    AscendC::Muls(dst, src, To(1), count);
  } else {
    AscendC::Cast(dst, src, sizeof(To) > sizeof(From) ? AscendC::RoundMode::CAST_NONE : AscendC::RoundMode::CAST_RINT,
                  count);
  }
  end_step();
}

/// The tensor itself if it holds floats, or else its values in `room`.
template <class T>
LocalTensor<float> as_floats(const LocalTensor<T>& src, int64_t count, const LocalTensor<float>& room) {
  if constexpr (std::is_same_v<T, float>)
    return src;
  else
    return convert(room, src, count), room;
}

/// An operand that is a tensor or a number, from its element `first` on. A number is repeated in `room`.
template <class T, class Operand>
LocalTensor<T> as_tensor(const Operand& operand, int64_t first, int64_t count, const LocalTensor<T>& room) {
  if constexpr (std::is_same_v<Operand, LocalTensor<T>>) {
    return operand[first];
  } else {
    AscendC::Duplicate(room, static_cast<T>(operand), count);
    end_step();
    return room;
  }
}

/// An operand that is a tensor or a number, for the checks of a call.
template <class Operand>
RoutineOperand source_if_tensor(const Operand& operand, int64_t elements) {
  if constexpr (requires { operand.address(); })
    return source(operand, elements);
  else
    return {RoutineOperand::Use::Source, {}, 0};
}

/// dst = op(a, b). Unlike the public calls, it lets any operation work in place.
template <class T>
void compute(VectorOp op, const LocalTensor<T>& dst, const LocalTensor<T>& a, Either<T> b, int64_t count) {
  issue(isa::Elementwise{.op = op,
                         .dtype = kDtype<T>,
                         .dst = {dst.address()},
                         .src0 = {a.address()},
                         .src1 = {b.tensor != nullptr ? b.tensor->address() : isa::Address{}},
                         .lanes = {count},
                         .scalar_side = b.tensor != nullptr ? ScalarSide::None : ScalarSide::Right,
                         .scalar = bits_of(b.scalar)},
        {});
  end_step();
}

template <class T>
void compute(VectorOp op, const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count) {
  compute(op, dst, src, src, count);
}

template <class T>
void fill_with(const LocalTensor<T>& dst, Scalar<T> value, int64_t count) {
  AscendC::Duplicate(dst, value, count);
  end_step();
}

}  // namespace ascsim::ascendc
