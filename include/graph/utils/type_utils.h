#pragma once

#include "ascsim/op/standard.h"
#include "graph/ascend_string.h"
#include "graph/types.h"

namespace ge {

struct TypeUtils {
  static std::string DataTypeToSerialString(DataType type) {
    return type == DT_BF16 ? "DT_BFLOAT16" : ascsim::op::info(type).vendor_name;
  }
  static std::string FormatToSerialString(Format format) { return GetFormatName(format); }
  static AscendString DataTypeToAscendString(DataType type) { return DataTypeToSerialString(type).c_str(); }
  static AscendString FormatToAscendString(Format format) { return GetFormatName(format); }

  static bool GetDataTypeLength(DataType type, uint32_t& bytes) {
    const int size = GetSizeByDataType(type);
    if (size > 0) bytes = static_cast<uint32_t>(size);
    return size > 0;
  }
};

}  // namespace ge
