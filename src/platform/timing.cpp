#include "platform/timing.h"

#include <utility>

namespace ascsim {
namespace {

using T = Timing;
using Setting = TimingParameter::Setting;

constexpr Setting published(double value) { return {value, Basis::Published}; }
constexpr Setting fitted(double value) { return {value, Basis::Fitted}; }
constexpr Setting assumed(double value) { return {value, Basis::Assumed}; }

// Atlas A2/A3 first, then the Ascend 950. Latencies are in core cycles, and rates in bytes per cycle and core.
// clang-format off
constexpr TimingParameter kParameters[] = {
    {"launch_ns", &T::launch_ns, fitted(1910), fitted(3330),
     "Dispatching a launch and reporting its end"},
    {"dispatch_vector_ns", &T::dispatch_vector_ns, published(38), assumed(8),
     "Between the starts of two vector blocks"},
    {"dispatch_cube_ns", &T::dispatch_cube_ns, published(138), assumed(16),
     "Between the starts of two cube blocks"},
    {"dispatch_mixed_ns", &T::dispatch_mixed_ns, published(432), assumed(32),
     "Between the starts of two mixed blocks"},
    {"block_start_cycles", &T::block_start_cycles, published(870), assumed(870),
     "A core's set-up for each block, before the kernel's first line"},

    {"scalar_operation_cycles", &T::scalar_operation_cycles, assumed(1), assumed(1),
     "One operation of the scalar unit"},
    {"issue_cycles", &T::issue_cycles, assumed(1), assumed(1),
     "Handing one instruction or flag to a pipe"},
    {"ascendc_call_operations", &T::ascendc_call_operations, assumed(7), assumed(7),
     "Scalar operations that stand in for the unseen code around each Ascend C call"},
    {"init_buffer_operations", &T::init_buffer_operations, published(94), assumed(94),
     "The same for setting up one buffer of a queue"},
    {"queue_call_operations", &T::queue_call_operations, assumed(30), fitted(30),
     "The same for AllocTensor, EnQue, DeQue or FreeTensor"},
    {"scalar_ub_cycles", &T::scalar_ub_cycles, published(11.3), published(10),
     "A scalar access to UB or to the data cache, with its share of a loop"},
    {"queue_depth", &T::queue_depth, published(32), assumed(32),
     "Instructions that a pipe can queue before the scalar unit stalls"},
    {"flag_cycles", &T::flag_cycles, assumed(4), assumed(4),
     "From setting a flag to the end of its wait"},
    {"cross_core_cycles", &T::cross_core_cycles, assumed(200), assumed(100),
     "The same for a cross-core flag"},
    {"cube_icache_bytes", &T::cube_icache_bytes, published(32768), published(32768),
     "A cube core's instruction cache"},
    {"vector_icache_bytes", &T::vector_icache_bytes, published(16384), published(16384),
     "A vector core's instruction cache"},
    {"icache_fill_bytes", &T::icache_fill_bytes, published(2048), published(2048),
     "What one miss brings into it"},
    {"call_code_bytes", &T::call_code_bytes, assumed(48), assumed(48),
     "Machine code for one call that is not a flag"},
    {"cube_dcache_bytes", &T::cube_dcache_bytes, published(16384), published(32768),
     "A cube core's data cache"},
    {"vector_dcache_bytes", &T::vector_dcache_bytes, published(32768), published(32768),
     "A vector core's data cache"},
    {"dcache_line_bytes", &T::dcache_line_bytes, published(64), published(64),
     "Its lines"},

    {"hbm_efficiency", &T::hbm_efficiency, fitted(0.775), fitted(0.979),
     "The share of HBM's nominal bandwidth that reads reach"},
    {"hbm_min_request_bytes", &T::hbm_min_request_bytes, published(190), assumed(128),
     "A shorter request to HBM takes as long as one of this size"},
    {"write_back_cost", &T::write_back_cost, fitted(1.67), fitted(1.45),
     "Time to write a byte back to HBM, against reading one"},
    {"l2_rate", &T::l2_rate, published(110), published(100),
     "L2's bandwidth, for each AI Core that the chip has"},
    {"l2_line_bytes", &T::l2_line_bytes, published(512), published(512),
     "L2's lines; a copy makes one request for each that a row touches"},
    {"gm_alignment", &T::gm_alignment, published(128), published(128),
     "The smallest piece of GM that a request moves"},
    {"unaligned_loss", &T::unaligned_loss, fitted(0.264), fitted(0.0186),
     "Extra time in L2 and HBM for rows that straddle such pieces"},
    {"unaligned_nz_rate", &T::unaligned_nz_rate, fitted(14.7), fitted(38.5),
     "GM to L1 as NZ, for rows that do not start on 32 bytes"},
    {"load_latency", &T::load_latency, published(220), fitted(458),
     "A read that hits in L2"},
    {"miss_latency", &T::miss_latency, fitted(34.9), fitted(49.4),
     "What a miss adds to that"},
    {"store_latency", &T::store_latency, published(155), published(275),
     "A write to GM"},
    {"miss_rate", &T::miss_rate, fitted(35.5), fitted(47.8),
     "One core's reads that miss in L2"},
    {"copy_interval", &T::copy_interval, published(21), published(39),
     "The least time between two copies to or from GM on one pipe"},
    {"request_cycles", &T::request_cycles, fitted(2.94), fitted(1.07),
     "The least time between two requests of one copy"},
    {"first_load_cycles", &T::first_load_cycles, published(500), fitted(813),
     "What a core's first load in a launch adds"},
    {"first_store_cycles", &T::first_store_cycles, published(340), published(450),
     "What its first store adds"},
    {"crowded_latency", &T::crowded_latency, fitted(30.8), fitted(283),
     "What a load's latency grows by from one core in use to all"},
    {"crowded_slowdown", &T::crowded_slowdown, fitted(0.171), fitted(0.258),
     "The share by which a core's copies slow down from one core in use to all"},
    {"gm_to_ub_rate", &T::gm_to_ub_rate, published(107), published(61),
     "GM to UB"},
    {"gm_to_l1_rate", &T::gm_to_l1_rate, published(155), published(121),
     "GM to L1, L0A or L0B, unconverted"},
    {"gm_to_nz_rate", &T::gm_to_nz_rate, published(119), published(121),
     "GM to L1, converted to NZ"},
    {"ub_to_gm_rate", &T::ub_to_gm_rate, published(64), published(47),
     "UB or L1 to GM"},
    {"l0c_to_gm_rate", &T::l0c_to_gm_rate, published(116), published(93),
     "L0C to GM"},

    {"l0a_rate", &T::l0a_rate, published(256), published(256),
     "L1 to L0A"},
    {"l0b_rate", &T::l0b_rate, published(128), published(256),
     "L1 to L0B"},
    {"bias_rate", &T::bias_rate, published(32), published(32),
     "L1 to BT or FB"},
    {"fill_rate", &T::fill_rate, published(32), assumed(32),
     "Filling L1 with a constant"},
    {"local_rate", &T::local_rate, published(128), published(128),
     "L0C to L1 or UB, and between L1 and UB"},
    {"move_cycles", &T::move_cycles, published(2), published(0),
     "The fixed part of a move between local memories, back to back"},
    {"move_latency", &T::move_latency, published(43), published(27),
     "What the last of a series adds"},
    {"mmad_cycles", &T::mmad_cycles, published(10), published(2),
     "The fixed part of an Mmad, back to back"},
    {"mmad_latency", &T::mmad_latency, published(52), published(90),
     "What the last of a series adds"},
    {"mmad_float32_cycles", &T::mmad_float32_cycles, published(2), published(8),
     "One step of 16 x 16 x 8 in float32; HF32 and every other dtype take 1"},
    {"fixpipe_latency", &T::fixpipe_latency, published(85), published(135),
     "A Fixpipe, beyond moving its bytes"},

    {"vector_call_cycles", &T::vector_call_cycles, published(0), published(29),
     "The fixed part of a vector instruction that nothing hides"},
    {"vector_latency", &T::vector_latency, published(22), published(0),
     "The fixed part that an independent instruction behind it hides"},
    {"vector_min_cycles", &T::vector_min_cycles, published(4), assumed(1),
     "The least time between two vector instructions"},
    {"two_source_cycles", &T::two_source_cycles, published(1), published(2.07),
     "A repeat with two sources, before bank conflicts; with one source it takes 1"},
    {"transcendental_cycles", &T::transcendental_cycles, published(2), published(4),
     "A float32 repeat of Exp, Ln, Sqrt or Div; float16 takes twice that"},
    {"reduce_call_cycles", &T::reduce_call_cycles, published(12), fitted(52),
     "What a reduction adds to the fixed part"},
    {"reduce_cycles", &T::reduce_cycles, published(7), fitted(3.7),
     "Reducing one repeat"},
    {"gather_element_cycles", &T::gather_element_cycles, published(0.19), assumed(0.125),
     "Gathering or scattering one element"},
    {"sort_element_cycles", &T::sort_element_cycles, published(0.5), assumed(0.5),
     "One element in one pass of a sort or a merge"},
    {"ub_write_groups", &T::ub_write_groups, published(16), published(8),
     "UB's bank groups, each of which takes one write in a cycle"},
    {"ub_bank_bytes", &T::ub_bank_bytes, published(65536), published(262144),
     "The stretch of UB that one bank of each group covers"},
    {"ub_write_conflict_cycles", &T::ub_write_conflict_cycles, published(0.77), assumed(0),
     "What a repeat loses when it reads and writes one bank"},
};
// clang-format on

static_assert(std::size(kParameters) * sizeof(double) == sizeof(Timing), "each member has one row");

constexpr Timing gather(Arch arch) {
  Timing timing{};
  for (const TimingParameter& parameter : kParameters) timing.*parameter.member = parameter.on(arch).value;
  return timing;
}

}  // namespace

std::span<const TimingParameter> timing_parameters() { return kParameters; }

const Timing& timing_of(Arch arch) {
  static constexpr Timing kC220 = gather(Arch::C220), kC310 = gather(Arch::C310);
  return arch == Arch::C220 ? kC220 : kC310;
}

}  // namespace ascsim
