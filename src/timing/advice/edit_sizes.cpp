#include <cmath>

#include "timing/advice/edits.h"

namespace ascsim::timing {
namespace {

/// Iterations are kept in pairs, so that both halves of a double buffer stay in use.
constexpr int64_t kKeptTogether = 2;
/// A call of more machine instructions than this has a loop, which may grow with its elements.
constexpr float kLongestExpansion = 32;

void scale_service(Transfer& transfer, double factor) {
  transfer.requests = std::max(1.0, transfer.requests * factor);
  transfer.fetched_bytes *= factor;
  transfer.awaited_bytes *= factor;
  transfer.evicted_bytes *= factor;
}

/// The runs of one call site, before and after iterations are merged.
struct SiteRuns {
  int64_t count = 0, kept = 0;
  double fetched = 0, awaited = 0, evicted = 0;
};

}  // namespace

void scale(Op& op, double factor) {
  if (!is_pipe_work(op)) return;
  const bool loops = op.resource == Resource::Vector && op.amounts[VectorAmount::Instructions] > kLongestExpansion;
  if (loops && factor > 1) op.fixed_cycles = 0;
  op.cycles = op.fixed_cycles + (op.cycles - op.fixed_cycles) * factor;
  const bool is_one_row = op.action == Action::Transfer && op.rows.count() == 1;
  const float bursts = op.amounts[MoveAmount::Bursts];
  for (size_t amount = 0; amount < Amounts::kCount; ++amount) op.amounts[amount] *= factor;
  if (op.action != Action::Transfer) return;
  if (is_one_row && bursts <= 1) op.amounts[MoveAmount::Bursts] = bursts;

  Rows& rows = op.rows;
  const double bytes = rows.total_bytes() * factor;
  rows.inner.count = is_one_row ? 1 : std::max<int64_t>(1, std::llround(rows.count() * factor));
  rows.outer = {};
  rows.tail_bytes = 0;
  rows.bytes = std::max<int64_t>(1, std::llround(bytes / rows.inner.count));
}

void scale(CoreRecording& core, FunctionRef<double(const Op&)> factor_of) {
  std::vector<double> factors;
  factors.reserve(core.ops.size());
  for (const Op& op : core.ops) factors.push_back(factor_of(op));
  for (RecordedStep& step : core.steps) {
    const Op& op = core.ops[step.op];
    const double factor = factors[step.op];
    if (op.action == Action::Transfer && is_pipe_work(op)) scale_service(core.transfers[step.argument], factor);
    if (op.action != Action::ScalarAccess || step.argument * factor < 1) continue;
    step.argument *= factor;  // It stands for a loop over the elements.
    step.scalar_operations *= factor;
  }
  for (size_t op = 0; op < core.ops.size(); ++op) {
    if (factors[op] != 1) scale(core.ops[op], factors[op]);
  }
}

CallLoop loop_around(const Site& site, const CoreRecording& core) {
  struct Seen {
    int64_t count = 0, iterations = 0, last_iteration = -1;
    int64_t offset = 0, stride = 0, even_steps = 0;
    const Op* op = nullptr;
  };
  CallLoop loop;
  const auto first = std::ranges::find_if(core.ops, [&](const Op& op) { return is_at(site, core, op); });
  if (first == core.ops.end()) return loop;
  loop.call_site = first->call_site;

  std::vector<Seen> seen(core.call_sites.size());
  for (const RecordedStep& step : core.steps) {
    const Op& op = core.ops[step.op];
    if (op.action == Action::ScalarWork) continue;
    Seen& here = seen[op.call_site];
    loop.iterations += op.call_site == loop.call_site ? 1 : 0;
    here.iterations += std::exchange(here.last_iteration, loop.iterations) != loop.iterations ? 1 : 0;
    ++here.count;
    here.op = &op;
    if (op.action != Action::Transfer) continue;
    const int64_t stride = core.transfers[step.argument].offset - here.offset;
    here.offset += stride;
    here.even_steps += std::exchange(here.stride, stride) == stride ? 1 : 0;
  }
  loop.can_merge = true;
  for (const Seen& here : seen) {
    const bool is_inside = 2 * here.iterations > loop.iterations;
    loop.holds.push_back(is_inside && here.count <= 2 * (loop.iterations + 1));
    if (!is_inside) continue;
    const Op& op = *here.op;
    const bool is_copy = op.action == Action::Transfer && op.pipe != Pipe::S;
    loop.has_copies |= is_copy;
    if ((is_copy && 2 * here.even_steps < here.count) || (op.action == Action::Transfer && op.pipe == Pipe::S) ||
        (op.action == Action::ScalarAccess && op.from != Memory::GM) || op.action == Action::CrossSet ||
        op.action == Action::CrossWait) {
      loop.can_merge = false;
    }
  }
  return loop;
}

void merge_iterations(CoreRecording& core, const CallLoop& loop, int64_t factor, const Timing& timing) {
  std::vector<SiteRuns> runs(core.call_sites.size());
  int64_t iteration = 0;
  size_t kept = 0;
  for (const RecordedStep step : core.steps) {
    const Op& op = core.ops[step.op];
    iteration += op.call_site == loop.call_site && op.action != Action::ScalarWork ? 1 : 0;
    const bool stays = !loop.holds[op.call_site] || iteration / kKeptTogether % factor == 0;
    if (stays) core.steps[kept++] = step;
    if (!is_pipe_work(op)) continue;
    SiteRuns& site = runs[op.call_site];
    ++site.count;
    site.kept += stays ? 1 : 0;
    if (op.action != Action::Transfer) continue;
    const Transfer& transfer = core.transfers[step.argument];
    site.fetched += transfer.fetched_bytes;
    site.awaited += transfer.awaited_bytes;
    site.evicted += transfer.evicted_bytes;
  }
  core.steps.resize(kept);
  scale(core, [&](const Op& op) {
    const SiteRuns& site = runs[op.call_site];
    return site.kept == 0 ? 1 : 1.0 * site.count / site.kept;
  });
  // Small copies share lines of L2, so the few that stay are no fair sample of the misses.
  for (const RecordedStep& step : core.steps) {
    const Op& op = core.ops[step.op];
    if (op.action != Action::Transfer || !is_pipe_work(op) || !loop.holds[op.call_site]) continue;
    const SiteRuns& site = runs[op.call_site];
    Transfer& transfer = core.transfers[step.argument];
    transfer.fetched_bytes = site.fetched / site.kept;
    transfer.awaited_bytes = site.awaited / site.kept;
    transfer.evicted_bytes = site.evicted / site.kept;
    if (op.rows.count() == 1) transfer.requests = std::ceil(op.rows.bytes / timing.l2_line_bytes);
  }
}

}  // namespace ascsim::timing
