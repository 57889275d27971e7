#pragma once

// Written by scripts/generate_wrappers.py from include/ascsim/lib/contracts/. Do not edit.
//
// The tiling structs of the library's routines, with the vendor's fields. Those that only lay out the vendor's scratch
// stay 0 here. Host code includes this header, so it is valid as C++11.

#include <stddef.h>
#include <stdint.h>
#include <string.h>

// Kernels name a field, and host code may use its accessors.
#define ASCSIM_FIELD(Type, name)           \
  Type name = 0;                           \
  Type get_##name() const { return name; } \
  void set_##name(Type ascsim_value) { name = ascsim_value; }
#define ASCSIM_U32(name) ASCSIM_FIELD(uint32_t, name)
#define ASCSIM_I32(name) ASCSIM_FIELD(int32_t, name)
#define ASCSIM_U16(name) ASCSIM_FIELD(uint16_t, name)
#define ASCSIM_BYTES                                  \
  size_t GetDataSize() const { return sizeof *this; } \
  void SaveToBuffer(void* to, size_t room) const { memcpy(to, this, room < sizeof *this ? room : sizeof *this); }

namespace AscendC {
namespace tiling {
inline namespace routine_tilings {

// clang-format off
struct RmsNormTiling {
  ASCSIM_U32(bLength) ASCSIM_U32(sLength) ASCSIM_U32(hLength) ASCSIM_U32(originalHLength)
  ASCSIM_FIELD(float, reciprocalOfHLength) ASCSIM_U32(mainBshLength) ASCSIM_U32(mainBsLength)
  ASCSIM_U32(mainBsLengthAlign) ASCSIM_U32(loopRound) ASCSIM_U32(inputTailPos) ASCSIM_U32(tailBshLength)
  ASCSIM_U32(tailBsLength) ASCSIM_BYTES
};

struct LayerNormTiling {
  ASCSIM_U32(bLength) ASCSIM_U32(sLength) ASCSIM_U32(hLength) ASCSIM_U32(originalHLength) ASCSIM_U32(inputXSize)
  ASCSIM_U32(meanVarSize) ASCSIM_U32(numberOfTmpBuf) ASCSIM_U32(meanTmpTensorPos) ASCSIM_U32(meanTmpTensorSize)
  ASCSIM_U32(varianceTmpTensorPos) ASCSIM_U32(varianceTmpTensorSize) ASCSIM_U32(tmpBufSize) ASCSIM_U32(oneTmpSize)
  ASCSIM_U32(firstTmpStartPos) ASCSIM_U32(secondTmpStartPos) ASCSIM_U32(thirdTmpStartPos) ASCSIM_U32(loopRound)
  ASCSIM_U32(inputRoundSize) ASCSIM_U32(inputTailSize) ASCSIM_U32(inputTailPos) ASCSIM_U32(meanVarRoundSize)
  ASCSIM_U32(meanVarTailSize) ASCSIM_U32(meanVarTailPos) ASCSIM_U32(bshCurLength) ASCSIM_U32(bsCurLength)
  ASCSIM_FIELD(float, lastDimValueBack) ASCSIM_BYTES
};

struct LayerNormSeparateTiling {
  ASCSIM_U32(aLength) ASCSIM_U32(rLength) ASCSIM_U32(halfAddRepeatTimes) ASCSIM_U32(rHeadLength)
  ASCSIM_FIELD(float, k2Rec) ASCSIM_FIELD(float, k2RRec) ASCSIM_U32(inputXSize) ASCSIM_U32(meanVarSize)
  ASCSIM_U32(numberOfTmpBuf) ASCSIM_U32(varianceTmpTensorPos) ASCSIM_U32(varianceTmpTensorSize) ASCSIM_U32(tmpBufSize)
  ASCSIM_U32(oneTmpSize) ASCSIM_U32(firstTmpStartPos) ASCSIM_U32(secondTmpStartPos) ASCSIM_U32(thirdTmpStartPos)
  ASCSIM_U32(loopRound) ASCSIM_U32(inputRoundSize) ASCSIM_U32(inputTailSize) ASCSIM_U32(inputTailPos)
  ASCSIM_U32(meanVarRoundSize) ASCSIM_U32(meanVarTailSize) ASCSIM_U32(meanVarTailPos) ASCSIM_U32(arCurLength)
  ASCSIM_U32(aCurLength) ASCSIM_FIELD(float, rValueBack) ASCSIM_BYTES
};

struct DeepNormTiling {
  ASCSIM_U32(bLength) ASCSIM_U32(sLength) ASCSIM_U32(hLength) ASCSIM_U32(originalHLength) ASCSIM_U32(inputXSize)
  ASCSIM_U32(meanVarSize) ASCSIM_U32(numberOfTmpBuf) ASCSIM_U32(meanTmpTensorPos) ASCSIM_U32(meanTmpTensorSize)
  ASCSIM_U32(varianceTmpTensorPos) ASCSIM_U32(varianceTmpTensorSize) ASCSIM_U32(tmpBufSize) ASCSIM_U32(oneTmpSize)
  ASCSIM_U32(firstTmpStartPos) ASCSIM_U32(secondTmpStartPos) ASCSIM_U32(thirdTmpStartPos) ASCSIM_U32(loopRound)
  ASCSIM_U32(inputRoundSize) ASCSIM_U32(inputTailSize) ASCSIM_U32(inputTailPos) ASCSIM_U32(meanVarRoundSize)
  ASCSIM_U32(meanVarTailSize) ASCSIM_U32(meanVarTailPos) ASCSIM_U32(bshCurLength) ASCSIM_U32(bsCurLength)
  ASCSIM_FIELD(float, lastDimValueBack) ASCSIM_BYTES
};

struct BatchNormTiling {
  ASCSIM_U32(originalBLength) ASCSIM_U32(meanVarSize) ASCSIM_U32(meanTmpTensorPos) ASCSIM_U32(varianceTmpTensorPos)
  ASCSIM_U32(tmpBufSize) ASCSIM_U32(oneTmpSize) ASCSIM_U32(firstTmpStartPos) ASCSIM_U32(secondTmpStartPos)
  ASCSIM_U32(thirdTmpStartPos) ASCSIM_U32(loopRound) ASCSIM_U32(inputTailSize) ASCSIM_U32(inputTailPos)
  ASCSIM_U32(meanVarTailSize) ASCSIM_U32(meanVarTailPos) ASCSIM_U32(bshCurLength) ASCSIM_U32(shCurLength)
  ASCSIM_FIELD(float, firstDimValueBack) ASCSIM_U32(castHalfRepStride) ASCSIM_U32(shCurLengthBlockNum)
  ASCSIM_U32(castHalfOutRepStride) ASCSIM_BYTES
};

struct GroupNormTiling {
  ASCSIM_U32(n) ASCSIM_U32(c) ASCSIM_U32(hw) ASCSIM_U32(g) ASCSIM_U32(d) ASCSIM_U32(hwAlignSize)
  ASCSIM_U32(dhwAlignSize) ASCSIM_U32(inputXSize) ASCSIM_U32(meanVarSize) ASCSIM_U32(numberOfTmpBuf)
  ASCSIM_U32(meanTmpTensorPos) ASCSIM_U32(meanTmpTensorSize) ASCSIM_U32(varianceTmpTensorPos)
  ASCSIM_U32(varianceTmpTensorSize) ASCSIM_U32(tmpBufSize) ASCSIM_U32(oneTmpSize) ASCSIM_U32(firstTmpStartPos)
  ASCSIM_U32(secondTmpStartPos) ASCSIM_U32(thirdTmpStartPos) ASCSIM_U32(loopRound) ASCSIM_U32(inputRoundSize)
  ASCSIM_U32(inputTailSize) ASCSIM_U32(inputTailPos) ASCSIM_U32(meanVarRoundSize) ASCSIM_U32(meanVarTailSize)
  ASCSIM_U32(meanVarTailPos) ASCSIM_U32(bshCurLength) ASCSIM_U32(bsCurLength) ASCSIM_FIELD(float, factor)
  ASCSIM_FIELD(bool, smallShape) ASCSIM_BYTES
};

struct LayerNormGradTiling {
  ASCSIM_U32(stackBufferSize) ASCSIM_U32(bLength) ASCSIM_U32(sLength) ASCSIM_U32(hLength) ASCSIM_U32(originalHLength)
  ASCSIM_U32(oneCalSize) ASCSIM_U32(nohCalSize) ASCSIM_U32(loopNum) ASCSIM_U32(tailSize) ASCSIM_U32(nohTailSize)
  ASCSIM_U32(tmpTensorBSHPos) ASCSIM_U32(tmpTensorBSHSize) ASCSIM_U32(pdVarTensorPos) ASCSIM_U32(pdVarTensorSize)
  ASCSIM_U32(pdMeanTensorPos) ASCSIM_U32(pdMeanTensorSize) ASCSIM_U32(x1TensorPos) ASCSIM_U32(x1TensorSize)
  ASCSIM_U32(x2TensorPos) ASCSIM_U32(x2TensorSize) ASCSIM_U32(x3TensorPos) ASCSIM_U32(x3TensorSize)
  ASCSIM_U32(tmpTensorPos) ASCSIM_U32(tmpTensorSize) ASCSIM_U32(tmpTensor1Pos) ASCSIM_U32(tmpTensor1Size)
  ASCSIM_U32(tmpTensor2Pos) ASCSIM_U32(tmpTensor2Size) ASCSIM_U32(lastDimValueBack) ASCSIM_U32(lastDimValueBackMulTwo)
  ASCSIM_BYTES
};

struct LayerNormGradBetaTiling {
  ASCSIM_U32(stackBufferSize) ASCSIM_U32(bLength) ASCSIM_U32(sLength) ASCSIM_U32(hLength) ASCSIM_U32(originalHLength)
  ASCSIM_U32(bshLength) ASCSIM_U32(bsLength) ASCSIM_U32(oneCalSize) ASCSIM_U32(numberOfTmpBuf) ASCSIM_U32(loopRound)
  ASCSIM_U32(inputTailSize) ASCSIM_U32(inputTailPos) ASCSIM_U32(bsTailSize) ASCSIM_U32(bshCurLength)
  ASCSIM_U32(bsCurLength) ASCSIM_U32(gammaTempTensorPos) ASCSIM_U32(betaTempTensorPos) ASCSIM_U32(inputDyTmpTensorPos)
  ASCSIM_U32(resForGammaTmpTensorPos) ASCSIM_U32(reserved) ASCSIM_BYTES
};
// clang-format on

// clang-format off
struct SoftMaxTiling {
  ASCSIM_U32(srcM) ASCSIM_U32(srcK) ASCSIM_U32(srcSize) ASCSIM_U32(outMaxM) ASCSIM_U32(outMaxK) ASCSIM_U32(outMaxSize)
  ASCSIM_U32(splitM) ASCSIM_U32(splitK) ASCSIM_U32(splitSize) ASCSIM_U32(reduceM) ASCSIM_U32(reduceK)
  ASCSIM_U32(reduceSize) ASCSIM_U32(rangeM) ASCSIM_U32(tailM) ASCSIM_U32(tailSplitSize) ASCSIM_U32(tailReduceSize)
  ASCSIM_BYTES
};

struct LogSoftMaxTiling {
  ASCSIM_U32(srcM) ASCSIM_U32(srcK) ASCSIM_U32(srcSize) ASCSIM_U32(outMaxM) ASCSIM_U32(outMaxK) ASCSIM_U32(outMaxSize)
  ASCSIM_U32(splitM) ASCSIM_U32(splitK) ASCSIM_U32(splitSize) ASCSIM_U32(reduceM) ASCSIM_U32(reduceK)
  ASCSIM_U32(reduceSize) ASCSIM_U32(rangeM) ASCSIM_U32(tailM) ASCSIM_U32(tailSplitSize) ASCSIM_U32(tailReduceSize)
  ASCSIM_BYTES
};
// clang-format on

// clang-format off
struct TopkTiling {
  ASCSIM_I32(tmpLocalSize) ASCSIM_I32(allDataSize) ASCSIM_I32(innerDataSize) ASCSIM_U32(sortRepeat)
  ASCSIM_I32(mrgSortRepeat) ASCSIM_I32(kAlignFourBytes) ASCSIM_I32(kAlignTwoBytes) ASCSIM_I32(maskOffset)
  ASCSIM_I32(maskVreducev2FourBytes) ASCSIM_I32(maskVreducev2TwoBytes) ASCSIM_I32(mrgSortSrc1offset)
  ASCSIM_I32(mrgSortSrc2offset) ASCSIM_I32(mrgSortSrc3offset) ASCSIM_I32(mrgSortTwoQueueSrc1Offset)
  ASCSIM_I32(mrgFourQueueTailPara1) ASCSIM_I32(mrgFourQueueTailPara2) ASCSIM_I32(srcIndexOffset)
  ASCSIM_U32(copyUbToUbBlockCount) ASCSIM_I32(topkMrgSrc1MaskSizeOffset) ASCSIM_I32(topkNSmallSrcIndexOffset)
  ASCSIM_U32(vreduceValMask0) ASCSIM_U32(vreduceValMask1) ASCSIM_U32(vreduceIdxMask0) ASCSIM_U32(vreduceIdxMask1)
  ASCSIM_U16(vreducehalfValMask0) ASCSIM_U16(vreducehalfValMask1) ASCSIM_U16(vreducehalfValMask2)
  ASCSIM_U16(vreducehalfValMask3) ASCSIM_U16(vreducehalfValMask4) ASCSIM_U16(vreducehalfValMask5)
  ASCSIM_U16(vreducehalfValMask6) ASCSIM_U16(vreducehalfValMask7) ASCSIM_BYTES
};
// clang-format on

// clang-format off
struct PadTiling {
  ASCSIM_U32(srcHeight) ASCSIM_U32(srcWidth) ASCSIM_U32(srcOriWidth) ASCSIM_U32(widthWithoutLastBlock)
  ASCSIM_U32(blocksPerRow) ASCSIM_U32(heightTiling) ASCSIM_U32(heightFractal) ASCSIM_U32(heightFractalTail)
  ASCSIM_U32(mainLoopOffset) ASCSIM_U32(tailBlockOffset) ASCSIM_U32(tmpBuffer1BlockNum) ASCSIM_U32(tmpBuffer1RowNum)
  ASCSIM_U32(tmpBuffer2Offset) ASCSIM_U32(widthTiling) ASCSIM_U32(widthFractal) ASCSIM_U32(widthFractalTail)
  ASCSIM_U32(widthFractalTailAlingned) ASCSIM_U32(brcbTiling) ASCSIM_U32(brcbFractal) ASCSIM_U32(brcbFractalTail)
  ASCSIM_U32(maxRepeatTimes) ASCSIM_U32(brcbTilingRepeatTimes) ASCSIM_U32(brcbTilingRepeatTimesTail)
  ASCSIM_U32(brcbFractalTailRepeatTimes) ASCSIM_U32(brcbFractalTailRepeatTimesTail) ASCSIM_U32(reserved) ASCSIM_BYTES
};

struct UnPadTiling {
  ASCSIM_U32(srcHeight) ASCSIM_U32(srcWidth) ASCSIM_U32(tmpBuffer1BlockNum) ASCSIM_U32(tmpBuffer1RowNum)
  ASCSIM_U32(tmpBuffer2Offset) ASCSIM_U32(widthTiling) ASCSIM_U32(widthFractal) ASCSIM_U32(widthFractalTail)
  ASCSIM_BYTES
};

struct ConfusionTransposeTiling {
  ASCSIM_U32(param0) ASCSIM_U32(param1) ASCSIM_U32(param2) ASCSIM_U32(param3) ASCSIM_U32(param4) ASCSIM_U32(param5)
  ASCSIM_U32(param6) ASCSIM_U32(param7) ASCSIM_U32(param8) ASCSIM_U32(param9) ASCSIM_U32(param10) ASCSIM_U32(param11)
  ASCSIM_U32(param12) ASCSIM_U32(param13) ASCSIM_U32(param14) ASCSIM_U32(param15) ASCSIM_U32(param16)
  ASCSIM_U32(param17) ASCSIM_BYTES
};
// clang-format on

}  // namespace routine_tilings
}  // namespace tiling
}  // namespace AscendC

// Directives, so that a project can still give one of these names to a struct of its own.
using namespace AscendC::tiling::routine_tilings;
namespace optiling {
using namespace AscendC::tiling::routine_tilings;
}

#undef ASCSIM_FIELD
#undef ASCSIM_U32
#undef ASCSIM_I32
#undef ASCSIM_U16
#undef ASCSIM_BYTES
