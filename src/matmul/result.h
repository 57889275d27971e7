#pragma once

#include "matmul/job.h"

/// The layouts of C, and the move of a tile out of L0C.
namespace ascsim::ascendc::cube {

/// A tile in L0C.
struct Sums {
  isa::Address start;
  int64_t bytes = 0;
  int64_t group_rows = 0;
  Tile tile;
  bool has_unit_flag = false;
};

/// The size of the matrix that holds C.
struct Extent {
  int64_t rows, columns;
};

/// The elements of C that `rows` by `columns` results take, with the padding of its format.
int64_t packed_elements(const MatmulTraits& traits, int64_t rows, int64_t columns);

Output operator+(Output output, int64_t bytes);

/// `scales` is in L1, if each column has one.
void store_tile(const MatmulTraits& traits, const Settings& settings, const Sums& sums, const Output& output,
                Extent extent, const isa::Address& scales, Here here);

}  // namespace ascsim::ascendc::cube
