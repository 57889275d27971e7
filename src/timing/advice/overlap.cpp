#include "timing/advice/adviser.h"

namespace ascsim::timing {
namespace {

/// Cores that pass data to each other fewer times do not do so in a loop.
constexpr int64_t kLeastTurns = 3;

const NamedTile* tile_of(const Recording& recording, const CallSite& site) {
  return static_cast<size_t>(site.tile) < recording.tiles.size() ? &recording.tiles[site.tile] : nullptr;
}

/// What adding a buffer behind each chosen wait saves.
double saved_by_buffers(Adviser& adviser, bool halves_tiles,
                        FunctionRef<bool(const CallSite& fill, Pipe freed_by)> is_chosen) {
  const Recording& recording = adviser.recording();
  Recording edited = recording;
  for (size_t index = 0; index < edited.cores.size(); ++index) {
    CoreRecording& core = edited.cores[index];
    std::vector<BufferWait> waits = buffer_waits(recording, index);
    std::erase_if(waits, [&](const BufferWait& wait) { return !is_chosen(core.call_sites[wait.fill], wait.freed_by); });
    add_buffers(core, waits);
    if (!halves_tiles) continue;
    for (Op& op : core.ops) op.cycles += op.fixed_cycles, op.issue_cycles *= 2;
    for (RecordedStep& step : core.steps) step.scalar_operations *= 2;
  }
  return adviser.saved_by(std::move(edited));
}

/// The calls of the first block that refill a buffer, by their sites, the busiest first.
struct Refill {
  const CallSite* call;
  const Site* site;
  Pipe freed_by;
};

std::vector<Refill> find_refills(const Adviser& adviser) {
  const Recording& recording = adviser.recording();
  std::vector<Refill> refills;
  for (int index = 0; index < std::min(recording.cores_per_block(), recording.mix.cubes + 1); ++index) {
    const CoreRecording& core = recording.cores[index];
    const auto add = [&](int32_t fill, Pipe freed_by) {
      const Op probe{{.call_site = fill}};
      const std::vector<Site>& sites = adviser.prediction().sites;
      const auto site = std::ranges::find_if(sites, [&](const Site& each) { return is_at(each, core, probe); });
      const CallSite& call = core.call_sites[fill];
      const bool is_known = std::ranges::any_of(
          refills, [&](const Refill& each) { return each.call == &call && each.freed_by == freed_by; });
      if (site != sites.end() && !call.is_routine && !is_known) refills.push_back({&call, &*site, freed_by});
    };
    for (const BufferWait& wait : buffer_waits(recording, index)) {
      add(wait.fill, wait.freed_by);
      // One wait often guards several loads in a row.
      for (int32_t next = wait.fill + 1; next < std::ssize(core.call_sites); ++next) {
        const CallSite& call = core.call_sites[next];
        if (call.pipe == Pipe::V || call.pipe != core.call_sites[wait.fill].pipe || call.refills == 0) break;
        add(next, wait.freed_by);
      }
    }
  }
  std::ranges::sort(refills, {}, [&](const Refill& each) {
    return std::tuple(each.call->pipe != Pipe::Mte2, -adviser.per_core(*each.site, each.site->busy), each.site);
  });
  return refills;
}

/// For each memory, whether it has room for a second buffer for each of those calls.
std::array<bool, kMemoryCount> room_for(const Adviser& adviser, std::span<const Refill> refills) {
  const Recording& recording = adviser.recording();
  std::array<int64_t, kMemoryCount> needed = adviser.prediction().bytes_used;
  std::vector<const CallSite*> counted;
  for (const Refill& refill : refills) {
    if (adviser.is_compiler_scheduled() || std::ranges::count(counted, refill.call) > 0) continue;
    counted.push_back(refill.call);
    needed[static_cast<int>(refill.call->fills)] += refill.call->bytes_filled;
  }
  if (const NamedTile* first = tile_of(recording, *refills.front().call)) {
    for (const NamedTile& tile : recording.tiles) {
      if (is_same_line(tile.loop.where, first->loop.where)) needed[static_cast<int>(tile.memory)] += tile.bytes;
    }
  }
  std::array<bool, kMemoryCount> fits{};
  for (int memory = 0; memory < kMemoryCount; ++memory) {
    const auto named = static_cast<Memory>(memory);
    fits[memory] = named == Memory::GM || needed[memory] <= recording.chip->capacity(named);
  }
  return fits;
}

/// Advises on one loop of an asc2 kernel, or on all the single buffers of an Ascend C kernel.
bool advise_double_buffers(Adviser& adviser, std::vector<Refill> refills) {
  const Recording& recording = adviser.recording();
  const NamedTile* tile = adviser.is_compiler_scheduled() ? tile_of(recording, *refills.front().call) : nullptr;
  const std::array<bool, kMemoryCount> fits = room_for(adviser, refills);
  const bool halves = recording.mix.cubes == 0 && !fits[static_cast<int>(Memory::UB)];
  const bool is_unrolled = tile != nullptr && tile->loop.unroll_factor > 1;
  std::erase_if(refills, [&](const Refill& each) { return !halves && !fits[static_cast<int>(each.call->fills)]; });
  if (refills.empty() || (is_unrolled && !halves)) return false;

  const double saved = saved_by_buffers(adviser, halves, [&](const CallSite& fill, Pipe) {
    return std::ranges::any_of(refills, [&](const Refill& each) {
      // On A2, a tile passes between the cores through a workspace in GM, which gets a second buffer with it.
      const bool is_alike = each.call->pipe == fill.pipe && each.call->fills == fill.fills;
      return is_same_line(each.call->where, fill.where) && (is_alike || fill.fills == Memory::GM);
    });
  });
  std::vector<const Site*> sites;
  sites.reserve(refills.size());
  for (const Refill& refill : refills) sites.push_back(refill.site);
  std::string hint = halves ? "halve the tiles to make room" : "";
  if (!is_unrolled) {
    hint += halves ? ", and " : "";
    hint += tile != nullptr ? cat("give the loop at line ", tile->loop.where.line, " unroll_factor=2")
                            : cat("give it", other_lines(sites), " two buffers: in InitBuffer, or at two addresses");
  }
  if (tile != nullptr && tile->loop.gm_barrier) hint += ", without gm_barrier=True";
  const CallSite& call = *refills.front().call;
  return adviser.report(
      {"no-overlap", call.where,
       cat("this call refills one buffer in ", call.fills, ", so it waits until the last tile is used"),
       std::move(hint), saved});
}

void no_overlap(Adviser& adviser, bool loads_stores) {
  const Recording& recording = adviser.recording();
  std::vector<Refill> refills = find_refills(adviser);
  if (!adviser.is_compiler_scheduled()) {
    // Such a load may be waiting for data in GM.
    std::erase_if(refills, [&](const Refill& each) { return loads_stores && each.freed_by == Pipe::Mte3; });
    if (!refills.empty()) advise_double_buffers(adviser, std::move(refills));
    return;
  }
  std::erase_if(refills, [&](const Refill& each) {
    const NamedTile* tile = tile_of(recording, *each.call);
    return tile == nullptr || tile->slots > 1 || tile->loop.where.line == 0 || (tile->loop.gm_barrier && loads_stores);
  });
  constexpr int kMostLoops = 3;
  for (int tried = 0; tried < kMostLoops && !refills.empty(); ++tried) {
    const SourceLocation loop = tile_of(recording, *refills.front().call)->loop.where;
    const auto is_inside = [&](const Refill& each) {
      return is_same_line(tile_of(recording, *each.call)->loop.where, loop);
    };
    std::vector<Refill> inside;
    std::ranges::copy_if(refills, std::back_inserter(inside), is_inside);
    std::erase_if(refills, is_inside);
    advise_double_buffers(adviser, std::move(inside));
  }
}

void serial_loop(Adviser& adviser) {
  const Recording& recording = adviser.recording();
  if (std::ranges::none_of(recording.tiles, [](const NamedTile& tile) { return tile.loop.gm_barrier; })) return;
  const auto held_back = [&](const CallSite& fill, Pipe freed_by) -> const NamedTile* {
    const NamedTile* tile = tile_of(recording, fill);
    const bool follows_store = fill.pipe == Pipe::Mte2 && (freed_by == Pipe::Mte3 || freed_by == Pipe::Fix);
    return follows_store && tile != nullptr && tile->loop.gm_barrier && tile->slots > 1 ? tile : nullptr;
  };
  for (const Refill& refill : find_refills(adviser)) {
    const NamedTile* tile = held_back(*refill.call, refill.freed_by);
    if (tile == nullptr) continue;
    const double saved = saved_by_buffers(adviser, false, [&](const CallSite& fill, Pipe freed_by) {
      const NamedTile* other = held_back(fill, freed_by);
      return other != nullptr && is_same_line(other->loop.where, tile->loop.where);
    });
    adviser.report(
        {"serial-loop", tile->loop.where,
         "each iteration of this loop loads only after the one before has stored, but does not load that result",
         "drop gm_barrier=True (in the older spelling, pass parallel=True)", saved});
    return;
  }
}

void coarse_barrier(Adviser& adviser) {
  if (adviser.is_compiler_scheduled()) return;
  const std::vector<const Site*> barriers = adviser.heaviest([&](const Site& site) {
    return site.action == Action::Barrier && site.pipe == Pipe::All && adviser.is_often(site) ? site.stall : 0;
  });
  if (barriers.empty()) return;
  adviser.report(
      {"coarse-barrier", barriers.front()->where,
       cat("this barrier stops every pipe, ", adviser.per_block(*barriers.front()), " times in each block"),
       cat("replace it", other_lines(barriers), " with flags or queues between only the pipes that share a buffer"),
       adviser.saved_by(with_flags_for(adviser.recording(), barriers))});
}

/// The call sites at which a core waits for the other kind's data, in a loop.
std::vector<bool> data_waits(const Recording& recording, size_t index) {
  const CoreRecording& core = recording.cores[index];
  std::vector<bool> found(core.call_sites.size());
  std::vector<int64_t> counts(core.call_sites.size());
  for (const RecordedStep& step : core.steps) {
    const Op& op = core.ops[step.op];
    if (op.action == Action::CrossWait && ++counts[op.call_site] == kLeastTurns)
      found[op.call_site] = waits_for_data(recording, index, step);
  }
  return found;
}

/// Two products in a loop of the first cube core: one that needs nothing from the vector cores, and one that does.
struct Products {
  const CallSite *independent, *dependent;
};

std::optional<Products> find_products(const Recording& recording, const std::vector<bool>& waits) {
  const CoreRecording& cube = recording.cores[0];
  std::vector<int64_t> balances(cube.call_sites.size());
  int32_t product = -1;
  bool has_waited = false;
  for (const RecordedStep& step : cube.steps) {
    const Op& op = cube.ops[step.op];
    has_waited |= op.action == Action::CrossWait && waits[op.call_site];
    if (op.action == Action::Work && op.pipe == Pipe::M) {
      if (op.call_site != product) balances[op.call_site] += std::exchange(has_waited, false) ? -1 : 1;
      product = op.call_site;
    }
    if (op.action == Action::CrossSet && op.pipe == Pipe::Fix) product = -1;
  }
  const auto [least, most] = std::ranges::minmax_element(balances);
  if (*most < kLeastTurns || -*least < kLeastTurns) return {};
  return Products{&cube.call_sites[most - balances.begin()], &cube.call_sites[least - balances.begin()]};
}

void cube_vector_stall(Adviser& adviser) {
  const Recording& recording = adviser.recording();
  if (recording.mix.cubes == 0 || recording.mix.vectors == 0) return;
  const std::vector<const Site*> stalls = adviser.heaviest([&](const Site& site) {
    return site.action == Action::CrossWait && site.kind == CoreKind::Vector && adviser.is_often(site) ? site.stall : 0;
  });
  const std::vector<bool> cube_waits = data_waits(recording, 0);
  if (stalls.empty() || std::ranges::count(cube_waits, true) == 0) return;
  const std::optional<Products> products = find_products(recording, cube_waits);
  if (!products) return;
  Recording edited = recording;
  for (size_t index = 0; index < edited.cores.size(); ++index) {
    if (edited.cores[index].kind == CoreKind::Vector)
      delay_cross_waits(edited.cores[index], data_waits(recording, index));
  }
  double stall = 0;
  for (const Site* site : stalls) stall += adviser.per_core(*site, site->stall);
  adviser.report({"cube-vector-stall", products->dependent->where,
                  cat("the cube and vector cores work in turn, and the vector core waits for ",
                      percent(stall / adviser.total()), " of the time"),
                  cat("run this product one iteration late: start it right after the next one at line ",
                      products->independent->where.line, ", and use its result after that iteration's vector work"),
                  adviser.saved_by(std::move(edited))});
}

}  // namespace

void advise_on_overlap(Adviser& adviser) {
  if (!adviser.matters(adviser.above_busiest_pipe())) return;
  const bool loads_stores = loads_what_it_stores(adviser.recording());
  no_overlap(adviser, loads_stores);
  cube_vector_stall(adviser);
  if (loads_stores) return;
  serial_loop(adviser);
  coarse_barrier(adviser);
}

}  // namespace ascsim::timing
