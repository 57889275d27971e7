#pragma once

#include <list>
#include <vector>

#include "operator/operator.h"

namespace ascsim::op {

/// A call in the form that the host's contexts read. The call must outlive it.
class HostNode {
 public:
  /// Tiling may read only the inputs that are declared for that. Inference is not run on a card, and may read any.
  enum class Reader : uint8_t { Tiling, Inference };

  HostNode(const Operator& op, const Call& call, Reader reader);
  HostNode(const HostNode&) = delete;
  HostNode& operator=(const HostNode&) = delete;
  ~HostNode() = default;

  Node node;

 private:
  void* values_of(const Argument& tensor);
  const void* pointer_to(const AttributeValue& value);

  // What the contexts point into.
  std::list<std::vector<std::byte>> packed_;
  std::list<int64_t> scalars_;
  std::list<gert::ContinuousVector> lists_;
  std::list<gert::ContinuousVectorVector> nested_lists_;
};

}  // namespace ascsim::op
