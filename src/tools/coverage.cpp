#include "tools/coverage.h"

#include <algorithm>

namespace ascsim::tools {

class Coverage::CoreCoverage final : public CoreObserver {
 public:
  CoreCoverage(Coverage& coverage, const Launch& launch) : coverage_(coverage), launch_(launch) {}

  void before(const Event& event) override {
    if (event.is_stray) return;
    for_each_access(event.instruction, launch_.chip->arch(), [&](const isa::Access& access) {
      if (access.start.memory != Memory::GM) return;
      if (const GlobalBuffer* buffer = launch_.buffers.find(access.start)) coverage_.mark(access, *buffer);
    });
  }

 private:
  Coverage& coverage_;
  const Launch& launch_;
};

class Coverage::LaunchCoverage final : public LaunchObserver {
 public:
  LaunchCoverage(Coverage& coverage, const Launch& launch) : coverage_(coverage), launch_(launch) {}

  std::unique_ptr<CoreObserver> begin_core(const Core& /*core*/) override {
    return std::make_unique<CoreCoverage>(coverage_, launch_);
  }

 private:
  Coverage& coverage_;
  const Launch& launch_;
};

std::unique_ptr<LaunchObserver> Coverage::begin_launch(const Launch& launch) {
  return std::make_unique<LaunchCoverage>(*this, launch);
}

void Coverage::mark(const isa::Access& access, const GlobalBuffer& buffer) {
  for (const Target& target : targets_) {
    const std::byte* start = buffer.host_address();
    const auto origin = reinterpret_cast<intptr_t>(start) - reinterpret_cast<intptr_t>(target.memory.data());
    const int64_t size = std::ssize(target.memory);
    if (origin < 0 || origin >= size) continue;
    uint8_t* const mask = access.role == isa::Role::Read ? target.read : target.written;
    const std::scoped_lock lock(mutex_);
    access.for_each_run([&](int64_t offset) {
      const auto clipped = [&](int64_t at) { return mask + std::clamp<int64_t>(origin + at, 0, size); };
      std::fill(clipped(offset), clipped(offset + access.bytes), 1);
    });
  }
}

}  // namespace ascsim::tools
