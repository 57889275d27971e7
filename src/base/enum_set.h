#pragma once

#include <concepts>
#include <cstdint>

namespace ascsim {

/// A set of the members of an enum with at most 32 of them.
template <class Enum>
class EnumSet {
 public:
  constexpr EnumSet() = default;
  // Not an initializer_list: g++ would loop over one at run time, in every legality check.
  constexpr EnumSet(Enum first, std::same_as<Enum> auto... rest) : bits_((bit(first) | ... | bit(rest))) {}

  constexpr void insert(Enum member) { bits_ |= bit(member); }
  constexpr bool contains(Enum member) const { return (bits_ & bit(member)) != 0; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr EnumSet operator|(EnumSet other) const { return EnumSet(bits_ | other.bits_); }
  constexpr EnumSet operator&(EnumSet other) const { return EnumSet(bits_ & other.bits_); }
  constexpr EnumSet operator-(EnumSet other) const { return EnumSet(bits_ & ~other.bits_); }
  constexpr bool operator==(const EnumSet&) const = default;

 private:
  constexpr explicit EnumSet(uint32_t bits) : bits_(bits) {}
  static constexpr uint32_t bit(Enum member) { return uint32_t{1} << static_cast<unsigned>(member); }

  uint32_t bits_ = 0;
};

}  // namespace ascsim
