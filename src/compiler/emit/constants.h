#pragma once

#include <map>
#include <set>

#include "compiler/device/program.h"
#include "compiler/emit/expression.h"

namespace ascsim::emit {

/// The kernel's named constants. Python computed with their values, so a number gets its name back from the source:
/// only if no other constant, and no number that is written out, could be meant.
class Constants {
 public:
  /// `entry` is the kernel's name, which no constant can share.
  Constants(const device::Program& program, Names& names, const std::string& entry);

  /// A number that this line computes with.
  Expression operand(Bits bits, Dtype dtype, SourceLocation where);
  /// The size of a tile or a tensor along an axis. That counts from the last one, from 1; 0 is for any.
  Expression extent(int64_t size, int axis, SourceLocation where);
  /// As a product of the buffer's extents, if it counts all its elements.
  std::string count(int64_t elements, const device::Buffer& buffer);

  /// Defines those that `user` has in it.
  void define(const Code& user, Code& out) const;

 private:
  struct Named {
    double value;
    bool is_float;
    std::string identifier;  ///< Empty if the name cannot be used, as when it has several values.
    bool is_used = false;
  };
  using Mentions = std::vector<const ir::Mention*>;

  const Mentions& on_line(SourceLocation where) { return lines_[{where.file, where.line}]; }
  /// Null unless they all have one name, which can be used.
  Named* common_name(const Mentions& mentions);

  std::map<std::string, Named> named_;
  std::map<std::pair<const char*, int>, Mentions> lines_;
  std::map<int64_t, Mentions> in_lists_;  ///< By value.
};

}  // namespace ascsim::emit
