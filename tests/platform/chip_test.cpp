#include "platform/chip.h"

#include <gtest/gtest.h>

#include <stdexcept>

namespace ascsim {
namespace {

TEST(Chips, AreEachFoundByTheirName) {
  for (const Chip& chip : chips()) EXPECT_EQ(&find_chip(chip.name), &chip);
  EXPECT_THROW(find_chip("Ascend910"), std::invalid_argument);
}

TEST(Chips, HaveThePublishedSizes) {
  const Chip& a2 = find_chip("Ascend910B3");
  EXPECT_EQ(a2.vector_cores(), 40);
  EXPECT_EQ(a2.capacity(Memory::UB), 196608);
  EXPECT_EQ(a2.capacity(Memory::L0C), 131072);
  const Chip& newer = find_chip("Ascend950PR_9599");
  EXPECT_EQ(newer.vector_cores(), 72);
  EXPECT_EQ(newer.capacity(Memory::UB), 253952);
  EXPECT_EQ(newer.capacity(Memory::L0C), 262144);
}

}  // namespace
}  // namespace ascsim
