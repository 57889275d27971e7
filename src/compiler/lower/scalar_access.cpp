#include "base/overloaded.h"
#include "base/text.h"
#include "compiler/lower/lowering.h"

namespace ascsim::lower {

/// The scalar unit's cache is coherent with nothing, so it is emptied around an access to a tensor that copies reach
/// too.
void Lowering::coherently(const isa::Address& address, bool writes, Emitter::Body access) {
  const bool is_shared = address.memory == Memory::GM &&
                         (traffic_[address.buffer].copied_out || (writes && traffic_[address.buffer].copied_in));
  if (!is_shared) return access();
  const auto issue = [&](const isa::Instruction& instruction) {
    emit_.append(device::Issue{scalar_core_, instruction});
  };
  issue(isa::Barrier{});
  issue(isa::FlushDataCache{address});
  access();
  if (!writes) return;
  issue(isa::FlushDataCache{address});
  issue(isa::Barrier{});
}

Expr Lowering::read(const isa::Address& address, Dtype dtype) {
  const Expr value = emit_.add_register({dtype});
  coherently(address, false,
             [&] { emit_.append(device::Issue{scalar_core_, isa::ScalarLoad{dtype, address}, value.field()}); });
  return value;
}

void Lowering::write(const isa::Address& address, Expr value) {
  coherently(address, true, [&] {
    emit_.append(device::Issue{scalar_core_, isa::ScalarStore{value.dtype(), address, value.field()}});
  });
}

/// It follows the access, so that an access outside the whole buffer gets the machine's own warning.
void Lowering::check_element(const ir::Window& window, bool writes) {
  for (size_t axis = 0; axis < window.offsets.size(); ++axis) {
    const Field index = scalar(window.offsets[axis]).field(), size = scalar(window.tensor_shape[axis]).field();
    emit_.require_in_range(
        {.value = index,
         .code = "gm-out-of-bounds",
         .message = {cat("a scalar ", writes ? "store to `" : "load from `", kernel_.parameters[window.parameter].name,
                         "` has the index "),
                     device::Number{index, Dtype::I64}, cat(" in dimension ", axis, ", whose declared size is "),
                     device::Number{size, Dtype::I64}},
         .hint = "a scalar access is not clipped, and reaches another element: guard it with an `if`",
         .bound = size,
         .only_warns = true});
  }
}

void Lowering::on(const ir::LoadScalar& action, const Op& op) {
  const Transfer place = locate(action.window, {});
  bind(op.results[0], read(global(place.parameter, place.origin), place.dtype));
  check_element(action.window, false);
}

void Lowering::on(const ir::StoreScalar& action, const Op& op) {
  const Transfer place = locate(action.window, {});
  Expr is_wanted(nullptr, 1, Dtype::I1);
  for (const Value extent : action.window.real_shape) is_wanted = is_wanted & (0 < scalar(extent));
  emit_.when(is_wanted, [&] {
    write(global(place.parameter, place.origin), scalar(op.operands[0]));
    check_element(action.window, true);
  });
}

void Lowering::on(const ir::Extract& /*action*/, const Op& op) {
  const ir::Type& tile = type(op.operands[0]);
  Expr position = 0;
  if (op.operands.size() > 1) {
    position = scalar(op.operands[1]);
    emit_.require_in_range({.value = position.field(),
                            .code = "buffer-overrun",
                            .message = {"get_value has the index ", device::Number{position.field(), Dtype::I64},
                                        cat(", but the tile has ", tile.size(), " elements")},
                            .hint = "the index counts all of the tile's elements, row by row, from 0",
                            .bound = Expr(tile.size()).field()});
  }
  bind(op.results[0], read(at(op.operands[0], position * byte_width(tile.dtype)), tile.dtype));
}

/// Nested lists, with each row on its own line.
void Lowering::print_elements(const std::vector<Expr>& shape, Expr first, bool is_silent,
                              FunctionRef<Expr(Expr)> element) {
  const auto print = [&](device::Text text) { emit_.append(device::Print{std::move(text), is_silent}); };
  if (shape.empty()) {
    const Expr value = element(first);
    return print({device::Number{value.field(), value.dtype()}});
  }
  print({"["});
  emit_.for_each(shape[0], 1, [&](Expr i) {
    emit_.when(0 < i, [&] { print({shape.size() > 1 ? ",\n " : ", "}); });
    print_elements({shape.begin() + 1, shape.end()}, first * shape[0] + i, is_silent, element);
  });
  print({"]"});
}

void Lowering::on(const ir::Print& action, const Op& op) {
  auto operand = op.operands.begin();
  const auto print_text = [&](const std::string& text) { emit_.append(device::Print{{text}, action.is_silent}); };
  const auto print_operand = [&](std::monostate) {
    const Value value = *operand++;
    const ir::Type& tile = type(value);
    if (tile.memory() != Memory::UB) return print_text(cat('<', ir::to_string(tile), '>'));
    print_elements({tile.shape.begin(), tile.shape.end()}, 0, action.is_silent, [&](Expr i) {
      return tile.is_tile() ? read(at(value, i * byte_width(tile.dtype)), tile.dtype) : scalar(value);
    });
  };
  const auto print_tensor = [&](const ir::WholeTensor& tensor) {
    const ir::Window& window = tensor.window;
    std::vector<Expr> shape;
    for (const Value extent : window.tensor_shape) shape.push_back(scalar(extent));
    print_elements(shape, 0, action.is_silent, [&](Expr i) {
      Expr element = scalar(window.base) + (window.strides.empty() ? i : 0);
      for (auto axis = std::ssize(window.strides) - 1; axis >= 0; i = i / shape[axis--])
        element = element + i % shape[axis] * scalar(window.strides[axis]);
      return read(global(window.parameter, element), kernel_.parameters[window.parameter].dtype);
    });
  };
  for (const ir::Print::Piece& piece : action.pieces)
    std::visit(Overloaded{print_operand, print_tensor, print_text}, piece);
}

void Lowering::on(const ir::Assert& action, const Op& op) {
  device::Text message{action.message};
  for (size_t i = 1; i < op.operands.size(); ++i) {
    message.emplace_back(device::Number{scalar(op.operands[i]).field(), type(op.operands[i]).dtype});
    if (i <= action.texts_after.size()) message.emplace_back(action.texts_after[i - 1]);
  }
  emit_.append(device::Require{.value = scalar(op.operands[0]).field(),
                               .code = action.code,
                               .message = std::move(message),
                               .hint = action.hint,
                               .is_exported = action.is_exported});
}

}  // namespace ascsim::lower
