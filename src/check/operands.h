#pragma once

#include "check/core_state.h"

namespace ascsim::check {

/// The rules on where an instruction's local operands lie: in their tensors, and apart from one another.
class OperandRules {
 public:
  explicit OperandRules(CoreState& state);

  void before();

  /// A region has no tensors. What it stores replaces what any tensor held there.
  void in_region();

  void allocate(const isa::Address& tensor);
  void release(const isa::Address& tensor, const SourceLocation& where);
  void cut(const isa::Address& view, const isa::Address& whole);

  // For `ScalarShortcut`.

  /// The bytes of UB in which the scalar access that the state looks at may lie.
  ByteRange legal_window() const;
  /// Nothing if the rules do not follow what the operand's tensor holds.
  std::optional<size_t> followed_tensor(const OperandAccess& operand);
  /// Each notes a scalar access to that tensor. If there may be a finding, it does nothing and returns false.
  bool try_load(size_t index, ByteRange bytes);
  bool try_store(size_t index, ByteRange bytes, const SourceLocation& where);

 private:
  /// Bytes that an instruction touched.
  struct Use {
    ByteSet footprint;
    SourceLocation where;
  };

  /// A local tensor that the kernel's author placed.
  struct Tensor {
    Memory memory;
    ByteRange bytes;
    int32_t buffer;
    ByteRange whole;  ///< Of a view: the tensor that it was cut from.
    std::optional<SourceLocation> freed_at;
    std::optional<Use> last_write;
    bool is_alias = false;  ///< It was read where only other tensors had written, so it shares their bytes on purpose.
    bool was_filled = false;     ///< The last write stored a constant, which other tensors may replace.
    bool is_rearranged = false;  ///< Since the last write, its bytes have been written through a view.
    /// If the last write was a padded load of rows that end inside a block: their size if they were packed.
    int64_t packed_bytes = 0;
    ByteRange written;             ///< The hull of what it holds.
    std::vector<size_t> overlaps;  ///< The tensors that share bytes with it.
    std::vector<Use> overwritten;  ///< The writes of those tensors over its contents.

    void set_last_write(const ByteSet& footprint, const SourceLocation& where, bool is_fill, int64_t packed) {
      last_write = {footprint, where};
      is_rearranged = false;
      was_filled = is_fill;
      packed_bytes = packed;
    }
  };

  size_t tensor_of(const isa::Address& address);
  bool overruns_into_unused_bytes(const OperandAccess& operand);
  void report_overrun(const OperandAccess& operand);
  void check_overlap();
  void check_reserve();
  void check_read(Tensor& tensor, const OperandAccess& operand);
  void check_not_freed(const Tensor& tensor, const OperandAccess& operand);
  void check_row_pitch(const Tensor& tensor, const OperandAccess& operand);
  void note_write(Tensor& tensor, const OperandAccess& operand);
  void overwrite(Tensor& tensor, const ByteSet& footprint, const SourceLocation& where, bool is_in_place);

  CoreState& state_;
  ByteRange reserve_;  ///< For some calls, the vendor's library keeps values of its own in this top part of UB.
  std::vector<Tensor> tensors_;
  std::map<std::tuple<Memory, int32_t, int32_t, int32_t>, size_t> index_;
  /// Where a tensor was first used in the reserved top of UB, and where a call first used that part for itself.
  std::optional<Use> in_reserve_;
  std::optional<SourceLocation> reserve_taken_;
  std::string_view reserve_taker_;
};

}  // namespace ascsim::check
