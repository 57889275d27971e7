#include "check/outputs.h"

#include <algorithm>

#include "base/integer.h"
#include "base/text.h"

namespace ascsim::check {

OutputCoverage::OutputCoverage(OutputTensor output, SourceLocation where)
    : output_(std::move(output)), stored_(output_.bytes), where_(where) {}

std::optional<int64_t> OutputCoverage::place_of(const GlobalBuffer& buffer) const {
  for (const std::byte* start : {buffer.host_address(), static_cast<const std::byte*>(buffer.data)}) {
    const auto place =
        static_cast<int64_t>(reinterpret_cast<uintptr_t>(start) - reinterpret_cast<uintptr_t>(output_.data));
    if (place < output_.bytes && place > -buffer.bytes) return place;
  }
  return std::nullopt;
}

void OutputCoverage::add(const LaunchContext& context, const GmAccesses& accesses, const GmShadows& shadows) {
  const Launch& launch = context.launch();
  find_undefined_values(launch, shadows);
  const Record* last_line = nullptr;
  for (const auto& [area, records] : accesses) {
    for (const Record& record : records) {
      const std::optional<int64_t> place = record.writes ? place_of(launch.buffers[record.buffer]) : std::nullopt;
      if (!place) continue;
      const int64_t shift = *place - context.shift(record.buffer);
      record.footprint.for_each_run([&](ByteRange run) {
        const int64_t low = std::max<int64_t>(run.low + shift, 0), high = std::min(run.high + shift, output_.bytes);
        if (low >= high) return;
        stored_.assign(low, high, true);
        if (last_line == nullptr || last_line->where.line < record.where.line) last_line = &record;
      });
    }
  }
  const auto overlaps = [&](const GlobalBuffer& buffer) { return place_of(buffer).has_value(); };
  if (last_line == nullptr && (has_stores_ || std::ranges::none_of(launch.buffers.arguments(), overlaps))) return;
  has_stores_ = last_line != nullptr;
  where_ = last_line != nullptr ? last_line->where : launch.where;
  where_.file = intern(where_.file);
  kernel_ = launch.kernel;
}

std::string OutputCoverage::name_of(int64_t element) const {
  std::vector<int64_t> index(std::max<size_t>(output_.shape.size(), 1), element);
  for (size_t axis = output_.shape.size(); axis-- > 0; element /= output_.shape[axis])
    index[axis] = element % output_.shape[axis];
  return cat('[', ascsim::join(index), ']');
}

void OutputCoverage::find_undefined_values(const Launch& launch, const GmShadows& shadows) {
  for (int32_t index = 0; index < std::ssize(launch.buffers.arguments()); ++index) {
    const std::optional<int64_t> place = place_of(launch.buffers[index]);
    const GmShadows::View gm = shadows.of_argument(index);
    if (!place || gm.shadow == nullptr) continue;
    undefined_.clear();
    const ByteSet bytes = ByteSet::of({gm.start - *place, gm.start - *place + output_.bytes});
    return for_each_harmful_store(*gm.shadow, bytes, [&](const UndefinedStore& store) {
      undefined_.push_back(
          {describe_result(store, cat("they are part of the output `", output_.name, '`')), store.kernel});
    });
  }
}

std::vector<Finding> OutputCoverage::findings() const {
  std::vector<Finding> found = undefined_;
  if (std::optional<Finding> missing = unwritten()) found.push_back(std::move(*missing));
  return found;
}

std::optional<Finding> OutputCoverage::unwritten() const {
  constexpr size_t kRangesNamed = 3;
  const int64_t bytes = output_.bytes, width = output_.element_bytes;
  int64_t missing = 0, ranges = 0;
  std::vector<std::string> named;
  for (int64_t at = 0; (at = stored_.find(at, bytes, false)) < bytes; ++ranges) {
    const int64_t first = at / width, end = ceil_div(stored_.find(at, bytes, true), width);
    if (named.size() < kRangesNamed)
      named.push_back(name_of(first) + (end > first + 1 ? " to " + name_of(end - 1) : ""));
    missing += end - first;
    at = end * width;
  }
  if (missing == 0) return std::nullopt;
  if (ranges > std::ssize(named)) named.push_back(cat("and ", ranges - std::ssize(named), " more such ranges"));
  return Finding{{where_,
                  "output-unwritten",
                  cat("no core stored ", missing, " of the ", bytes / width, " elements of `", output_.name,
                      "`: ", ascsim::join(named)),
                  "check the counts of the last tile and the last core; on a card those elements keep arbitrary values",
                  {},
                  Severity::Warning},
                 kernel_};
}

}  // namespace ascsim::check
