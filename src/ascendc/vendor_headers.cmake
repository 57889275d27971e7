# The vendor's header names that only stand for one of ours. `ship_headers.cmake` writes the files.

forward(kernel_operator.h IN . basic_api NAMES
        kernel_base_types kernel_basic_intf kernel_common kernel_cube_intf kernel_event kernel_log kernel_macros
        kernel_operator_intf kernel_struct_binary kernel_struct_brcb kernel_struct_data_copy kernel_struct_fixpipe
        kernel_struct_gather kernel_struct_mm kernel_struct_proposal kernel_struct_transpose kernel_struct_unary
        kernel_tensor kernel_tpipe kernel_type kernel_utils kernel_vec_intf kernel_operator_dump_tensor_intf_impl)
foreach(area atomic block_sync cache common data_copy determine_compute_sync dump_tensor fixpipe limits list_tensor mm
             proposal scalar set_atomic sys_var utils vec_binary vec_binary_scalar vec_brcb vec_cmpsel
             vec_createvecindex vec_duplicate vec_gather vec_gather_mask vec_mulcast vec_reduce vec_scatter
             vec_ternary_scalar vec_transpose vec_unary vec_vconv)
  forward(kernel_operator.h IN . basic_api NAMES kernel_operator_${area}_intf)
endforeach()
foreach(area addrreg common copy datacopy gather_mask histograms maskreg membar pack struct vec_arange vec_binary
             vec_binary_scalar vec_cmpsel vec_duplicate vec_fused vec_reduce vec_ternary_scalar vec_unary vec_vconv)
  forward(kernel_operator.h IN reg_compute basic_api/reg_compute NAMES kernel_reg_compute_${area}_intf)
endforeach()
forward(kernel_operator.h IN reg_compute basic_api/reg_compute NAMES kernel_reg_compute_intf kernel_reg_compute_utils)
forward(kernel_operator.h IN micro_api basic_api/micro_api NAMES kernel_micro_intf kernel_micro_utils)
forward(kernel_operator.h IN impl/dav_c220 dav_c220 NAMES kernel_operator_reg_others_impl)
forward(kernel_operator.h IN adv_api NAMES kernel_api)
forward(ascsim/basic/debug.h IN utils/debug NAMES asc_assert asc_dump asc_printf)
forward(ascsim/simt/simt.h IN simt_api NAMES
        asc_bf16 asc_fp16 asc_fp8 asc_simt common_functions device_atomic_functions device_functions device_sync_functions
        device_types device_warp_functions math_constants math_functions vector_functions)
foreach(area "" _atomic _bessel _cast _cmp _common _math _print _transcendental _warp_level)
  forward(ascsim/simt/simt.h IN simt_api/cpp NAMES kernel_simt${area}_intf kernel_simt_utils)
endforeach()
forward(ascsim/simt/groups.h IN simt_api NAMES cooperative_groups)
forward(time.h IN utils/debug NAMES asc_time)

# A routine has a header for the kernel and one for its tiling, each under an older name too.
macro(forward_routines area)
  foreach(routine ${ARGN})
    forward(kernel_operator.h IN adv_api/${area} lib/${area} NAMES ${routine} kernel_operator_${routine}_intf)
    forward(kernel_operator.h IN lib/${routine} NAMES kernel_operator_${routine}_intf)
    forward(tiling/tiling_api.h IN adv_api/${area} lib/${area} NAMES ${routine}_tiling)
  endforeach()
endmacro()
forward_routines(math acos acosh asin asinh atan atanh axpy ceil clamp cos cosh cumsum erf erfc exp floor fmod frac log
                 power rint round sign sin sinh tan tanh trunc xor bitwise_and bitwise_not bitwise_or bitwise_xor digamma
                 fma hypot is_finite is_inf is_nan lgamma logical_and logical_ands logical_not logical_or logical_ors
                 logical_xor philox sincos where)
forward_routines(activation geglu gelu logsoftmax reglu sigmoid silu softmax softmaxflashv2 swiglu swish
                 simplesoftmax softmaxflash softmaxflashv3 softmaxgrad)
forward_routines(normalization batchnorm deepnorm groupnorm layernorm layernormgrad layernormgradbeta normalize rmsnorm
                 welfordfinalize)
forward_routines(filter dropout)
forward_routines(select selectwithbytesmask)
forward_routines(transpose confusion_transpose transdata)
forward_routines(index arithprogression)
forward_routines(pad broadcast pad)
forward_routines(reduce mean reduce reduce_xor_sum sum)
forward_routines(sort sort topk)
forward_routines(quantization ascend_antiquant ascend_dequant ascend_quant antiquantize dequantize quantize)

forward(lib/matmul_intf.h IN adv_api lib/matmul adv_api/matmul NAMES matmul_intf)
forward(lib/matmul_intf.h IN lib/matmul lib/matrix/matmul adv_api/matmul NAMES matmul tiling)
forward(lib/matmul_intf.h IN lib/matmul adv_api/matmul NAMES constant_tiling matmul_client matmul_config)
forward(tiling/tiling_api.h IN lib/matmul adv_api/matmul tiling/matmul
        NAMES bmm_tiling matmul_tiling matmul_tiling_base matmul_tilingdata)

forward(tiling/tiling_api.h IN adv_api NAMES tiling_api)
forward(tiling/platform/platform_ascendc.h IN platform utils/tiling/platform NAMES platform_ascendc)
forward(ascendc/host_api/tiling/template_argument.h IN tiling utils/tiling NAMES template_argument)
forward(acl/acl.h IN . NAMES cpu_debug_launch)

foreach(area atomic cache_ctrl cube_compute cube_datamove misc scalar_compute sync sys_var vector_compute vector_datamove)
  forward(c_api/asc_simd.h IN c_api/${area} NAMES ${area})
endforeach()
forward(c_api/asc_simd.h IN c_api/reg_compute NAMES reg_convert reg_load reg_store reg_vector)
forward(c_api/asc_simd.h IN c_api NAMES utils_intf)

forward(ascsim/left_out.h IN tensor_api include/tensor_api NAMES tensor)
forward(ascsim/left_out.h IN hccl lib/hccl adv_api/hccl tiling/hccl NAMES hccl hccl_common hccl_tiling hccl_tilingdata hccl_types)
forward(ascsim/left_out.h IN . aicpu_api NAMES aicpu_api)
