#pragma once

#include <string_view>

namespace ascsim {

/// A member of a small enum: its name in Python and in dumps, and the part of an Ascend C name that stands for it.
struct Spelling {
  std::string_view name, cpp_name;
};

}  // namespace ascsim
