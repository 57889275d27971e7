#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/codes.h"
#include "base/fork_safety.h"
#include "base/function_ref.h"
#include "base/source_location.h"
#include "device/byte_bitmap.h"

namespace ascsim {

/// How undefined values came about, which decides where they are reported.
enum class Undefined : uint8_t {
  Local,     ///< In a local memory.
  Copied,    ///< They are unwritten bytes of GM, and have only been moved.
  Computed,  ///< Arithmetic has used such bytes.
  Reported,  ///< An atomic write has added to such bytes, and has been reported.
};

/// A kernel's store of undefined values into GM.
struct UndefinedStore {
  Undefined kind;
  Code code;
  SourceLocation where, origin;
  std::string description, origin_description, kernel;
  bool is_harmless = false;  ///< The host may read them: they are padding that was only copied.
};

/// Which bytes of a buffer of GM are undefined, as all are at first. It takes a bit for each byte, but only once some
/// are defined and some are not. Any thread may call. Ranges are [low, high), and are clipped to the buffer.
class GmShadow {
 public:
  /// Stands for an `UndefinedStore`; 0 for bytes that nothing has written. Each 32-byte block keeps its last one.
  using StoreId = uint8_t;

  explicit GmShadow(int64_t bytes) : bytes_(bytes) {}

  bool is_all_defined() const { return state_ == State::Defined; }
  bool has_undefined_stores() const { return has_stores_ && !is_all_defined(); }
  void define_all() { state_ = State::Defined; }
  void undefine_all() { state_ = State::Unwritten; }
  void define(int64_t low, int64_t high);
  void undefine(int64_t low, int64_t high, StoreId store);
  /// As a copy of that many bytes does. `source` may be this shadow.
  void copy_from(const GmShadow& source, int64_t from, int64_t to, int64_t bytes);

  void for_each_undefined(int64_t low, int64_t high, FunctionRef<void(int64_t low, int64_t high, StoreId)> visit) const;

  StoreId add_store(UndefinedStore store);
  UndefinedStore store(StoreId id) const;

 private:
  enum class State : uint8_t { Unwritten, Defined, Mixed };

  /// Makes the bits valid.
  void mix();
  std::atomic_ref<StoreId> store_at(int64_t byte) const;

  int64_t bytes_;
  std::atomic<State> state_ = State::Unwritten;
  std::atomic<bool> has_stores_ = false;
  std::optional<ByteBitmap> defined_;
  Zeros store_ids_{nullptr, std::free};
  mutable ForkSafeMutex mutex_;  ///< For `mix` and `stores_`.
  std::vector<UndefinedStore> stores_;
};

}  // namespace ascsim
