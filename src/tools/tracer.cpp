#include "tools/tracer.h"

#include <map>

#include "base/text.h"
#include "base/unicode.h"
#include "machine/core.h"

namespace ascsim::tools {
namespace {

class CoreTracer final : public CoreObserver {
 public:
  explicit CoreTracer(std::string& lines) : lines_(lines) {}

  void before(const Event& event) override {
    lines_ += cat("    ", to_string(event.instruction), "  # ", event.where, '\n');
  }
  void begin_region(const RegionInfo& info) override { lines_ += cat("    ", info.name, "  # ", info.where, '\n'); }

 private:
  std::string& lines_;
};

}  // namespace

class Tracer::LaunchTracer final : public LaunchObserver {
 public:
  LaunchTracer(Tracer& tracer, const Launch& launch)
      : tracer_(tracer), text_(cat("launch ", printable_line(launch.kernel), '[', launch.blocks, "]\n")) {}
  LaunchTracer(const LaunchTracer&) = delete;
  LaunchTracer& operator=(const LaunchTracer&) = delete;

  /// A launch that faults or is interrupted is listed too.
  ~LaunchTracer() override {
    for (const auto& [order, lines] : cores_) text_ += lines;
    if (tracer_.sink_) {
      tracer_.sink_(text_);
    } else {
      const std::scoped_lock lock(tracer_.mutex_);
      tracer_.text_ += text_;
    }
  }

  std::unique_ptr<CoreObserver> begin_core(const Core& core) override {
    const std::scoped_lock lock(mutex_);
    std::string& lines = cores_[{core.block(), core.kind(), core.sub_block()}] = cat("  ", core.name(), '\n');
    return std::make_unique<CoreTracer>(lines);
  }

 private:
  Tracer& tracer_;
  std::string text_;
  std::mutex mutex_;
  std::map<std::tuple<int64_t, isa::CoreKind, int>, std::string> cores_;
};

std::unique_ptr<LaunchObserver> Tracer::begin_launch(const Launch& launch) {
  return std::make_unique<LaunchTracer>(*this, launch);
}

std::string Tracer::text() const {
  const std::scoped_lock lock(mutex_);
  return text_;
}

}  // namespace ascsim::tools
