#pragma once

// Host code includes this header as C++11.

#include "ascsim/matmul/cube_tiling.h"

namespace ascsim {

/// All that the calls of a host tiling class have said.
struct TilingRequest {
  struct Matrix {
    int64_t bits = 32;  ///< 0 for a dtype that the cube does not take.
    bool is_transposed = false, is_in_l1 = false, is_in_ub = false;
  } a, b, c, bias;

  /// M, N or K. A value below 1 leaves the choice to the search.
  struct Axis {
    int64_t size = 0, single = 0, base = 0;
    int64_t least_single = 0, largest_single = 0, single_multiple = 0;
    int64_t least_base = 0, largest_base = 0;
  } m, n, k;

  int64_t cores = 1;
  int order = -1;
  bool has_bias = false, has_scales = false, is_sparse = false, splits_k = false;
  bool is_mx = false;
  bool holds_3x3 = false;   ///< `N_BUFFER_33`: all of a core's A stays in L1, as at most 3 x 3 base blocks.
  int64_t batch_in_l1 = 0;  ///< How many matrices of each operand must fit in L1 together.
  int64_t l1_bytes = 0, l0a_bytes = 0, l0b_bytes = 0, l0c_bytes = 0, ub_bytes = 0, bias_table_bytes = 0;
};

/// `PlatformInfo` lacks this size.
int64_t bias_table_bytes(bool is_950);

/// Sets the fields that say how the work is divided. If it cannot, it prints why for that line, and returns false.
bool search_tiling(const TilingRequest& request, TCubeTiling& tiling, const char* file, int line);

}  // namespace ascsim
