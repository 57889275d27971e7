#include "ascendc/print.h"

#include <cstdio>
#include <cstring>
#include <iomanip>
#include <span>
#include <sstream>
#include <string>

#include "ascendc/kernel_state.h"
#include "base/diagnostic.h"
#include "base/enum_set.h"
#include "base/text.h"
#include "platform/capabilities/debug.h"

namespace ascsim::ascendc {
namespace {

std::string printed(const std::string& conversion, auto value) {
  std::string text(std::max(std::snprintf(nullptr, 0, conversion.c_str(), value), 0), '\0');
  std::snprintf(text.data(), text.size() + 1, conversion.c_str(), value);
  return text;
}

std::string convert(const std::string& flags, char letter, const Printed& argument) {
  // The chip prints a negative number in hexadecimal with 64 bits, whatever its type.
  const int bytes = letter == 'x' && is_in_kernel() ? 8 : std::max(argument.bytes, 4);
  const uint64_t own_bits = ~uint64_t{0} >> (64 - 8 * bytes);
  if (letter == 's')
    return printed(flags + 's', argument.pointer != nullptr ? static_cast<const char*>(argument.pointer) : "(null)");
  if (letter == 'p') return printed(flags + 'p', reinterpret_cast<const void*>(argument.integer));
  if (letter == 'c') return printed(flags + 'c', static_cast<int>(argument.integer));
  if (std::strchr("di", letter) != nullptr) return printed(flags + "lld", static_cast<long long>(argument.integer));
  if (std::strchr("uoxX", letter) != nullptr) {
    return printed(flags + "ll" + letter, static_cast<unsigned long long>(argument.integer & own_bits));
  }
  return printed(flags + letter, argument.real);
}

/// A conversion that is unknown, or has no argument, stays as it is written.
std::string format_text(std::string_view format, std::initializer_list<Printed> arguments) {
  std::string text;
  const Printed* next = arguments.begin();
  for (size_t at = 0; at < format.size(); ++at) {
    const size_t end = format[at] == '%' ? format.find_first_not_of("-+ #0123456789.*hlzjtL", at + 1) : format.npos;
    if (end != format.npos && format[end] == '%') {
      text += format[at = end];
      continue;
    }
    if (end == format.npos || next == arguments.end() || std::strchr("diuoxXcspfFeEgGaA", format[end]) == nullptr) {
      text += format[at];
      continue;
    }
    std::string flags;
    for (; at < end; ++at) {
      if (format[at] == '*' && next + 1 != arguments.end()) flags += std::to_string(next++->integer);
      if (std::strchr("*hlzjtL", format[at]) == nullptr) flags += format[at];
    }
    text += convert(flags, format[end], *next++);
  }
  return text;
}

int write_out(const std::string& text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
  return static_cast<int>(text.size());
}

std::string with_core_prefix(std::string_view text) {
  const Identity& self = identity();
  const int64_t per_block = self.is_cube ? 1 : self.vectors_per_block;
  const std::string prefix = cat(self.is_cube ? "[AIC" : "[AIV", " Block ", self.block * per_block + self.sub_block,
                                 '/', self.blocks * per_block, "] ");
  bool& is_inside_line = modes().is_inside_printed_line;
  std::string lines;
  for (const char character : text) {
    if (!is_inside_line) lines += prefix;
    lines += character;
    is_inside_line = character != '\n';
  }
  return lines;
}

/// The fixpipe buffer holds only the fields of a scale, which has 8 bytes, or of a ReLU's slope, which has 4.
Bits bits_kept_by_fixpipe(Dtype dtype) {
  return byte_width(dtype) == 8 ? 0x7fe0'ffff'e0ff : byte_width(dtype) == 4 ? 0xffff'e000 : ~Bits{0};
}

void print_element(std::ostream& out, const std::byte* data, Dtype dtype, int64_t index, Bits kept) {
  Bits bits = 0;
  std::memcpy(&bits, data + index * bit_width(dtype) / 8, byte_width(dtype));
  bits = wrap(dtype, (bits & kept) >> index * bit_width(dtype) % 8);
  if (is_float(dtype)) {
    out << to_double(dtype, bits);
  } else if (dtype == Dtype::U64) {
    out << static_cast<uint64_t>(bits);
  } else {
    out << bits;
  }
}

/// The elements of a shape, or a number above `limit` if there are more.
int64_t shape_size(std::span<const uint32_t> shape, int64_t limit) {
  int64_t size = 1;
  for (const uint32_t side : shape) size = std::min(size * side, limit + 1);
  return size;
}

/// How many inner dimensions start again at that element.
int restarted_dimensions(std::span<const uint32_t> shape, int64_t index) {
  int count = 0;
  for (int64_t size = 1; count + 1 < std::ssize(shape); ++count) {
    size *= shape[shape.size() - 1 - count];
    if (index % size != 0) break;
  }
  return count;
}

}  // namespace

int print(const char* format, std::initializer_list<Printed> arguments) {
  const std::string text = format_text(format, arguments);
  return write_out(is_in_kernel() && kernel_state().threads == nullptr ? with_core_prefix(text) : text);
}

void dump(const isa::Address& address, Dtype dtype, int64_t label, int64_t count, int rank, const uint32_t* shape,
          Here here) {
  using enum Memory;
  if (address.memory != GM && (address.memory != UB) != identity().is_cube) return;
  const bool is_table = address.memory == BT || address.memory == FB;
  if (is_table ? !has(identity().arch, cap::kDumpOfTables) : !EnumSet{GM, UB, L1, L0C}.contains(address.memory)) {
    fail(here, "unsupported", cat("DumpTensor cannot read ", address.memory).c_str(), "dump from GM, UB, L1 or L0C");
  }
  const std::byte* data = peek(address, isa::bytes_of(count, dtype));
  if (data == nullptr) {
    fail(here, address.memory == GM ? Code("gm-out-of-bounds") : Code("buffer-overrun"),
         "DumpTensor: {} elements from byte {} are past the end of the memory", "dump fewer", count, address.offset);
  }
  if (address.memory != GM && address.offset % isa::kBlockBytes != 0) {
    fail(here, "misaligned-local", "DumpTensor: the tensor starts at byte {}, which is not a multiple of {}",
         "dump from the start of that block", address.offset, isa::kBlockBytes);
  }
  constexpr int64_t kMaxDashes = 1 << 20;
  const std::span sides(shape, static_cast<size_t>(rank));
  const int64_t shown = rank == 0 ? count : shape_size(sides, std::min<int64_t>(count + kMaxDashes, INT32_MAX));
  if (shown - count > kMaxDashes) {
    fail(here, "field-overflow", "DumpTensor: the shape has over {} more elements than dumpSize", "check the shape",
         kMaxDashes);
  }

  const std::string_view position = address.memory == BT   ? "BIAS"
                                    : address.memory == FB ? "FIXBUF"
                                                           : info(address.memory).name;
  const Bits kept = address.memory == FB ? bits_kept_by_fixpipe(dtype) : ~Bits{0};
  std::ostringstream out;
  out << "DumpTensor: desc=" << label << ", addr=" << std::hex << address.offset << std::dec << ", data_type=" << dtype
      << ", position=" << position << ", dump_size=" << count << '\n';
  if (shown != count) {
    out << "the shape has " << shown << " elements, so "
        << (shown < count ? "the others are not shown\n" : "dashes fill its end\n");
  }
  out << std::fixed << std::setprecision(6) << std::string(std::max(rank, 1), '[');
  for (int64_t index = 0; index < shown; ++index) {
    const int restarted = index == 0 ? 0 : restarted_dimensions(sides, index);
    if (index > 0) out << std::string(restarted, ']') << (restarted > 0 ? ",\n" : rank > 0 ? "," : ", ");
    out << std::string(restarted, '[');
    if (index < count) {
      print_element(out, data, dtype, index, kept);
    } else {
      out << '-';
    }
  }
  out << std::string(std::max(rank, 1), ']') << '\n';
  write_out(out.str());
}

void fail_assertion(Here here, const char* condition, const char* format, std::initializer_list<Printed> arguments) {
  std::string detail = format_text(format, arguments);
  if (detail.ends_with('\n')) detail.pop_back();
  const Diagnostic failure{here, "assertion-failed",
                           cat('`', condition, "` is false", detail.empty() ? "" : ": ", detail)};
  if (is_in_kernel()) throw DeviceError(failure);
  std::fprintf(stderr, "%s\n", render(failure).c_str());
  std::abort();
}

}  // namespace ascsim::ascendc
