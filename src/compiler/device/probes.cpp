#include "compiler/device/probes.h"

#include <cmath>
#include <cstring>

#include "machine/core.h"
#include "platform/capabilities.h"

namespace ascsim::device {
namespace {

/// Where a tile's element is, in bytes, in the layout of its memory.
int64_t offset_of(const ir::Type& tile, int64_t element, Arch arch) {
  const Memory memory = tile.memory();
  const int64_t width = byte_width(tile.dtype);
  if (memory == Memory::UB || tile.shape.size() == 1) return element * width;
  const int64_t columns = tile.shape.back();
  int64_t rows = tile.shape.rbegin()[1], row = element / columns, column = element % columns;
  if (memory == Memory::L0C) {
    constexpr int64_t kSide = isa::kFractalRows;
    return ((column / kSide * round_up(rows, kSide) + row) * kSide + column % kSide) * width;
  }
  if (memory == Memory::L0B) rows = columns, std::swap(row, column);
  if (memory == Memory::L1) rows = round_up(rows, isa::block_elements(tile.dtype));
  const isa::Mmad product{.dtype = tile.dtype,
                          .m = rows,
                          .k = columns,
                          .k_aligned_to_16 = has(arch, cap::kKAlignedTo16) && tile.dtype == Dtype::F32,
                          .disable_gemv = true};
  const isa::OperandStrides strides = memory == Memory::L0A ? strides_of_a(product, arch) : isa::nz_strides(rows);
  return row / isa::kFractalRows * strides.band + row % isa::kFractalRows * isa::kBlockBytes +
         column * width / isa::kBlockBytes * strides.group + column * width % isa::kBlockBytes;
}

/// `elements` is the whole tile, or one matrix of it.
void unpack(const ir::Type& tile, const std::vector<std::byte>& bytes, Arch arch, std::span<Bits> elements) {
  ir::Type held = tile;
  if (tile.memory() == Memory::BT && is_float(tile.dtype)) held.dtype = Dtype::F32;
  for (int64_t i = 0; i < std::ssize(elements); ++i) {
    if (const int64_t bit = i * bit_width(tile.dtype); bit_width(tile.dtype) < 8) {
      elements[i] = wrap(tile.dtype, std::to_integer<Bits>(bytes.at(bit / 8) >> (bit % 8)));
      continue;
    }
    Bits bits = 0;
    std::memcpy(&bits, &bytes.at(offset_of(held, i, arch)), byte_width(held.dtype));
    elements[i] = held.dtype == tile.dtype ? wrap(tile.dtype, bits) : convert_number(tile.dtype, held.dtype, bits);
  }
}

/// As the fixpipe would give it. `words` is its 64-bit word, or the two halves of one for each column.
Bits quantized(double sum, const Elements& words, int64_t column, Dtype dtype) {
  const bool is_scalar = words.shape.empty();
  const Bits low = words.bits[is_scalar ? 0 : 2 * column], high = is_scalar ? low >> 32 : words.bits[2 * column + 1];
  const float scaled = static_cast<float>(sum) * static_cast<float>(to_double(Dtype::F32, low & UINT32_MAX));
  const auto offset = static_cast<double>(wrap(Dtype::I8, high >> 5));
  return from_double(dtype, is_float(dtype) ? scaled : std::nearbyint(scaled) + offset);
}

/// `scale` is null unless the view has one.
std::vector<Bits> viewed(const std::vector<Bits>& elements, const ir::Type& from, const ir::View& view,
                         const Elements* scale) {
  const ir::Shape& shape = view.result.shape;
  const auto transposed = [&](int64_t i) {
    int64_t position = 0;
    for (auto axis = std::ssize(shape) - 1; axis >= 0; i /= shape[axis--]) {
      int64_t stride = 1;
      for (size_t inner = view.axes[axis] + 1; inner < shape.size(); ++inner) stride *= from.shape[inner];
      position += i % shape[axis] * stride;
    }
    return position;
  };
  const auto element = [&](int64_t i) -> Bits {
    switch (view.kind) {
      case ir::View::Kind::Transpose:
        return elements[transposed(i)];
      case ir::View::Kind::Broadcast:
        return elements[i / (view.span.length * view.span.inner) * view.span.inner + i % view.span.inner];
      case ir::View::Kind::Convert:
        return convert_number(view.result.dtype, from.dtype, elements[i]);
      case ir::View::Kind::Relu:
        return to_double(from.dtype, elements[i]) < 0 ? 0 : elements[i];
      case ir::View::Kind::Quantize:
        return quantized(to_double(from.dtype, elements[i]), *scale, i % shape.back(), view.result.dtype);
      default:
        return wrap(view.result.dtype, elements[i]);
    }
  };
  std::vector<Bits> result(view.result.size());
  for (int64_t i = 0; i < std::ssize(result); ++i) result[i] = element(i);
  return result;
}

}  // namespace

std::optional<Elements> Probes::elements_from(const std::vector<ir::TileSource>& sources, const Stop& stop) const {
  for (const ir::TileSource& source : sources) {
    if (!source.tiles.empty() && !captured_.contains(source.tiles[0])) break;  // Another core holds it.
    if (!source.tiles.empty() && captured_.at(source.tiles[0]).empty()) continue;
    std::vector<Bits> elements(source.type.size());
    for (size_t part = 0; part < source.tiles.size(); ++part) {
      const size_t size = elements.size() / source.tiles.size();
      unpack(source.type, captured_.at(source.tiles[part]), core_.arch(),
             std::span(elements).subspan(part * size, size));
    }
    const ir::Type* type = &source.type;
    for (const ir::View& view : source.views) {
      const std::optional<Elements>& scale = stop.values[view.scale];
      if (view.kind == ir::View::Kind::Quantize && !scale) return std::nullopt;
      elements = viewed(elements, *std::exchange(type, &view.result), view, scale ? &*scale : nullptr);
    }
    return Elements{type->shape, std::move(elements)};
  }
  return std::nullopt;
}

void Probes::run(const Statement& statement, const Bits* registers) {
  const auto read = [&](Field field) { return is_register(field) ? registers[register_index(field)] : field; };
  if (const auto* capture = statement.as<Capture>()) {
    std::vector<std::byte>& copy = captured_[capture->tile];
    if (!capture->buffer) return copy.clear();
    const Buffer& buffer = program_.buffers[*capture->buffer];
    const std::byte* start =
        core_.peek({.offset = buffer.start + read(buffer.slot) * buffer.bytes, .memory = buffer.memory});
    return copy.assign(start, start + buffer.bytes);
  }
  const Probe& probe = *statement.as<Probe>();
  if (probe.assertion && read(*probe.assertion) != 0) return;
  Stop stop{.probe = probe.number, .arguments = core_.launch().buffers.arguments(), .core = core_.place()};
  stop.values.resize(probe.shown.size());
  for (size_t i = probe.shown.size(); i-- > 0;) {
    const auto* number = std::get_if<Number>(&probe.shown[i]);
    stop.values[i] =
        number != nullptr ? Elements{{}, {read(number->value)}} : elements_from(std::get<1>(probe.shown[i]), stop);
  }
  const std::string message = debugger_(stop);
  if (probe.assertion) throw DeviceError({statement.where, "assertion-failed", message + stop.core});
}

}  // namespace ascsim::device
