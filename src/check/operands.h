#pragma once

#include "check/step.h"

namespace ascsim::check {

/// The rules on where an instruction's local operands lie: in their tensors, and apart from one another.
class OperandRules {
 public:
  explicit OperandRules(Step& step) : step_(step) {}

  void before();

  void allocate(const isa::Address& tensor);
  void release(const isa::Address& tensor, const SourceLocation& where);

 private:
  /// Bytes that an instruction touched.
  struct Use {
    Region region;
    SourceLocation where;
  };

  /// A local tensor of an Ascend C kernel.
  struct Tensor {
    Memory memory;
    Span bytes;
    int32_t buffer;
    std::optional<SourceLocation> freed_at;
    std::optional<Use> last_write;
    bool is_view = false;     ///< It has been read where only others had written, so it shares on purpose.
    bool was_filled = false;  ///< That write set a constant, which others may go on to replace.
    /// That write was a padded load of rows that end inside a block: how many bytes they would take if packed.
    int64_t packed_bytes = 0;
    Span written;                  ///< The hull of what it holds.
    std::vector<size_t> overlaps;  ///< The tensors that share bytes with it.
    std::vector<Use> overwritten;  ///< What they have done to its contents.
  };

  size_t tensor_of(const isa::Address& address);
  void report_overrun(const Touch& touch);
  void check_overlap();
  void check_reserve();
  void check_read(Tensor& tensor, const Touch& touch);
  void check_not_freed(const Tensor& tensor, const Touch& touch);
  void check_row_pitch(const Tensor& tensor, const Touch& touch);
  void note_write(size_t index, const Touch& touch);

  Step& step_;
  std::vector<Tensor> tensors_;
  std::map<std::tuple<Memory, int32_t, int32_t, int32_t>, size_t> index_;
  /// Where a tensor was first used in the top of UB, and where a call first took that for itself.
  std::optional<Use> in_reserve_;
  std::optional<SourceLocation> reserve_taken_;
};

}  // namespace ascsim::check
