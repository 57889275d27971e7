#pragma once

#include <optional>

#include "isa/cube/fixpipe.h"
#include "matmul/handle.h"

/// A piece of work for the cube core. It holds only values, so a vector core can send it.
namespace ascsim::ascendc::cube {

/// A or B, its MX scales, the bias, the scales of the results, or the sparse indices.
struct Source {
  Place place;
  int64_t version = 0;  ///< Differs for each call that sets one in the block; 0 if there is none.
  bool is_transposed = false;
  std::optional<Bits> constant;
  bool is_packed = false;  ///< In L1 with the single shape, whatever the original one is.
};

struct Shape {
  int64_t m = 0, n = 0, k = 0;

  bool operator==(const Shape&) const = default;
};

/// All that the calls of one object have set.
struct Settings {
  TCubeTiling tiling;
  Shape single;
  /// The sizes of the matrices that hold the operands. `kc` is the width of C.
  struct {
    int64_t m = 0, n = 0, ka = 0, kb = 0, kc = 0;
  } original;
  Source a, b, bias, scales, indices, a_mx, b_mx;
  isa::Scaling scaling = isa::Scaling::None;
  uint64_t scale = 0;
  bool hf32 = false, hf32_ties_away = false;
  uint64_t user_info = 0, user_data = 0;
};

/// A part of C that one `Iterate` computes.
struct Tile {
  int64_t row = 0, column = 0, m = 0, n = 0;
  int64_t k_begin = 0, k_end = 0;
};

/// The tiles of a product, in the chip's order.
class TileOrder {
 public:
  TileOrder(const MatmulTraits& traits, const Settings& settings);

  int64_t end() const { return rows_ * columns_ * parts_; }
  Tile at(int64_t index) const;
  /// The first index from this one on that the policy does not leave out, or `end()`.
  int64_t next(int64_t index) const;
  int64_t count_from(int64_t index) const;

 private:
  Shape single_, base_;
  TilePolicy policy_;
  bool walks_rows_, gives_partial_sums_;
  int64_t rows_ = 0, columns_ = 0, parts_ = 1, step_;
};

struct Output {
  Place place;
  isa::Atomic atomic = isa::Atomic::None;
  bool is_sequential = false;
  /// The two vector cores each get half of a tile. This is the second one's tensor.
  std::optional<isa::Address> other_half;
};

struct Job {
  enum class Action : uint8_t {
    Compute,  ///< One tile, into L0C.
    Store,    ///< The oldest tile in L0C.
    All,      ///< Every tile from `tile` on.
    Batch,
    End,
    Skip,  ///< Nothing, in place of `All`.
  };

  Action action = Action::End;
  const char* call = "";
  Here here;
  int64_t owner = 0;  ///< Differs for each object of each core.
  Settings settings;
  int64_t tile = 0;
  bool accumulates = false;
  std::optional<isa::Address> sums;
  Output output;
  std::optional<Output> second_output;
  Batch batch;
  bool reports_parts = false;  ///< The vector core takes each tile, or each round, from the workspace when it is done.
};

/// Stops the launch unless the tiling can divide this shape.
void require_usable(const MatmulTraits& traits, const Settings& settings, Here here);

}  // namespace ascsim::ascendc::cube
