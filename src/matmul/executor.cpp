#include "matmul/executor.h"

#include <algorithm>

#include "ascendc/kernel_state.h"
#include "matmul/batch.h"

namespace ascsim::ascendc::cube {

using isa::Pipe;

// Memory

/// Every object starts at the same byte, as with the vendor's `shareMode` 0. What does not fit is refused when it is
/// used, since a tiling may ask for buffers that its products never reach.
void Executor::Region::reserve(int64_t wanted, Here here) {
  KernelState& state = kernel_state();
  int64_t& top = state.tops[static_cast<int>(memory)];
  const bool is_ours = allocation < state.allocations.size() && state.allocations[allocation].memory == memory &&
                       state.allocations[allocation].bytes_each == bytes && top >= start + bytes;
  if (is_ours && (wanted <= bytes || start + bytes == allocatable_bytes(memory))) return;
  if (is_ours && top == start + bytes) {
    state.allocations[allocation].bytes_each = bytes = std::min(wanted, allocatable_bytes(memory) - start);
    top = start + bytes;
    return;
  }
  top = round_up(top, memory == Memory::L0C ? 1024 : isa::kBlockBytes);
  bytes = std::min(wanted, allocatable_bytes(memory) - top);
  allocation = state.allocations.size();
  start = take_from_pipe(memory, 1, bytes, here).offset;
}

void Executor::reserve(const MatmulTraits& traits, const Settings& settings, Here here) {
  const TCubeTiling& tiling = settings.tiling;
  if (std::min({tiling.baseM, tiling.baseN, tiling.baseK}) < 1) return;  // An idle core may have no tiling.
  if (std::max({tiling.baseM, tiling.baseN, tiling.baseK}) > isa::kMaxMatrixSide) return;
  if (open_pipe() == nullptr)
    fail(here, "queue-misuse", "Matmul needs a TPipe, and none is alive", "construct one first");
  const Plan plan(traits, tiling, {traits, settings, Input::A}, {traits, settings, Input::B});
  const int64_t l1_start = l1_.start;
  l1_.reserve(round_up(std::max<int64_t>(plan.scales.end(), tiling.shareL1Size), isa::kBlockBytes), here);
  if (plan.l0c.count > 0) l0c_.reserve(plan.l0c.end(), here);
  if (plan != plan_ || l1_.start != l1_start) forget();
  plan_ = plan;
}

Executor::Contents::Found Executor::Contents::take(const Key& key, int64_t slots) {
  slots_.resize(slots);
  auto slot = std::ranges::find(slots_, key, &Slot::key);
  const bool is_there = slot != slots_.end();
  if (!is_there) slot = std::ranges::min_element(slots_, {}, &Slot::last_use);
  *slot = {key, ++uses_};
  return {slot - slots_.begin(), is_there};
}

/// The order of use stays, so that the next copy still goes to the buffer that has been free longest.
void Executor::Contents::clear() {
  for (Slot& slot : slots_) slot.key = {};
}

void Executor::forget() {
  for (Contents* contents : {&left_.l1, &left_.l0, &left_.mx, &right_.l1, &right_.l0, &right_.mx}) contents->clear();
}

isa::Address Executor::overwrite_l1(const Ring& ring, int64_t slot) {
  const isa::Address start{l1_.start + ring.at(slot), Memory::L1};
  const int64_t room = std::min(l1_.bytes, l1_limit_ - l1_.start);
  if (ring.at(slot + 1) > room) {
    fail(here_, "local-overflow", "the tiling needs {} bytes of L1, but {} are there for Matmul",
         "lower depthA1, depthB1 or the base block, or give SetBufferSpace what is left",
         std::max(ring.end(), plan_.b.mx.end()), room);
  }
  l1_reads_.wait_for(start, ring.bytes, here_);
  scale_reads_.wait_for(start, ring.bytes, here_);
  return start;
}

// Jobs

void Executor::run(const MatmulTraits& traits, const Job& job, FunctionRef<void(int64_t, bool)> has_stored) {
  const LibraryCall call(job.call, job.here);
  traits_ = &traits;
  job_ = &job;
  here_ = job.here;
  if (job.action == Job::Action::End) {
    std::erase_if(held_, [&](const Held& held) { return held.owner == job.owner; });
    return forget();
  }
  if (job.action == Job::Action::Store) return store_oldest();
  if (job.action == Job::Action::Skip) return;

  const Operand a(traits, job.settings, Input::A), b(traits, job.settings, Input::B);
  begin(a, b);
  if (job.action == Job::Action::All) return run_all(a, b, has_stored);
  if (job.action == Job::Action::Batch) return run_batch(a, b, has_stored);
  const Tile tile = TileOrder(traits, job.settings).at(job.tile);
  multiply(a, b, hold(a, b, tile, job.accumulates).sums, job.accumulates, 0);
}

void Executor::begin(const Operand& a, const Operand& b) {
  const MatmulTraits& traits = *traits_;
  for (const Operand* operand : {&a, &b}) {
    if (operand->source.place.address.memory == Memory::UB)
      fail(here_, "unsupported", "the cube core cannot read an operand from UB by itself", "use a served Matmul");
    if (operand->format == Format::ColumnMajor) require(cap::kColumnMajorToNz, here_);
  }
  if (a.format == Format::Vector && (a.outers != 1 || !a.k_is_inner))
    fail(here_, "matmul-misuse", "A is a VECTOR, so it must be one row, and not transposed", "use CubeFormat::ND");
  if (traits.is_sparse && (!b.k_is_inner || !a.k_is_inner || job_->settings.indices.version == 0))
    fail(here_, "matmul-misuse", "a sparse product takes a transposed B, and its indices",
         "call SetSparseIndex, and transpose only B");
  if (job_->tile > 0 && job_->tile < TileOrder(traits, job_->settings).end() && last_owner_ != job_->owner) {
    remark(here_, false, "matmul-misuse",
           "another product has used L1 since the last tile of this one, and on the chip that can replace its operands",
           "finish one product, and call End, before the next starts");
  }
  last_owner_ = job_->owner;
  reserve(traits, job_->settings, here_);
}

Extent Executor::extent_of_c(const Output& output) const {
  const Settings& settings = job_->settings;
  if (output.place.address.memory == Memory::L1) return {settings.single.m, settings.single.n};
  return {settings.original.m, settings.original.kc != 0 ? settings.original.kc : settings.original.n};
}

void Executor::run_all(const Operand& a, const Operand& b, FunctionRef<void(int64_t, bool)> has_stored) {
  const TileOrder order(*traits_, job_->settings);
  const Output& output = job_->output;
  const int64_t tile_bytes = isa::bytes_of(plan_.a.base * plan_.b.base, traits_->c.dtype);
  for (int64_t index = order.next(job_->tile), done = 0; index < order.end(); ++done) {
    Held& held = hold(a, b, order.at(index), false);
    multiply(a, b, held.sums, false, 0);
    // An earlier product may have written the same results.
    if (done == 0) pipe_barrier(Pipe::Fix, here_);
    store(held, output + (output.is_sequential ? done * tile_bytes : 0), extent_of_c(output));
    index = order.next(index + 1);
    has_stored(done, index == order.end());
  }
}

void Executor::run_batch(const Operand& a, const Operand& b, FunctionRef<void(int64_t, bool)> has_stored) {
  const BatchWalk walk(*traits_, *job_, a, b);
  const TileOrder order(*traits_, job_->settings);
  Output output = job_->output;
  output.is_sequential = false;
  pipe_barrier(Pipe::Fix, here_);
  for (int64_t round = 0, result = 0; round < job_->batch.rounds; ++round) {
    for (; result < (round + 1) * walk.results(); ++result) {
      for (int64_t index = order.next(0); index < order.end(); index = order.next(index + 1)) {
        Held& held = hold(a, b, order.at(index), job_->accumulates);
        for (int64_t term = 0; term < walk.terms(); ++term) {
          multiply(walk.operand(Input::A, result, term), walk.operand(Input::B, result, term), held.sums,
                   job_->accumulates || term > 0, walk.bias_offset(result));
        }
        store(held, output + walk.result_offset(result), walk.result_extent());
      }
    }
    has_stored(round, round + 1 == job_->batch.rounds);
  }
}

void Executor::store_oldest() {
  const auto held =
      std::ranges::find_if(held_, [&](const Held& each) { return each.owner == job_->owner && !each.is_fetched; });
  if (held == held_.end()) {
    return remark(here_, true, "matmul-misuse", "L0C holds no tile of this Matmul to get",
                  "call GetTensorC once after each Iterate that returns true, and before any other product");
  }
  reserve(*traits_, job_->settings, here_);
  pipe_barrier(Pipe::Fix, here_);
  store(*held, job_->output, extent_of_c(job_->output));
  if (job_->second_output) store(*held, *job_->second_output, extent_of_c(*job_->second_output));
}

// Tiles

Executor::Held& Executor::hold(const Operand& a, const Operand& b, const Tile& tile, bool accumulates) {
  Sums sums{.group_rows = round_up(a.padded_outers(tile.m), isa::kFractalRows), .tile = tile};
  sums.bytes = sums.group_rows * round_up(b.padded_outers(tile.n), 16) * 4;
  sums.has_unit_flag =
      traits_->uses_unit_flag && !job_->sums && !traits_->splits_channels && traits_->copy_c == nullptr;
  const auto last = std::ranges::find(held_.rbegin(), held_.rend(), job_->owner, &Held::owner);
  if (job_->sums) {
    sums.start = *job_->sums;
  } else if (plan_.l0c.count == 0) {
    fail(here_, "matmul-misuse", "C is in CO1, so the kernel must say where", "call Iterate(enPartialSum, tensor)");
  } else if (accumulates && last != held_.rend()) {
    sums.start = last->sums.start;
  } else {
    const int64_t slot = next_l0c_slot_++ % plan_.l0c.count;
    if (plan_.l0c.at(slot) + sums.bytes > l0c_.bytes) {
      fail(here_, "local-overflow", "the tiling needs {} bytes of L0C, but {} are there for Matmul",
           "use a smaller base block", plan_.l0c.end(), l0c_.bytes);
    }
    sums.start = {l0c_.start + plan_.l0c.at(slot), Memory::L0C};
  }
  std::erase_if(held_, [&](const Held& old) {
    const int64_t distance = old.sums.start.offset - sums.start.offset;
    if (distance >= sums.bytes || -distance >= old.sums.bytes) return false;
    if (!old.is_fetched && !(accumulates && old.owner == job_->owner)) {
      remark(here_, true, "matmul-misuse", "this overwrites a tile in L0C that no GetTensorC has fetched",
             "call GetTensorC after each Iterate, or pass enPartialSum to add to that tile");
    }
    return true;
  });
  return held_.emplace_back(Held{sums, job_->owner, job_->sums.has_value()});
}

void Executor::multiply(const Operand& a, const Operand& b, const Sums& sums, bool accumulates, int64_t bias_offset) {
  const Tile& tile = sums.tile;
  const Settings& settings = job_->settings;
  const bool is_gemv = a.format == Format::Vector, can_disable_gemv = has(identity().arch, cap::kDisableGemv);
  isa::Mmad mmad{.c = sums.start, .dtype = a.dtype, .m = a.padded_outers(tile.m), .n = b.padded_outers(tile.n)};
  // One row would mean a vector, which has another layout.
  if (mmad.m == 1 && !is_gemv && !can_disable_gemv) mmad.m = 2;
  if (traits_->c.format == Format::Nz) mmad.n = round_up(mmad.n, 16);
  mmad.disable_gemv = !is_gemv && can_disable_gemv;
  mmad.k_aligned_to_16 = !a.k_is_inner && a.dtype == Dtype::F32;
  mmad.is_sparse = b.is_sparse;
  mmad.is_mx = a.is_mx;
  if (b.dtype != a.dtype) mmad.b_dtype = b.dtype;

  for (int64_t k = tile.k_begin; k < tile.k_end; k += plan_.base_k) {
    const int64_t depth = std::min(plan_.base_k, tile.k_end - k), next = k + depth;
    mmad.k = a.padded_depth(depth);
    const bool is_first = k == tile.k_begin, is_last = next == tile.k_end;
    const bool has_bias = is_first && !accumulates && settings.bias.version != 0;
    const Window of_a{tile.row, k, tile.m, depth}, of_b{tile.column, k, tile.n, depth};
    bool has_loaded = has_bias;
    mmad.a = load(a, of_a, has_loaded);
    mmad.b = load(b, of_b, has_loaded);
    if (has_bias) load_bias(bias_offset, tile.column, tile.n, mmad.n);
    if (has_loaded) order_pipes(Pipe::Mte1, Pipe::M, here_);
    if (is_last || next % plan_.a.panel_depth == 0 || next % plan_.b.panel_depth == 0) l1_reads_.signal(here_);
    prefetch(a, of_a, tile.k_end);
    prefetch(b, of_b, tile.k_end);

    if (is_first) l0c_reads_.wait_for(sums.start, sums.bytes, here_);
    if (is_first && !sums.has_unit_flag) flagged_l0c_reads_.wait_for(sums.start, sums.bytes, here_);
    if (!follows_earlier_products(mmad)) pipe_barrier(Pipe::M, here_);
    mmad.bias = {.memory = has_bias ? Memory::BT : Memory::GM};
    mmad.start_from_bias = has_bias;
    mmad.start_from_zero = is_first && !accumulates && !has_bias;
    mmad.unit_flag = !sums.has_unit_flag ? 0 : is_last ? 3 : 2;
    issue(mmad, here_);
    l0_reads_.note(mmad.a, plan_.a.l0.bytes);
    l0_reads_.note(mmad.b, plan_.b.l0.bytes);
    if (has_bias) l0_reads_.note(mmad.bias, capacity(Memory::BT));
    l0_reads_.signal(here_);
  }
  if (!sums.has_unit_flag && !job_->sums) products_.note(sums.start, sums.bytes);
}

/// The part of an operand of that size that holds the block.
static Window window_around(const Operand& operand, const Window& block, int64_t outers, int64_t depth) {
  const int64_t outer = block.outer - block.outer % outers, k = block.k - block.k % depth;
  return {outer, k, std::min(outers, operand.outers - outer), std::min(depth, operand.depth - k)};
}

/// The panel that holds the block. Its copy may still be running.
Panel Executor::fetch(const Operand& operand, const Window& block) {
  const Plan::Side& side = operand.is_left ? plan_.a : plan_.b;
  const Window window = window_around(operand, block, side.panel_outers, side.panel_depth);
  const auto [slot, is_there] = (operand.is_left ? left_ : right_).l1.take(key_of(operand, window), side.l1.count);
  if (is_there) return operand.panel_at({l1_.start + side.l1.at(slot), Memory::L1}, window);

  const Panel panel = operand.panel_at(overwrite_l1(side.l1, slot), window);
  if (const auto callback = operand.is_left ? traits_->copy_a : traits_->copy_b) {
    const auto outer = static_cast<int>(window.outer / side.base), k = static_cast<int>(window.k / plan_.base_k);
    const auto outers = static_cast<int>(window.outers), depth = static_cast<int>(window.depth);
    isa::Address to = panel.start;
    to.tensor_start = static_cast<int32_t>(to.offset);
    to.tensor_bytes = static_cast<int32_t>(side.l1.bytes);
    const Settings& settings = job_->settings;
    const void* matrix = operand.source.place.pointer;
    callback(operand.is_left ? PanelCopy{to, matrix, outer, k, outers, depth, settings.user_info, settings.user_data}
                             : PanelCopy{to, matrix, k, outer, depth, outers, settings.user_info, settings.user_data});
  } else {
    operand.copy_to_l1(panel, here_);
    if (operand.is_mx) operand.pad_depth(panel, here_);
  }
  l1_fills_.note(panel.start, side.l1.bytes);
  l1_fills_.signal(here_);
  return panel;
}

MxScales::InL1 Executor::fetch_mx(const Operand& operand, const Window& block) {
  if (operand.mx.is_in_l1()) return operand.mx.resident_panel();
  const Plan::Side& side = operand.is_left ? plan_.a : plan_.b;
  const Window window = window_around(operand, block, side.mx_outers, side.mx_depth);
  const Contents::Key key{operand.mx.source.version, 0, operand.mx.pitch, window};
  const auto [slot, is_there] = (operand.is_left ? left_ : right_).mx.take(key, side.mx.count);
  if (is_there) return MxScales::panel_at({l1_.start + side.mx.at(slot), Memory::L1}, window);

  const MxScales::InL1 panel = MxScales::panel_at(overwrite_l1(side.mx, slot), window);
  operand.mx.copy_to_l1(panel, here_);
  l1_fills_.note(panel.start, side.mx.bytes);
  return panel;
}

/// The queue of MTE1 is too short to hold a whole panel's loads, so the copy of the next panel is issued before them.
void Executor::prefetch(const Operand& operand, Window block, int64_t k_end) {
  const Plan::Side& side = operand.is_left ? plan_.a : plan_.b;
  if (side.l1.count < 2 || side.panel_depth == plan_.base_k || block.k % side.panel_depth != 0) return;
  block.k += side.panel_depth;
  if (block.k >= k_end) return;
  if (operand.is_mx) fetch_mx(operand, block);
  fetch(operand, block);
}

isa::Address Executor::load(const Operand& operand, const Window& block, bool& has_loaded) {
  const Plan::Side& side = operand.is_left ? plan_.a : plan_.b;
  Contents::Key key = key_of(operand, block);
  key.mx_version = operand.mx.source.version;
  const auto [slot, is_there] = (operand.is_left ? left_ : right_).l0.take(key, side.l0.count);
  const isa::Address to{side.l0.at(slot), operand.is_left ? Memory::L0A : Memory::L0B};
  if (is_there) return to;
  // The scales come first, so that the flag behind the panel's copy covers theirs.
  const MxScales::InL1 scales = operand.is_mx ? fetch_mx(operand, block) : MxScales::InL1{};
  const Panel panel = operand.is_in_l1() ? operand.resident_panel() : fetch(operand, block);
  if (!operand.is_in_l1()) l1_fills_.wait_for(panel.start, side.l1.bytes, here_);
  l0_reads_.wait_for(to, side.l0.bytes, here_);
  operand.load_to_l0(to, panel, block, here_);
  if (!operand.is_in_l1()) l1_reads_.note(panel.start, side.l1.bytes);
  if (operand.is_mx) {
    if (side.mx.count > 0) l1_fills_.wait_for(scales.start, side.mx.bytes, here_);
    MxScales::load_to_l0(to, scales, block, here_);
    if (side.mx.count > 0) l1_reads_.note(scales.start, side.mx.bytes);
  }
  has_loaded = true;
  return to;
}

void Executor::load_bias(int64_t offset, int64_t column, int64_t columns, int64_t padded_columns) {
  const Dtype dtype = traits_->bias.dtype;
  isa::Address from = job_->settings.bias.place.address + (offset + isa::bytes_of(column, dtype));
  const bool is_in_l1 = from.memory == Memory::L1;
  if (!is_in_l1) {
    const isa::Address row = overwrite_l1(plan_.bias, 0);
    copy_row_to_l1(row, from, dtype, columns, here_);
    order_pipes(Pipe::Mte2, Pipe::Mte1, here_);
    from = row;
  }
  const isa::Address table{0, Memory::BT};
  l0_reads_.wait_for(table, capacity(Memory::BT), here_);
  const int64_t bytes = round_up(isa::bytes_of(is_in_l1 ? columns : padded_columns, dtype), 64);
  issue(isa::LoadBias{table, from, dtype, 1, bytes / isa::LoadBias::unit_bytes(identity().arch)}, here_);
  if (!is_in_l1) l1_reads_.note(from, plan_.bias.bytes);
}

void Executor::store(Held& held, const Output& output, Extent extent) {
  const Settings& settings = job_->settings;
  const Sums& sums = held.sums;
  if (must_scale(*traits_) && settings.scaling == isa::Scaling::None) {
    fail(here_, "matmul-misuse", "the results need a scale to become the dtype of C, and none is set",
         "call SetQuantScalar or SetQuantVector first");
  }
  isa::Address scales = settings.scales.place.address + 8 * sums.tile.column;
  const bool copies_scales =
      settings.scaling == isa::Scaling::PerColumn && can_scale(*traits_) && scales.memory != Memory::L1;
  if (copies_scales) {
    const isa::Address row = overwrite_l1(plan_.scales, 0);
    copy_row_to_l1(row, scales, Dtype::U32, 2 * sums.tile.n, here_);
    order_pipes(Pipe::Mte2, Pipe::Fix, here_);
    scales = row;
  }
  products_.wait_for(sums.start, sums.bytes, here_);
  store_tile(*traits_, settings, sums, output, extent, scales, here_);
  held.is_fetched = true;
  (sums.has_unit_flag ? flagged_l0c_reads_ : l0c_reads_).note(sums.start, sums.bytes);
  l0c_reads_.signal(here_);
  if (!copies_scales) return;
  scale_reads_.note(scales, plan_.scales.bytes);
  scale_reads_.signal(here_);
}

}  // namespace ascsim::ascendc::cube
