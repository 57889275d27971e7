#pragma once

#include <span>

#include "ascendc/runtime.h"
#include "base/function_ref.h"

/// The host's side: device memory, launches, and the kernels that a loaded file exports.
namespace ascsim::ascendc {

/// Zeroed, and a GM buffer of every later launch. Null if there is no room.
void* allocate_device_memory(size_t bytes);
/// False if it is not a live allocation.
bool free_device_memory(void* start);

/// The current chip; if none was chosen and that is of the other generation, the usual one of this.
const Chip& chip_for(Arch compiled_for);

/// What an entry says of itself. The driver starts each entry's body with a call of `describing`.
struct KernelDescription {
  const char* name = nullptr;
  const char* parameters = "";  ///< Their names, with a comma after each.
  uint64_t tiling_key = 0;

  struct Cores {
    int cubes, vectors;
  } cores{0, 1};
  /// How the cores are known. A later way outranks an earlier one.
  enum class Source : uint8_t { Guess, Mark, KeyedMark } source = Source::Guess;

  void guess(Cores given) { choose(given, Source::Guess); }
  void mark(Cores given) { choose(given, Source::Mark); }
  void mark(uint64_t key, Cores given) {
    if (key == tiling_key) choose(given, Source::KeyedMark);
  }
  void choose(Cores given, Source from) {
    if (from < source) return;
    cores = given;
    source = from;
  }
};

/// Not null while an entry is being called only to fill this in.
KernelDescription* describing();

/// What the older CPU harness sets before a launch.
struct HarnessSettings {
  uint64_t tiling_key = 0;
  bool has_cores = false;
  KernelDescription::Cores cores{};
};
HarnessSettings& harness_settings();

/// Runs `call` on every core, on the device's memory. `pointers` has an entry for each argument, null if it is no
/// pointer. A fault is printed, and the next wait gets its error code.
void launch_from_program(Arch compiled_for, int64_t blocks, FunctionRef<void()> call,
                         std::span<const void* const> pointers, Here here);

struct Parameter {
  enum class Kind : uint8_t { Pointer, Number, Struct };

  Kind kind;
  int64_t bytes;  ///< Of the value, or of what it points to.
  bool has_dtype = false;
  Dtype dtype = Dtype::U8;
};

/// An entry of a file that is built for loading.
struct Export {
  const char* name;
  std::span<const Parameter> parameters;
  void (*call)(void* const* arguments);
  const Export* next;
};

}  // namespace ascsim::ascendc
