#pragma once

#include <initializer_list>

#include "ascendc/runtime.h"

namespace ascsim::ascendc {

/// An argument of `printf`, in each form that a conversion could ask for.
struct Printed {
  int64_t integer = 0;
  double real = 0;
  const void* pointer = nullptr;
  int bytes = 8;
};

/// `printf` with typed arguments. In a kernel, each line starts with the core's kind and block. The text is written at
/// once and in one piece, so an interrupted kernel keeps it and other cores do not split it.
int print(const char* format, std::initializer_list<Printed> arguments);

/// `DumpTensor`. With a `rank` above 0 it prints the elements of `shape`, with a dash for each one past `count`.
void dump(const isa::Address& address, Dtype dtype, int64_t label, int64_t count, int rank, const uint32_t* shape,
          Here here);

/// Stops the launch, or outside a kernel the process.
[[noreturn]] void fail_assertion(Here here, const char* condition, const char* format,
                                 std::initializer_list<Printed> arguments);

}  // namespace ascsim::ascendc
