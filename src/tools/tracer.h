#pragma once

#include <map>
#include <mutex>

#include "base/text.h"
#include "machine/core.h"
#include "machine/observer.h"

namespace ascsim::tools {

/// Lists every instruction, launch by launch and core by core.
class Tracer : public Observer {
 public:
  std::unique_ptr<LaunchObserver> begin_launch(const Launch& launch) override {
    return std::make_unique<OfLaunch>(*this, cat("launch ", launch.kernel, '[', launch.blocks, "]\n"));
  }

  std::string text() {
    const std::scoped_lock lock(mutex_);
    return text_;
  }

 private:
  struct OfCore : CoreObserver {
    explicit OfCore(std::string& list) : lines(list) {}
    void before(const Event& event) override {
      lines += cat("    ", to_string(event.instruction), "  # ", event.where, '\n');
    }

    std::string& lines;
  };

  struct OfLaunch : LaunchObserver {
    OfLaunch(Tracer& owner, std::string heading) : tracer(owner), title(std::move(heading)) {}
    ~OfLaunch() override {
      const std::scoped_lock lock(tracer.mutex_);
      tracer.text_ += title;
      for (const auto& [order, lines] : cores) tracer.text_ += lines;
    }

    std::unique_ptr<CoreObserver> begin_core(const Core& core) override {
      const std::scoped_lock lock(tracer.mutex_);
      std::string& lines = cores[{core.block(), core.kind(), core.sub_block()}] = cat("  ", core.name(), '\n');
      return std::make_unique<OfCore>(lines);
    }

    Tracer& tracer;
    std::string title;
    std::map<std::tuple<int64_t, isa::CoreKind, int>, std::string> cores;
  };

  std::mutex mutex_;
  std::string text_;
};

}  // namespace ascsim::tools
