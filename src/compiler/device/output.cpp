#include "compiler/device/output.h"

namespace ascsim::device {

void Output::print(int64_t block, const std::string& text) {
  const std::scoped_lock lock(mutex_);
  texts_[block] += text;
}

void Output::finish(int64_t block) {
  const std::scoped_lock lock(mutex_);
  finished_later_.insert(block);
  while (finished_later_.erase(lowest_unfinished_) != 0) ++lowest_unfinished_;
}

std::string Output::take(bool all) {
  const std::scoped_lock lock(mutex_);
  std::string text;
  while (!texts_.empty() && (all || texts_.begin()->first <= lowest_unfinished_)) {
    text += texts_.extract(texts_.begin()).mapped();
  }
  return text;
}

}  // namespace ascsim::device
