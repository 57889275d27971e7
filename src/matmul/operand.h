#pragma once

#include "matmul/job.h"

/// The layouts of A and B in GM, L1 and L0, and the copies between them.
namespace ascsim::ascendc::cube {

/// A range of an operand. `outer` is along M for A, and along N for B.
struct Window {
  int64_t outer = 0, k = 0, outers = 0, depth = 0;

  bool operator==(const Window&) const = default;
};

/// A part of an operand in L1. It is the NZ form of the matrix as that is stored, transposed or not.
struct Panel {
  isa::Address start;
  Window window;
  int64_t group_rows = 0;  ///< The rows from one column group to the next.
  isa::Address indices;    ///< Of a sparse operand.
};

/// The MX scales of an operand. In L1 they are fractals of 16 outers and 64 of K, with those along K adjacent.
struct MxScales {
  /// `k_blocks` counts fractals, from one band of 16 outers to the next.
  struct InL1 {
    isa::Address start;
    Window window;
    int64_t k_blocks;
  };

  bool is_in_l1() const { return source.place.address.memory == Memory::L1; }
  static InL1 panel_at(const isa::Address& start, const Window& window);
  InL1 resident_panel() const { return {source.place.address, {}, pitch}; }
  void copy_to_l1(const InL1& panel, Here here) const;
  /// `operand` is the block's place in L0A or L0B.
  static void load_to_l0(const isa::Address& operand, const InL1& panel, const Window& block, Here here);

  Source source;
  bool is_in_fractals = false, k_is_inner = true;
  int64_t pitch = 0;  ///< From one stored row to the next, in pairs of scales; or from band to band, in fractals.
};

/// A or B of one product.
struct Operand {
  Operand(const MatmulTraits& traits, const Settings& settings, Input input);

  bool is_in_l1() const { return source.place.address.memory == Memory::L1; }
  Window whole() const { return {0, 0, outers, depth}; }
  /// The rows and the columns that a window has in the stored matrix.
  int64_t rows(const Window& window) const { return k_is_inner ? window.outers : stored_depth(window.depth); }
  int64_t columns(const Window& window) const { return k_is_inner ? stored_depth(window.depth) : window.outers; }
  int64_t stored_depth(int64_t k) const { return is_sparse ? 2 * ceil_div(k, 4) : k; }

  /// A transposing load moves whole squares, so the product then has more rows or columns than its tile.
  int64_t padded_outers(int64_t count) const;
  /// A product with MX scales takes K in whole pairs of blocks, so zeros follow the last values.
  int64_t padded_depth(int64_t k) const { return is_mx ? round_up(k, isa::kMxDepth) : k; }
  /// In L1 or L0, without the indices of a sparse operand.
  int64_t bytes(int64_t count, int64_t k) const;
  Panel panel_at(const isa::Address& start, const Window& window) const;
  /// All of an operand that the kernel has put into L1.
  Panel resident_panel() const;

  void copy_to_l1(const Panel& panel, Here here) const;
  /// Writes the zeros up to `padded_depth` that the copy does not.
  void pad_depth(const Panel& panel, Here here) const;
  void load_to_l0(const isa::Address& to, const Panel& panel, const Window& block, Here here) const;

  Source source;
  isa::Address indices;
  Dtype dtype;
  Format format;
  bool is_left, k_is_inner, is_sparse, is_mx;
  bool multiplies_sparse;  ///< The other operand is sparse, or this one.
  bool loops_over_long_rows;
  bool has_original_shape_in_l1;
  int64_t outers, depth;
  int64_t pitch;          ///< The elements from one stored row to the next.
  int64_t original_rows;  ///< Of the stored matrix.
  MxScales mx;
};

/// A row of `count` elements from GM to L1.
void copy_row_to_l1(const isa::Address& to, const isa::Address& from, Dtype dtype, int64_t count, Here here);

}  // namespace ascsim::ascendc::cube
