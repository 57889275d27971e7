#pragma once

#include <exception>
#include <optional>
#include <string>
#include <string_view>

#include "base/integer.h"
#include "base/number.h"
#include "base/overloaded.h"
#include "base/text.h"
#include "base/vector_op.h"
#include "isa/footprint.h"

/// What there is to know of an instruction, short of what it does. Each has these overloads, inline so that issuing
/// folds them into a few comparisons:
///
///   names(i)                  its mnemonic, and the Ascend C call that it stands for
///   pipe(i), core(i)          where it runs
///   is_empty(i)               whether it has nothing to do; if so, nothing below is asked
///   describe(i, fields)       each field with its range: both the text form and the range check
///   check(i, target)          the rest of its legality
///   footprint(i, arch, touch) the bytes that it reads and writes
///
/// The ranges are narrow enough that no later arithmetic on the fields can overflow.
namespace ascsim::isa {

inline constexpr int64_t kMax8 = 255, kMax15 = 32767, kMax16 = 65535, kMax31 = 2147483647, kMax32 = 4294967295;
inline constexpr int64_t kMax40 = (int64_t{1} << 40) - 1;

inline constexpr DtypeSet kFloats = vector_dtypes::kFloats;
inline constexpr DtypeSet kHalvesAndWords{Dtype::I16, Dtype::U16, Dtype::F16, Dtype::BF16,
                                          Dtype::I32, Dtype::U32, Dtype::F32};
inline constexpr DtypeSet kWholeBytes = vector_dtypes::kAll | DtypeSet{Dtype::F64};

struct Names {
  std::string_view mnemonic, call;
};

struct Target {
  Arch arch;
  CoreKind kind;

  bool is_950() const { return arch == Arch::C310; }
};

/// Why an instruction cannot run. The core that issued it adds the call's name and the user's line.
struct Refusal : std::exception {
  Refusal(std::string_view kind, std::string cause, std::string way_out)
      : code(kind), message(std::move(cause)), hint(std::move(way_out)) {}

  std::string_view code;
  std::string message, hint;
};

/// By value, so that the caller's numbers can stay in registers.
template <class... Parts>
// NOLINTNEXTLINE(performance-unnecessary-value-param)
[[noreturn, gnu::cold, gnu::noinline]] void refuse(std::string_view code, std::string_view hint, Parts... parts) {
  throw Refusal{code, cat(parts...), std::string(hint)};
}

[[noreturn, gnu::cold]] void refuse_range(const char* field, int64_t value, int64_t lowest, int64_t highest);
[[noreturn, gnu::cold]] void refuse_alignment(const char* operand, const Address& address, int64_t alignment);
[[noreturn, gnu::cold]] void refuse_memory(const char* operand, Memory memory, EnumSet<Memory> allowed);
[[noreturn, gnu::cold]] void refuse_dtype(Dtype dtype, Arch arch, DtypeSet here, DtypeSet elsewhere);
[[noreturn, gnu::cold]] void refuse_arch(std::string_view what, Arch arch);

constexpr Arch other(Arch arch) { return arch == Arch::C220 ? Arch::C310 : Arch::C220; }

inline void require_arch(Target target, Arch needed, std::string_view what) {
  if (target.arch != needed) refuse_arch(what, target.arch);
}

inline void require_dtype(Dtype dtype, Arch arch, DtypeSet on_c220, DtypeSet on_c310) {
  const DtypeSet here = arch == Arch::C220 ? on_c220 : on_c310;
  if (!here.contains(dtype)) refuse_dtype(dtype, arch, here, arch == Arch::C220 ? on_c310 : on_c220);
}

inline void require_dtype(Dtype dtype, Arch arch, DtypeSet allowed) { require_dtype(dtype, arch, allowed, allowed); }

inline void require_multiple(const char* field, int64_t value, int64_t multiple) {
  if (value % multiple == 0) return;
  refuse("field-overflow", "round it up, and pad the data to match", field, " is ", value,
         ", but must be a multiple of ", multiple);
}

/// For strides that let a transfer fold over itself, so that its extent says nothing of its volume.
inline void require_volume(int64_t bytes, Memory memory, Arch arch) {
  const int64_t capacity = generation(arch).capacity[static_cast<int>(memory)];
  if (bytes <= capacity) return;
  refuse("buffer-overrun", "move less at a time", "it moves at least ", bytes, " bytes, but ", memory, " holds ",
         capacity);
}

inline void check_atomic(Atomic atomic, const Address& dst, Dtype dtype, Arch arch) {
  using enum Dtype;
  if (atomic == Atomic::None) return;
  if (dst.memory != Memory::GM) refuse_memory("an atomic dst", dst.memory, {Memory::GM});
  require_dtype(dtype, arch, {I8, I16, I32, F16, BF16, F32});
}

/// The visitor of `describe` that enforces ranges, memories and alignment.
struct FieldChecker {
  Arch arch;

  static void number(const char* name, const Field& value, int64_t lowest, int64_t highest) {
    if (value < lowest || value > highest) refuse_range(name, value, lowest, highest);
  }
  /// As `number`, but left out of the text while it has its usual value.
  static void option(const char* name, const Field& value, int64_t lowest, int64_t highest, int64_t /*usual*/ = 0) {
    number(name, value, lowest, highest);
  }
  /// `alignment` is a power of two, or 0 for the memory's own.
  static void address(const char* name, const Address& address, EnumSet<Memory> allowed, int64_t alignment = 0) {
    if (!allowed.contains(address.memory)) refuse_memory(name, address.memory, allowed);
    if (address.memory == Memory::GM) return;
    if (alignment == 0) alignment = info(address.memory).alignment;
    if ((address.offset & (alignment - 1)) != 0 || address.offset < 0) refuse_alignment(name, address, alignment);
    number("sub_block", address.sub_block, 0, 1);
  }
  static void bits(const char* /*name*/, const Bits& /*value*/) {}
  static void flag(const char* /*name*/, bool /*is_set*/) {}
  static void word(const char* /*name*/, const auto& /*value*/) {}
  // A kernel can cast any number to these.
  static void word(const char* name, CompareOp op) { member(name, op, CompareOp::NotEqual); }
  static void word(const char* name, Rounding rounding) { member(name, rounding, Rounding::Odd); }
  template <class Enum>
  static void member(const char* name, Enum value, Enum last) {
    number(name, static_cast<Field>(value), 0, static_cast<Field>(last));
  }
  /// Fields until the next call belong to the operand of that name.
  static void within(const char* /*name*/) {}
};

void describe(const Scratch& scratch, auto& fields) {
  if (scratch.bytes != 0) fields.address("scratch", scratch.address, {Memory::UB});
  fields.option("scratch_bytes", scratch.bytes, 0, kMax32);
}

void describe(Atomic atomic, auto& fields) {
  fields.flag("atomic_add", atomic == Atomic::Add);
  fields.flag("atomic_max", atomic == Atomic::Max);
  fields.flag("atomic_min", atomic == Atomic::Min);
}

constexpr Role role_of(Atomic atomic) { return atomic == Atomic::None ? Role::Write : Role::Update; }

constexpr Access access(Role role, const Address& start, int64_t bytes, Axis inner = {}, Axis middle = {},
                        Axis outer = {}) {
  return {role, start, bytes, {inner, middle, outer, Axis{}, Axis{}}};
}

constexpr Access filler(Access write) {
  write.is_filler = true;
  return write;
}

constexpr Access partial(Access bound) {
  bound.is_partial = true;
  return bound;
}

void footprint(const Scratch& scratch, const auto& touch) {
  if (scratch.bytes != 0) touch(filler(access(Role::Write, scratch.address, scratch.bytes)));
}

/// An instruction whose pipe only one kind of core has need not say more.
template <class Instruction>
constexpr std::optional<CoreKind> core(const Instruction& instruction) {
  return pipe(instruction) == Pipe::V ? CoreKind::Vector : CoreKind::Cube;
}

/// Keeps the call below from finding the namespace of that name.
void check() = delete;

template <class Instruction>
void check_legality(const Instruction& instruction, Target target) {
  FieldChecker fields{target.arch};
  describe(instruction, fields);
  check(instruction, target);
  if (core(instruction).value_or(target.kind) == target.kind) return;
  refuse("unsupported", "issue it on the other kind of core", "a ", target.kind, " core cannot run it");
}

}  // namespace ascsim::isa
