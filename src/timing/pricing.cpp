#include "timing/pricing.h"

#include "machine/region_events.h"
#include "machine/thread_observer.h"

namespace ascsim::timing {
namespace {

constexpr double kMachineWordBytes = 4;
/// More operations than this before a call's first run are taken to be a loop, which needs no more code.
constexpr int64_t kLongestStraightCode = 256;

void price_vector(Op& op, const Timing& timing) {
  using enum VectorAmount;
  const Amounts& amounts = op.amounts;
  const double division = std::max(timing.division_cycles, timing.transcendental_cycles * (op.bits == 16 ? 2 : 1));
  const double arithmetic = amounts[Cycles] * timing.one_source_cycles + amounts[Pairs] * timing.two_source_cycles +
                            amounts[ConflictingPairs] * std::max(2.0, timing.two_source_cycles) +
                            amounts[Transcendentals] * timing.transcendental_cycles + amounts[Divisions] * division +
                            amounts[ReducedRepeats] * timing.reduce_cycles +
                            amounts[Elements] * timing.gather_element_cycles +
                            amounts[Records] * timing.sort_element_cycles;
  const double banks = amounts[BankCycles] + amounts[WriteConflicts] * timing.ub_write_conflict_cycles;
  const double streaming = std::max(arithmetic, banks), instructions = amounts[Instructions];
  op.conflict_cycles = streaming - arithmetic;
  op.fixed_cycles = instructions * timing.vector_call_cycles + (instructions - 1) * timing.vector_latency +
                    amounts[Reductions] * timing.reduce_call_cycles +
                    std::max(0.0, instructions * timing.vector_min_cycles - streaming);
  op.cycles = op.fixed_cycles + streaming;
  op.latency = timing.vector_latency;
}

void price_cube(Op& op, const Timing& timing) {
  op.fixed_cycles = timing.mmad_cycles;
  op.cycles = op.fixed_cycles + op.amounts[CubeAmount::Steps] +
              op.amounts[CubeAmount::Float32Steps] * timing.mmad_float32_cycles;
  op.latency = timing.mmad_latency;
}

double move_rate(const Op& op, const Timing& timing) {
  if (op.to == Memory::L0A) return timing.l0a_rate;
  if (op.to == Memory::L0B) return timing.l0b_rate;
  if (op.to == Memory::BT || op.to == Memory::FB) return timing.bias_rate;
  return op.from == op.to ? timing.fill_rate : timing.local_rate;
}

/// For a transfer this is only the least time of its local side.
void price_move(Op& op, const Timing& timing) {
  const double reading = op.from == Memory::L0C ? op.amounts[MoveAmount::BytesRead] / timing.l0c_read_rate : 0;
  if (op.action == Action::Transfer) {
    op.cycles = reading;
    return;
  }
  op.fixed_cycles = timing.move_cycles;
  op.cycles = op.fixed_cycles + op.amounts[MoveAmount::BytesWritten] / move_rate(op, timing);
  op.latency = op.from == Memory::L0C ? timing.fixpipe_latency : timing.move_latency;
}

/// The unit runs out of order, so the busiest of its ports sets the pace. In each cycle it can start two loads, or a
/// load and a store; two arithmetic instructions, of which one may be a cast or a shuffle; and one on masks.
void price_registers(Op& op, const Timing& timing) {
  using enum RegionOp;
  const Amounts& amounts = op.amounts;
  const double memory = std::max((amounts[Load] + amounts[Store]) / 2, amounts[Store]) +
                        amounts[Indexed] * isa::kRepeatBytes / 4 * timing.gather_element_cycles;
  const double single = amounts[Cast] + amounts[Shuffle];
  const double arithmetic = std::max<double>({(amounts[Simple] + single + amounts[Slow]) / 2, single,
                                              amounts[Slow] * timing.transcendental_cycles, amounts[Mask]});
  op.fixed_cycles = timing.vector_function_cycles;
  op.cycles = op.fixed_cycles + std::max(memory, arithmetic) * timing.register_stall +
              amounts[Reduce] * timing.reduce_cycles + amounts[Barrier] * timing.register_barrier_cycles;
}

/// Warps hide one another's waits, so the region takes as long as the busiest unit or the longest chain of loads.
void price_threads(Op& op, const Timing& timing) {
  using enum ThreadAmount;
  const Amounts& amounts = op.amounts;
  const double arithmetic =
      (amounts[Operations] + amounts[MathCalls] * timing.math_call_operations) / kWarpSize + amounts[WarpMeetings];
  const double memory = std::max((amounts[GmLoads] + amounts[GmStores]) * timing.warp_gm_cycles,
                                 (amounts[MissedLines] + amounts[StoredLines]) * timing.warp_line_cycles) +
                        amounts[UbPasses] * timing.warp_ub_cycles + amounts[UbAtomics] * timing.ub_atomic_cycles +
                        amounts[GmAtomics] * timing.gm_atomic_cycles;
  const double missing = amounts[MissedLines] / std::max(1.0F, amounts[LoadedLines]);
  const double chain = amounts[LongestChain] * missing * timing.load_latency;
  op.cycles = std::max({arithmetic * timing.warp_operation_cycles, memory, chain}) +
              amounts[Barriers] * timing.register_barrier_cycles;
  op.latency = amounts[GmLoads] > 0 ? timing.load_latency : 0;
  op.latency += amounts[GmStores] > 0 ? timing.store_latency : 0;
}

void price_work(Op& op, const Timing& timing) {
  switch (op.resource) {
    case Resource::Vector:
      return price_vector(op, timing);
    case Resource::Cube:
      return price_cube(op, timing);
    case Resource::Move:
      return price_move(op, timing);
    case Resource::Registers:
      return price_registers(op, timing);
    case Resource::ThreadsBegin:
      op.cycles = op.fixed_cycles =
          timing.vector_function_cycles + op.amounts[ThreadStart::Threads] / kWarpSize * timing.warp_start_cycles;
      return;
    case Resource::ThreadsEnd:
      return price_threads(op, timing);
    default:
      if (op.action != Action::ScalarAccess) return;
      op.cycles = is_load(op.rows.route) ? timing.scalar_load_cycles : timing.scalar_store_cycles;
  }
}

/// The scalar operations of the vendor's code, which we cannot count, up to this step.
double hidden_operations(const Op& op, const CallSite& site, CoreKind kind, const LaunchInfo& launch,
                         const Timing& timing) {
  const auto calls = [&](HiddenCall call) { return op.hidden_calls[static_cast<int>(call)]; };
  double operations = calls(HiddenCall::BufferSetUp) * timing.init_buffer_operations +
                      calls(HiddenCall::Queue) * timing.queue_call_operations;
  const bool is_threads = op.rows.route == Route::ToThreads || op.rows.route == Route::FromThreads;
  const bool is_call =
      (op.action == Action::Work || op.action == Action::Transfer) && op.pipe != Pipe::S && !is_threads;
  if (launch.properties.reports_scalars) return operations;
  operations += calls(HiddenCall::Routine) * timing.routine_call_operations;
  if (!is_call) return operations;
  // The only routine that runs on a cube core is `Matmul`.
  return operations +
         (site.is_routine && kind == CoreKind::Cube ? timing.matmul_step_operations : timing.ascendc_call_operations);
}

/// We assume that code is laid out in the order in which it first runs, and that the vendor's calls are inlined.
void price_core(CoreRecording& core, const LaunchInfo& launch, const Timing& timing) {
  double code_bytes = 0;
  std::vector<int32_t> chunks(core.call_sites.size(), -1);
  for (Op& op : core.ops) {
    op = {static_cast<const OpShape&>(op)};
    const CallSite& site = core.call_sites[op.call_site];
    price_work(op, timing);
    if (site.is_routine) op.conflict_cycles = 0;  // The user cannot change a routine's steps.

    const double hidden = hidden_operations(op, site, core.kind, launch, timing);
    const double struct_lines = op.hidden_calls[static_cast<int>(HiddenCall::StructLine)];
    op.issue_cycles = hidden * timing.scalar_operation_cycles + struct_lines * timing.load_latency;
    const bool is_issued = op.action != Action::ScalarAccess && op.action != Action::ScalarWork;
    if (is_issued && (op.resource != Resource::None || op.pipe != Pipe::V || op.action != Action::Transfer))
      op.issue_cycles += timing.issue_cycles;

    if (chunks[op.call_site] < 0) {
      const bool is_call = op.resource != Resource::None;
      code_bytes += (is_call ? timing.call_code_bytes : kMachineWordBytes) +
                    kMachineWordBytes * std::min(site.scalar_operations, kLongestStraightCode);
      chunks[op.call_site] = static_cast<int32_t>(code_bytes / timing.icache_fill_bytes);
    }
    op.code_chunk = chunks[op.call_site];
  }
}

}  // namespace

void price(Recording& recording, const Timing& timing) {
  for (CoreRecording& core : recording.cores) price_core(core, recording, timing);
}

}  // namespace ascsim::timing
