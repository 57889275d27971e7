#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <string_view>

#include "base/integer.h"
#include "base/number.h"
#include "base/vector_op.h"
#include "isa/flow.h"
#include "isa/footprint.h"
#include "isa/refusal.h"
#include "platform/capabilities.h"

/// The words in which instructions state their rules. Each instruction has one file, with its fields and all of these
/// overloads; `HasRules` refuses one that lacks any.
///
///   names(i)                  its mnemonic, and the Ascend C call that it stands for
///   unit(i)                   its pipe and its kind of core
///   is_empty(i)               whether it has nothing to do; if so, nothing below is asked
///   describe(i, fields)       each field with its range: both the text form and the range check
///   check(i, target)          the rest of its legality
///   footprint(i, arch, touch) the bytes that it reads and writes
///   flow(i, flows)            which of the bits that it writes come from which of those that it reads
///   sharing(i)                how its results may overlap its sources
///   arithmetic(i)             the dtypes that it computes from and to
///   cost(i, meter)            the time that it takes, in the terms of timing/cost_meter.h
///
/// They are inline, so that issuing folds them into a few comparisons. The ranges are narrow enough that no later
/// arithmetic on the fields can overflow. Kernels include these files too, so they use no heavy standard header.
namespace ascsim::isa {

inline constexpr int64_t kMax8 = 255, kMax15 = 32767, kMax16 = 65535, kMax31 = 2147483647, kMax32 = 4294967295;
inline constexpr int64_t kMax40 = (int64_t{1} << 40) - 1;

inline constexpr DtypeSet kFloats = vector_dtypes::kFloats;
inline constexpr DtypeSet kHalvesAndWords{Dtype::I16, Dtype::U16, Dtype::F16, Dtype::BF16,
                                          Dtype::I32, Dtype::U32, Dtype::F32};
inline constexpr DtypeSet kWholeBytes = vector_dtypes::kAll | DtypeSet{Dtype::F64};

/// For an instruction that only moves its elements, and so takes the 8-bit floats where a chip has them.
constexpr ByArch<DtypeSet> with_byte_floats(ByArch<DtypeSet> others) {
  return {others.c220, others.c310 | kByteFloats};
}

struct Names {
  std::string_view mnemonic, call;
};

/// Where an instruction runs.
struct Unit {
  Pipe pipe;
  std::optional<CoreKind> core;
};
inline constexpr std::optional<CoreKind> kEitherCore;
inline constexpr Unit kVectorUnit{Pipe::V, CoreKind::Vector};

constexpr Pipe pipe(const auto& instruction) { return unit(instruction).pipe; }
constexpr std::optional<CoreKind> core(const auto& instruction) { return unit(instruction).core; }

/// How far what an instruction of the vector pipe writes may share bytes with its other operands.
enum class Sharing : uint8_t {
  Never,
  InPlace,  ///< A result may start where a source starts.
  Freely,
};

/// The dtypes of the numbers that an instruction computes from and gives.
struct Arithmetic {
  Dtype from, to;
};
/// For an instruction that only moves, chooses or compares.
inline constexpr std::optional<Arithmetic> kNoArithmetic;

struct Target {
  Arch arch;
  CoreKind kind;
};

inline void require(Target target, const Capability& capability) {
  if (!has(target.arch, capability)) refuse_capability(capability, target.arch);
}

inline void require_dtype(Dtype dtype, Arch arch, ByArch<DtypeSet> allowed) {
  if (!allowed[arch].contains(dtype)) refuse_dtype(dtype, arch, allowed);
}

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
  require_dtype(dtype, arch, DtypeSet{I8, I16, I32, F16, BF16, F32});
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
  static void word(const char* name, Rounding rounding) { member(name, rounding, Rounding::Hybrid); }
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

/// The accesses of an instruction that has one source and one destination.
struct Transfer {
  Access read, write;
};

[[gnu::always_inline]] inline Transfer transfer_of(const auto& instruction, Arch arch) {
  Transfer transfer{};
  footprint(instruction, arch,
            [&](const Access& access) { (access.role == Role::Read ? transfer.read : transfer.write) = access; });
  return transfer;
}

/// The flow of an instruction of which nothing more is known: all that it writes depends on all that it reads.
void flow_from_every_source(const auto& instruction, const auto& flows) {
  for (const Role role : {Role::Read, Role::Write}) {
    footprint(instruction, flows.arch, [&](const Access& access) {
      if (access.role != role || access.start.memory == Memory::GM) return;
      access.for_each_run([&](int64_t offset) {
        const Address run{offset, access.start.memory};
        role == Role::Read ? flows.add(temporary({}), input(run, kByte), access.bytes)
                           : flows.add(output(run, kByte), temporary({}), access.bytes);
      });
    });
  }
}

/// The flow of an instruction that copies `bursts` runs, element by element.
void flow_by_burst(const auto& instruction, const auto& flows, Dtype from = kByte, Dtype to = kByte) {
  const auto [read, write] = transfer_of(instruction, flows.arch);
  flows.add(output(write.start, to, {1, write.axes[0].stride / byte_width(to)}),
            input(read.start, from, {1, read.axes[0].stride / byte_width(from)}), read.bytes / byte_width(from),
            instruction.bursts);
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
