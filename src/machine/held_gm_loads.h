#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "isa/instruction.h"

namespace ascsim {

class Core;

/// Long loads from GM to UB or L1 that have been issued and not yet run. Most are read by an instruction or two and
/// then overwritten. Those instructions read GM instead, which saves a copy and room in the host's caches.
///
/// A load must run before its local bytes are used in any other way, and before its bytes of GM can change. This block
/// may change them itself, under any buffer's name. Another block may do so only after it has heard from this one, so
/// all loads run before a signal. No race-free program can then tell.
class HeldGmLoads {
 public:
  struct Held {
    std::byte* to;
    const std::byte* from;
    int64_t bytes;
    int64_t pitch = 0, rows = 0;  ///< Only of a matrix.
    int32_t buffer = -1;

    bool hinders(const std::byte* first, const std::byte* end, bool is_store_to_gm) const;
    void run() const;
  };

  bool empty() const { return count_ == 0; }

  // No other held load may go to those bytes.

  /// `from` lies in the launch's buffer of that index.
  void hold(std::byte* to, const std::byte* from, int32_t buffer, int64_t bytes);
  /// From rows of whole lines to a dense NZ matrix.
  void hold_matrix(std::byte* to, const std::byte* from, int64_t pitch, int64_t rows, int64_t row_bytes);

  /// The load of a matrix that fills all those local bytes, if one does.
  std::optional<Held> matrix_around(const std::byte* first, const std::byte* end) const;
  /// Holds the same load to a place `distance` bytes further on, in place of what is there.
  void hold_again(Held load, int64_t distance);

  struct Rows {
    const std::byte* data = nullptr;
    int64_t pitch = 0;
  };
  /// Where GM has those fractals of a held matrix. `data` is null unless one load holds them all.
  Rows find_rows(const std::byte* first, int64_t bands, int64_t groups, int64_t group_stride) const;

  /// Whether an access to the host's bytes from `first` to `end` cannot be made as things are.
  bool hinder(const std::byte* first, const std::byte* end, bool is_store_to_gm) const;
  /// Runs the loads that hinder that access.
  void flush(const std::byte* first, const std::byte* end, bool is_store_to_gm);
  void flush_all();
  /// Runs all loads, and holds no later ones.
  void stop();

  /// A reduction could too, but its source is nearly always read again, and then a copy in UB is faster.
  template <class Instruction>
  static constexpr bool kCanReadGm = kIsOneOf<Instruction, isa::Elementwise, isa::Cast>;

  /// Clears the way for an instruction. If it `kCanReadGm`, the result must run in its place, before the next call.
  const isa::Instruction& make_way(const isa::Instruction& instruction, const Core& core);

 private:
  void add(const Held& load);
  void forward_sources(const Core& core);
  bool forward(isa::Address& source, const isa::Access& read, const Core& core) const;
  void cancel(const std::byte* first, const std::byte* end);

  std::array<Held, 8> held_;  ///< Oldest first.
  int count_ = 0;
  bool is_stopped_ = false;
  isa::Instruction instruction_;
  std::vector<isa::Access> reads_, writes_;  ///< Of `instruction_`.
};

}  // namespace ascsim
