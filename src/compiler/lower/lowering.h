#pragma once

#include <map>
#include <set>
#include <span>

#include "compiler/lower/emitter.h"
#include "compiler/lower/loaded_values.h"
#include "platform/capabilities.h"

namespace ascsim::lower {

using ir::Op;
using ir::Value;

/// One axis of a copy between a tensor and a tile. Strides are in elements.
struct TransferAxis {
  Expr count;      ///< After clipping.
  int64_t extent;  ///< The tile's.
  Expr tensor_stride;
  int64_t tile_stride = 0;
};

struct Transfer {
  int parameter;
  Dtype dtype;
  Expr origin;  ///< The first element in the tensor.
  std::vector<TransferAxis> axes;
  bool bypasses_l2 = false;
  bool may_overlap = false;  ///< The tensor's rows may lie closer together than their length.

  /// Whether clipping leaves out part of the tile.
  Expr is_partial(Emitter& emit) const;
};

/// The state of `lower`. Its `on` methods are spread over the files named below.
class Lowering {
 public:
  explicit Lowering(const ir::Kernel& kernel);
  device::Program run();

 private:
  /// What a load left for the vector unit to fill.
  struct Padding {
    int buffer;
    Transfer transfer;
    std::optional<Expr> value;
    SourceLocation where;
    int tile_load = 0;
  };
  struct Accumulator {
    Expr is_fresh;  ///< No product has been added yet, so L0C does not hold its start.
    std::optional<isa::Address> bias;
    int written_in_scope = -1;
  };

  // lower.cpp: values, buffers and control
  void lower(const ir::Region& region);
  const ir::Type& type(Value value) const { return kernel_[value].type; }
  Expr scalar(Value value) const { return scalars_[value.id]; }
  void bind(Value value, Expr expr);
  Arch arch() const { return kernel_.chip->arch(); }
  int buffer(Value tile) const { return kernel_[tile].buffer; }
  isa::Address at(int buffer, Expr bytes = 0) const;
  isa::Address at(Value tile, Expr bytes = 0) const { return at(buffer(tile), bytes); }
  int add_buffer(std::string name, const ir::Type& tile);
  void reserve(int buffer, int64_t bytes);
  Expr sub_block();
  isa::CoreKind core_of(const Op& op) const;
  void require_exact(ir::ScalarOp how, const Op& op);
  void assign_all(const ir::Values& variables, const ir::Values& values);
  void on(const ir::Constant& action, const Op& op);
  void on(const ir::Argument& action, const Op& op);
  void on(const ir::BlockIndex& action, const Op& op);
  void on(const ir::BlockCount& action, const Op& op);
  void on(const ir::SubBlockIndex& action, const Op& op);
  void on(const ir::SubBlockCount& action, const Op& op);
  void on(const ir::SyncAll& action, const Op& op);
  void on(const ir::Arithmetic& action, const Op& op);
  void on(const ir::Loop& action, const Op& op);
  void on(const ir::If& action, const Op& op);
  void on(const ir::Copy& action, const Op& op);

  // scalar_access.cpp: single elements, and printing
  void check_element(const ir::Window& window, bool writes);
  Expr read(const isa::Address& address, Dtype dtype);
  void write(const isa::Address& address, Expr value);
  void coherently(const isa::Address& address, bool writes, Emitter::Body access);
  void print_elements(const std::vector<Expr>& shape, Expr first, bool is_silent, FunctionRef<Expr(Expr)> element);
  void on(const ir::LoadScalar& action, const Op& op);
  void on(const ir::StoreScalar& action, const Op& op);
  void on(const ir::Extract& action, const Op& op);
  void on(const ir::Print& action, const Op& op);
  void on(const ir::Assert& action, const Op& op);

  // tile_names.cpp: for an export
  void find_tile_names();
  int name_tiles(const Op& op);

  // probes.cpp: what the host is shown
  void find_probed_tiles();
  void capture(Value tile, bool has_bytes = true);
  void capture_results(const Op& op);
  void on(const ir::Probe& action, const Op& op);

  // transfer.cpp: between GM and UB
  isa::Address global(int parameter, Expr element) const;
  /// That many elements after the transfer's origin.
  isa::Address global(const Transfer& transfer, Expr skip = 0) const;
  Transfer locate(const ir::Window& window, const ir::Shape& tile);
  Transfer locate_copy(const ir::Window& window, const ir::Shape& tile);
  void copy_rows(const Transfer& transfer, int buffer, Expr tile_origin, FunctionRef<void(isa::CopyPad, Expr)> issue);
  void load_rows(const Transfer& transfer, int buffer, Expr tile_origin, Expr pad);
  void load_elements(const Transfer& transfer, int buffer, Expr pad);
  void store_rows(const Transfer& transfer, int buffer, Expr tile_origin, isa::Atomic atomic);
  void pad(const Padding& padding, size_t axis, Expr origin);
  void finish_padding();
  void for_each_index(const ir::Indexed& action, const Op& op, const ir::Shape& tile, bool in_order,
                      FunctionRef<void(const Transfer&, Expr)> move);
  void on(const ir::Load& action, const Op& op);
  void on(const ir::Store& action, const Op& op);
  void on(const ir::Gather& action, const Op& op);
  void on(const ir::Scatter& action, const Op& op);

  // cube.cpp
  void load_l1(const Transfer& transfer, Value tile);
  void fill_cube(int buffer, Bits value);
  void load_l0(int target, int source, const ir::Shape& window, Expr row, Expr column, bool transpose);
  void multiply(Value accumulator, int a, int b, int64_t k, bool hf32);
  void transpose_bytes(int target, int source, const ir::Shape& window, Expr start);
  isa::Fixpipe fixpipe_from(const Op& op, Expr row, Expr column);
  void store_accumulator(const Transfer& transfer, const ir::Store& action, const Op& op);
  void copy_from_l1(const ir::Copy& action, const Op& op, Expr row, Expr column);
  void on(const ir::ZerosAcc& action, const Op& op);
  void on(const ir::MatmulAcc& action, const Op& op);
  static void on(const ir::Quantize& action, const Op& op);

  // crossing.cpp: between the cube core and the vector cores
  void on_vector_core(std::optional<int> core, Emitter::Body body);
  void copy_from_l0c(const ir::Copy& action, const Op& op, Expr row, Expr column);
  void copy_from_ub(const ir::Copy& action, const Op& op, Expr row, Expr column);
  void copy_from_workspace(const ir::Copy& action, const Op& op);

  // sort.cpp
  int ramp(std::string name, int64_t count, int64_t first, int64_t step);
  int merge_runs(Dtype dtype, int records, int64_t count);
  void on(const ir::Sort& action, const Op& op);

  // vector.cpp: lane by lane
  Dtype same_width_dtype(Dtype dtype, ByArch<DtypeSet> supported, std::string_view what) const;
  void fill(const isa::Address& start, Expr elements, Expr value, bool is_filler = false);
  void combine_by_rows(VectorOp how, const ir::Repeated& repeated, const Op& op);
  void for_each_masked_run(int64_t count, Dtype dtype, FunctionRef<void(Expr, Expr, int64_t, int64_t)> body);
  Expr in_one_lane(VectorOp op, Expr value);
  void on(const ir::Full& action, const Op& op);
  void on(const ir::Iota& action, const Op& op);
  void on(const ir::Elementwise& action, const Op& op);
  void on(const ir::Cast& action, const Op& op);
  void on(const ir::Compare& action, const Op& op);
  void on(const ir::Select& action, const Op& op);
  void on(const ir::InlineVf& action, const Op& op);

  // rows.cpp: along an axis
  isa::Scratch scratch(int64_t bytes);
  isa::NormRows norm_rows(Value tile) const;
  void reduce_all(ReduceOp op, Dtype dtype, const isa::Address& dst, const isa::Address& src, int64_t count);
  void scan_long_rows(const Op& op, const isa::NormRows& shape);
  void on(const ir::Reduce& action, const Op& op);
  void on(const ir::ReduceAll& action, const Op& op);
  void on(const ir::CumSum& action, const Op& op);
  void on(const ir::Softmax& action, const Op& op);
  void on(const ir::RmsNorm& action, const Op& op);
  void on(const ir::LayerNorm& action, const Op& op);

  // rearrange.cpp: inside UB
  void move_elements(int target, Expr target_first, int source, Expr source_first, int64_t count);
  void for_each_slice(const Op& op, int64_t slices, FunctionRef<void(isa::Address dst, isa::Address src)> body);
  void copy_window(const Op& op, std::span<const Expr> offsets);
  void on(const ir::Reshape& action, const Op& op);
  void on(const ir::Broadcast& action, const Op& op);
  void on(const ir::Transpose& action, const Op& op);
  void on(const ir::Reindex& action, const Op& op);
  void on(const ir::Concat& action, const Op& op);

  const ir::Kernel& kernel_;
  std::vector<bool> is_loaded_ = find_loaded_values(kernel_);
  device::Program program_;
  Emitter emit_;
  const ir::Region* region_ = nullptr;  ///< The one whose operation is being lowered.
  std::map<const ir::Region*, std::set<Value>> used_inside_control_;
  std::vector<Expr> scalars_;
  std::map<Value, Accumulator> accumulators_;
  std::vector<Padding> paddings_;
  std::vector<std::string> tile_names_;  ///< By value.
  std::set<Value> probed_, captured_;
  ir::Values loaded_;  ///< The tiles that `paddings_` still has to finish.
  int tile_loads_ = 0;
  /// For each parameter, how the kernel reaches its memory.
  struct Traffic {
    bool copied_in = false, copied_out = false;
  };
  std::vector<Traffic> traffic_;
  isa::CoreKind scalar_core_ = isa::CoreKind::Vector;
  bool uses_cube_ = false;
};

/// The row-major strides of a shape.
ir::Shape strides_of(const ir::Shape& shape);

/// The rows that each column group of a tile in L1 or L0C has room for. A 1-D tile is dense.
int64_t padded_rows(Dtype dtype, const ir::Shape& shape);

/// What a tile occupies in its memory, in that memory's layout.
int64_t bytes_of(const ir::Type& tile);

}  // namespace ascsim::lower
