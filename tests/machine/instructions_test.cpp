// What the instructions do, against index formulas. The Ascend C tests cover those that only it can issue.

#include <cmath>
#include <numeric>

#include "base/integer.h"
#include "machine/bench.h"

namespace ascsim::test {
namespace {

using namespace isa;
using enum Dtype;
using enum Memory;
using Floats = std::vector<float>;

constexpr Arch kA2 = Arch::C220, k950 = Arch::C310;

constexpr Lanes masked(int64_t repeats, int64_t low) { return {0, Lanes::Form::Mask, repeats, low, 0}; }

int64_t nz(int64_t row, int64_t column, int64_t rows, int64_t c0) {
  return column / c0 * round_up(rows, 16) * c0 + row * c0 + column % c0;
}

int64_t zz(int64_t row, int64_t column, int64_t columns, int64_t c0) {
  return (row / 16 * ceil_div(columns, c0) + column / c0) * 16 * c0 + row % 16 * c0 + column % c0;
}

void for_each_cell(int64_t rows, int64_t columns, FunctionRef<void(int64_t, int64_t)> visit) {
  for (int64_t at = 0; at < rows * columns && !testing::Test::HasFailure(); ++at) visit(at / columns, at % columns);
}

TEST(Copy, GapsRunFromEndToStart) {
  Bench::run(kA2, [](Bench& b) {
    const float* x = b.count_up<float>(gm(), 256);
    b.issue(Copy{ub(), gm(4), F32, 3, 2, 1, 3});
    for_each_cell(3, 16, [&](int64_t r, int64_t c) { EXPECT_EQ(b.at<float>(ub())[40 * r + c], x[1 + 24 * r + c]); });
  });
}

TEST(Copy, CombinesAtomically) {
  Bench::run(kA2, [](Bench& b) {
    b.count_up<int32_t>(ub(), 8);
    for (const auto& [atomic, first, last] :
         {std::tuple{Atomic::Add, 5, 12}, {Atomic::Max, 4, 8}, {Atomic::Min, 1, 4}}) {
      b.put(gm(4084), std::vector<int32_t>(8, 4));
      b.issue(Copy{.dst = gm(4084), .src = ub(), .dtype = I32, .burst_blocks = 1, .atomic = atomic});
      EXPECT_EQ(b.get<int32_t>(gm(4084), 8).front(), first);
      EXPECT_EQ(b.get<int32_t>(gm(4084), 8).back(), last);
    }
  });
}

TEST(CopyPad, PadsWithTheValueOrElseTheFirstElement) {
  Bench::run(k950, [](Bench& b) {
    b.count_up<float>(gm(), 16);
    CopyPad copy{.dst = ub(), .src = gm(), .dtype = F32, .bursts = 2, .burst_bytes = 20, .src_gap = 4};
    b.issue(copy);
    EXPECT_EQ(b.get<float>(ub(), 16), (Floats{1, 2, 3, 4, 5, 1, 1, 1, 7, 8, 9, 10, 11, 7, 7, 7}));
    copy.left_pad = 1;
    copy.has_pad_value = true;
    copy.pad_value = from_double(F32, -1);
    b.issue(copy);
    EXPECT_EQ(b.get<float>(ub(), 16), (Floats{-1, 1, 2, 3, 4, 5, -1, -1, -1, 7, 8, 9, 10, 11, -1, -1}));
    b.issue(CopyPad{.dst = gm(), .src = ub(), .dtype = F32, .bursts = 2, .burst_bytes = 8, .dst_gap = 4});
    EXPECT_EQ(b.get<float>(gm(), 6), (Floats{-1, 1, 3, -1, 7, 6}));
    copy.is_compact = true;
    b.issue(copy);
    EXPECT_EQ(b.get<float>(ub(), 12), (Floats{-1, 1, 3, -1, 7, 7, 8, 9, 10, 11, -1, -1}));
  });
}

TEST(CopyNd, PermutesAndPads) {
  Bench::run(k950, [](Bench& b) {
    b.count_up<float>(gm(), 6);
    CopyNd copy{.dst = ub(), .src = gm(), .dtype = F32, .rank = 2, .loops = {{{2, 3, 1, 1, 0}, {3, 1, 3, 0, 1}}}};
    b.issue(copy);
    EXPECT_EQ(b.get<float>(ub(), 12), (Floats{0, 1, 4, 0, 2, 5, 0, 3, 6, 0, 0, 0}));
    copy.pad_with_nearest = true;
    b.issue(copy);
    EXPECT_EQ(b.get<float>(ub(), 12), (Floats{1, 1, 4, 2, 2, 5, 3, 3, 6, 3, 3, 6}));
  });
}

TEST(CopyNdToNz, ZeroesTheEndOfTheLastLine) {
  Bench::run(k950, [](Bench& b) {
    const float* x = b.count_up<float>(gm(), 1024);
    for (const bool by_columns : {false, true}) {
      b.issue(CopyNdToNz{in(L1), gm(), F32, 1, 19, 13, 0, 21, 32, 1, 0, by_columns});
      for_each_cell(19, 16, [&](int64_t r, int64_t c) {
        EXPECT_EQ(b.at<float>(in(L1))[nz(r, c, 19, 8)], c >= 13 ? 0 : x[by_columns ? 21 * c + r : 21 * r + c]);
      });
    }
  });
}

template <class T>
void check_windows_on_a2(Dtype dtype) {
  Bench::run(kA2, [&](Bench& b) {
    const int64_t c0 = block_elements(dtype);
    const T* image = b.count_up<T>(in(L1), 64 * 96);
    for (const auto& [m, k] : {std::pair<int64_t, int64_t>{32, 48}, {19, 3 * c0}, {8, c0}}) {
      const int64_t top = m % 16 == 0 ? 5 : 64 - m;  // Only the matrix's last rows may be a part of a fractal.
      const auto source = [&](int64_t r, int64_t c) { return image[nz(top + r, 16 + c, 64, c0)]; };
      Load3d load{in(L0A), in(L1), dtype, 1, 64, 96, top, 16, m, k};
      b.issue(load);
      for_each_cell(m, k,
                    [&, k = k](int64_t r, int64_t c) { EXPECT_EQ(b.at<T>(in(L0A))[zz(r, c, k, c0)], source(r, c)); });
      load.transpose = true;
      b.issue(load);
      for_each_cell(m, k, [&, m = m](int64_t r, int64_t c) {
        EXPECT_EQ(b.at<T>(in(L0A))[zz(c, r, round_up(m, 16), c0)], source(r, c));
      });
      load.dst = in(L0B);
      b.issue(load);
      for_each_cell(m, k,
                    [&, k = k](int64_t r, int64_t c) { EXPECT_EQ(b.at<T>(in(L0B))[nz(c, r, k, c0)], source(r, c)); });
    }
  });
}

TEST(Load3d, StoresAWindowInTheLayoutOfItsMemory) {
  check_windows_on_a2<uint16_t>(F16);
  check_windows_on_a2<float>(F32);
}

TEST(Load3d, UnfoldsAConvolution) {
  Bench::run(kA2, [](Bench& b) {
    const uint16_t* image = b.count_up<uint16_t>(in(L1), 2 * 5 * 7 * 16);
    // 3 rows of 4 positions: a 3x3 filter with stride 2 on a 5x7 image that is padded by 1.
    const Load3d::Sweep sweep{.filter = 3, .stride = 2, .pad_before = 1, .pad_after = 1};
    b.issue(Load3d{in(L0A), in(L1), F16, 5, 7, 32, 0, 0, 12, 288, false, sweep, sweep, 9999});
    for_each_cell(12, 288, [&](int64_t r, int64_t c) {
      const int64_t y = r / 4 * 2 + c / 48 % 3 - 1;
      const int64_t x = r % 4 * 2 + c / 16 % 3 - 1;
      const bool is_inside = y >= 0 && y < 5 && x >= 0 && x < 7;
      EXPECT_EQ(b.at<uint16_t>(in(L0A))[zz(r, c, 288, 16)],
                is_inside ? image[((c / 144 * 5 + y) * 7 + x) * 16 + c % 16] : 9999);
    });
  });
}

template <class T>
void check_windows_on_950(Dtype dtype) {
  Bench::run(k950, [&](Bench& b) {
    const int64_t c0 = block_elements(dtype);
    T* matrix = b.at<T>(in(L1));
    for (int64_t at = 0; at < 96 * 128; ++at) matrix[at] = static_cast<T>(at + (at >> 8));
    const auto source = [&](int64_t r, int64_t c) { return matrix[nz(16 + r, 2 * c0 + c, 96, c0)]; };
    b.issue(Load2dV2{in(L0A), in(L1), dtype, 1, 2, 4, 32 / c0, 6, 4});
    b.issue(Load2dV2{in(L0B), in(L1), dtype, 1, 2, 4, 32 / c0, 6, 2, true});
    for_each_cell(64, 32, [&](int64_t r, int64_t c) {
      EXPECT_EQ(b.at<T>(in(L0A))[nz(r, c, 64, c0)], source(r, c));
      EXPECT_EQ(b.at<T>(in(L0B))[nz(c, r, 32, c0)], source(r, c));
    });
  });
}

TEST(Load2dV2, StoresAWindowOrItsTranspose) {
  check_windows_on_950<uint8_t>(I8);
  check_windows_on_950<uint16_t>(F16);
  check_windows_on_950<float>(F32);
}

TEST(Load2d, MovesAndTransposesFractals) {
  Bench::run(kA2, [](Bench& b) {
    const uint16_t* x = b.count_up<uint16_t>(in(L1), 2048);
    b.issue(Load2d{in(L0A), in(L1), F16, 1, 2, 3, 1});
    b.issue(Load2d{in(L0B), in(L1), F16, 4, 2, 3, 0, true});
    for_each_cell(32, 16, [&](int64_t r, int64_t c) {
      EXPECT_EQ(b.at<uint16_t>(in(L0A))[r / 16 * 512 + r % 16 * 16 + c], x[(1 + r / 16 * 3) * 256 + r % 16 * 16 + c]);
      EXPECT_EQ(b.at<uint16_t>(in(L0B))[r * 16 + c], x[(4 + r / 16 * 3) * 256 + c * 16 + r % 16]);
    });
    const float* y = b.count_up<float>(in(L1), 512);
    b.issue(LoadTransposed{in(L0B), in(L1), F32, 1, 1, 0, 0, 2});
    for_each_cell(16, 16, [&](int64_t r, int64_t c) {
      EXPECT_EQ(b.at<float>(in(L0B))[c / 8 * 384 + r * 8 + c % 8], y[256 + nz(c, r, 16, 8)]);
    });
  });
}

TEST(Mmad, MultipliesFromEachStartAndFixpipeStoresTheResult) {
  for (const auto& [arch, m] : {std::pair<Arch, int64_t>{kA2, 19}, {k950, 19}, {kA2, 1}}) {
    Bench::run(arch, [m = m](Bench& b) {
      const int64_t n = 21;
      const int64_t k = 11;
      const auto lhs = [](int64_t r, int64_t c) { return static_cast<float>((r + 2 * c) % 7 - 3); };
      const auto rhs = [](int64_t r, int64_t c) { return static_cast<float>((3 * r + c) % 5 - 2); };
      b.issue(Fill{in(L1), F16, 1, 2, 0, from_double(F16, 0.5)});
      b.issue(LoadBias{in(BT), in(L1), F16, 1, 64 / LoadBias::unit_bytes(b.arch())});
      for_each_cell(m, k, [&](int64_t r, int64_t c) {
        b.at<float>(in(L0A))[m == 1 ? c : b.arch() == kA2 ? zz(r, c, k, 8) : nz(r, c, m, 8)] = lhs(r, c);
      });
      for_each_cell(k, n, [&](int64_t r, int64_t c) { b.at<float>(in(L0B))[nz(c, r, n, 8)] = rhs(r, c); });
      b.issue(Mmad{in(L0C), in(L0A), in(L0B), in(BT), F32, m, n, k, 0, 1});
      b.issue(Mmad{in(L0C), in(L0A), in(L0B), {}, F32, m, n, k, 0, 0});
      const int64_t rows = round_up(m, 16);
      b.issue(Fixpipe{gm(), in(L0C), F32, F32, m, n, rows, 30});
      b.issue(Fixpipe{gm(), in(L0C), F32, F32, m, n, rows, 30, MatrixLayout::RowMajor, true, Atomic::Add});
      b.issue(Fixpipe{in(L1), in(L0C), F16, F32, m, round_up(n, 16), rows, 16 * rows, MatrixLayout::Nz});
      for_each_cell(m, n, [&](int64_t r, int64_t c) {
        float sum = 0.5;
        for (int64_t at = 0; at < k; ++at) sum += 2 * lhs(r, at) * rhs(at, c);
        EXPECT_EQ(b.at<float>(gm())[30 * r + c], sum + std::max(sum, 0.0F));
        EXPECT_EQ(to_double(F16, b.at<uint16_t>(in(L1))[nz(r, c, m, 16)]), sum);
      });
    });
  }
}

TEST(Elementwise, FollowsMasksAndStrides) {
  Bench::run(kA2, [](Bench& b) {
    const float* x = b.count_up<float>(ub(), 1024);
    const int64_t mask = 0x00ff'f0f0'0000'ff01;
    b.put(ub(8192), Floats(1024, -1));
    b.issue(Elementwise{VectorOp::Add, F32, {ub(8192), 2, 20}, {ub(), 1, 9}, {ub(64), 0, 1}, masked(3, mask)});
    for_each_cell(3, 64, [&](int64_t r, int64_t lane) {
      const float sum = x[72 * r + lane] + x[16 + 8 * r + lane % 8];
      EXPECT_EQ(b.at<float>(ub(8192))[160 * r + lane / 8 * 16 + lane % 8], (mask >> lane & 1) != 0 ? sum : -1);
    });
  });
}

TEST(Elementwise, RunsRepeatsInOrderSoThatTheyCanAccumulate) {
  Bench::run(kA2, [](Bench& b) {
    b.count_up<float>(ub(), 256);
    b.put(ub(4096), Floats(64, 0));
    b.issue(Elementwise{VectorOp::Add, F32, {ub(4096), 1, 0}, {ub()}, {ub(4096), 1, 0}, masked(4, -1)});
    EXPECT_EQ(b.at<float>(ub(4096))[0], 1 + 65 + 129 + 193);
  });
}

TEST(Vector, FillsCountsComparesSelectsCastsAndGathers) {
  Bench::run(k950, [](Bench& b) {
    b.issue(Iota{F32, {ub()}, {70}, from_double(F32, 1)});
    b.issue(Elementwise{VectorOp::Sub, F32, {ub(512)}, {ub()}, {}, {70}, ScalarSide::Left, from_double(F32, 69)});
    b.issue(Compare{CompareOp::Greater, F32, ub(1024), {ub(512)}, {}, {70}, true, 0});
    b.issue(Select{F32, {ub(512)}, ub(1024), {ub()}, {}, {70}, true, from_double(F32, -2.5)});
    b.issue(Duplicate{I32, {ub(2048)}, {72}, 7});
    b.issue(Cast{I32, F32, Rounding::Floor, {ub(2048)}, {ub(512)}, {70}});
    b.put<uint32_t>(ub(4096), {4 * 66, 4 * 68, 4 * 69, 0});
    b.issue(Gather{I32, {ub()}, ub(2048), ub(4096), {4}, 4, 288});
    EXPECT_EQ(b.get<int32_t>(ub(), 4), (std::vector{68, -3, 7, 2}));
    EXPECT_TRUE(b.fault_of(Gather{I32, {ub()}, ub(2048), ub(4096), {4}, 4, 280}).starts_with("buffer-overrun"));
  });
}

TEST(ReduceAll, AddsRepeatsInSequenceOnA2AndAsATreeOnThe950) {
  for (const Arch arch : {kA2, k950}) {
    Bench::run(arch, [&](Bench& b) {
      Floats x(512, 0);
      x[0] = 1 << 24;
      x[128] = x[192] = 1;
      b.put(ub(), x);
      b.issue(ReduceAll{ReduceOp::Sum, F32, ub(4096), ub(), 512});
      EXPECT_EQ(*b.at<float>(ub(4096)), (1 << 24) + (arch == kA2 ? 0 : 2));
    });
  }
}

TEST(Library, ReducesBroadcastsAndScans) {
  Bench::run(k950, [](Bench& b) {
    b.count_up<float>(ub(), 16);
    const Address out = ub(1024);
    b.issue(Reduce2d{ReduceOp::Sum, F32, out, ub(), 2, 3, true, true});
    EXPECT_EQ(b.get<float>(out, 2), (Floats{6, 30}));
    b.issue(Reduce2d{ReduceOp::Product, F32, out, ub(), 2, 3, false});
    EXPECT_EQ(b.get<float>(out, 3), (Floats{4, 10, 18}));
    b.issue(Broadcast{F32, out, ub(), 2, 2, 2});
    EXPECT_EQ(b.get<float>(out, 8), (Floats{1, 2, 1, 2, 3, 4, 3, 4}));
    b.issue(Broadcast{F32, out, ub(), 2, 3, 1});
    EXPECT_EQ(b.get<float>(out, 6), (Floats{1, 1, 1, 2, 2, 2}));
    b.issue(CumSum{F32, out, ub(), 2, 8, true, false, {ub(4096), 1024}, CumSum::Edge::LastColumn, ub(2048)});
    EXPECT_EQ(b.get<float>(out, 10), (Floats{1, 3, 6, 10, 15, 21, 28, 36, 9, 19}));
    EXPECT_EQ(b.get<float>(ub(2048), 2), (Floats{36, 100}));
  });
}

TEST(Library, NormalisesEachRow) {
  Bench::run(kA2, [](Bench& b) {
    b.count_up<float>(ub(), 16);
    const NormRows shape{2, 2, 8};
    const float* out = b.at<float>(ub(1024));
    b.issue(Softmax{F32, ub(1024), ub(), shape});
    EXPECT_FLOAT_EQ(out[8], 1 / (1 + std::exp(1.0F)));
    b.issue(RmsNorm{F32, ub(1024), ub(), ub(), shape, from_double(F32, 9.5)});
    EXPECT_FLOAT_EQ(out[9], 2);
  });
}

TEST(Scalar, LoadsExtendByTheDtypesSign) {
  Bench::run(kA2, [](Bench& b) {
    b.issue(ScalarStore{I16, gm(3), -2});
    EXPECT_EQ(b.issue(ScalarLoad{I16, gm(3)}), -2);
    EXPECT_EQ(b.issue(ScalarLoad{U16, gm(3)}), 65534);
  });
}

TEST(Legality, HoldsUpToEachEdgeAndNamesTheCausePastIt) {
  constexpr int64_t kUb = 192 * 1024;
  const Address constant{.memory = GM, .buffer = 1};
  const Address past_ub{.offset = kUb - 32, .memory = UB, .tensor_start = kUb - 32, .tensor_bytes = 64};
  const std::pair<Instruction, std::string> cases[] = {
      {Copy{ub(kUb - 32), gm(Bench::kGmBytes - 32), F32, 1, 1}, ""},
      {Copy{ub(kUb - 32), gm(), F32, 1, 2}, "buffer-overrun: DataCopy: it writes bytes 196576 to 196639 of UB"},
      {Copy{past_ub, gm(), F32, 1, 2}, "local-overflow"},
      {Copy{ub(), gm(65505), F32, 1, 1},
       "gm-out-of-bounds: DataCopy: it reads bytes 65505 to 65536 of `x`, which has 65536"},
      {Copy{ub(), gm(-1), F32, 1, 1}, "gm-out-of-bounds"},
      {Copy{ub(-3), gm(-1), F32, 1, 0}, ""},
      {Copy{constant, ub(), F32, 1, 1}, "read-only: DataCopy: it writes to `constant`, which is read-only"},
      {ScalarStore{F32, constant}, "read-only"},
      {ScalarLoad{F32, ub(kUb)}, "local-overflow"},
      {Copy{ub(16), gm(), F32, 1, 1}, "misaligned-local: DataCopy: dst starts at byte 16 of UB"},
      {Copy{ub(), ub(), F32, 4095, 1}, ""},
      {Copy{ub(), ub(), F32, 4096, 1}, "field-overflow: DataCopy: bursts is 4096, but the field holds 0 to 4095"},
      {Copy{in(L1), ub(), F32, 1, 1},
       "unsupported: DataCopy: Atlas A2/A3 does not have a path from UB to L1 (in vector core 0 of block 0); use an "
       "Ascend 950"},
      {CopyPad{ub(), gm(), F32, 1, 4, 0, 0, 8, 8}, ""},
      {CopyPad{ub(), gm(), F32, 1, 4, 0, 0, 9}, "field-overflow"},
      {Duplicate{F32, {ub()}, masked(255, 1)}, ""},
      {Duplicate{F32, {ub()}, masked(256, 1)}, "field-overflow"},
      {Elementwise{VectorOp::Add, BF16, {ub()}, {ub()}, {ub()}, {8}},
       "unsupported: Add: Atlas A2/A3 has no such call for bfloat16"},
      {Compare{CompareOp::Less, F32, ub(), {ub()}, {ub()}, {63}}, "unsupported"},
      {Cast{F32, I8, Rounding::NearestEven, {ub()}, {ub()}, {8}}, "unsupported: Cast: no chip has"},
      {Mmad{in(L0C, 64), in(L0A), in(L0B), {}, F16, 16, 16, 16}, "misaligned-local"},
      {Load3d{in(L0A), in(L1), F16, 1, 16, 32, 0, 8, 16, 16}, "misaligned-local"},
      {CumSum{F32, ub(), ub(), 2, 8, true, false, {ub(64), 1023}}, "buffer-overrun: CumSum: it needs 1024 bytes"},
      {CumSum{F32, ub(), ub(), 2, 8, false, true}, "unsupported"},
      {SetFlag{Pipe::V, Pipe::Mte3, 7}, ""},
      {WaitFlag{Pipe::V, Pipe::Mte3, 7}, ""},
      {WaitFlag{Pipe::V, Pipe::Mte3, 7}, "flag-deadlock"},
      {SetFlag{Pipe::V, Pipe::Mte3, 8}, "illegal-sync"},
      {SetFlag{Pipe::M, Pipe::Fix, 0}, "illegal-sync"},
      {Barrier{Pipe::S}, "illegal-sync"},
      {CrossCoreWait{.id = 3}, "flag-deadlock"},
  };
  Bench::run(kA2, [&](Bench& b) {
    for (const auto& [instruction, fault] : cases) {
      const std::string found = b.fault_of(instruction);
      EXPECT_EQ(fault.empty() ? found : found.substr(0, fault.size()), fault) << to_string(instruction);
    }
  });
}

}  // namespace
}  // namespace ascsim::test
