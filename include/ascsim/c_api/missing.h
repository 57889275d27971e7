#pragma once

// Written by scripts/generate_wrappers.py. Do not edit.
//
// The C API's calls that ascsim lacks. A kernel that reaches one stops.

#include "ascsim/pointer/c_calls.h"

// clang-format off
namespace ascsim::ascendc::builtins {

template <class... Arguments>
[[gnu::noinline]] int64_t asc_dci(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_dci", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_get_overflow_status(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_get_overflow_status", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_get_phy_stack_base(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_get_phy_stack_base", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_get_smmu_tag_version(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_get_smmu_tag_version", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_get_status(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_get_status", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_get_store_atomic_config(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_get_store_atomic_config", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_get_sys_virtual_base(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_get_sys_virtual_base", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_set_l12l0_padding_val(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_set_l12l0_padding_val", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_set_l3d_rpt_b(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_set_l3d_rpt_b", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_set_store_atomic_config_v1(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_set_store_atomic_config_v1", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_set_store_atomic_config_v2(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_set_store_atomic_config_v2", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_copy_gm2l1_pad1(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_copy_gm2l1_pad1", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_copy_gm2l1_pad1_sync(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_copy_gm2l1_pad1_sync", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_copy_gm2l1_pad2(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_copy_gm2l1_pad2", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_copy_gm2l1_pad2_sync(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_copy_gm2l1_pad2_sync", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_copy_gm2l1_pad3(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_copy_gm2l1_pad3", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_copy_gm2l1_pad3_sync(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_copy_gm2l1_pad3_sync", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_copy_gm2l1_pad4(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_copy_gm2l1_pad4", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_copy_gm2l1_pad4_sync(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_copy_gm2l1_pad4_sync", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_copy_gm2l1_pad5(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_copy_gm2l1_pad5", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_copy_gm2l1_pad5_sync(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_copy_gm2l1_pad5_sync", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_copy_gm2l1_pad6(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_copy_gm2l1_pad6", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_copy_gm2l1_pad6_sync(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_copy_gm2l1_pad6_sync", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_copy_gm2l1_pad7(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_copy_gm2l1_pad7", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_copy_gm2l1_pad7_sync(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_copy_gm2l1_pad7_sync", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_copy_gm2l1_pad8(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_copy_gm2l1_pad8", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_copy_gm2l1_pad8_sync(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_copy_gm2l1_pad8_sync", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_copy_l12l0c(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_copy_l12l0c", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_copy_l12l0c_sync(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_copy_l12l0c_sync", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_deq_int162b8_h(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_deq_int162b8_h", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_deq_int162b8_h_sync(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_deq_int162b8_h_sync", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_deq_int162b8_l(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_deq_int162b8_l", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_deq_int162b8_l_sync(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_deq_int162b8_l_sync", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_load_image_to_cbuf(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_load_image_to_cbuf", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_load_image_to_cbuf_sync(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_load_image_to_cbuf_sync", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_mul_cast_half2int8(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_mul_cast_half2int8", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_mul_cast_half2int8_sync(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_mul_cast_half2int8_sync", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_mul_cast_half2uint8(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_mul_cast_half2uint8", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_mul_cast_half2uint8_sync(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_mul_cast_half2uint8_sync", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_vdeq_int162b8_h(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_vdeq_int162b8_h", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_vdeq_int162b8_h_sync(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_vdeq_int162b8_h_sync", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_vdeq_int162b8_l(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_vdeq_int162b8_l", __builtin_return_address(0));
}

template <class... Arguments>
[[gnu::noinline]] int64_t asc_vdeq_int162b8_l_sync(Arguments&&... /*unused*/) {
  pointer::refuse_call("ascsim does not have asc_vdeq_int162b8_l_sync", __builtin_return_address(0));
}

}  // namespace ascsim::ascendc::builtins

using namespace ascsim::ascendc::builtins;
