#pragma once

#include <numeric>
#include <vector>

#include "compiler/ir/ir.h"

namespace ascsim::passes {

/// Disjoint sets of values.
class Partition {
 public:
  explicit Partition(size_t values) : parent_(values) { std::iota(parent_.begin(), parent_.end(), 0); }

  int leader(ir::Value value) {
    int id = value.id;
    while (parent_[id] != id) id = parent_[id] = parent_[parent_[id]];
    return id;
  }

  /// The leader of `kept` becomes the leader of both sets.
  void unite(ir::Value kept, ir::Value other) { parent_[leader(other)] = leader(kept); }

 private:
  std::vector<int> parent_;
};

}  // namespace ascsim::passes
