#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/number.h"
#include "graph/types.h"

namespace ascsim::op {

/// The engine's dtype of that name, if it has one.
std::optional<Dtype> engine_dtype(ge::DataType type);

/// One tensor of a call.
struct Argument {
  ge::DataType type = ge::DT_UNDEFINED;
  ge::Format format = ge::FORMAT_ALL;  ///< `FORMAT_ALL` if the caller's tensors have no format.
  std::vector<int64_t> shape;
  std::vector<int64_t> strides;  ///< In elements. Empty if the tensor is contiguous.
  std::byte* data = nullptr;
  bool writable = true;
  bool is_in_host_memory = false;  ///< The launch gives the kernel a copy, and copies changes back.
  bool is_inferred = false;        ///< An output that was made for this call, and not given by the caller.
  bool was_written = false;        ///< The launch sets it for such a tensor, if it copied a change back.
  /// Holds `data` if the caller gave numbers and not a tensor. Their dtype is then chosen to fit a signature.
  std::shared_ptr<std::vector<std::byte>> numbers;

  static Argument from_numbers(ge::DataType type, std::vector<int64_t> shape, const void* values);

  int64_t elements() const;
  int64_t bytes() const { return ge::GetSizeInBytes(elements(), type); }
  /// The bytes that its elements lie among.
  std::span<std::byte> extent() const;
  /// Keeps the strides only if the tensor is not contiguous by them.
  void set_strides(std::span<const int64_t> given);
  /// For numbers. False if one of them is no integer of that dtype; real numbers may be rounded.
  bool convert_to(ge::DataType target);

  /// Copy the elements to and from `bytes()` contiguous bytes. With strides, each must be whole bytes.
  void gather(std::byte* packed) const;
  void scatter(const std::byte* packed) const;
};

std::vector<int64_t> contiguous_strides(const std::vector<int64_t>& shape);

/// "float16[8, 128]".
std::string describe(const Argument& argument);

/// For each parameter, its tensors: one, a list, or none if it is absent.
using Arguments = std::vector<std::vector<Argument>>;

}  // namespace ascsim::op
