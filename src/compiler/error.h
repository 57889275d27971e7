#pragma once

#include <string>

#include "base/diagnostic.h"

namespace ascsim {

/// What is wrong with a kernel that does not compile. The Python front maps each to asc2's exception for it.
enum class Mistake : uint8_t { Kind, Value, Dtype, Shape, Location, Unsupported, NotImplemented };

class CompileError : public UserError {
 public:
  CompileError(Mistake mistake, SourceLocation where, std::string message, std::string hint)
      : UserError({where, kCodes[static_cast<int>(mistake)], std::move(message), std::move(hint)}), mistake_(mistake) {}
  Mistake mistake() const { return mistake_; }

 private:
  static constexpr const char* kCodes[] = {"type", "value", "dtype", "shape", "location", "unsupported", "unsupported"};
  Mistake mistake_;
};

}  // namespace ascsim
