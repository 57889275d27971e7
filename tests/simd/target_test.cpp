#include <cstdlib>
#include <iostream>
#include <stdexcept>

#include "simd/support.h"

namespace ascsim::simd::test {
namespace {

/// The target is chosen once, so each case runs in a process of its own, forked before any other test has run.
[[noreturn]] void report_target(const char* cap) {
  setenv("ASCSIM_SIMD", cap, 1);
  try {
    std::cerr << "chose " << name(target());
  } catch (const std::invalid_argument& error) {
    std::cerr << error.what();
  }
  std::_Exit(0);
}

TEST(TargetDeathTest, TheEnvironmentCapsTheChoice) {
  EXPECT_EXIT(report_target("baseline"), testing::ExitedWithCode(0), "chose baseline");
  EXPECT_EXIT(report_target("sse9"), testing::ExitedWithCode(0), "`sse9`, but must be baseline, avx2 or avx512");
}

}  // namespace
}  // namespace ascsim::simd::test
