#include "ascsim/lib/contracts/arange.h"
#include "ascsim/lib/contracts/transpose.h"
#include "isa/library/broadcast.h"
#include "library/arguments.h"

namespace AscendC {
namespace {

bool is_transposable(const TensorShape& shape, uint32_t type, Call call) {
  const TransposeProblem problem{{}, type};
  return expect(problem.is_known() && has_rank(shape, 2, 4) && problem.takes_rank(std::ssize(shape.GetDims())), call,
                "Transpose takes the types 1 to 7 and 13 to 16, each with a shape of its own rank");
}

}  // namespace

void GetArangeMaxMinTmpSize(uint32_t& max, uint32_t& min, Call call) {
  answer(kArange.scratch(arch_of(call), {}), max, min);
}
void GetArithProgressionMaxMinTmpSize(uint32_t& max, uint32_t& min, Call call) {
  GetArangeMaxMinTmpSize(max, min, call);
}

void GetBroadCastMaxMinTmpSize(const Platform& platform, const TensorShape& from, const TensorShape& to,
                               uint32_t type_size, bool /*reuses_source*/, uint32_t& max, uint32_t& min, Call call) {
  const bool is_trivial = from.GetShapeSize() == 1 || from.GetShapeSize() == to.GetShapeSize();
  if (has(arch_of(platform), ascsim::cap::kLibraryInRegisters) && !is_trivial) {
    return warn(call, "Broadcast needs no scratch on this chip, so its size function sets neither size");
  }
  const isa::BroadcastProblem problem{matrix(to, type_size), from.GetShapeSize(), matrix(from, type_size).columns == 1};
  answer(isa::kBroadcast.scratch(arch_of(platform), problem), max, min);
}

void GetPadMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t& max, uint32_t& min, Call call) {
  if (expect(has_rank(shape, 2, 2), call, "Pad takes a matrix"))
    answer(kPad.scratch(arch_of(call), matrix(shape, type_size)), max, min);
}

void PadTilingFunc(const TensorShape& shape, const TensorShape& original, uint32_t /*scratch_bytes*/,
                   uint32_t /*type_size*/, PadTiling& tiling, Call call) {
  if (!expect(has_rank(shape, 2, 2) && has_rank(original, 2, 2), call, "Pad takes a matrix")) return;
  tiling = {.srcHeight = size_at(shape, 0), .srcWidth = size_at(shape, 1), .srcOriWidth = size_at(original, 1)};
}

void GetUnPadMaxMinTmpSize(const Platform& platform, const TensorShape& shape, uint32_t type_size, uint32_t& max,
                           uint32_t& min) {
  answer(kUnPad.scratch(arch_of(platform), matrix(shape, type_size)), max, min);
}

void UnPadTilingFunc(const TensorShape& shape, uint32_t /*scratch_bytes*/, uint32_t /*type_size*/, UnPadTiling& tiling,
                     Call call) {
  if (expect(has_rank(shape, 2, 2), call, "UnPad takes a matrix"))
    tiling = {.srcHeight = size_at(shape, 0), .srcWidth = size_at(shape, 1)};
}

void GetTransposeMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t type, uint32_t& max,
                               uint32_t& min, Call call) {
  const TransposeProblem problem{{dtype_of_size(type_size), shape.GetDim(2)}, type};
  if (is_transposable(shape, type, call)) answer(kConfusionTranspose.scratch(arch_of(call), problem), max, min);
}

// The vendor does not publish what the fields mean. Here they hold the shape, with 0 for the axes that it lacks.
void GetTransposeTilingInfo(const TensorShape& shape, uint32_t /*scratch_bytes*/, uint32_t /*type_size*/, uint32_t type,
                            ConfusionTransposeTiling& tiling, Call call) {
  if (is_transposable(shape, type, call))
    tiling = {size_at(shape, 0), size_at(shape, 1), size_at(shape, 2), size_at(shape, 3)};
}

void GetConfusionTransposeMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t type, uint32_t& max,
                                        uint32_t& min, Call call) {
  GetTransposeMaxMinTmpSize(shape, type_size, type, max, min, call);
}

void GetConfusionTransposeTilingInfo(const TensorShape& shape, uint32_t scratch_bytes, uint32_t type_size,
                                     uint32_t type, ConfusionTransposeTiling& tiling, Call call) {
  GetTransposeTilingInfo(shape, scratch_bytes, type_size, type, tiling, call);
}

void GetConfusionTransposeOnlyTilingInfo(const TensorShape& shape, uint32_t scratch_bytes, uint32_t type_size,
                                         ConfusionTransposeTiling& tiling, Call call) {
  constexpr uint32_t kOfAMatrix = 7;
  GetTransposeTilingInfo(shape, scratch_bytes, type_size, kOfAMatrix, tiling, call);
}

bool GetTransDataMaxMinTmpSize(const Platform& platform, const TensorShape& from, const TensorShape& to,
                               TensorDataType dtype, const TransDataConfig& config, uint32_t& max, uint32_t& min,
                               Call call) {
  const TensorShape& planes = config.srcFormat == DataFormat::NCDHW ? from : to;
  const TransDataProblem problem{{dtype_of(dtype), planes.GetDim(0), planes.GetDim(1)},
                                 planes.GetDim(2),
                                 planes.GetDim(3) * planes.GetDim(4),
                                 config};
  if (!problem.is_known() || !has_rank(planes, 5, 5) || !kTransData.dtypes[arch_of(platform)].contains(problem.dtype)) {
    warn(call, "TransData converts 16-bit elements between NCDHW and either NDC1HWC0 or FRACTAL_Z_3D");
    return false;
  }
  answer(kTransData.scratch(arch_of(platform), problem), max, min);
  return true;
}

}  // namespace AscendC
