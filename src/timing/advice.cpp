// A cheap test detects each slow pattern. Its cost is the time that a replay without the pattern saves.

#include <tuple>

#include "base/integer.h"
#include "base/text.h"
#include "timing/bottleneck.h"

namespace ascsim::timing {
namespace {

/// Advice that saves less than this share of the launch is not reported.
constexpr double kLeastSaving = 0.05;
/// A call that a block makes fewer times than this is not in a main loop.
constexpr int64_t kOften = 4;

class Adviser {
 public:
  Adviser(const Prediction& prediction, Recording& recording, const Timing& timing)
      : prediction_(prediction), recording_(recording), timing_(timing), total_(prediction.totals.cycles) {
    for (const CoreTimes& core : prediction.cores) {
      ++cores_[static_cast<int>(core.kind)];
      slowest_ = std::max(slowest_, core.active);
    }
  }

  std::vector<Advice> run() {
    if (!start_up_bound()) idle_cores();
    too_many_blocks();
    no_overlap();
    serial_loop();
    copies();
    scalar_bound();
    barriers();
    vectors();
    over_unroll();
    std::ranges::sort(advice_, {},
                      [](const Advice& each) { return std::tuple(-each.cycles, each.code, each.where.line); });
    return std::move(advice_);
  }

 private:
  bool is_compiler_scheduled() const { return recording_.properties.is_compiler_scheduled; }
  int64_t cores(const Site& site) const { return cores_[static_cast<int>(site.kind)]; }
  int64_t runs(const Site& site) const { return cores(site) / recording_.slots() * recording_.blocks; }
  bool is_often(const Site& site) const { return site.count >= kOften * runs(site); }

  /// The site with the most cycles on the mean core. Null if all sites together have too few to matter.
  const Site* heaviest(const auto& cycles_of) const {
    const Site* found = nullptr;
    double most = 0, sum = 0;
    for (const Site& site : prediction_.sites) {
      if (site.is_routine) continue;  // The user cannot change its steps.
      const double cycles = static_cast<double>(cycles_of(site)) / cores(site);
      sum += cycles;
      if (cycles > most) found = &site;
      most = std::max(most, cycles);
    }
    return sum >= kLeastSaving * total_ ? found : nullptr;
  }

  /// The largest share of the slowest core's time for which one pipe, or L2 or HBM, is busy.
  double busiest_share() const {
    double busiest = std::max(prediction_.totals.hbm_cycles, prediction_.totals.l2_cycles);
    for (const CoreTimes& core : prediction_.cores) busiest = std::max(busiest, std::ranges::max(core.busy));
    return busiest / slowest_;
  }

  double saved_by(WhatIf what_if) const { return total_ - replay_again(recording_, timing_, what_if); }

  bool report(std::string_view code, SourceLocation where, double cycles, std::string message, std::string hint) {
    if (cycles < kLeastSaving * total_) return false;
    advice_.push_back({code, where, std::move(message), std::move(hint), cycles});
    return true;
  }

  const NamedTile* tile_of(const Site& site) const {
    return static_cast<size_t>(site.tile) < recording_.tiles.size() ? &recording_.tiles[site.tile] : nullptr;
  }

  bool start_up_bound() {
    const double work = working_cycles(prediction_);
    if (work > total_ / 2) return false;
    return report(
        "start-up-bound", recording_.where, total_ - work,
        cat("starting the launch and its cores takes ", percent(1 - work / total_), " of the time"),
        "give each launch more work, for instance by fusing it with its neighbours; fewer blocks start sooner");
  }

  void idle_cores() {
    const int per_block = recording_.cores_per_block();
    double sum = 0;
    for (int64_t slot = 0; slot < recording_.slots(); ++slot) {
      const auto cores = std::span(prediction_.cores).subspan(slot * per_block, per_block);
      sum += std::ranges::max_element(cores, {}, &CoreTimes::active)->active - timing_.block_start_cycles;
    }
    const int64_t capacity = recording_.capacity(), idle = capacity - recording_.slots();
    const double at_best = std::max({sum / capacity, prediction_.totals.hbm_cycles, prediction_.totals.l2_cycles});
    const double dispatching = idle * dispatch_cycles(recording_, timing_);
    const double saved = slowest_ - timing_.block_start_cycles - at_best - dispatching;
    if (idle > 0) {
      report("idle-cores", recording_.where, saved,
             cat("the launch uses ", recording_.slots(), " of ", capacity, " cores"),
             cat("split the work over ", capacity, " blocks"));
    } else if (slowest_ > (1 + 2 * kLeastSaving) * (sum / capacity + timing_.block_start_cycles)) {
      report("idle-cores", recording_.where, saved,
             cat("the slowest core works ", percent(slowest_ * capacity / sum - 1), " longer than the mean"),
             cat("choose tiles whose number is a multiple of ", capacity, ", or smaller ones"));
    }
  }

  void too_many_blocks() {
    const int64_t waves = ceil_div(recording_.blocks, recording_.capacity());
    if (waves < kOften) return;
    const double room = slowest_ - std::max(prediction_.totals.hbm_cycles, prediction_.totals.l2_cycles);
    report(
        "too-many-blocks", recording_.where, std::min(room, (waves - 1) * timing_.block_start_cycles),
        cat(recording_.blocks, " blocks queue for ", recording_.capacity(), " cores, and each pays for its own start"),
        cat("launch ", recording_.capacity(), " blocks, and loop over the tiles in each"));
  }

  void no_overlap() {
    if (busiest_share() > 1 - kLeastSaving) return;
    const auto reloads = [&](const Site& site) {
      const bool loads = site.pipe == Pipe::Mte2 || site.pipe == Pipe::Mte1;
      return loads && site.refills > 0 && 2 * site.refills >= site.count;
    };
    const Site* site = heaviest([&](const Site& each) { return reloads(each) ? each.busy : 0; });
    if (site == nullptr) return;
    const int64_t used = prediction_.bytes_used[static_cast<int>(site->fills)];
    if (used + site->bytes_filled > recording_.chip->capacity(site->fills)) return;
    const NamedTile* tile = tile_of(*site);
    const bool names_loop = tile != nullptr && tile->loop.where.line != 0;
    report("no-overlap", site->where, saved_by(WhatIf::BufferReuse),
           cat("this load refills one buffer in ", site->fills, ", so loading and computing do not overlap"),
           is_compiler_scheduled()
               ? cat("give the loop", names_loop ? cat(" at line ", tile->loop.where.line) : "", " unroll_factor=2")
               : "give the queue two buffers, or alternate between two addresses");
  }

  void serial_loop() {
    const Site* site = heaviest([&](const Site& each) {
      const NamedTile* tile = tile_of(each);
      return each.pipe == Pipe::Mte2 && tile != nullptr && tile->loop.gm_barrier && tile->slots > 1 && is_often(each)
                 ? each.busy
                 : 0;
    });
    if (site == nullptr) return;
    report(
        "serial-loop", tile_of(*site)->loop.where, saved_by(WhatIf::GmOrder),
        "each iteration of this loop loads only after the previous one has stored",
        "if no iteration reads what another writes, drop gm_barrier=True (in the older spelling, pass parallel=True)");
  }

  void copies() {
    const auto is_copy = [](const Site& site) { return site.action == Action::Transfer && site.pipe != Pipe::S; };
    const auto is_small = [&](const Site& site) {
      return is_copy(site) && site.count >= 2 * kOften * runs(site) && 2 * site.gm_bytes < kLargeCopyBytes * site.count;
    };
    if (const Site* site = heaviest([&](const Site& each) { return is_small(each) ? each.busy : 0; })) {
      report("small-copies", site->where, saved_by(WhatIf::SmallCopies),
             cat("this line makes ", site->count, " copies of ", format_bytes(site->gm_bytes / site->count), " each"),
             cat("move at least ", format_bytes(kLargeCopyBytes), " at a time"));
    }
    const auto unaligned = [&](const Site& site) {
      return is_copy(site) ? site.busy * site.unaligned_bytes / site.gm_bytes : 0;
    };
    if (const Site* site = heaviest(unaligned)) {
      report("gm-unaligned", site->where, saved_by(WhatIf::Misalignment),
             cat(percent(site->unaligned_bytes / site->gm_bytes), " of this copy's rows start off a ",
                 timing_.gm_alignment, "-byte boundary in GM"),
             "make tile offsets and row lengths multiples of 512 bytes");
    }
  }

  void scalar_bound() {
    const auto busy = [](const CoreTimes& core) { return core.busy[static_cast<int>(Pipe::S)] - core.start_up; };
    if (std::ranges::none_of(prediction_.cores, [&](const CoreTimes& core) { return busy(core) > total_ / 4; })) return;
    const Site* site = heaviest([](const Site& each) { return each.scalar + (each.pipe == Pipe::S ? each.busy : 0); });
    if (site == nullptr) return;
    const bool is_access = site->pipe == Pipe::S;
    report("scalar-bound", site->where, saved_by(WhatIf::ScalarWork),
           is_access ? cat("the scalar unit makes ", site->count, " accesses here, one element at a time")
                     : "the pipes wait for the scalar unit to compute addresses and issue instructions",
           is_access ? "work on whole tiles with vector calls"
                     : "use larger tiles, and move index arithmetic out of the loop");
  }

  void barriers() {
    const auto in_loop = [&](const Site& site) { return site.pipe == Pipe::All && is_often(site) ? site.stall : 0; };
    if (const Site* site = heaviest(in_loop)) {
      report("coarse-barrier", site->where, saved_by(WhatIf::FullBarriers),
             cat("this barrier stops every pipe, ", site->count / runs(*site), " times in each block"),
             "order only the two pipes that share the data, with a flag or a queue");
    }
    const auto waits_on = [&](CoreKind kind) {
      return heaviest([&](const Site& site) {
        return site.action == Action::CrossWait && site.kind == kind && is_often(site) ? site.stall : 0;
      });
    };
    const Site *cube = waits_on(CoreKind::Cube), *vector = waits_on(CoreKind::Vector);
    if (cube == nullptr || vector == nullptr) return;
    report("cube-vector-stall", (cube->stall / cores(*cube) > vector->stall / cores(*vector) ? cube : vector)->where,
           saved_by(WhatIf::CrossCoreWaits), "the cube core and the vector core wait for each other alternately",
           "start the next tile's product before using this tile's result");
  }

  void vectors() {
    const auto short_time = [&](const Site& site) {
      return is_often(site) ? site.busy * site.short_count / site.count : 0;
    };
    if (const Site* site = heaviest(short_time)) {
      report("short-vectors", site->where, saved_by(WhatIf::ShortVectors),
             cat(site->call, " runs ", site->short_count,
                 " times on 512 bytes or fewer, so its fixed cost outweighs its work"),
             "put several rows into one call");
    }
    if (const Site* site = heaviest([](const Site& each) { return each.conflict_cycles; })) {
      report("bank-conflict", site->where, saved_by(WhatIf::BankConflicts),
             cat("the operands of ", site->call, " conflict in the banks of UB, which takes ",
                 percent(site->conflict_cycles / site->busy), " of its time"),
             is_compiler_scheduled()
                 ? "try tiles whose size is an odd multiple of 256 bytes, so that neighbours start in different banks"
                 : "put the two sources an odd multiple of 256 bytes apart, and avoid block strides of 8 and 16");
    }
  }

  /// Loops are not unrolled here, so an unused factor costs memory and not time.
  void over_unroll() {
    std::vector<SourceLocation> reported;
    for (const Site& site : prediction_.sites) {
      const NamedTile* tile = tile_of(site);
      if (tile == nullptr || tile->loop.unroll_factor <= 2 || site.pipe != Pipe::Mte2) continue;
      const TileLoop& loop = tile->loop;
      const int64_t iterations = ceil_div(site.count, runs(site));
      if (std::min<int64_t>(iterations, tile->slots) >= loop.unroll_factor) continue;
      if (std::ranges::count(reported, loop.where.line, &SourceLocation::line) > 0) continue;
      reported.push_back(loop.where);
      advice_.push_back(
          {"over-unroll", loop.where,
           cat("unroll_factor is ", loop.unroll_factor, ", but ",
               iterations < tile->slots ? cat("a block runs only ", iterations, " iterations")
                                        : cat(tile->memory, " has room for only ", tile->slots, " buffers")),
           "use 2, and spend the memory on larger tiles", 0});
    }
  }

  const Prediction& prediction_;
  Recording& recording_;
  const Timing& timing_;
  double total_, slowest_ = 0;
  int64_t cores_[2] = {};
  std::vector<Advice> advice_;
};

}  // namespace

std::vector<Advice> advise(const Prediction& prediction, Recording& recording, const Timing& timing) {
  return Adviser(prediction, recording, timing).run();
}

}  // namespace ascsim::timing
