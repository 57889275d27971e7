#pragma once

#include <array>
#include <cstddef>

#include "base/dtype.h"
#include "simd/matrix.h"

namespace ascsim {

class HeldGmLoads;

/// A copy of whole fractals, in bands of 16 rows and groups of 32 bytes, or of their transpose. Strides are in bytes.
struct FractalCopy {
  template <class Byte>
  struct Side {
    Byte* data;
    int64_t band_stride, group_stride;
  };

  Side<std::byte> to;
  Side<const std::byte> from;
  int64_t bands, groups;  ///< Of the source. To be transposed they make whole squares.
  Dtype dtype;
  bool transposes = false;

  void run() const;
};

/// Loads from L1 to L0A and L0B that have been issued and not yet run. Nearly all are read by one product and
/// then overwritten; that product reads L1 instead, which saves a copy and often two transpositions.
///
/// No program can observe this, as long as `flush` is called before anything else touches L0A or L0B, or writes to L1.
class HeldLoads {
 public:
  /// `spare_distance` leads from L1 to as many bytes that no instruction can reach.
  HeldLoads(HeldGmLoads& gm_loads, int64_t spare_distance) : gm_loads_(gm_loads), spare_distance_(spare_distance) {}

  /// Strides must not be negative, and no two fractals may go to the same place.
  void hold(const FractalCopy& load);
  /// Leaves no load that would write any of those bytes, and with `is_write` none that would read any.
  void flush(const std::byte* first, const std::byte* end, bool is_write);
  /// Points the operands at L1 where one load holds all of an operand, and flushes the others.
  /// With `may_read_gm` it goes on to GM if the load into L1 is held too, and lines are then not side by side.
  void forward_to(simd::Product& product, bool may_read_gm = false);

 private:
  struct Held {
    FractalCopy load;
    int64_t to_bands, to_groups;
    const std::byte *to_end, *from_end;
  };

  bool forward(simd::Fractals& operand, int64_t rows, const simd::Product& product, bool may_be_transposed,
               bool may_read_gm);
  void run_loads(const std::byte* first, const std::byte* end, bool is_write);
  /// If a held load from GM would fill that source, repeats it into the spare bytes, and points its readers there.
  void move_to_spare(const std::byte* first, const std::byte* end);
  /// Forgets each load for which `is_done` says so.
  void drop_if(const auto& is_done);

  HeldGmLoads& gm_loads_;
  int64_t spare_distance_;
  /// Their destinations are disjoint. Two operands with four buffers each fit.
  std::array<Held, 8> held_;
  int count_ = 0;
};

}  // namespace ascsim
