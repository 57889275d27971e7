#pragma once

#include <cstdint>
#include <vector>

namespace ascsim::ascendc {

/// Which place in the user's files each stretch of a device image's code came from. It is read from the DWARF line
/// programs of version 4 and lower, which is what device images are built with.
class LineTable {
 public:
  /// It is empty if the file cannot be read, or has been stripped.
  explicit LineTable(const char* path);

  /// Where the function that holds that address ends; 0 if it has no code of the user's.
  uint64_t end_of_function(uint64_t address) const;
  /// The number of different lines and columns of the user's that the code in that range came from.
  int places_in(uint64_t start, uint64_t end) const;

  struct Row {
    uint64_t address;
    uint64_t place;  ///< 0 for code that is not the user's.
    uint64_t end_of_function;
  };

 private:
  std::vector<Row> rows_;  ///< By address.
};

}  // namespace ascsim::ascendc
