#pragma once

#include <span>
#include <string_view>

#include "platform/chip.h"

namespace ascsim {

/// How fast a generation's hardware works. `timing_parameters` gives each member's meaning, unit and basis.
struct Timing {
  double launch_ns, block_start_cycles, warm_dispatch_ns, cold_start_cycles, cold_fetch_cycles, common_start_share,
      dispatch_vector_ns, dispatch_cube_ns;
  double dispatch_mixed_ns;

  double scalar_operation_cycles, source_operation_cycles, issue_cycles, ascendc_call_operations;
  double routine_call_operations, matmul_step_operations, init_buffer_operations, queue_call_operations;
  double scalar_load_cycles, scalar_store_cycles, queue_depth, flag_cycles, cross_core_cycles, mailbox_cycles;
  double cube_icache_bytes, vector_icache_bytes, icache_fill_bytes, call_code_bytes, cube_dcache_bytes;
  double vector_dcache_bytes, dcache_line_bytes;

  double hbm_efficiency, hbm_min_request_bytes, write_back_cost, l2_rate, l2_write_cost, l2_line_bytes, gm_alignment;
  double same_address_share, gm_atomic_cycles, unaligned_loss, unaligned_nz_rate, load_latency, miss_latency;
  double store_latency, miss_slowdown, copy_interval, request_cycles, first_load_cycles, first_store_cycles;
  double crowded_latency, crowded_slowdown, gm_to_ub_rate, gm_to_l1_rate, gm_to_nz_rate, ub_to_gm_rate;
  double l0c_to_gm_rate, l0c_read_rate;

  double l0a_rate, l0b_rate, bias_rate, fill_rate, local_rate, move_cycles, move_latency, mmad_cycles, mmad_latency;
  double mmad_float32_cycles, fixpipe_latency;

  double vector_call_cycles, vector_latency, vector_min_cycles, one_source_cycles, two_source_cycles;
  double transcendental_cycles, division_cycles, reduce_call_cycles, reduce_cycles, gather_element_cycles;
  double sort_element_cycles, ub_write_groups, ub_bank_bytes, ub_write_conflict_cycles;

  double vector_function_cycles, register_stall, register_barrier_cycles, warp_start_cycles, warp_operation_cycles;
  double math_call_operations, warp_gm_cycles, warp_line_cycles, warp_ub_cycles, ub_atomic_cycles;
};

enum class Basis : uint8_t {
  Published,  ///< Stated by the vendor, or read off its tables of costs.
  Fitted,     ///< Chosen to match measured launches.
  Joint,      ///< Fitted, with one value for both generations.
  Assumed,
};

struct TimingParameter {
  struct Setting {
    double value;
    Basis basis;
    double guess;  ///< What a fit that knows no measurement would give it.
  };

  std::string_view name;
  double Timing::* member;
  Setting on_c220, on_c310;
  std::string_view meaning;

  constexpr const Setting& on(Arch arch) const { return arch == Arch::C220 ? on_c220 : on_c310; }
};

std::span<const TimingParameter> timing_parameters();
const Timing& timing_of(Arch arch);

}  // namespace ascsim
