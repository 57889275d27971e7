#include "ascendc/print.h"
#include "base/text.h"
#include "registers/calls.h"
#include "registers/planes.h"

namespace ascsim::registers {

void dump(Dtype dtype, const Register& src, int64_t label, int64_t count, Here here) {
  const auto width = static_cast<int>(byte_width(dtype));
  ascendc::require_range("the count", count, 0, kBytes / width, here);
  std::string text = cat("DumpTensor: desc=", label, ", data_type=", dtype, ", position=REG, dump_size=", count, "\n[");
  for (int lane = 0; lane < count; ++lane) {
    const Bits bits = wrap(dtype, element(src.bytes, width, lane));
    text += lane > 0 ? ", " : "";
    text += is_float(dtype)      ? std::to_string(to_double(dtype, bits))
            : is_unsigned(dtype) ? std::to_string(static_cast<uint64_t>(bits))
                                 : std::to_string(bits);
  }
  ascendc::print("%s]\n", {{.pointer = text.c_str()}});
}

}  // namespace ascsim::registers
