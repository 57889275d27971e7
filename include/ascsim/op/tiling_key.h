#pragma once

// A template entry's arguments, packed into a tiling key.

#include <stdint.h>

#include <initializer_list>
#include <utility>
#include <vector>

namespace ascsim::op {

/// Hosts give integers of any type, and enumerators.
struct KeyValue {
  template <class Value>
  KeyValue(Value given) : number(static_cast<uint64_t>(given)) {}

  uint64_t number;
};

struct KeyField {
  KeyField(const char* parameter, int width, std::vector<KeyValue> values = {})
      : name(parameter), bits(width), declared(std::move(values)) {}

  const char* name;
  int bits;
  /// If there are any, the key holds a value's position among them. They start with their mode, such as
  /// `ASCENDC_TPL_UI_LIST`.
  std::vector<KeyValue> declared;
};

constexpr uint64_t kInvalidKey = ~uint64_t{0};

/// Logs an error and returns `kInvalidKey` if the values do not fit the fields.
uint64_t encode_key(const std::vector<KeyField>& fields, std::initializer_list<KeyValue> values, const char* file,
                    int line);

}  // namespace ascsim::op
