"""The host's size and tiling functions, against figures that the vendor's library is known to give."""

import shutil
import subprocess
import sys

import pytest

KEPT = 7  # What a result holds if its function does not set it.


def by_two_functions(function, arguments):
    return f"min = Get{function}MinTmpSize({arguments}), max = Get{function}MaxTmpSize({arguments})"


def reduce(name, shape, dtype, pattern, reuses="false"):
    return f"Get{name}MaxMinTmpSize(S({shape}), ge::DT_{dtype}, ReducePattern::{pattern}, true, {reuses}, OUT)"


def sort(dtype, config):
    return f"GetSortMaxMinTmpSize(S(32, 32), ge::DT_{dtype}, ge::DT_UINT32, false, SortConfig{{{config}}}, OUT)"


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
    ("struct { int algo = 1; } config; GetSinMaxMinTmpSize(config, S(512), 2, false, OUT)", 4128, 4128),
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
    (reduce("ReduceProd", "2, 32", "FLOAT", "AR"), 128, 128),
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
        ("GetPowerMaxMinTmpSize(S(512), S(512), false, 4, false, OUT)", 1280, 8448),
        ("GetPowerMaxMinTmpSize(S(1), S(512), true, 4, false, OUT)", 1792, 14336),
        ("GetPowerMaxMinTmpSize(S(512), S(1), false, 2, false, OUT)", 2048, 14592),
        ("GetBroadCastMaxMinTmpSize(platform, S(32, 1), S(32, 32), 2, false, OUT)", 512, 1024),
        ("GetBroadCastMaxMinTmpSize(platform, S(1, 32), S(32, 32), 2, false, OUT)", 32, 32),
        (by_two_functions("SoftMax", "S(128, 128), 2, false"), 832, 106496),
        (by_two_functions("SoftMaxFlashV2", "S(128, 128), 2, 2, true"), 896, 114688),
        (by_two_functions("SoftMaxFlashV2", "S(128, 128), 2, 2, true, true"), 6656, 53248),
        ("GetLayerNormMaxMinTmpSize(S(128, 88), 4, false, true, false, OUT)", 1216, 90624),
    ],
    "dav-3510": [
        *ON_BOTH,
        ("GetRoundMaxMinTmpSize(platform, S(512), 2, false, OUT)", KEPT, KEPT),
        ("GetPowerMaxMinTmpSize(S(1, 512), S(1, 512), false, 4, false, OUT)", 6144, 6144),
        ("GetBroadCastMaxMinTmpSize(platform, S(32, 1), S(32, 32), 2, false, OUT)", KEPT, KEPT),
        (by_two_functions("SoftMax", "S(128, 128), 2, false"), 73728, 106496),
        (by_two_functions("SoftMaxFlashV2", "S(128, 128), 2, 2, true"), 82944, 114688),
        ("GetLayerNormMaxMinTmpSize(S(128, 88), 4, false, true, false, OUT)", 1024, 1024),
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


@pytest.mark.parametrize(("arch", "compiler"), [("dav-2201", "g++"), ("dav-3510", "clang++")])
def test_the_host_functions_give_the_vendors_figures(arch, compiler, tmp_path, monkeypatch):
    if shutil.which(compiler):
        monkeypatch.setenv("ASCSIM_CXX", compiler)
    source, program = tmp_path / "sizes.asc", tmp_path / "sizes"
    source.write_text(PROGRAM.format(kept=KEPT, rows="\n".join(f"ROW({row[0]})" for row in ROWS[arch])))
    subprocess.run(
        [sys.executable, "-m", "ascsim", "cc", f"--npu-arch={arch}", "-O0", source, "-o", program], check=True
    )
    done = subprocess.run([program], capture_output=True, text=True, check=True)
    answers = [tuple(map(int, line.split())) for line in done.stdout.splitlines()]
    assert [(row[0], *answer) for row, answer in zip(ROWS[arch], answers, strict=True)] == ROWS[arch]
    unset = sum(row[1:] == (KEPT, KEPT) for row in ROWS[arch])
    assert done.stderr.count("sizes.asc:") == done.stderr.count(": warning: ") == unset
