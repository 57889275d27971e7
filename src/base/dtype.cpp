#include "base/dtype.h"

#include <vector>

#include "base/text.h"

namespace ascsim {

std::ostream& operator<<(std::ostream& out, Dtype dtype) { return out << info(dtype).name; }

std::ostream& operator<<(std::ostream& out, DtypeSet dtypes) {
  std::vector<std::string_view> names;
  for (const DtypeInfo& row : kDtypes) {
    if (dtypes.contains(row.dtype)) names.push_back(row.name);
  }
  return out << join(names, ", ", " or ");
}

}  // namespace ascsim
