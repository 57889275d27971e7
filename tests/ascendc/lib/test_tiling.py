"""The host's size and tiling functions, against figures that the vendor's library is known to give."""

import subprocess
import sys

import pytest

from ascsim._build.toolchain import INCLUDE_DIRS, LIBRARY_DIR

KEPT = 7  # What a result holds if its function does not set it.


def by_two_functions(function, arguments):
    return f"min = Get{function}MinTmpSize({arguments}), max = Get{function}MaxTmpSize({arguments})"


def reduce(name, shape, dtype, pattern, reuses="false"):
    return f"Get{name}MaxMinTmpSize(S({shape}), ge::DT_{dtype}, ReducePattern::{pattern}, true, {reuses}, OUT)"


def sort(dtype, config):
    return f"GetSortMaxMinTmpSize(S(32, 32), ge::DT_{dtype}, ge::DT_UINT32, false, SortConfig{{{config}}}, OUT)"


def antiquant(scales, transposed, to="BF16", shape="640, 5120"):
    return f"S({shape}), S({scales}), {transposed}, ge::DT_INT8, ge::DT_{to}"


def trans_data(*formats):
    shapes = {
        "NCDHW": "S(5, 30, 2, 4, 8)",
        "NDC1HWC0": "S(5, 2, 2, 4, 8, 16)",
        "FRACTAL_Z_3D": "S(2, 2, 4, 8, 1, 16, 16)",
    }
    config = ", ".join(f"DataFormat::{name}" for name in formats)
    return (
        f"GetTransDataMaxMinTmpSize(platform, {', '.join(map(shapes.get, formats))}, ge::DT_FLOAT16, {{{config}}}, OUT)"
    )


# The scratch of an element-wise routine as a multiple of its data, for float and for half.
FACTORS = {
    "Acos": (2, 6), "Acosh": (1, 2), "Asin": (2, 6), "Asinh": (3, 3), "Atan": (5, 12), "Atanh": (1, 4), "Ceil": (1, 2),
    "Cos": (3, 8), "Cosh": (2, 6), "Erf": (3, 8), "Erfc": (7, 16), "Floor": (0, 2), "Fmod": (1, 8), "Frac": (0, 4),
    "GeGLU": (0, 4), "Hypot": (0, 0), "Log": (0, 0), "Log10": (0, 0), "Sign": (3, 3), "Sin": (3, 8), "Sinh": (1, 4),
    "Tan": (4, 10), "Tanh": (1, 4), "Trunc": (1, 2),
}  # fmt: skip
WITHOUT_SCRATCH = """BitwiseAnd BitwiseNot BitwiseOr BitwiseXor Fma IsInf IsNan LogicalAnd LogicalAnds LogicalNot
                     LogicalOr LogicalOrs LogicalXor Rint Where"""

# Each row is a statement, and the `min` and `max` that it leaves.
ON_BOTH = [
    ("GetArangeMaxMinTmpSize(OUT)", 0, 0),
    ("GetClampMaxMinTmpSize(S(128, 128), 4, false, OUT)", 64, 16384),
    ("GetDropOutMaxMinTmpSize(S(2, 8), 4, false, OUT)", 512, 512),
    (by_two_functions("DropOut", "S(4, 256), 4, false"), 512, 8192),
    ("GetSelectMaxMinTmpSize(S(8, 128), S(1), 2, S(8, 128), 1, true, OUT)", 2560, 2560),
    (by_two_functions("SelectWithBytesMask", "S(1), S(64, 128), 2, S(64, 160), 1, false"), 16896, 25088),
    ("GetTopKMaxMinTmpSize(platform, 64, 3, false, true, TopKMode::TOPK_NORMAL, true, 4, OUT)", 1024, 1024),
    ("TopkTiling t; min = sizeof t, max = TopKTilingFunc(platform, 64, 3, 5, 4, true, {}, true, t)", 112, 1),
    ("GetAscendQuantMaxMinTmpSize(S(512), 2, OUT)", 512, 1024),
    ("GetAscendDequantMaxMinTmpSize(S(10, 32), 4, OUT)", 544, 1696),
    ("GetLogMaxMinTmpSize(S(128), 4, false, OUT)", 0, 0),
    ("GetFloorMaxMinTmpSize(S(128), 4, false, OUT)", 0, 0),
    ("GetSigmoidMaxMinTmpSize(S(128), 4, false, OUT)", 256, 512),
    ("GetSinMaxMinTmpSize(S(128, 128), 2, false, OUT)", 2048, 262144),
    ("GetTanhMaxMinTmpSize(S(128), 4, false, OUT)", 256, 512),
    ("GetCeilMaxMinTmpSize(S(128, 128), 4, false, OUT)", 256, 65536),
    ("GetSignMaxMinTmpSize(S(128, 128), 2, false, OUT)", 768, 98304),
    ("GetTruncMaxMinTmpSize(S(128, 128), 4, false, OUT)", 256, 65536),
    ("GetAtanMaxMinTmpSize(S(128, 128), 4, false, OUT)", 1280, 327680),
    ("GetXorMaxMinTmpSize(S(128, 128), 2, false, OUT)", 256, 32768),
    ("GetErfMaxMinTmpSize(S(128, 128), 4, false, OUT)", 768, 196608),
    ("GetTanMaxMinTmpSize(S(128, 128), 4, false, OUT)", 1024, 262144),
    ("GetLog2MaxMinTmpSize(S(128), 2, false, OUT)", 256, 512),
    ("GetCosMaxMinTmpSize(S(128), 4, true, OUT)", 512, 1024),
    ("GetSinMaxMinTmpSize(SinConfig{SinAlgo::RADIAN_REDUCTION}, S(512), 2, false, OUT)", 4128, 4128),
    ("GetCosMaxMinTmpSize(CosConfig{}, S(512), 2, false, OUT)", 0, 0),
    ("GetCosTmpBufferFactorSize(CosConfig{CosAlgo::RADIAN_REDUCTION}, 4, min, max)", 2, 32),
    ("GetSinCosMaxMinTmpSize(platform, S(128, 128), 2, false, OUT)", 131104, 131104),
    ("GetSinCosTmpBufferFactorSize(platform, 2, min, max)", 4, 0),
    *(
        row
        for name, factors in FACTORS.items()
        for size, factor in zip((4, 2), factors, strict=True)
        for row in [
            (f"Get{name}MaxMinTmpSize(S(128, 128), {size}, false, OUT)", 256 * factor, 16384 * size * factor),
            (f"Get{name}TmpBufferFactorSize({size}, min, max)", factor, 0),
        ]
    ),
    *(
        row
        for name in WITHOUT_SCRATCH.split()
        for row in [
            (f"Get{name}MaxMinTmpSize(platform, S(128), 4, false, OUT)", 0, 0),
            (f"Get{name}TmpBufferFactorSize(platform, 2, min, max)", 0, 0),
        ]
    ),
    ("GetAsinMaxMinTmpSize(S(128), 2, false, OUT)", 1536, 1536),
    ("GetExpMaxMinTmpSize(S(128, 128), 4, true, OUT)", 512, 131072),
    ("GetExpMaxMinTmpSize(S(128, 128), 2, false, OUT)", 1024, 262144),
    ("GetExpTmpBufferFactorSize(2, min, max)", 8, 0),
    ("GetAxpyMaxMinTmpSize(S(256), 2, false, OUT)", 1024, 2048),
    ("GetAxpyTmpBufferFactorSize(4, min, max)", 1, 0),
    ("GetReGluMaxMinTmpSize(S(8, 128), 2, false, OUT)", 1536, 12288),
    ("GetReGluMaxMinTmpSize(S(8, 128), 4, false, OUT)", 256, 256),
    ("GetLgammaTmpBufferFactorSize(2, min, max)", 13, 0),
    ("GetClampTmpBufferFactorSize(2, min, max)", 1, 0),
    ("GetMeanTmpBufferFactorSize(4, min, max)", 1, 0),
    ("GetQuantizeMaxMinTmpSize(S(512), 2, OUT)", 512, 1024),
    ("GetQuantizeTmpBufferFactorSize(min, max)", 2, 0),
    ("GetDequantizeMaxMinTmpSize(S(320), 2, OUT)", 2848, 2848),
    ("GetDequantizeTmpBufferFactorSize(S(10, 32), min, max)", 1, 104),
    ("GetAscendDequantTmpBufferFactorSize(S(320), min, max)", 2, 72),
    (f"GetAscendAntiQuantMaxMinTmpSize({antiquant('1, 5120', 'false', 'FLOAT16')}, OUT)", 0, 0),
    (reduce("ReduceAny", "16, 32", "FLOAT", "AR"), 512, 512),
    (reduce("ReduceAny", "16, 128", "UINT8", "AR", "true"), 768, 768),
    (reduce("ReduceAll", "17, 127", "UINT8", "RA"), 2048, 2048),
    ("GetReduceXorSumMaxMinTmpSize(S(128, 128), 2, true, OUT)", 65536, 65536),
    ("GetReduceXorSumMaxMinTmpSize(S(8), 2, false, OUT)", 768, 768),
    (
        "GetTopKMaxMinTmpSize(32, 1, 10, false, false, {}, true, ge::DT_INT16, {TopKAlgo::RADIX_SELECT}, OUT)",
        1696,
        1696,
    ),
    ("GetGroupNormMaxMinTmpSize(S(16, 16, 8, 8), 4, false, 4, OUT)", 3584, 197120),
    (
        "GroupNormTiling t; GetGroupNormNDTilingInfo(S(2, 6, 3, 3), 0, 2, false, 3, t); min = t.d, max = t.hwAlignSize",
        2,
        16,
    ),
    ("GetGroupNormMaxMinTmpSize(S(16, 16, 8, 8), 4, false, 0, OUT)", KEPT, KEPT),
    ("GetBatchNormMaxMinTmpSize(S(8, 1, 16), S(8, 1, 16), 4, false, OUT)", 896, 1664),
    ("min = GetBatchNormMaxMinTmpSize(S(8, 1, 16), S(8, 1, 16), 4, false, OUT, true)", 0, KEPT),
    (
        "BatchNormTiling t; GetBatchNormNDTilingInfo(S(8, 2, 8), S(7, 2, 8), 896, 4, false, t); "
        "min = t.originalBLength, max = t.meanVarSize",
        7,
        16,
    ),
    ("GetDeepNormMaxMinTmpSize(S(2, 8, 128), 4, false, false, OUT)", 1664, 24704),
    (
        "DeepNormTiling t; "
        "min = GetDeepNormTilingInfo(S(2, 8, 128), S(2, 8, 120), 1664, 4, false, false, t), max = t.originalHLength",
        1,
        120,
    ),
    (
        "DeepNormTiling t; min = GetDeepNormTilingInfo(S(1, 4, 2048), S(1, 4, 2048), 1 << 17, 4, false, false, t)",
        0,
        KEPT,
    ),
    (
        "LayerNormGradTiling t; GetLayerNormGradNDTilingInfo(S(2, 3, 8, 5), 0, 4, false, t); "
        "min = t.sLength, max = t.originalHLength",
        3,
        5,
    ),
    ("GetLayerNormGradBetaMaxMinTmpSize(S(128, 128, 128, 128), 2, false, OUT)", 2048, 1 << 25),
    (
        "LayerNormGradBetaTiling t; GetLayerNormGradBetaNDTilingInfo(S(2, 3, 8, 8), 0, 4, false, t); "
        "min = t.bsLength, max = t.hLength",
        6,
        8,
    ),
    (
        "optiling::SoftMaxTiling t; SoftMaxFlashTilingFunc(S(128, 128), 2, 77952, t, true); "
        "min = t.get_reduceM(), max = t.GetDataSize()",
        32,
        64,
    ),
    ("SoftMaxTiling t; SoftMaxGradTilingFunc(S(128, 128), 2, 133120, t, true); min = t.reduceM", 64, KEPT),
    ("SoftMaxTiling t; SoftMaxFlashV3TilingFunc(S(8, 1024), 2, 4, 77824, t, true); min = t.reduceM", 8, KEPT),
    ("LogSoftMaxTiling t; LogSoftMaxTilingFunc(S(128, 128), 2, 409600, t); min = t.reduceM", 64, KEPT),
    ("GetPadMaxMinTmpSize(S(4, 15), 2, OUT)", 1024, 4096),
    ("GetUnPadMaxMinTmpSize(platform, S(4, 16), 2, OUT)", 0, 0),
    ("PadTiling t; PadTilingFunc(S(4, 16), S(4, 13), 0, 2, t); min = t.srcWidth, max = t.srcOriWidth", 16, 13),
    ("UnPadTiling t; UnPadTilingFunc(S(4, 16), 0, 2, t); min = t.srcHeight, max = t.srcWidth", 4, 16),
    ("GetTransposeMaxMinTmpSize(S(1, 2, 64, 32), 2, 1, OUT)", 512, 2048),
    ("GetTransposeMaxMinTmpSize(S(1, 2, 64, 32), 4, 5, OUT)", 2048, 2048),
    ("GetConfusionTransposeMaxMinTmpSize(S(32, 64, 128), 4, 15, OUT)", 0, 0),
    ("GetTransposeMaxMinTmpSize(S(32, 64), 4, 1, OUT)", KEPT, KEPT),
    (
        "ConfusionTransposeTiling t; GetTransposeTilingInfo(S(3, 5, 7), 0, 2, 14, t); min = t.param2, max = t.param3",
        7,
        0,
    ),
    (trans_data("NCDHW", "NDC1HWC0"), 4224, 4224),
    (trans_data("NDC1HWC0", "NCDHW"), 4608, 4608),
    (trans_data("NCDHW", "FRACTAL_Z_3D"), 69376, 69376),
    (trans_data("FRACTAL_Z_3D", "NCDHW"), 131072, 131072),
    ("GetArithProgressionMaxMinTmpSize(OUT)", 0, 0),
    ("GetAscendQuantTmpBufferFactorSize(min, max)", 2, 0),
    ("ConfusionTransposeTiling t; GetConfusionTransposeOnlyTilingInfo(S(16, 32), 0, 2, t); min = t.param1", 32, KEPT),
    ("ConfusionTransposeTiling t; GetConfusionTransposeTilingInfo(S(3, 5, 7), 0, 2, 14, t); min = t.param1", 5, KEPT),
    ("LayerNormTiling t; GetLayerNormNDTillingInfo(S(2, 3, 8, 5), 0, 4, false, t); min = t.hLength", 8, KEPT),
    ("GetLog2TmpBufferFactorSize(4, min, max)", 0, 0),
    ("GetSwiGLUTmpBufferFactorSize(2, min, max)", 6, 0),
    ("GetXorTmpBufferFactorSize(2, min, max)", 1, 0),
    ("GetSelectWithBytesMaskMaxMinTmpSize(S(8, 128), S(1), 2, S(8, 128), 1, true, OUT)", 2560, 2560),
    (by_two_functions("Select", "S(8, 128), S(1), 2, S(8, 128), 1, true"), 2560, 2560),
    ("GetSwishTmpSize(S(128), 4, false, OUT)", 0, 0),
    ("GetSiluTmpSize(S(128), 4, false, OUT)", 0, 0),
    ("GetSwiGLUMaxMinTmpSize(S(10, 512), 2, OUT, false)", 1536, 61440),
    ("GetGeluMaxMinTmpSize(S(128, 128), 4, OUT)", 768, 196608),
    (by_two_functions("Gelu", "S(128, 128), 2"), 768, 196608),
    ("GetErfTmpBufferFactorSize(2, min, max)", 8, 0),
    ("GetCumSumMaxMinTmpSize(S(20, 16), 2, true, false, OUT)", 1536, 3072),
    ("GetCumSumMaxMinTmpSize(S(20, 5), 2, true, false, OUT)", KEPT, KEPT),
    ("GetMeanMaxMinTmpSize(8, 4, 4, false, OUT)", 32, 32),
    ("GetMeanMaxMinTmpSize(8, 2, 4, false, OUT)", 96, 96),
    ("GetSumMaxMinTmpSize(8, 4, false, OUT)", 32, 32),
    (reduce("ReduceSum", "128, 128", "FLOAT", "AR"), 32768, 32768),
    (reduce("ReduceSum", "1, 128", "FLOAT", "AR"), 512, 512),
    (reduce("ReduceSum", "128, 128", "FLOAT", "AR", "true"), 0, 0),
    (reduce("ReduceMean", "16, 7", "FLOAT", "RA"), 256, 256),
    (reduce("ReduceMax", "16, 32", "FLOAT", "AR"), 512, 512),
    (reduce("ReduceMin", "5, 40", "FLOAT16", "RA"), 384, 384),
    (reduce("ReduceProd", "128, 128", "FLOAT", "AR"), 4608, 4608),
    (reduce("ReduceProd", "17, 127", "FLOAT", "RA"), 8192, 8192),
    ("min = GetSortTmpSize(platform, 64, 2), max = GetConcatTmpSize(platform, 64, 2)", 512, 0),
    (sort("INT16", ""), 9728, 9728),
    (sort("INT8", ".hasDstIndex = true"), 5632, 5632),
    (sort("FLOAT", "SortType::MERGE_SORT"), 8192, 8192),
    ("GetRmsNormMaxMinTmpSize(S(4, 32, 16), 4, OUT)", 96, 8704),
    ("min = GetRmsNormMaxMinTmpSize(S(4, 32, 16), 4, OUT, true)", 0, KEPT),
    ("RmsNormTiling t; min = GetRmsNormTilingInfo(S(1, 7, 16), S(1, 7, 9), 64, 4, t)", 0, KEPT),
    (
        "RmsNormTiling t; GetRmsNormTilingInfo(S(1, 7, 16), S(1, 7, 9), 224, 4, t); "
        "min = t.loopRound, max = t.tailBsLength",
        2,
        1,
    ),
    ("GetLayerNormMaxMinTmpSize(S(128, 128, 128, 128), 4, false, OUT)", 132608, 25296896),
    (
        "LayerNormTiling t; GetLayerNormNDTilingInfo(S(2, 3, 8, 5), 0, 4, false, t); "
        "min = t.originalHLength, max = t.hLength",
        5,
        8,
    ),
    (
        "LayerNormSeparateTiling t; GetLayerNormNDTilingInfo(S(2, 9), 0, 4, false, true, t); "
        "min = t.aLength, max = t.rLength",
        2,
        9,
    ),
    (
        "SoftMaxTiling t; SoftMaxTilingFunc(S(2, 8, 128), 2, 1 << 20, t); "
        "min = t.splitM, max = IsBasicBlockInSoftMax(t)",
        16,
        1,
    ),
    (
        "SoftMaxTiling t; SoftMaxFlashV2TilingFunc(S(16, 128), 2, 2, 896, t, true); "
        "min = t.splitM, max = IsBasicBlockInSoftMax(t)",
        1,
        0,
    ),
    ("GetBroadCastMaxMinTmpSize(platform, S(1, 1), S(32, 32), 2, false, OUT)", 0, 0),
]
ROWS = {
    "dav-2201": [
        *ON_BOTH,
        ("GetRoundMaxMinTmpSize(platform, S(512), 2, false, OUT)", 256, 1024),
        ("GetRoundTmpBufferFactorSize(platform, 2, min, max)", 1, 0),
        ("GetPowerTmpBufferFactorSize(true, true, false, 4, min, max)", 4, 256),
        ("GetPowerMaxMinTmpSize(S(512), S(512), false, 4, false, OUT)", 1280, 8448),
        ("GetPowerMaxMinTmpSize(S(1), S(512), true, 4, false, OUT)", 1792, 14336),
        ("GetPowerMaxMinTmpSize(S(512), S(1), false, 2, false, OUT)", 2048, 14592),
        ("GetBroadCastMaxMinTmpSize(platform, S(32, 1), S(32, 32), 2, false, OUT)", 512, 1024),
        ("GetBroadCastMaxMinTmpSize(platform, S(1, 32), S(32, 32), 2, false, OUT)", 32, 32),
        (by_two_functions("SoftMax", "S(128, 128), 2, false"), 832, 106496),
        (by_two_functions("SoftMaxFlashV2", "S(128, 128), 2, 2, true"), 896, 114688),
        (by_two_functions("SoftMaxFlashV2", "S(128, 128), 2, 2, true, true"), 6656, 53248),
        ("GetLayerNormMaxMinTmpSize(S(128, 88), 4, false, true, false, OUT)", 1216, 91328),
        ("GetLayerNormMaxMinTmpSize(S(32, 8), 4, false, true, false, OUT)", 256, 2240),
        ("GetNormalizeMaxMinTmpSize(S(4, 32), 2, 2, false, true, false, OUT)", 512, 2304),
        ("GetLayerNormGradMaxMinTmpSize(S(128, 128, 128, 128), 4, true, OUT)", 262144, 1 << 25),
        ("GetWelfordUpdateMaxMinTmpSize(S(1, 128), 2, 4, false, false, OUT)", 768, 1536),
        ("GetWelfordFinalizeMaxMinTmpSize(S(72), 4, false, OUT)", 1024, 1088),
        ("GetLgammaMaxMinTmpSize(S(128, 128), 4, true, OUT)", 1792, 458752),
        ("GetLgammaMaxMinTmpSize(S(8), 2, false, OUT)", 6656, 6656),
        ("GetDigammaMaxMinTmpSize(S(128, 128), 2, false, OUT)", 4096, 524288),
        (by_two_functions("LogSoftMax", "S(128, 128), 2, false"), 832, 106496),
        (by_two_functions("SoftMaxFlash", "S(128, 128), 2, true, true"), 1280, 163840),
        (by_two_functions("SoftMaxGrad", "S(128, 128), 2, true, true"), 1920, 245760),
        (by_two_functions("SoftMaxGrad", "S(128, 128), 4, false, true"), 832, 106496),
        ("GetSoftMaxFlashV3MaxMinTmpSize(S(10, 1024), 2, 4, OUT, false)", 8608, 86080),
        (by_two_functions("AscendAntiQuant", antiquant("1, 5120", "false")), 204800, 204800),
        (by_two_functions("AscendAntiQuant", antiquant("1", "false")), 1024, 13107200),
        (f"GetAscendAntiQuantTmpBufferFactorSize({antiquant('64, 1', 'true', shape='64, 512')}, min, max)", 0, 20480),
    ],
    "dav-3510": [
        *ON_BOTH,
        ("GetRoundMaxMinTmpSize(platform, S(512), 2, false, OUT)", KEPT, KEPT),
        ("GetPowerMaxMinTmpSize(S(1, 512), S(1, 512), false, 4, false, OUT)", 6144, 6144),
        ("GetBroadCastMaxMinTmpSize(platform, S(32, 1), S(32, 32), 2, false, OUT)", KEPT, KEPT),
        (by_two_functions("SoftMax", "S(128, 128), 2, false"), 73728, 106496),
        (by_two_functions("SoftMaxFlashV2", "S(128, 128), 2, 2, true"), 82944, 114688),
        ("GetLayerNormMaxMinTmpSize(S(128, 88), 4, false, true, false, OUT)", 1024, 1024),
        ("GetNormalizeMaxMinTmpSize(S(128, 88), 4, 4, false, true, false, OUT)", 0, 0),
        ("GetLayerNormGradMaxMinTmpSize(S(128, 128, 128, 128), 2, false, OUT)", 1024, 1024),
        ("GetWelfordUpdateMaxMinTmpSize(S(1, 128), 2, 4, false, false, OUT)", 0, 0),
        ("GetWelfordFinalizeMaxMinTmpSize(S(64), 4, false, OUT)", 768, 768),
        ("GetLgammaMaxMinTmpSize(S(128, 128), 2, false, OUT)", 65536, 65536),
        ("GetDigammaMaxMinTmpSize(S(8), 2, false, OUT)", 1024, 1024),
        ("GetDigammaTmpBufferFactorSize(4, min, max)", 0, 0),
        (by_two_functions("SoftMaxFlash", "S(128, 128), 4, true, true"), 69632, 102400),
        (by_two_functions("SoftMaxGrad", "S(128, 128), 4, true, true"), 512, 102400),
        ("GetSoftMaxFlashV3MaxMinTmpSize(S(8, 1024), 2, 4, OUT, true)", 35072, 35072),
        (f"GetAntiQuantizeMaxMinTmpSize({antiquant('1, 5120', 'false')}, OUT)", 0, 0),
        ("GetAntiQuantizeTmpBufferFactorSize(S(640, 5120), S(1), ge::DT_INT8, ge::DT_BF16, min, max)", 0, 0),
    ],
}
PROGRAM = """#include <cstdio>
#include "tiling/tiling_api.h"
using namespace AscendC;
#define S(...) TensorShape(std::vector<int64_t>{{__VA_ARGS__}})
#define OUT max, min
#define ROW(...) {{ uint32_t min = {kept}, max = {kept}; __VA_ARGS__; std::printf("%u %u\\n", min, max); }}
int main() {{
  const auto& platform = *platform_ascendc::PlatformAscendCManager::GetInstance();
{rows}
}}
"""


# A project's own compiler, which asks the device for its chip; and ours, which builds for the chip that it is told.
COMPILERS = {
    "dav-2201": ["g++", "-std=c++17", *(f"-I{folder}" for folder in INCLUDE_DIRS), "-xc++"],
    "dav-3510": [sys.executable, "-m", "ascsim", "cc", "--npu-arch=dav-3510", "-O0"],
}


@pytest.mark.parametrize("arch", ROWS)
def test_the_host_functions_give_the_vendors_figures(arch, tmp_path, monkeypatch):
    monkeypatch.delenv("ASCSIM_PLATFORM", raising=False)
    source, program = tmp_path / "sizes.cpp", tmp_path / "sizes"
    source.write_text(PROGRAM.format(kept=KEPT, rows="\n".join(f"ROW({row[0]})" for row in ROWS[arch])))
    engine = [f"-L{LIBRARY_DIR}", f"-Wl,-rpath,{LIBRARY_DIR}", "-lascsim"]
    subprocess.run([*COMPILERS[arch], source, "-o", program, *engine], check=True)
    done = subprocess.run([program], capture_output=True, text=True, check=True)
    answers = [tuple(map(int, line.split())) for line in done.stdout.splitlines()]
    assert [(row[0], *answer) for row, answer in zip(ROWS[arch], answers, strict=True)] == ROWS[arch]
    unset = sum(row[1:] == (KEPT, KEPT) for row in ROWS[arch])
    assert done.stderr.count("sizes.cpp:") == done.stderr.count(": warning: ") == unset
