#pragma once

#include <span>
#include <string_view>

#include "platform/chip.h"

namespace ascsim {

/// How fast a generation's hardware works. `timing_parameters` gives each member's meaning, unit and basis.
struct Timing {
  double launch_ns, dispatch_vector_ns, dispatch_cube_ns, dispatch_mixed_ns, block_start_cycles;

  double scalar_operation_cycles, issue_cycles, ascendc_call_operations, scalar_ub_cycles, queue_depth;
  double init_buffer_operations, queue_call_operations;
  double flag_cycles, cross_core_cycles;
  double cube_icache_bytes, vector_icache_bytes, icache_fill_bytes, call_code_bytes;
  double cube_dcache_bytes, vector_dcache_bytes, dcache_line_bytes;

  double hbm_efficiency, hbm_min_request_bytes, write_back_cost, l2_rate, l2_line_bytes;
  double gm_alignment, unaligned_loss, unaligned_nz_rate;
  double load_latency, miss_latency, store_latency, miss_rate, copy_interval, request_cycles;
  double first_load_cycles, first_store_cycles, crowded_latency, crowded_slowdown;
  double gm_to_ub_rate, gm_to_l1_rate, gm_to_nz_rate, ub_to_gm_rate, l0c_to_gm_rate;

  double l0a_rate, l0b_rate, bias_rate, fill_rate, local_rate, move_cycles, move_latency;
  double mmad_cycles, mmad_latency, mmad_float32_cycles, fixpipe_latency;

  double vector_call_cycles, vector_latency, vector_min_cycles, two_source_cycles, transcendental_cycles;
  double reduce_call_cycles, reduce_cycles, gather_element_cycles, sort_element_cycles;
  double ub_write_groups, ub_bank_bytes, ub_write_conflict_cycles;
};

enum class Basis : uint8_t {
  Published,  ///< Stated by the vendor, or read straight off one of its measurements.
  Fitted,     ///< Chosen to match the measured kernels in bench/.
  Assumed,
};

struct TimingParameter {
  struct Setting {
    double value;
    Basis basis;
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
