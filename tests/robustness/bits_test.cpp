// Digests of what seeded routines and instructions give. They must be the same on every SIMD target, and
// `make test-arm` compares the lines that are printed here between x86-64 and AArch64.

#include <iostream>
#include <map>

#include "base/text.h"
#include "machine/chooser.h"
#include "simd/simd.h"

namespace ascsim::test {
namespace {

using Bytes = std::vector<std::byte>;
using Digests = std::map<std::string, uint64_t>;

/// FNV-1a over elements, with all NaNs alike: their payloads are the host's.
void absorb(uint64_t& digest, Dtype dtype, const std::byte* data, int64_t bytes) {
  const Bits infinity = from_double(dtype, HUGE_VAL);
  const int64_t width = byte_width(dtype);
  for (int64_t at = 0; at + width <= bytes; at += width) {
    Bits bits = 0;
    std::memcpy(&bits, data + at, width);
    if (is_float(dtype) && (bits & std::numeric_limits<Bits>::max() >> (64 - bit_width(dtype))) > infinity) bits = -1;
    digest = (digest ^ bits) * 0x100000001b3 + 1;
    digest ^= digest >> 32;
  }
}

/// Numbers of mixed sizes; if `is_awkward`, also any bits, ties, zeros, infinities and NaN.
Bytes seeded_values(Dtype dtype, int64_t bytes, bool is_awkward, uint64_t seed) {
  std::mt19937_64 random(seed);
  Bytes values(bytes);
  for (int64_t at = 0; at < bytes; at += byte_width(dtype)) {
    const auto any = static_cast<int64_t>(random());
    const uint64_t choice = random();
    const double edges[] = {0.0, -0.0, HUGE_VAL, -HUGE_VAL, NAN, 0x1p31, -0x1p63, static_cast<double>(any >> 56) / 2};
    Bits bits = from_double(dtype, std::ldexp(static_cast<double>(any), -58 - static_cast<int>(choice % 8)));
    if (is_awkward && (choice >> 8) % 4 == 0) bits = any >> (choice >> 16) % 2 * (choice >> 24) % 64;
    if (is_awkward && (choice >> 8) % 4 == 1) bits = from_double(dtype, edges[(choice >> 16) % std::size(edges)]);
    std::memcpy(&values[at], &bits, byte_width(dtype));
  }
  return values;
}

const Bytes& values_of(Dtype dtype, bool is_awkward) {
  static std::map<std::pair<Dtype, bool>, Bytes> made;
  Bytes& values = made[{dtype, is_awkward}];
  if (values.empty()) values = seeded_values(dtype, Bench::kGmBytes, is_awkward, 1);
  return values;
}

void digest_routines(Digests& digests) {
  constexpr int64_t kCount = 2001, kSecond = Bench::kGmBytes / 2;
  for (const DtypeInfo& row : kDtypes) {
    const Dtype dtype = row.dtype;
    const Bytes& in = values_of(dtype, true);
    for (const VectorOpInfo& op : kVectorOps) {
      if (!op.dtypes().contains(dtype)) continue;
      Bytes out(in.begin() + 64, in.end());
      simd::elementwise(op.op, dtype, out.data(), in.data(), op.arity == 2 ? &in[kSecond] : nullptr, ScalarSide::None,
                        0, kCount);
      absorb(digests[cat(op.name, ' ', dtype)], dtype, out.data(), kCount * byte_width(dtype));
    }
    for (const DtypeInfo& to : kDtypes) {
      for (int mode = 0; mode <= static_cast<int>(Rounding::Odd); ++mode) {
        if (!Cast::exists(Arch::C310, to.dtype, dtype, static_cast<Rounding>(mode))) continue;
        Bytes out(8 * kCount);
        simd::convert(to.dtype, out.data(), dtype, in.data(), static_cast<Rounding>(mode), kCount - 1);
        absorb(digests[cat("convert ", dtype, " to ", to.dtype)], to.dtype, out.data(), std::ssize(out));
      }
      for (int64_t i = 0; i < 200; ++i) {
        Bits bits = 0;
        std::memcpy(&bits, &in[i * byte_width(dtype)], byte_width(dtype));
        bits = convert_number(to.dtype, dtype, wrap(dtype, bits));
        absorb(digests[cat("scalar ", dtype)], to.dtype, reinterpret_cast<std::byte*>(&bits), sizeof bits);
      }
    }
  }
}

struct Dtypes {
  Dtype read = Dtype::U8, written = Dtype::U8;
  bool has_mixed_results = false;
};

Dtypes dtypes_of(const Instruction& instruction) {
  return instruction.visit([]<class I>(const I& i) -> Dtypes {
    if constexpr (std::is_same_v<I, Cast>) return {i.from, i.to};
    if constexpr (std::is_same_v<I, Fixpipe>) return {i.src_dtype, i.dst_dtype};
    if constexpr (std::is_same_v<I, LoadBias>) return {i.src_dtype, Dtype::F32};
    if constexpr (std::is_same_v<I, Mmad>) return {i.dtype, is_float(i.dtype) ? Dtype::F32 : Dtype::I32};
    if constexpr (requires { i.shape; }) return {i.dtype, i.dtype, true};
    if constexpr (requires { i.dtype; }) return {i.dtype, i.dtype};
    return {};
  });
}

/// The result is then undefined, and depends on the width of the vectors.
bool may_overwrite_a_source(const Instruction& instruction, Arch arch) {
  bool overlaps = false;
  for_each_access(instruction, arch, [&](const Access& write) {
    if (write.role == Role::Read) return;
    for_each_access(instruction, arch, [&](const Access& read) {
      const int64_t apart = read.start.offset - write.start.offset;
      overlaps |= read.role == Role::Read && read.start.memory == write.start.memory &&
                  apart + read.extent().low < write.extent().high && write.extent().low < apart + read.extent().high;
    });
  });
  return overlaps;
}

/// Returns whether it was legal.
bool digest_instruction(const Bench& bench, const Instruction& instruction, bool is_awkward, const std::string& name,
                        Digests& digests) {
  const auto for_each_run = [&](FunctionRef<void(const Access&, std::byte*, int64_t)> visit) {
    for_each_access(instruction, bench.arch(), [&](const Access& access) {
      access.for_each_run([&](int64_t at) { visit(access, bench.at<std::byte>(in(access.start.memory, at)), at); });
    });
  };
  const auto clear_offsets = [&] {
    if (const Address* offsets = offsets_of(instruction)) std::memset(bench.at<char>(*offsets), 0, 8192);
  };
  clear_offsets();
  if (!bench.fault_of(instruction).empty() || may_overwrite_a_source(instruction, bench.arch())) return false;
  const Dtypes dtypes = dtypes_of(instruction);
  const Bytes& values = values_of(dtypes.read, is_awkward && !dtypes.has_mixed_results);
  for_each_run([&](const Access& access, std::byte* data, int64_t at) {
    const bool is_sum = access.start.memory == Memory::L0C && instruction.is<Mmad>();
    const Bytes& source = is_sum ? values_of(dtypes.written, is_awkward) : values;
    for (int64_t i = 0; i < access.bytes; ++i) data[i] = source[(at + i) % source.size()];
  });
  clear_offsets();
  if (!bench.fault_of(instruction).empty()) return false;
  uint64_t& digest = digests[cat(name, ' ', call_of(instruction))];
  for_each_run([&](const Access& access, const std::byte* data, int64_t /*at*/) {
    if (access.role != Role::Read && !access.is_filler) absorb(digest, dtypes.written, data, access.bytes);
  });
  return true;
}

/// Each instruction is seeded by its name, so that adding or removing one leaves the digests of the others alone.
template <class... Instructions>
void digest_instructions(Digests& digests, const PlainOneOf<Instructions...>& /*set*/) {
  const std::string_view mnemonics[] = {names(Instructions{}).mnemonic...};
  for (const Arch arch : {Arch::C220, Arch::C310}) {
    for (size_t index = 0; index < std::size(mnemonics); ++index) {
      const std::string name = cat(generation(arch).name, ' ', mnemonics[index]);
      std::seed_seq seed(name.begin(), name.end());
      std::mt19937_64 random(seed);
      Bench::run(arch, [&](Bench& bench) {
        for (int attempt = 0, done = 0; attempt < 300 && done < 30; ++attempt) {
          const Instruction instruction = draw(index, Chooser(arch, random, false));
          if (digest_instruction(bench, instruction, done % 2 == 1, name, digests)) ++done;
        }
      });
    }
  }
}

TEST(Bits, AreTheSameOnEveryTarget) {
  using simd::Target;
  const Target before = simd::target();
  Digests baseline;
  for (const Target target : {Target::Baseline, Target::Avx2, Target::Avx512}) {
    if (simd::use_target(target) != target) continue;
    Digests digests;
    digest_routines(digests);
    digest_instructions(digests, Instruction());
    if (target == Target::Baseline) baseline = digests;
    for (const auto& [what, digest] : baseline) EXPECT_EQ(digests[what], digest) << what << " on " << name(target);
  }
  simd::use_target(before);
  EXPECT_GT(baseline.size(), 400);
  for (const auto& [what, digest] : baseline) std::cout << "digest " << what << ": " << digest << '\n';
}

}  // namespace
}  // namespace ascsim::test
