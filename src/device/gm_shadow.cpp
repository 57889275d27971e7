#include "device/gm_shadow.h"

#include <algorithm>
#include <tuple>

#include "isa/operand.h"

namespace ascsim {

std::atomic_ref<GmShadow::StoreId> GmShadow::store_at(int64_t byte) const {
  return std::atomic_ref(static_cast<StoreId*>(store_ids_.get())[byte / isa::kBlockBytes]);
}

void GmShadow::mix() {
  if (state_ == State::Mixed) return;
  const std::scoped_lock lock(mutex_);
  const State state = state_;
  if (state == State::Mixed) return;
  if (defined_) {
    defined_->assign(0, bytes_, state == State::Defined);
    for (int64_t at = 0; has_stores_ && at < bytes_; at += isa::kBlockBytes)
      store_at(at).store(0, std::memory_order_relaxed);
  } else {
    store_ids_ = allocate_zeros(bytes_ / isa::kBlockBytes + 1);
    defined_.emplace(bytes_).assign(0, state == State::Defined ? bytes_ : 0, true);
  }
  state_ = State::Mixed;
}

void GmShadow::define(int64_t low, int64_t high) {
  low = std::max<int64_t>(low, 0), high = std::min(high, bytes_);
  if (is_all_defined() || low >= high) return;
  if (high - low == bytes_) return define_all();
  mix();
  defined_->assign(low, high, true);  // NOLINT(bugprone-unchecked-optional-access): `mix` has made it.
}

void GmShadow::undefine(int64_t low, int64_t high, StoreId store) {
  low = std::max<int64_t>(low, 0), high = std::min(high, bytes_);
  if (low >= high) return;
  mix();
  defined_->assign(low, high, false);  // NOLINT(bugprone-unchecked-optional-access): `mix` has made it.
  for (int64_t at = low & -isa::kBlockBytes; has_stores_ && at < high; at += isa::kBlockBytes)
    store_at(at).store(store, std::memory_order_relaxed);
}

void GmShadow::copy_from(const GmShadow& source, int64_t from, int64_t to, int64_t bytes) {
  std::vector<std::tuple<int64_t, int64_t, StoreId>> runs;
  source.for_each_undefined(from, from + bytes,
                            [&](int64_t low, int64_t high, StoreId id) { runs.emplace_back(low, high, id); });
  define(to, to + bytes);
  StoreId theirs = 0, ours = 0;
  for (const auto& [low, high, id] : runs) {
    if (id != theirs) ours = id != 0 ? add_store(source.store(id)) : 0;
    theirs = id;
    undefine(low - from + to, high - from + to, ours);
  }
}

void GmShadow::for_each_undefined(int64_t low, int64_t high, FunctionRef<void(int64_t, int64_t, StoreId)> visit) const {
  low = std::max<int64_t>(low, 0), high = std::min(high, bytes_);
  const State state = state_;
  if (state == State::Defined || low >= high) return;
  if (state == State::Unwritten || !defined_) return visit(low, high, 0);
  while ((low = defined_->find(low, high, false)) < high) {
    const int64_t end = defined_->find(low + 1, high, true);
    for (int64_t next = 0; low < end; low = next) {
      const StoreId id = has_stores_ ? store_at(low).load(std::memory_order_relaxed) : 0;
      next = has_stores_ ? (low & -isa::kBlockBytes) + isa::kBlockBytes : end;
      while (next < end && store_at(next).load(std::memory_order_relaxed) == id) next += isa::kBlockBytes;
      visit(low, next = std::min(next, end), id);
    }
  }
}

GmShadow::StoreId GmShadow::add_store(UndefinedStore store) {
  // The library that holds a kernel's file names may be gone before the host reads the values.
  store.where.file = intern(store.where.file);
  store.origin.file = intern(store.origin.file);
  const auto key = [](const UndefinedStore& each) {
    return std::tie(each.kind, each.code, each.where.file, each.where.line, each.origin.file, each.origin.line,
                    each.is_harmless);
  };
  const std::scoped_lock lock(mutex_);
  auto known = std::ranges::find(stores_, key(store), key);
  // When the ids run out, the last store stands for all the later ones.
  if (known == stores_.end()) known = stores_.size() == 255 ? known - 1 : stores_.insert(known, std::move(store));
  has_stores_ = true;
  return static_cast<StoreId>(known - stores_.begin() + 1);
}

UndefinedStore GmShadow::store(StoreId id) const {
  const std::scoped_lock lock(mutex_);
  return stores_[id - 1];
}

}  // namespace ascsim
