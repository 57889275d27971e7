#include "matmul/job.h"

#include <algorithm>

#include "ascendc/runtime.h"
#include "base/text.h"
#include "matmul/buffering.h"

namespace ascsim::ascendc::cube {
namespace {

constexpr Capability kRelu{"enableRelu in Matmul", kOn950};
constexpr Capability kSharedL0c{"isCO1Shared in Matmul", kOn950};

void check_basic_block(const MatmulTraits& traits, const Settings& settings, Here here) {
  const bool has_wide_floats = is_float(traits.a.dtype) && bit_width(traits.a.dtype) >= 16;
  if (!has_wide_floats || traits.a.format == Format::Vector || settings.a.constant || traits.is_outer_product) {
    fail(here, "matmul-misuse",
         "a BasicBlock config takes only matrices of half, bfloat16_t or float, and only INNER_PRODUCT",
         "use CFG_NORM or CFG_MDL");
  }
  const auto require_whole = [&](const char* message, int64_t size, int64_t base) {
    if (size <= 0 || size % base == 0) return;
    fail(here, "matmul-misuse", message, "pad the matrices to whole base blocks, or use CFG_NORM", size, base);
  };
  require_whole("a BasicBlock config takes no tail, but M is {} and baseM is {}", settings.single.m,
                settings.tiling.baseM);
  require_whole("a BasicBlock config takes no tail, but N is {} and baseN is {}", settings.single.n,
                settings.tiling.baseN);
}

/// What the vendor's page demands of the fields of `MatmulConfig`.
void check_config(const MatmulTraits& traits, const Settings& settings, Here here) {
  if (traits.applies_relu) require(kRelu, here);
  if (const int64_t bytes = traits.shared_l0c_bytes; bytes != 0) {
    require(kSharedL0c, here);
    if (bytes != 32 << 10 && bytes != 64 << 10 && bytes != 128 << 10)
      fail(here, "matmul-misuse", "sharedCO1BufferSize is {}", "make it 32, 64 or 128 times 1024", bytes);
  }
  if (traits.is_mx() && (traits.applies_relu || traits.shared_l0c_bytes != 0)) {
    fail(here, "matmul-misuse", "a product with MX scales takes neither enableRelu nor isCO1Shared",
         "leave those fields of MatmulConfig false");
  }
  if (traits.is_basic_block) check_basic_block(traits, settings, here);
}

/// What the vendor's page demands of each policy.
void check_policy(const MatmulTraits& traits, const Settings& settings, Here here) {
  if (traits.is_mx()) require(cap::kMxScales, here);
  if (traits.policy == TilePolicy::SplitRows || traits.policy == TilePolicy::SplitColumns) {
    require(cap::kPathL0cToUb, here);
    if (traits.c.memory == Memory::UB && ((traits.a.is_shared && traits.b.is_shared) || traits.is_dual_master)) return;
    fail(here, "matmul-misuse", "a policy that splits each tile needs C in UB, and both operands shared",
         "set IBSHARE in the MatmulType of A and of B, and give C a position in UB");
  }
  if (traits.policy != TilePolicy::NBuffer33) return;
  if (traits.is_served || !traits.loads_panels || traits.a.memory != Memory::GM || traits.b.memory != Memory::GM) {
    fail(here, "matmul-misuse", "NBuffer33MatmulPolicy is for a cube core alone, with an MDL config and operands in GM",
         "define ASCENDC_CUBE_ONLY and pass CFG_MDL, or use the default policy");
  }
  const TCubeTiling& t = settings.tiling;
  const int64_t k_blocks = ceil_div(t.singleCoreK, t.baseK);
  if (t.stepM <= 3 && k_blocks <= 3 && t.stepKa == k_blocks && t.stepKb == k_blocks) return;
  remark(here, true, "matmul-misuse",
         "NBuffer33MatmulPolicy keeps A in L1 as at most 3 x 3 base blocks, but the tiling does not",
         "pass ScheduleType::N_BUFFER_33 to SetMatmulConfigParams on the host");
}

/// Here a block that is too large for two buffers gets one. The chip believes the tiling.
void check_double_buffers(const MatmulTraits& traits, const Settings& settings, Here here) {
  const TCubeTiling& t = settings.tiling;
  const Shape& single = settings.single;
  const auto check = [&](const char* message, int32_t copies, int64_t outers, Memory memory) {
    const int64_t bytes = fractal_bytes(outers, std::min<int64_t>(t.baseK, single.k), bit_width(traits.a.dtype), true);
    if (copies != 2 || l0_copies(bytes, capacity(memory)) == 2) return;
    remark(here, false, "matmul-misuse", message, "set that field to 1, or use a smaller base block", bytes,
           capacity(memory));
  };
  if (traits.a.format != Format::Vector) {
    check("dbL0A is 2, but two blocks of {} bytes do not fit the {} of L0A", t.dbL0A,
          std::min<int64_t>(t.baseM, single.m), Memory::L0A);
  }
  if (!traits.is_sparse) {
    check("dbL0B is 2, but two blocks of {} bytes do not fit the {} of L0B", t.dbL0B,
          std::min<int64_t>(t.baseN, single.n), Memory::L0B);
  }
}

}  // namespace

TileOrder::TileOrder(const MatmulTraits& traits, const Settings& settings)
    : single_(settings.single),
      base_{settings.tiling.baseM, settings.tiling.baseN, settings.tiling.baseK},
      policy_(traits.policy),
      walks_rows_((traits.order >= 0 ? traits.order : settings.tiling.iterateOrder) == 1),
      gives_partial_sums_(traits.gives_partial_sums),
      step_(std::max(walks_rows_ ? settings.tiling.stepM : settings.tiling.stepN, 1)) {
  if (std::min({single_.m, single_.n, single_.k}) < 1) return;
  rows_ = ceil_div(single_.m, base_.m);
  columns_ = ceil_div(single_.n, base_.n);
  if (gives_partial_sums_) parts_ = ceil_div(single_.k, base_.k);
}

/// One side is taken in groups of `step_` tiles. Each group crosses the whole other side before the next starts.
Tile TileOrder::at(int64_t index) const {
  const int64_t grouped = walks_rows_ ? rows_ : columns_, crossed = walks_rows_ ? columns_ : rows_;
  const int64_t tile = index / parts_, first = tile / (step_ * crossed) * step_;
  const int64_t width = std::min(step_, grouped - first), within = tile - first * crossed;
  const int64_t in_group = first + within % width, across = within / width;
  const int64_t row = (walks_rows_ ? in_group : across) * base_.m, column = (walks_rows_ ? across : in_group) * base_.n;
  const int64_t k = index % parts_ * base_.k;
  return {.row = row,
          .column = column,
          .m = std::min(base_.m, single_.m - row),
          .n = std::min(base_.n, single_.n - column),
          .k_begin = k,
          .k_end = gives_partial_sums_ ? std::min(k + base_.k, single_.k) : single_.k};
}

int64_t TileOrder::next(int64_t index) const {
  const bool is_upper = policy_ == TilePolicy::UpperTriangle;
  for (; index < end() && (is_upper || policy_ == TilePolicy::LowerTriangle); ++index) {
    const Tile tile = at(index);
    const int64_t above_diagonal = tile.column / base_.n - tile.row / base_.m;
    if (is_upper ? above_diagonal >= 0 : above_diagonal <= 0) break;
  }
  return std::min(index, end());
}

int64_t TileOrder::count_from(int64_t index) const {
  if (policy_ != TilePolicy::UpperTriangle && policy_ != TilePolicy::LowerTriangle) return end() - next(index);
  int64_t count = 0;
  for (index = next(index); index < end(); index = next(index + 1)) ++count;
  return count;
}

void require_usable(const MatmulTraits& traits, const Settings& settings, Here here) {
  const auto require_base = [&](const char* name, int64_t base, int64_t size, int64_t multiple) {
    if (base < 1 || base > isa::kMaxMatrixSide) {
      fail(here, "matmul-misuse", cat(name, " of the tiling is {}").c_str(),
           "pass a tiling to REGIST_MATMUL_OBJ or Init, and check that GetTiling did not return -1", base);
    }
    if (base >= size || base % multiple == 0) return;
    fail(here, "matmul-misuse", cat(name, " of the tiling is {}, which is no multiple of {}").c_str(),
         "make a base block of whole fractals", base, multiple);
  };
  const TCubeTiling& tiling = settings.tiling;
  const auto [m, n, k] = settings.single;
  require_base("baseM", tiling.baseM, m, isa::kFractalRows);
  require_base("baseN", tiling.baseN, n, isa::kFractalRows);
  require_base("baseK", tiling.baseK, k,
               traits.is_mx() ? isa::kMxDepth : isa::block_elements(traits.a.dtype) * (traits.is_sparse ? 2 : 1));
  check_config(traits, settings, here);
  check_policy(traits, settings, here);
  if (std::min({m, n, k}) >= 0) return check_double_buffers(traits, settings, here);
  remark(here, true, "matmul-misuse", cat("the shape is ", m, " x ", n, " x ", k).c_str(),
         "let a core that has no piece of C skip its product");
}

}  // namespace ascsim::ascendc::cube
