#include "machine/observer.h"

#include <atomic>
#include <mutex>

#include "base/process_wide.h"

namespace ascsim {
namespace {

struct Registry {
  std::mutex mutex;
  std::vector<std::shared_ptr<Observer>> observers;
  std::atomic<bool> is_empty = true;
};

Registry& registry() { return process_wide<Registry>(); }

}  // namespace

void attach(std::shared_ptr<Observer> observer) {
  const std::scoped_lock lock(registry().mutex);
  registry().observers.push_back(std::move(observer));
  registry().is_empty = false;
}

void detach(const Observer& observer) {
  const std::scoped_lock lock(registry().mutex);
  std::erase_if(registry().observers, [&](const auto& attached) { return attached.get() == &observer; });
  registry().is_empty = registry().observers.empty();
}

std::vector<std::shared_ptr<Observer>> attached_observers() {
  if (registry().is_empty) return {};
  const std::scoped_lock lock(registry().mutex);
  return registry().observers;
}

void report_refusal(const Diagnostic& diagnostic) {
  for (const auto& observer : attached_observers()) observer->refusal(diagnostic);
}

}  // namespace ascsim
