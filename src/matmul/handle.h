#pragma once

// What the `Matmul` templates hand to the run time. Nothing here depends on a C++ type, so it is compiled only once.

#include <ascsim/matmul/cube_tiling.h>

#include "ascendc/here.h"
#include "base/number.h"
#include "isa/operand.h"

namespace ascsim::ascendc::cube {

inline constexpr int kMaxObjects = 8;

enum class Format : uint8_t { Nd, Nz, NdAligned, Vector, ColumnMajor };
/// In the order of `LayoutMode`.
enum class BatchLayout : uint8_t { None, Bsngd, Sbngd, Bngs1s2, Normal };
enum class TilePolicy : uint8_t { All, UpperTriangle, LowerTriangle, SplitRows, SplitColumns, NBuffer33, WithScales };

/// A `MatmulType`.
struct MatrixType {
  Memory memory = Memory::GM;
  Format format = Format::Nd;
  Dtype dtype = Dtype::F32;
  BatchLayout layout = BatchLayout::None;
  bool may_transpose = false, is_shared = false, comes_from_ub = false;
};

/// The arguments of a callback that copies a part of A or B into L1. Rows and columns are those of the product's
/// operand, and the first of each is counted in base blocks.
struct PanelCopy {
  isa::Address to;
  const void* matrix;
  int row, column, rows, columns;
  uint64_t user_info, user_data;
};

/// The arguments of a callback that moves a tile out of L0C.
struct TileCopy {
  isa::Address from, scales;
  const void* to;
  int64_t rows, columns, row_gap, dst_stride;
  uint64_t scale, user_info, user_data;
};

/// The calls that a config can rule out.
enum Calls : uint8_t { kSetTail = 1, kSetOrgShape = 2, kSetQuant = 4, kGetTensorC = 8, kSetUserData = 16 };

/// The template arguments of a `Matmul`.
struct MatmulTraits {
  constexpr bool is_mx() const { return policy == TilePolicy::WithScales; }

  MatrixType a, b, c, bias;
  MatrixType a_mx, b_mx;  ///< The MX scales of A and B.
  TilePolicy policy = TilePolicy::All;
  int8_t order = -1;  ///< If not negative, it replaces `iterateOrder`.
  uint8_t disabled_calls = 0;
  bool is_served = false, is_dual_master = false, uses_ssbuf = false;
  bool loads_panels = false;  ///< MDL: one copy brings a whole step of base blocks.
  bool is_sparse = false, takes_bias = true, has_bias_for_each_batch = true, loops_over_long_rows = false;
  bool uses_unit_flag = false, is_outer_product = false, gives_partial_sums = false;
  bool splits_channels = false, applies_relu = false, is_basic_block = false;
  int64_t shared_l0c_bytes = 0;  ///< With `isCO1Shared`, the size of each buffer.
  TCubeTiling constants;         ///< A field that is not negative replaces that of the run-time tiling.
  void (*copy_a)(PanelCopy) = nullptr;
  void (*copy_b)(PanelCopy) = nullptr;
  void (*copy_c)(TileCopy) = nullptr;
};

/// A tensor argument.
struct Place {
  isa::Address address;
  const void* pointer = nullptr;  ///< Only in GM.
  int64_t bytes = 0;              ///< Only in a local memory.
};

enum class Input : uint8_t { A, B, Bias, Scales, Indices, MxOfA, MxOfB };

/// What a call that starts a product waits for.
enum class Completion : uint8_t {
  Now,
  Later,  ///< `WaitIterateAll` or `WaitIterateBatch` will.
  Never,
};

/// Where results go.
struct Destination {
  Place place;
  int64_t atomic = 0;  ///< `enAtomic`.
  bool is_sequential = false;
};

/// The matrices of one `IterateBatch`, or of each of the `rounds` of an `IterateNBatch`.
struct Batch {
  int64_t a = 1, b = 1, rounds = 1;
  int64_t stride_a = 0, stride_b = 0;  ///< In elements; 0 for the layout's own.
  bool is_sequential = false;          ///< For results that go to the workspace.
};

struct TilePlace {
  int64_t offset, row, column, rows, columns;
};

class MatmulObject;

/// One `Matmul` or `MatmulImpl`. Its state belongs to the running block, since a fault can skip destructors.
class MatmulHandle {
 public:
  explicit constexpr MatmulHandle(const MatmulTraits& traits) : traits_(traits) {}

  /// Null leaves all to the constants.
  void init(const TCubeTiling* tiling, Here here);
  void set_original_shape(int64_t m, int64_t n, int64_t ka, int64_t kb, int64_t kc, Here here);
  /// -1 keeps a size as it is.
  void set_shape(int64_t m, int64_t n, int64_t k, Here here);
  void set_input(Input input, const Place& place, bool is_transposed, Here here);
  void set_constant(Input input, Bits value, Here here);
  void clear_bias(Here here);
  void set_scale(uint64_t word, Here here);
  void set_hf32(bool is_on, bool ties_away, Here here);
  void set_user_info(uint64_t value, Here here);
  void set_user_data(uint64_t value, Here here);
  void set_workspace(const Place& place);

  /// `sums` is null unless the kernel has its own tensor in L0C.
  bool iterate(bool is_sync, bool accumulates, const Place* sums, Here here);
  /// `also` is null, or a second destination for the same tile.
  void get_tile(const Destination& to, const Destination* also, Here here);
  /// Waits for the next part that the cube puts into the workspace, and gives its offset in bytes.
  int64_t next_in_workspace(Here here);
  void iterate_all(const Destination& to, Completion completion, bool is_fake, Here here);
  /// Without a destination the results go to the workspace.
  void iterate_batch(const Destination* to, const Batch& batch, bool accumulates, Completion completion, Here here);
  void wait(const char* call, Here here);
  void end(Here here);

  TilePlace last_tile();

  MatmulObject& object();

 private:
  MatmulTraits traits_;
  const void* key_ = nullptr;  ///< The address that it had when first used, so a copy is the same object.
};

}  // namespace ascsim::ascendc::cube

// The build gives vector cores to an unmarked kernel that uses this namespace.
namespace ascsim::ascendc::vector {

/// A served `REGIST_MATMUL_OBJ`. The cube core serves inside the constructor. A vector core is a client while it lives.
class MatmulSession {
 public:
  MatmulSession(cube::MatmulHandle* const* handles, int count, const void* system_workspace, Here here);
  MatmulSession(const MatmulSession&) = delete;
  MatmulSession& operator=(const MatmulSession&) = delete;
  ~MatmulSession() noexcept(false);

  /// Whether this core has nothing left to do in the function.
  bool is_over() const { return is_over_; }

 private:
  bool is_over_ = false;
};

}  // namespace ascsim::ascendc::vector
