#include "operator/argument.h"

#include <cstring>

#include "base/integer.h"
#include "base/text.h"

namespace ascsim::op {
namespace {

/// Calls `visit` with the byte offset and length of each contiguous run, in row-major order.
void for_each_run(const Argument& tensor, const auto& visit) {
  if (tensor.elements() == 0) return;
  if (tensor.strides.empty()) return visit(0, tensor.bytes());
  const int64_t width = ge::GetSizeInBytes(1, tensor.type);
  size_t outer = tensor.shape.size();
  int64_t run = 1;
  for (; outer > 0 && tensor.strides[outer - 1] == run; --outer) run *= tensor.shape[outer - 1];
  std::vector<int64_t> index(outer);
  for (int64_t offset = 0, runs = tensor.elements() / run; runs > 0; --runs) {
    visit(offset * width, run * width);
    for (size_t axis = outer; axis-- > 0;) {
      offset += tensor.strides[axis];
      if (++index[axis] < tensor.shape[axis]) break;
      offset -= tensor.strides[axis] * tensor.shape[axis];
      index[axis] = 0;
    }
  }
}

}  // namespace

std::optional<Dtype> engine_dtype(ge::DataType type) {
  if (type == ge::DT_BOOL) return Dtype::I1;
  for (const DtypeInfo& row : kDtypes) {
    if (row.bits >= 8 && row.name == info(type).name) return row.dtype;
  }
  return std::nullopt;
}

Argument Argument::from_numbers(ge::DataType type, std::vector<int64_t> shape, const void* values) {
  Argument argument{.type = type, .shape = std::move(shape), .is_in_host_memory = true};
  const auto* first = static_cast<const std::byte*>(values);
  argument.numbers = std::make_shared<std::vector<std::byte>>(first, first + argument.bytes());
  argument.data = argument.numbers->data();
  return argument;
}

int64_t Argument::elements() const {
  int64_t count = 1;
  for (const int64_t size : shape) count *= size;
  return count;
}

std::span<std::byte> Argument::extent() const {
  if (strides.empty()) return {data, static_cast<size_t>(bytes())};
  const int64_t bits = info(type).bits;
  int64_t low = 0, high = bits;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    const int64_t reach = (shape[axis] - 1) * strides[axis] * bits;
    (reach < 0 ? low : high) += reach;
  }
  // The strides have not been checked yet, so the start may wrap round.
  const int64_t before = ceil_div(-low, 8);
  return {reinterpret_cast<std::byte*>(reinterpret_cast<uintptr_t>(data) - before),
          static_cast<size_t>(before + ceil_div(high, 8))};
}

void Argument::set_strides(std::span<const int64_t> given) {
  strides.clear();
  if (elements() == 0) return;
  int64_t expected = 1;
  for (size_t axis = given.size(); axis-- > 0; expected *= shape[axis]) {
    if (shape[axis] != 1 && given[axis] != expected) return strides.assign(given.begin(), given.end());
  }
}

bool Argument::convert_to(ge::DataType target) {
  if (target == type) return true;
  const std::optional<Dtype> from = engine_dtype(type), to = engine_dtype(target);
  if (!from || !to) return false;
  std::vector<std::byte> converted(elements() * byte_width(*to));
  for (int64_t index = 0; index < elements(); ++index) {
    Bits value = 0;
    std::memcpy(&value, data + index * byte_width(*from), byte_width(*from));
    value = wrap(*from, value);
    const Bits result = convert_number(*to, *from, value);
    if (!is_float(*to) && to_double(*to, result) != to_double(*from, value)) return false;
    std::memcpy(&converted[index * byte_width(*to)], &result, byte_width(*to));
  }
  *this = from_numbers(target, shape, converted.data());
  return true;
}

void Argument::gather(std::byte* packed) const {
  for_each_run(*this, [&](int64_t offset, int64_t length) {
    std::memcpy(packed, data + offset, length);
    packed += length;
  });
}

void Argument::scatter(const std::byte* packed) const {
  for_each_run(*this, [&](int64_t offset, int64_t length) {
    std::memcpy(data + offset, packed, length);
    packed += length;
  });
}

std::vector<int64_t> contiguous_strides(const std::vector<int64_t>& shape) {
  std::vector<int64_t> strides(shape.size(), 1);
  for (size_t axis = shape.size(); axis-- > 1;) strides[axis - 1] = strides[axis] * shape[axis];
  return strides;
}

std::string describe(const Argument& argument) { return cat(info(argument.type).name, '[', join(argument.shape), ']'); }

}  // namespace ascsim::op
