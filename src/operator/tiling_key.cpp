#include "ascsim/op/tiling_key.h"

#include <algorithm>
#include <optional>

#include "ascendc/host_api/tiling/template_argument.h"
#include "ascsim/op/log.h"

namespace ascsim::op {
namespace {

/// `declared` is a mode; then, unless that is a list, a count of inclusive ranges and their ends; then single values.
std::optional<uint64_t> position_of(uint64_t value, const std::vector<KeyValue>& given) {
  std::vector<uint64_t> declared(given.size());
  std::ranges::transform(given, declared.begin(), &KeyValue::number);
  size_t next = 1;
  uint64_t position = 0;
  if (declared.size() > 1 && declared[0] != ASCENDC_TPL_UI_LIST) {
    for (uint64_t ranges = declared[next++]; ranges > 0 && next + 1 < declared.size(); --ranges, next += 2) {
      if (value >= declared[next] && value <= declared[next + 1]) return position + value - declared[next];
      position += declared[next + 1] - declared[next] + 1;
    }
  }
  for (; next < declared.size(); ++next, ++position) {
    if (declared[next] == value) return position;
  }
  return std::nullopt;
}

}  // namespace

uint64_t encode_key(const std::vector<KeyField>& fields, std::initializer_list<KeyValue> values, const char* file,
                    int line) {
  const auto refuse = [&](const char* format, auto... details) {
    log(LogLevel::Error, file, line, format, details...);
    return kInvalidKey;
  };
  if (values.size() != fields.size()) {
    return refuse("ASCENDC_TPL_ARGS_DECL has %zu parameters, but the key is given %zu", fields.size(), values.size());
  }
  uint64_t key = 0;
  int shift = 0;
  const KeyValue* next = values.begin();
  for (const KeyField& field : fields) {
    const uint64_t value = (next++)->number;
    const std::optional<uint64_t> code = field.declared.empty() ? value : position_of(value, field.declared);
    if (!code) return refuse("ASCENDC_TPL_ARGS_DECL does not list the value %lu for `%s`", value, field.name);
    if (shift + field.bits > 64) return refuse("`%s` lies beyond the %d bits of a tiling key", field.name, 64);
    if (field.bits < 64 && *code >> field.bits != 0) {
      return refuse("the value %lu of `%s` does not fit in its %d bits", value, field.name, field.bits);
    }
    key |= *code << shift;
    shift += field.bits;
  }
  return key;
}

}  // namespace ascsim::op
