#include "ascendc/print.h"

#include <cstdio>
#include <cstring>
#include <iomanip>
#include <string>

#include "base/diagnostic.h"
#include "base/text.h"

namespace ascsim::ascendc {
namespace {

std::string printed(const std::string& conversion, auto value) {
  std::string text(std::max(std::snprintf(nullptr, 0, conversion.c_str(), value), 0), '\0');
  std::snprintf(text.data(), text.size() + 1, conversion.c_str(), value);
  return text;
}

std::string convert(const std::string& flags, char letter, const Printed& argument) {
  const uint64_t own_bits = ~uint64_t{0} >> (64 - 8 * std::max(argument.bytes, 4));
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

}  // namespace

int print(const char* format, std::initializer_list<Printed> arguments) {
  return write_out(format_text(format, arguments));
}

void dump(const isa::Address& address, Dtype dtype, int64_t label, int64_t count, int rank, const uint32_t* shape,
          Here here) {
  const bool is_in_cube = address.memory != Memory::UB;
  if (address.memory != Memory::GM && is_in_cube != identity().is_cube) return;
  const std::byte* data = peek(address, isa::bytes_of(count, dtype));
  if (data == nullptr) {
    fail(here, address.memory == Memory::GM ? "gm-out-of-bounds" : "buffer-overrun",
         "DumpTensor: {} elements from byte {} are past the end of the memory", "dump fewer", count, address.offset);
  }
  std::ostringstream out;
  out << "DumpTensor: desc=" << label << ", addr=" << std::hex << address.offset << std::dec << ", data_type=" << dtype
      << ", position=" << address.memory << ", dump_size=" << count << '\n'
      << std::fixed << std::setprecision(6);
  // How many of the inner dimensions start anew at that element.
  const auto wraps = [&](int64_t index) {
    int closed = 0;
    for (int64_t size = 1; closed + 1 < rank && (size *= shape[rank - 1 - closed]) != 0 && index % size == 0;) ++closed;
    return closed;
  };
  out << std::string(std::max(rank, 1), '[');
  for (int64_t index = 0; index < count; ++index) {
    const int rows = wraps(index);
    if (index > 0) out << std::string(rows, ']') << (rows > 0 ? ",\n" : ", ") << std::string(rows, '[');
    Bits bits = 0;
    std::memcpy(&bits, data + index * bit_width(dtype) / 8, byte_width(dtype));
    bits = wrap(dtype, bits >> index * bit_width(dtype) % 8);
    is_float(dtype)       ? out << to_double(dtype, bits)
    : dtype == Dtype::U64 ? out << static_cast<uint64_t>(bits)
                          : out << bits;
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
