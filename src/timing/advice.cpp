// Each piece of advice has a cheap trigger. Its cost is then what a replay without that pattern saves.

#include <cmath>
#include <tuple>

#include "base/integer.h"
#include "base/text.h"
#include "timing/prediction.h"

namespace ascsim::timing {
namespace {

/// Smaller savings are within the model's error, and are not worth the reader's time.
constexpr double kWorthSaying = 0.05;
/// A call that a core makes less often is a tail or a one-off.
constexpr int64_t kOften = 4;

std::string percent(double share) { return cat(std::lround(100 * share), '%'); }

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
  bool is_asc2() const { return recording_.language == Language::Asc2; }
  int64_t cores(const Site& site) const { return cores_[static_cast<int>(site.kind)]; }
  int64_t runs(const Site& site) const { return cores(site) / recording_.slots() * recording_.blocks; }
  bool is_often(const Site& site) const { return site.count >= kOften * runs(site); }

  /// The site that weighs most, if all together weigh enough, on the mean core, to matter.
  const Site* heaviest(const auto& cycles_of) const {
    const Site* found = nullptr;
    double most = 0, sum = 0;
    for (const Site& site : prediction_.sites) {
      const double cycles = static_cast<double>(cycles_of(site)) / cores(site);
      sum += cycles;
      if (cycles > most) found = &site;
      most = std::max(most, cycles);
    }
    return sum >= kWorthSaying * total_ ? found : nullptr;
  }

  /// The largest share of the slowest core's time for which one pipe, or L2 or HBM, is busy.
  double busiest_share() const {
    double busiest = std::max(prediction_.totals.hbm_cycles, prediction_.totals.l2_cycles);
    for (const CoreTimes& core : prediction_.cores) busiest = std::max(busiest, std::ranges::max(core.busy));
    return busiest / slowest_;
  }

  double saved_by(Relief relief) const { return total_ - replay_again(recording_, timing_, relief); }

  bool say(std::string_view code, SourceLocation where, double cycles, std::string message, std::string hint) {
    if (cycles < kWorthSaying * total_) return false;
    advice_.push_back({code, where, std::move(message), std::move(hint), cycles});
    return true;
  }

  const NamedTile* tile_of(const Site& site) const {
    return static_cast<size_t>(site.tile) < recording_.tiles.size() ? &recording_.tiles[site.tile] : nullptr;
  }

  bool start_up_bound() {
    double work = 0;
    for (const CoreTimes& core : prediction_.cores) work = std::max(work, core.active - core.start_up);
    if (work > total_ / 2) return false;
    return say("start-up-bound", recording_.where, total_ - work,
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
    const double waking = idle * dispatch_cycles(recording_, timing_);
    const double saved = slowest_ - timing_.block_start_cycles - at_best - waking;
    if (idle > 0) {
      say("idle-cores", recording_.where, saved,
          cat("the launch uses ", recording_.slots(), " of ", capacity, " cores"),
          cat("split the work over ", capacity, " blocks"));
    } else if (slowest_ > (1 + 2 * kWorthSaying) * (sum / capacity + timing_.block_start_cycles)) {
      say("idle-cores", recording_.where, saved,
          cat("the slowest core works ", percent(slowest_ * capacity / sum - 1), " longer than the mean"),
          cat("choose tiles whose number is a multiple of ", capacity, ", or smaller ones"));
    }
  }

  void too_many_blocks() {
    const int64_t waves = ceil_div(recording_.blocks, recording_.capacity());
    if (waves < kOften) return;
    const double room = slowest_ - std::max(prediction_.totals.hbm_cycles, prediction_.totals.l2_cycles);
    say("too-many-blocks", recording_.where, std::min(room, (waves - 1) * timing_.block_start_cycles),
        cat(recording_.blocks, " blocks queue for ", recording_.capacity(), " cores, and each pays for its own start"),
        cat("launch ", recording_.capacity(), " blocks, and loop over the tiles in each"));
  }

  void no_overlap() {
    if (busiest_share() > 1 - kWorthSaying) return;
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
    say("no-overlap", site->where, saved_by(Relief::BufferReuse),
        cat("this load refills one buffer in ", site->fills, ", so loading and computing take turns"),
        is_asc2() ? cat("give the loop", names_loop ? cat(" at line ", tile->loop.where.line) : "", " unroll_factor=2")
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
    say("serial-loop", tile_of(*site)->loop.where, saved_by(Relief::GmOrder),
        "each pass of this loop loads only after the pass before has stored",
        "if no pass reads what another writes, drop gm_barrier=True (in the older spelling, pass parallel=True)");
  }

  void copies() {
    const auto is_copy = [](const Site& site) { return site.action == Action::Transfer && site.pipe != Pipe::S; };
    const auto is_small = [&](const Site& site) {
      return is_copy(site) && site.count >= 2 * kOften * runs(site) && 2 * site.gm_bytes < kLargeCopyBytes * site.count;
    };
    if (const Site* site = heaviest([&](const Site& each) { return is_small(each) ? each.busy : 0; })) {
      say("small-copies", site->where, saved_by(Relief::SmallCopies),
          cat("this line makes ", site->count, " copies of ", format_bytes(site->gm_bytes / site->count), " each"),
          cat("move at least ", format_bytes(kLargeCopyBytes), " at a time"));
    }
    const auto unaligned = [&](const Site& site) {
      return is_copy(site) ? site.busy * site.unaligned_bytes / site.gm_bytes : 0;
    };
    if (const Site* site = heaviest(unaligned)) {
      say("gm-unaligned", site->where, saved_by(Relief::Misalignment),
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
    say("scalar-bound", site->where, saved_by(Relief::ScalarWork),
        is_access ? cat("the scalar unit makes ", site->count, " accesses here, one element at a time")
                  : "the pipes wait for the scalar unit to compute addresses and issue instructions",
        is_access ? "work on whole tiles with vector calls"
                  : "use larger tiles, and move index arithmetic out of the loop");
  }

  void barriers() {
    const auto in_loop = [&](const Site& site) { return site.pipe == Pipe::All && is_often(site) ? site.stall : 0; };
    if (const Site* site = heaviest(in_loop)) {
      say("coarse-barrier", site->where, saved_by(Relief::FullBarriers),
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
    say("cube-vector-stall", (cube->stall / cores(*cube) > vector->stall / cores(*vector) ? cube : vector)->where,
        saved_by(Relief::CrossCoreWaits), "the cube core and the vector core wait for each other in turn",
        "start the next tile's product before using this tile's result");
  }

  void vectors() {
    const auto short_time = [&](const Site& site) {
      return is_often(site) ? site.busy * site.short_count / site.count : 0;
    };
    if (const Site* site = heaviest(short_time)) {
      say("short-vectors", site->where, saved_by(Relief::ShortVectors),
          cat(site->call, " runs ", site->short_count,
              " times on 512 bytes or fewer, so its fixed cost outweighs its work"),
          "put several rows into one call");
    }
    if (const Site* site = heaviest([](const Site& each) { return each.conflict_cycles; })) {
      say("bank-conflict", site->where, saved_by(Relief::BankConflicts),
          cat("the operands of ", site->call, " meet in the banks of UB, which takes ",
              percent(site->conflict_cycles / site->busy), " of its time"),
          is_asc2()
              ? "try tiles whose size is an odd multiple of 256 bytes, so that neighbours start in different banks"
              : "put the two sources an odd multiple of 256 bytes apart, and avoid block strides of 8 and 16");
    }
  }

  /// A ring is only addresses here, so this costs memory and not time; it is said when the factor is plainly idle.
  void over_unroll() {
    std::vector<SourceLocation> said;
    for (const Site& site : prediction_.sites) {
      const NamedTile* tile = tile_of(site);
      if (tile == nullptr || tile->loop.unroll_factor <= 2 || site.pipe != Pipe::Mte2) continue;
      const TileLoop& loop = tile->loop;
      const int64_t passes = ceil_div(site.count, runs(site));
      if (std::min<int64_t>(passes, tile->slots) >= loop.unroll_factor) continue;
      if (std::ranges::count(said, loop.where.line, &SourceLocation::line) > 0) continue;
      said.push_back(loop.where);
      advice_.push_back({"over-unroll", loop.where,
                         cat("unroll_factor is ", loop.unroll_factor, ", but ",
                             passes < tile->slots ? cat("a block makes only ", passes, " passes")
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
