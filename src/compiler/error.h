#pragma once

#include <string>

#include "base/diagnostic.h"
#include "base/function_ref.h"
#include "platform/chip.h"

namespace ascsim {

/// What is wrong with a kernel that does not compile. The Python front maps each to asc2's exception for it.
enum class Mistake : uint8_t { Kind, Value, Dtype, Shape, Location, Unsupported, NotImplemented };

class CompileError : public UserError {
 public:
  CompileError(Mistake mistake, SourceLocation where, std::string message, std::string hint)
      : UserError({where, kNames[static_cast<int>(mistake)], std::move(message), std::move(hint)}), mistake_(mistake) {}
  Mistake mistake() const { return mistake_; }

 private:
  static constexpr const char* kNames[] = {"type", "value", "dtype", "shape", "location", "unsupported", "unsupported"};
  Mistake mistake_;
};

/// Throws a CompileError unless the chip's generation `supports` it. The hint names a generation that does,
/// after `other_way` if there is one.
void require_support(const Chip& chip, SourceLocation where, std::string_view what, FunctionRef<bool(Arch)> supports,
                     std::string_view other_way = {});

}  // namespace ascsim
