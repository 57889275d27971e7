#pragma once

// `REGIST_MATMUL_OBJ`.

#include "ascsim/matmul/calls.h"

namespace ascsim::ascendc::cube {

/// The objects among the macro's arguments. Each tiling goes to the object before it.
struct ObjectList {
  template <class... Arguments>
  explicit ObjectList(Here here, Arguments&&... arguments) {
    (add(arguments, here), ...);
  }

  void add(UntypedCalls& object, Here here) {
    require_range("the number of Matmul objects", count + 1, 1, kMaxObjects, here);
    last = &object;
    handles[count++] = &object.handle;
  }
  void add(const TCubeTiling* tiling, Here here) { last->Init(tiling, nullptr, here); }

  MatmulHandle* handles[kMaxObjects] = {};
  UntypedCalls* last = nullptr;
  int count = 0;
};

struct CubeOnlySession {
  bool is_over() const { return !identity().is_cube; }
};

template <class Object, class... Others>
auto start_session(Here here, AscendC::TPipe* /*pipe*/, const void* system_workspace, Object& first,
                   Others&&... others) {
  if constexpr (Object::kIsServed) {
    const ObjectList list(here, first, others...);
    return vector::MatmulSession(list.handles, list.count, system_workspace, here);
  } else {
    if (identity().cubes_per_block == 0)
      fail(here, "launch-invalid", "Matmul needs a cube core, but the kernel starts none", "mark the kernel __cube__");
    if (identity().is_cube) ObjectList(here, first, others...);
    return CubeOnlySession();
  }
}

}  // namespace ascsim::ascendc::cube

/// The core that has no part in the rest of the function returns here.
#define REGIST_MATMUL_OBJ(pipe, workspace, ...)                                                                \
  const auto ascsim_matmul_session = ::ascsim::ascendc::cube::start_session({}, pipe, workspace, __VA_ARGS__); \
  if (ascsim_matmul_session.is_over()) return
