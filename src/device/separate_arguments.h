#pragma once

#include <list>
#include <span>
#include <vector>

#include "machine/global_memory.h"
#include "machine/pages.h"

namespace ascsim {

/// A pointer that has run past one argument looks valid if another starts right there, as the rows of one array do.
/// Under a checker, this copies such arguments apart for its lifetime, and then copies them back.
/// Arguments that overlap move together.
class SeparateArguments {
 public:
  /// Changes `data` in the arguments that move.
  explicit SeparateArguments(std::span<GlobalBuffer> arguments);
  SeparateArguments(const SeparateArguments&) = delete;
  SeparateArguments& operator=(const SeparateArguments&) = delete;
  ~SeparateArguments();

 private:
  struct WritableCopy {
    std::byte* original;
    const std::byte* copy;
    int64_t bytes;
  };

  std::list<Pages> pages_;
  std::vector<WritableCopy> writable_;
};

}  // namespace ascsim
