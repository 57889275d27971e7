#pragma once

#include <cstdint>

#include "base/dtype.h"
#include "base/source_location.h"

/// What a build records about each kernel. `python/ascsim/_build/descriptors.py` writes the last four structs.
namespace ascsim::ascendc {

/// The start of a workspace, which the vendor's library keeps for itself.
inline constexpr uint32_t kSystemWorkspaceBytes = 16 << 20;

struct Parameter {
  enum class Kind : uint8_t { Pointer, Number, Struct };

  Kind kind = Kind::Struct;
  int64_t bytes = 0;  ///< Of the value, or of what it points to.
  bool has_dtype = false;
  Dtype dtype = Dtype::U8;
  int32_t alignment = 0;  ///< Of a struct, or of one that it points to.

  constexpr int64_t value_bytes() const { return kind == Kind::Pointer ? int64_t{sizeof(void*)} : bytes; }
};

/// The cores that each block starts.
struct Cores {
  int cubes = 0, vectors = 0;
};

/// The size of a grid of blocks or of a block of threads, or a place in one.
struct Dim3 {
  constexpr Dim3(uint32_t along_x = 1, uint32_t along_y = 1, uint32_t along_z = 1)
      : x(along_x), y(along_y), z(along_z) {}

  uint32_t x, y, z;
};

/// What the launch of a SIMT kernel gives in place of a block count.
struct ThreadLaunch {
  Dim3 grid, threads;
  int64_t dynamic_ub_bytes = 0;
};

/// `__vector__`, `__cube__`, `__mix__` or `KERNEL_TASK_TYPE`. One that has a tiling key outranks one that has none.
struct CoreMark {
  constexpr CoreMark() = default;
  constexpr explicit CoreMark(Cores given) : cores(given) {}
  constexpr CoreMark(uint64_t tiling_key, Cores given) : cores(given), has_key(true), key(tiling_key) {}

  Cores cores;
  bool has_key = false;
  uint64_t key = 0;
};

/// A kernel's code in one image. Only `KernelSignature::call` knows its real type.
using Entry = void (*)();

/// What the source says about a kernel. The build puts one of these into the body of each.
struct KernelSignature {
  const char* name;
  SourceLocation where;
  bool is_template;
  const char* parameter_names;  ///< With a comma after each.
  const Parameter* parameters;
  int parameter_count;
  const CoreMark* marks;
  int mark_count;
  void (*call)(Entry entry, void* const* arguments);
  bool is_simt;  ///< Each thread of a block runs it.
};

/// Which instructions a function can reach in its own file, and which functions of other files it can call.
struct CallSummary {
  bool uses_cube, uses_vector;
  bool moves_data;  ///< It copies, stores a scalar, or signals another core. Both kinds of core can do those.
  int32_t callee_count;
  const CallSummary* const* callees;  ///< Null for a function that is in no device image.
};

/// Both are null if the image does not have the kernel.
struct ImageEntry {
  Entry entry;
  const CallSummary* calls;
};

struct KernelDescriptor {
  const KernelSignature* signature;  ///< Null if no device image has the kernel.
  ImageEntry cube, vector;
  Cores default_cores;  ///< What the build's flags chose for a kernel with no mark, or none.
  bool auto_sync;
  /// With `-DHAVE_WORKSPACE`, the parameter that starts with the system's workspace: 1 for the last one. Otherwise 0.
  uint8_t workspace_from_end;
};

/// A row of the table that `ascsim.load` reads.
struct KernelExport {
  const char* instance_name;  ///< Null unless the user has named an instance of a template.
  const KernelDescriptor* kernel;
};

}  // namespace ascsim::ascendc
