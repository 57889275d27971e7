#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include "base/text.h"

namespace ascsim::op {

/// Why a call of an operator cannot run.
class CallError : public std::runtime_error {
 public:
  enum class Kind : uint8_t {
    Missing,     ///< An argument that is required.
    WrongType,   ///< An argument's dtype, format or kind.
    WrongValue,  ///< Anything else about an argument.
    Tiling,      ///< The host's code refused the call, or crashed.
    Project,     ///< The operator's definition, or its kernel, is unusable.
  };

  template <class... Parts>
  explicit CallError(Kind kind, const Parts&... parts) : std::runtime_error(cat(parts...)), kind_(kind) {}

  Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

}  // namespace ascsim::op
