#pragma once

// The cube core's calls on pointers. They make tensors of them, and then use the basic calls.

#include "ascsim/basic/cube.h"
#include "ascsim/basic/load.h"
#include "ascsim/pointer/copy.h"

namespace ascsim::ascendc::pointer {

template <TPosition kAt, class T>
AscendC::LocalTensor<T> tensor_at(const T* start) {
  return {pointed_in(memory_of(kAt), start), kAt, 0};
}

template <class T>
AscendC::GlobalTensor<T> tensor_in_gm(const T* start) {
  AscendC::GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(const_cast<T*>(start));
  return tensor;
}

template <class T>
AscendC::LocalTensor<T> in_l1(const T* start) {
  return tensor_at<TPosition::A1>(start);
}

template <class Sum, class A, class B>
void multiply(Sum* c, const A* a, const B* b, const AscendC::MmadParams& params, Here here) {
  AscendC::Mmad(tensor_at<TPosition::CO1>(c), tensor_at<TPosition::A2>(a), tensor_at<TPosition::B2>(b), params, here);
}

/// The 950 gives the flag's place to `disableGemv`.
inline AscendC::MmadParams product(int64_t m, int64_t k, int64_t n, int64_t unit_flag, bool flag, bool from_bias,
                                   bool from_zero) {
  AscendC::MmadParams params(m, n, k, unit_flag, from_bias, from_zero);
  (has(kArch, cap::kDisableGemv) ? params.disableGemv : params.kDirectionAlign) = flag;
  return params;
}

/// A value of 16 bits fills every two bytes, and any other value every four.
template <class Value>
void fill(Memory memory, const void* dst, uint64_t config, Value value, Here here) {
  constexpr bool kIsShort = sizeof(Value) == 2;
  Bits bits = 0;
  __builtin_memcpy(&bits, &value, kIsShort ? 2 : 4);
  issue(isa::Fill{pointed_in(memory, dst), kIsShort ? Dtype::U16 : Dtype::U32, bit_field(config, 0, 15),
                  bit_field(config, 16, 15), bit_field(config, 32, 15), bits},
        here);
}

/// Calls give the address of some memories as a number, which counts units of that size.
inline isa::Address address_in_units(Memory memory, uint64_t number, uint64_t unit) {
  return pointed_in(memory, reinterpret_cast<const void*>(number * unit));
}

/// With `widens` the source holds 16-bit floats.
template <class T>
void load_bias(uint64_t dst, const T* src, bool widens, const AscendC::DataCopyParams& p, Here here) {
  Dtype dtype = widens ? Dtype::F16 : Dtype::F32;
  if constexpr (!std::is_void_v<T>) {
    if (widens != (sizeof(T) == 2)) {
      fail(here, "unsupported", "the bias table holds 32-bit elements, and conv_control does not make them",
           "set it for half or bfloat16_t, and only then");
    }
    dtype = kDtype<T>;
  }
  issue(isa::LoadBias{address_in_units(Memory::BT, dst, 1), pointed_in(Memory::L1, src), dtype, p.blockCount,
                      p.blockLen, p.srcStride, p.dstStride},
        here);
}

inline QuantMode_t quant_mode(uint64_t number, Here here) {
  require_range("quant_pre", static_cast<int64_t>(number), NoQuant, VQF322HIF8_PRE_HYBRID, here);
  return static_cast<QuantMode_t>(number);
}

/// Calls `copy` with a null pointer to the destination's element type. For `void`, the mode tells that type.
template <class To, class From>
void with_result_type(QuantMode_t mode, const auto& copy) {
  if constexpr (!std::is_void_v<To>) {
    copy(static_cast<To*>(nullptr));
  } else if (converts<int8_t, From>(mode)) {
    copy(static_cast<int8_t*>(nullptr));
  } else if (converts<half, From>(mode)) {
    copy(static_cast<half*>(nullptr));
  } else if (converts<bfloat16_t, From>(mode)) {
    copy(static_cast<bfloat16_t*>(nullptr));
  } else {
    copy(static_cast<From*>(nullptr));
  }
}

inline void require_plain_relu(int64_t relu, Here here) {
  if (relu == 0 || relu == 1) return;
  fail(here, "unsupported", "relu_pre is {}, but ascsim has only the plain ReLU", "pass 0 or 1", relu);
}

/// A2's copy out of L0C, to GM or L1. It takes some of its parameters from registers.
template <Memory kTo, class To, class From>
void copy_result(To* dst, const From* src, const AscendC::DataCopyCO12DstParams& params, Here here) {
  require_plain_relu(params.reluPre, here);
  with_result_type<To, From>(params.quantPre, [&]<class T>(T*) {
    if constexpr (kTo == Memory::GM) {
      AscendC::DataCopy(tensor_in_gm(static_cast<T*>(dst)), tensor_at<TPosition::CO1>(src), params, here);
    } else {
      AscendC::DataCopy(in_l1(static_cast<T*>(dst)), tensor_at<TPosition::CO1>(src), params, here);
    }
  });
}

/// The arguments of the 950's copy out of L0C.
struct ResultCopy {
  int64_t columns, rows, dst_stride, src_stride, unit_flag;
  QuantMode_t mode;
  int64_t relu;
  bool splits, to_rows, to_columns;
  bool has_later_stage;  ///< It clips, pads, broadcasts, or has a second conversion or an element-wise step.
  int64_t dual = 0, sub_block = 0;
};

template <class To, class From, AscendC::CO2Layout kLayout>
void copy_result_as(const isa::Address& dst, const isa::Address& src, const ResultCopy& copy, Here here) {
  const ResultCopyState& state = modes().result_copy;
  AscendC::FixpipeParamsArch3510<kLayout> params(copy.columns, copy.rows, copy.src_stride, copy.dst_stride);
  params.quantPre = copy.mode;
  params.deqScalar = state.scale;
  params.reluEn = copy.relu != 0;
  params.isChannelSplit = copy.splits;
  params.unitFlag = copy.unit_flag;
  params.dualDstCtl = copy.dual;
  params.subBlockId = copy.sub_block;
  if constexpr (kLayout == AscendC::CO2Layout::COLUMN_MAJOR) {
    params.params = {state.matrices, state.src_matrix_stride, state.dst_matrix_stride, modes().result_row_stride};
  } else {
    params.params = {state.matrices, state.src_matrix_stride, state.dst_matrix_stride};
  }
  move_result<To, From>(dst, src, kLayout, params, state.scales, here);
}

template <class To, class From>
void copy_result(const isa::Address& dst, const From* src, const ResultCopy& copy, Here here) {
  using enum AscendC::CO2Layout;
  require(cap::kFixpipeParamsArch3510, here);
  require_plain_relu(copy.relu, here);
  if (copy.has_later_stage) {
    fail(here, "unsupported", "ascsim has no clipping, second stage, padding or broadcast in a copy out of L0C",
         "pass 0 for clip_relu_pre, and for quant_post to broadcast_en");
  }
  if (copy.to_rows && copy.to_columns) fail(here, "unsupported", "nz2nd_en and nz2dn_en are both set", "choose one");
  const ResultCopyState& state = modes().result_copy;
  if ((copy.to_rows || copy.to_columns) && !state.has_matrices) {
    fail(here, "unsupported", "this layout reads a register that is not set", "call asc_set_l0c2gm_nz2nd first");
  }
  if (copy.mode >= DEQF16 && copy.mode < VDEQF16 && !state.has_scale) {
    fail(here, "unsupported", "this quant_pre reads a scale that is not set", "call asc_set_l0c_copy_prequant first");
  }
  const isa::Address sums = pointed_in(Memory::L0C, src);
  with_result_type<To, From>(copy.mode, [&]<class T>(T*) {
    if (copy.to_rows) return copy_result_as<T, From, ROW_MAJOR>(dst, sums, copy, here);
    if (copy.to_columns) return copy_result_as<T, From, COLUMN_MAJOR>(dst, sums, copy, here);
    copy_result_as<T, From, NZ>(dst, sums, copy, here);
  });
}

}  // namespace ascsim::ascendc::pointer
