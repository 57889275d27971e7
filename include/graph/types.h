#pragma once

// The dtypes, formats and status codes of an operator's host code.

#include <stddef.h>
#include <stdint.h>

#include "graph/c_types.h"

namespace ge {

using char_t = char;
using float32_t = float;
using float64_t = double;

using graphStatus = uint32_t;
using Status = uint32_t;
constexpr graphStatus GRAPH_SUCCESS = 0, GRAPH_FAILED = 0xFFFFFFFF, GRAPH_PARAM_INVALID = 50331649,
                      GRAPH_NOT_CHANGED = 1343242304;
constexpr Status SUCCESS = 0, FAILED = 0xFFFFFFFF;

constexpr int64_t UNKNOWN_DIM = -1, UNKNOWN_DIM_NUM = -2;

#define ASCSIM_ROW(name, number, ...) DT_##name = (number),
enum DataType { ASCSIM_DATA_TYPES(ASCSIM_ROW) DT_MAX };
#undef ASCSIM_ROW

#define ASCSIM_ROW(name, number) FORMAT_##name = (number),
enum Format { ASCSIM_FORMATS(ASCSIM_ROW) FORMAT_END, FORMAT_MAX = 0xFF };
#undef ASCSIM_ROW

}  // namespace ge

namespace ascsim::op {

struct DataTypeInfo {
  ge::DataType type;
  const char* vendor_name;
  int bits;  ///< 0 if it has no size.
  const char* name;
  const char* kernel_type;  ///< Empty if kernels have no type for it.
};

struct FormatInfo {
  ge::Format format;
  const char* name;
};

#define ASCSIM_ROW(name, number, bits, numpy, kernel) {ge::DT_##name, "DT_" #name, bits, numpy, kernel},
constexpr DataTypeInfo kDataTypes[] = {ASCSIM_DATA_TYPES(ASCSIM_ROW)};
#undef ASCSIM_ROW

#define ASCSIM_ROW(name, number) {ge::FORMAT_##name, #name},
constexpr FormatInfo kFormats[] = {ASCSIM_FORMATS(ASCSIM_ROW)};
#undef ASCSIM_ROW

/// A number that is no dtype gives the row of `DT_UNDEFINED`.
inline const DataTypeInfo& info(ge::DataType type) {
  for (const DataTypeInfo& row : kDataTypes) {
    if (row.type == type) return row;
  }
  return info(ge::DT_UNDEFINED);
}

}  // namespace ascsim::op

namespace ge {

constexpr int32_t kDataTypeSizeBitOffset = 1000;

/// Bytes; for a dtype that is narrower than a byte, 1000 plus its bits; -1 if it has no size.
inline int GetSizeByDataType(DataType type) {
  const int bits = ascsim::op::info(type).bits;
  if (bits == 0) return -1;
  return bits % 8 == 0 ? bits / 8 : kDataTypeSizeBitOffset + bits;
}

inline int64_t GetSizeInBytes(int64_t elements, DataType type) {
  const int bits = ascsim::op::info(type).bits;
  return elements < 0 || bits == 0 ? -1 : (elements * bits + 7) / 8;
}

constexpr int32_t GetPrimaryFormat(int32_t format) { return format & 0xFF; }
constexpr int32_t GetSubFormat(int32_t format) { return (format >> 8) & 0xFFFF; }

inline const char* GetFormatName(Format format) {
  for (const ascsim::op::FormatInfo& row : ascsim::op::kFormats) {
    if (row.format == format) return row.name;
  }
  return "UNKNOWN";
}

}  // namespace ge
