#pragma once

#include <string>
#include <vector>

#include "operator/operator.h"

/// Matching a call's dtypes and formats with those that an operator declares.
namespace ascsim::op {

struct TensorType {
  ge::DataType type;
  ge::Format format;

  auto operator<=>(const TensorType&) const = default;
};

/// One for each parameter. A kernel is compiled for one signature.
struct Signature {
  std::vector<TensorType> types;
  size_t row = 0;  ///< The entry of the definition's lists that it comes from.
};

/// The signature of that row. Where a list combines with every row, it has the list's first entry.
Signature first_signature(const Operator& op, size_t row);

/// The signatures that take the call, the best first. An argument of `DT_UNDEFINED` takes any dtype.
/// Throws a CallError, which names the parameter and lists the signatures, if there is none.
std::vector<Signature> matching_signatures(const Operator& op, const Call& call);

/// A line for each, such as "  x: float16, y: float16 or float32".
std::string list_signatures(const Operator& op);

}  // namespace ascsim::op
