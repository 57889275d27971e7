#include "check/gm_shadows.h"

#include <algorithm>
#include <bitset>

#include "base/text.h"
#include "device/allocator.h"

namespace ascsim::check {
bool GmShadows::View::has_undefined(ByteRange bytes) const {
  if (!may_be_undefined()) return false;
  bool has_any = false;
  shadow->for_each_undefined(start + bytes.low, start + bytes.high,
                             [&](int64_t, int64_t, GmShadow::StoreId) { has_any = true; });
  return has_any;
}

GmShadows::GmShadows(const Launch& launch) : launch_(launch) {
  for (const GlobalBuffer& buffer : launch.buffers.arguments()) {
    View& view = arguments_.emplace_back(in_allocation(static_cast<int32_t>(arguments_.size())));
    const bool is_fresh = std::ranges::any_of(
        launch.outputs, [&](const OutputTensor& output) { return output.is_fresh && output.data == buffer.data; });
    if (view.shadow == nullptr && (buffer.is_workspace || is_fresh)) view = {&own_.emplace_back(buffer.bytes)};
  }
}

GmShadows::View GmShadows::in_allocation(int32_t buffer) {
  if (launch_.allocations == nullptr || launch_.allocations->allocation_count() == 0) return {};
  const std::byte* const start = launch_.buffers[buffer].host_address();
  const std::optional<AllocationIndex::Entry> nearest = launch_.allocations->nearest_allocation(start);
  if (!nearest) return {};
  const int64_t offset = nearest->buffer.offset_of(start);
  if (offset < 0 || offset >= nearest->buffer.bytes) return {};
  const std::scoped_lock lock(mutex_);
  held_.emplace(nearest->owner.get(), nearest->owner);
  return {&nearest->owner->shadow(), offset, launch_.stream != kNoStream && !nearest->owner->is_torchs()};
}

void for_each_harmful_store(const GmShadow& shadow, const ByteSet& bytes,
                            FunctionRef<void(const UndefinedStore&)> visit) {
  if (!shadow.has_undefined_stores()) return;
  std::bitset<256> seen = 1;
  const auto visit_once = [&](int64_t, int64_t, GmShadow::StoreId id) {
    if (seen[id]) return;
    seen.set(id);
    const UndefinedStore store = shadow.store(id);
    if (!store.is_harmless && store.kind != Undefined::Reported) visit(store);
  };
  bytes.for_each_run([&](ByteRange run) { shadow.for_each_undefined(run.low, run.high, visit_once); });
}

Diagnostic describe_result(const UndefinedStore& store, std::string_view fate) {
  return {store.where,
          store.code.name(),
          cat(store.description, ", and ", fate),
          "write those bytes before the kernel reads them, or leave them out of the result",
          {{store.origin, store.origin_description}}};
}

}  // namespace ascsim::check
