#pragma once

// The dtypes and formats of operators, with the vendor's numbers. Every other list of them is made from these rows.

/// The vendor's name, the number, the bits of one element, NumPy's name, and the type that a kernel sees.
#define ASCSIM_DATA_TYPES(ROW)                               \
  ROW(FLOAT, 0, 32, "float32", "float")                      \
  ROW(FLOAT16, 1, 16, "float16", "half")                     \
  ROW(INT8, 2, 8, "int8", "int8_t")                          \
  ROW(INT32, 3, 32, "int32", "int32_t")                      \
  ROW(UINT8, 4, 8, "uint8", "uint8_t")                       \
  ROW(INT16, 6, 16, "int16", "int16_t")                      \
  ROW(UINT16, 7, 16, "uint16", "uint16_t")                   \
  ROW(UINT32, 8, 32, "uint32", "uint32_t")                   \
  ROW(INT64, 9, 64, "int64", "int64_t")                      \
  ROW(UINT64, 10, 64, "uint64", "uint64_t")                  \
  ROW(DOUBLE, 11, 64, "float64", "double")                   \
  ROW(BOOL, 12, 8, "bool", "bool")                           \
  ROW(STRING, 13, 0, "string", "")                           \
  ROW(DUAL_SUB_INT8, 14, 8, "dual_sub_int8", "")             \
  ROW(DUAL_SUB_UINT8, 15, 8, "dual_sub_uint8", "")           \
  ROW(COMPLEX64, 16, 64, "complex64", "complex64")           \
  ROW(COMPLEX128, 17, 128, "complex128", "")                 \
  ROW(QINT8, 18, 8, "qint8", "int8_t")                       \
  ROW(QINT16, 19, 16, "qint16", "int16_t")                   \
  ROW(QINT32, 20, 32, "qint32", "int32_t")                   \
  ROW(QUINT8, 21, 8, "quint8", "uint8_t")                    \
  ROW(QUINT16, 22, 16, "quint16", "uint16_t")                \
  ROW(RESOURCE, 23, 64, "resource", "")                      \
  ROW(STRING_REF, 24, 0, "string_ref", "")                   \
  ROW(DUAL, 25, 40, "dual", "")                              \
  ROW(VARIANT, 26, 64, "variant", "")                        \
  ROW(BF16, 27, 16, "bfloat16", "bfloat16_t")                \
  ROW(UNDEFINED, 28, 0, "undefined", "")                     \
  ROW(INT4, 29, 4, "int4", "AscendC::int4b_t")               \
  ROW(UINT1, 30, 1, "uint1", "uint8_t")                      \
  ROW(INT2, 31, 2, "int2", "")                               \
  ROW(UINT2, 32, 2, "uint2", "")                             \
  ROW(COMPLEX32, 33, 32, "complex32", "complex32")           \
  ROW(HIFLOAT8, 34, 8, "hifloat8", "hifloat8_t")             \
  ROW(FLOAT8_E5M2, 35, 8, "float8_e5m2", "fp8_e5m2_t")       \
  ROW(FLOAT8_E4M3FN, 36, 8, "float8_e4m3fn", "fp8_e4m3fn_t") \
  ROW(FLOAT8_E8M0, 37, 8, "float8_e8m0fnu", "fp8_e8m0_t")    \
  ROW(FLOAT6_E3M2, 38, 6, "float6_e3m2", "")                 \
  ROW(FLOAT6_E2M3, 39, 6, "float6_e2m3", "")                 \
  ROW(FLOAT4_E2M1, 40, 4, "float4_e2m1", "fp4x2_e2m1_t")     \
  ROW(FLOAT4_E1M2, 41, 4, "float4_e1m2", "fp4x2_e1m2_t")

/// The vendor's name and the number.
#define ASCSIM_FORMATS(ROW)       \
  ROW(NCHW, 0)                    \
  ROW(NHWC, 1)                    \
  ROW(ND, 2)                      \
  ROW(NC1HWC0, 3)                 \
  ROW(FRACTAL_Z, 4)               \
  ROW(NC1C0HWPAD, 5)              \
  ROW(NHWC1C0, 6)                 \
  ROW(C1HWNC0, 9)                 \
  ROW(NC1HWC0_C04, 12)            \
  ROW(FRACTAL_Z_C04, 13)          \
  ROW(CHWN, 14)                   \
  ROW(HWCN, 16)                   \
  ROW(NC1KHKWHWC0, 17)            \
  ROW(C1HWNCoC0, 25)              \
  ROW(MD, 26)                     \
  ROW(NDHWC, 27)                  \
  ROW(FRACTAL_ZZ, 28)             \
  ROW(FRACTAL_NZ, 29)             \
  ROW(NCDHW, 30)                  \
  ROW(DHWCN, 31)                  \
  ROW(NDC1HWC0, 32)               \
  ROW(FRACTAL_Z_3D, 33)           \
  ROW(CN, 34)                     \
  ROW(NC, 35)                     \
  ROW(DHWNC, 36)                  \
  ROW(FRACTAL_Z_3D_TRANSPOSE, 37) \
  ROW(FRACTAL_ZN_LSTM, 38)        \
  ROW(FRACTAL_Z_G, 39)            \
  ROW(RESERVED, 40)               \
  ROW(ALL, 41)                    \
  ROW(NULL, 42)                   \
  ROW(ND_RNN_BIAS, 43)            \
  ROW(FRACTAL_ZN_RNN, 44)         \
  ROW(NCL, 47)                    \
  ROW(FRACTAL_NZ_C0_16, 50)       \
  ROW(FRACTAL_NZ_C0_32, 51)       \
  ROW(FRACTAL_NZ_C0_2, 52)        \
  ROW(FRACTAL_NZ_C0_4, 53)        \
  ROW(FRACTAL_NZ_C0_8, 54)

#define ASCSIM_ROW(name, number, ...) C_DT_##name = (number),
enum C_DataType { ASCSIM_DATA_TYPES(ASCSIM_ROW) C_DT_MAX };
#undef ASCSIM_ROW

#define ASCSIM_ROW(name, number) C_FORMAT_##name = (number),
enum C_Format { ASCSIM_FORMATS(ASCSIM_ROW) C_FORMAT_END };
#undef ASCSIM_ROW
