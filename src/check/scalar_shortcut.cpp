#include "check/scalar_shortcut.h"

namespace ascsim::check {

bool ScalarShortcut::take(ScalarOperand operand, int64_t offset, SourceLocation where, Bits value) {
  catch_up();
  const size_t slot = ScalarWindow::slot_of(operand, where.line);
  const bool is_open =
      !sites_.empty() && sites_[slot].generation == generation_ && sites_[slot].window.holds(operand, offset, where);
  if (!is_open && !open(slot, {operand, offset, where})) return false;
  Site& site = sites_[slot];
  return site.window.operand.memory == Memory::GM ? take_in_gm(site, offset, value) : take_in_ub(site, offset);
}

bool ScalarShortcut::open(size_t slot, const ScalarAccess& access) {
  const bool is_in_ub = access.operand.memory == Memory::UB;
  if (!memories_.contains(access.operand.memory) || (is_in_ub && state_.core.kind() != isa::CoreKind::Vector))
    return false;
  sites_.resize(ScalarWindow::kSlots);

  state_.look_at(access);
  const OperandAccess& operand = state_.operands[0];
  if (operand.is_internal() || rules_.sync.ends_poll() || !rules_.definedness.begin_defined_scalars()) return false;
  const int64_t shift = operand.footprint.hull.low - access.offset, bytes = operand.footprint.bytes;
  ByteRange window = is_in_ub ? rules_.operands.legal_window()
                              : ByteRange{shift, shift + state_.context.launch().buffers[operand.start.buffer].bytes};
  if (window.contains(operand.footprint.hull)) window = rules_.races.ordered_window(window);
  if (!window.contains(operand.footprint.hull)) return false;

  journal_.close(slot);
  Site& site = sites_[slot];
  site = {.generation = generation_,
          .window = {access.operand, access.where, window.low - shift, window.high - shift - bytes + 1},
          .place = operand.place,
          .bytes = static_cast<int>(bytes),
          .shift = shift};
  if (is_in_ub) {
    site.tensor = rules_.operands.followed_tensor(operand);
    site.is_logged = rules_.races.is_logged(operand);
    return true;
  }
  site.shadow = rules_.definedness.gm_view(operand.start.buffer);
  site.is_word = rules_.sync.is_word(access.operand.dtype);
  if (state_.shared != nullptr) site.source = &rules_.sync.cache().source_of(operand, site.is_word && site.is_store());
  if (can_be_listed(site)) journal_.open(slot, site.window, site.is_store() ? 0 : GmSignals::bit_of(site.place));
  return true;
}

bool ScalarShortcut::can_be_listed(const Site& site) const {
  if (site.source == nullptr || site.shadow.may_be_undefined() || (site.is_store() && site.is_word)) return false;
  return (site.shift & (site.bytes - 1)) == 0 && !rules_.sync.cache().may_need_check(site.is_word);
}

[[gnu::flatten]] void ScalarShortcut::read_journal() {
  ScalarCache& cache = rules_.sync.cache();
  for (const auto& [slot, offset, value] : journal_.entries()) {
    const Site& site = sites_[slot];
    cache.note(*site.source, site.place, site.bytes_at(offset), value);
  }
  state_.order.tick(std::ssize(journal_.entries()));
  journal_.clear();
}

bool ScalarShortcut::take_in_gm(Site& site, int64_t offset, Bits value) {
  Sync& sync = rules_.sync;
  const ByteRange bytes = site.bytes_at(offset);
  const bool is_load = !site.is_store();
  if (is_load && site.shadow.has_undefined({offset, offset + site.bytes})) return false;
  if (site.source != nullptr) {
    const bool is_aligned = (bytes.low & (site.bytes - 1)) == 0;
    if (!is_aligned || sync.cache().needs_check(site.place, bytes, is_load && site.is_word)) return false;
    if (is_load && sync.may_find_signal(site.place, bytes, site.is_word)) return false;
    sync.cache().note(*site.source, site.place, bytes, value);
  }
  state_.order.tick();
  if (is_load) return true;
  site.shadow.define({offset, offset + site.bytes});
  // A second signal to a block would announce the same work.
  if (const int64_t block = bytes.low & -isa::kBlockBytes; site.is_word && block != site.posted_block) {
    sync.post_scalar(site.place, bytes, state_.core.user_line(site.window.where));
    site.posted_block = block;
  }
  return true;
}

[[gnu::flatten]] bool ScalarShortcut::take_in_ub(const Site& site, int64_t offset) {
  const ByteRange bytes = site.bytes_at(offset);
  const SourceLocation& where = site.window.where;
  Shadow& shadow = rules_.definedness.ub_shadow(site.place);
  if (site.is_store()) {
    if (site.tensor && !rules_.operands.try_store(*site.tensor, bytes, state_.core.user_line(where))) return false;
    shadow.fill_part(bytes, Shadow::kClean);
  } else if (!shadow.is_clean(bytes) || (site.tensor && !rules_.operands.try_load(*site.tensor, bytes))) {
    return false;
  }
  state_.order.tick();
  if (site.is_logged) log(site, offset);
  return true;
}

void ScalarShortcut::log(const Site& site, int64_t offset) {
  state_.look_at({site.window.operand, offset, site.window.where});
  rules_.races.log_scalar();
}

void ScalarShortcut::complete(const ScalarAccess& access) {
  const Site& site = sites_[ScalarWindow::slot_of(access.operand, access.where.line)];
  if (site.source == nullptr) return;
  const ByteRange bytes = site.bytes_at(access.offset);
  if (site.is_store()) {
    if (access.operand.is_raw) rules_.sync.cache().set_stored_value(site.place, bytes, access.value);
  } else if (site.is_word && rules_.sync.may_find_signal(site.place, bytes, true)) {
    close_windows();
    state_.look_at(access);
    rules_.sync.acquire_signals(state_.operands[0], false);
  }
}

}  // namespace ascsim::check
