"""The C API's calls on registers, as spellings of the register dialect."""

from __future__ import annotations

import re
from collections.abc import Iterator

from wrappers.for_pointers import COMPARISONS, ROUNDINGS, rows
from wrappers.pointer_text import function, header

# A call's parameters are written as names. These have a type of their own; `%` stands for a register.
PARAMETERS = {
    "dst": "%<T>& dst",
    "dst2": "%<T>& dst2",
    "src": "const %<T>& src",
    "a": "const %<T>& a",
    "b": "const %<T>& b",
    "other": "const %<U>& other",
    "other2": "const %<U>& other2",
    "value": "Scalar<T> value",
    "factor": "float factor",
    "from": "const c_registers::Element<T>* from",
    "from&": "c_registers::Element<T>*& from",
    "to": "c_registers::Element<T>* to",
    "to&": "c_registers::Element<T>*& to",
    "ub": "U* ub",
    "ub&": "U*& ub",
    "offset": "c_registers::Offset offset",
    "address": "addr_reg address",
    "address&": "addr_reg& address",
    "state": "vector_load_unalign& state",
    **{name: f"const vector_bool& {name}" for name in ("mask", "p", "q", "carry_in")},
    **{name: f"vector_bool& {name}" for name in ("bits", "bits2")},
    **{name: f"int32_t {name}" for name in ("count", "step", "block_stride", "repeat_stride")},
}

# Each row has the names of the C API, and after the colon that of the register dialect.
SAME_PARAMETERS = {
    "dst src mask": """abs:Abs neg:Neg relu:Relu not:Not exp:Exp sqrt:Sqrt ln:Ln duplicate:Duplicate copy:Move
        squeeze:Squeeze squeeze_with_status,squeeze_v2:Squeeze<T,$GatherMaskMode::STORE_REG>
        pair_reduce_sum:PairReduceElem reduce_max:Reduce<$ReduceType::MAX> reduce_min:Reduce<$ReduceType::MIN>
        reduce_max_datablock:ReduceDataBlock<$ReduceType::MAX> reduce_min_datablock:ReduceDataBlock<$ReduceType::MIN>
        ceil:Truncate<T,@CAST_CEIL> floor:Truncate<T,@CAST_FLOOR> rint:Truncate<T,@CAST_RINT>
        round:Truncate<T,@CAST_ROUND> trunc:Truncate<T,@CAST_TRUNC>""",
    "dst a b mask": """add:Add sub:Sub mul:Mul div:Div max:Max min:Min and:And or:Or xor:Xor prelu:Prelu madd:MulDstAdd
        abs_sub:AbsSub select:Select""",
    "dst src value mask": """add_scalar:Adds mul_scalar:Muls max_scalar:Maxs min_scalar:Mins leakyrelu:LeakyRelu
        axpy:Axpy""",
    "dst src count mask": "shiftleft_scalar:ShiftLefts shiftright_scalar:ShiftRights",
    "dst src other mask": "shiftleft:ShiftLeft shiftright:ShiftRight",
    "dst other mask": """reduce_sum:Reduce reduce_sum_datablock:ReduceDataBlock
        frequency_histogram_bin0:Histograms<U,T,$HistogramsBinType::BIN0,$HistogramsType::FREQUENCY>
        frequency_histogram_bin1:Histograms<U,T,$HistogramsBinType::BIN1,$HistogramsType::FREQUENCY>
        cumulative_histogram_bin0:Histograms<U,T,$HistogramsBinType::BIN0,$HistogramsType::ACCUMULATE>
        cumulative_histogram_bin1:Histograms<U,T,$HistogramsBinType::BIN1,$HistogramsType::ACCUMULATE>""",
    "dst other other2 mask": "exp_sub:ExpSub exp_sub_v2:ExpSub<T,U,$RegLayout::ONE>",
    "dst other factor mask": "muls:MulsCast muls_v2:MulsCast<T,U,float,$RegLayout::ONE>",
    "dst other": """pack,pack_to_low:Pack pack_v2,pack_to_high:Pack<T,U,$HighLowPart::HIGHEST> unpack_lower:UnPack
        unpack_upper:UnPack<T,U,$HighLowPart::HIGHEST>""",
    "dst value": "duplicate_scalar:Duplicate arange:Arange arange_descend:Arange<T,$IndexOrder::DECREASE_ORDER>",
    "dst value mask": "duplicate_scalar:Duplicate",
    "dst mask": "unsqueeze:Unsqueeze",
    "dst src other": "gather:Gather",
    "dst dst2 a b": "intlv:Interleave deintlv:DeInterleave",
    "dst dst2 a b mask": "mull:Mull",
    "bits dst a b mask": "add:Add sub:Sub",
    "bits dst a b carry_in mask": "addc:AddC subc:SubC",
    "bits a b mask": " ".join(f"{name}:Compare<T,AscendC::CMPMODE::{name.upper()}>" for name in COMPARISONS),
    "bits src value mask": " ".join(
        f"{name}_scalar:Compares<T,AscendC::CMPMODE::{name.upper()}>" for name in COMPARISONS
    ),
    "bits p q mask": "and:And or:Or xor:Xor select:Select",
    "bits p mask": "not:Not copy:Move",
    "bits p": """copy:Move pack,pack_to_low:Pack pack_v2,pack_to_high:Pack<$HighLowPart::HIGHEST> unpack_lower:UnPack
        unpack_upper:UnPack<$HighLowPart::HIGHEST>""",
    "bits bits2 p q": " ".join(
        f"intlv_b{n}:Interleave<uint{n}_t> deintlv_b{n}:DeInterleave<uint{n}_t>" for n in (8, 16, 32)
    ),
}

# By the end of a name: the smallest width in bytes, and the distribution for each width from there.
LOADS = {
    "": "1 NORM NORM NORM NORM",
    "_brc _brc_elem": "1 BRC_B8 BRC_B16 BRC_B32",
    "_brc_v2 _brc_datablock": "1 BLK BLK BLK",
    "_brc_v3 _brc_elem2datablock": "2 E2B_B16 E2B_B32",
    "_upsample": "1 US_B8 US_B16",
    "_downsample": "1 DS_B8 DS_B16",
    "_unpack": "1 UNPACK_B8 UNPACK_B16 UNPACK_B32",
    "_unpack_v2 _unpack4": "1 UNPACK4_B8",
    "_deintlv": "1 DINTLV_B8 DINTLV_B16 DINTLV_B32",
}
STORES = {
    "": "1 NORM NORM NORM NORM",
    "_1st": "1 FIRST_ELEMENT_B8 FIRST_ELEMENT_B16 FIRST_ELEMENT_B32",
    "_pack": "2 PACK_B16 PACK_B32 PACK_B64",
    "_pack_v2 _pack_quarter": "4 PACK4_B32",
    "_intlv": "1 INTLV_B8 INTLV_B16 INTLV_B32",
}

# Each register's dtype, as the names of conversions spell it, and its bits.
TYPES = {
    **{f"{sign}int{bits}": (f"{sign}int{bits}_t", bits) for sign in ("", "u") for bits in (8, 16, 32, 64)},
    **{"half": ("half", 16), "bfloat16": ("bfloat16_t", 16), "float": ("float", 32), "hif8": ("hifloat8_t", 8)},
    **{"e4m3": ("fp8_e4m3fn_t", 8), "e5m2": ("fp8_e5m2_t", 8), "int4x2": ("int4x2_t", 4)},
    **{"e2m1x2": ("fp4x2_e2m1_t", 4), "e1m2x2": ("fp4x2_e1m2_t", 4)},
}
# The letters are those of `ROUNDINGS`, and `h` is the hybrid mode. With `sat`, each has a twin that saturates.
CASTS = """float half rafczo sat, float bfloat16 rafcz sat, float int16 rafcz sat, float int32 rafcz sat,
    float int64 rafcz sat, float e4m3 r sat, float e5m2 r sat, float hif8 ah sat, half bfloat16 rafcz, half float -,
    half int4x2 rafcz sat, half int8 rafcz sat, half uint8 rafcz sat, half int16 rafcz sat, half int32 rafcz,
    half hif8 ah sat, bfloat16 half rafcz sat, bfloat16 float -, bfloat16 int32 rafcz sat, bfloat16 e2m1x2 rafcz,
    bfloat16 e1m2x2 rafcz, e4m3 float -, e5m2 float -, hif8 half -, hif8 float -, e2m1x2 bfloat16 -, e1m2x2 bfloat16 -,
    int4x2 int16 -, int4x2 half -, int4x2 bfloat16 -, int8 half -, int8 int16 -, int8 int32 -, uint8 half -,
    uint8 uint16 -, uint8 uint32 -, int16 half rafcz, int16 float -, int16 int32 -, int16 uint32 -, int16 uint8 - sat,
    uint16 uint8 - sat, uint16 uint32 -, int32 float rafcz, int32 uint8 - sat, int32 int16 - sat, int32 uint16 - sat,
    int32 int64 -, uint32 uint8 - sat, uint32 int16 - sat, uint32 uint16 - sat, int64 float rafcz, int64 int32 - sat"""


def call(name: str, parameters: str, target: str, arguments: str = "") -> str:
    """`target` is a name of the register dialect. In it, `$` stands for that namespace and `@` for `RoundMode`."""
    declared = [PARAMETERS[each].replace("%", "AscendC::Reg::RegTensor") for each in parameters.split()]
    template = ", ".join(f"class {kind}" for kind in "TU" if re.search(rf"\b{kind}\b", " ".join(declared)))
    target = f"${target}".replace("$", "AscendC::Reg::").replace("@", "AscendC::RoundMode::")
    passed = (arguments or parameters.replace("&", "")).split()
    text = function(template, f"asc_{name}", declared, re.sub(", ?", ", ", target), passed)
    return re.sub(r"^(?:inline )?void", "[[gnu::always_inline]] inline void", text, flags=re.MULTILINE)


def arithmetic() -> Iterator[str]:
    for parameters, table in SAME_PARAMETERS.items():
        for names, _, target in (row.partition(":") for row in table.split()):
            yield from (call(name, parameters, target) for name in names.split(","))


def with_postupdate(ending: str) -> str:
    return re.sub(r"(_v\d)?$", r"_postupdate\1", ending, count=1)


def chosen(kind: str, row: str) -> str:
    smallest, *choices = row.split()
    if len(set(choices)) == 1 and len(choices) > 1:
        return f"${kind}::DIST_{choices[0]}"
    return f"c_registers::by_width<sizeof(T),{smallest},{','.join(f'${kind}::DIST_{each}' for each in choices)}>()"


ELEMENT, UPDATE, NO_UPDATE = (
    "c_registers::Element<T>",
    "$PostLiteral::POST_MODE_UPDATE",
    "$PostLiteral::POST_MODE_NORMAL",
)
BLOCKS, EVERY_LANE = "$DataCopyMode::DATA_BLOCK_COPY", "c_registers::every_lane()"


def loads() -> Iterator[str]:
    for endings, row in LOADS.items():
        how, dst = chosen("LoadDist", row), "dst dst2" if "intlv" in endings else "dst"
        for ending in endings.split() or [""]:
            name, plain = f"loadalign{ending}", f"LoadAlign<{ELEMENT},{how}>"
            yield call(name, f"{dst} from", plain)
            yield call(name, f"{dst} from offset", plain, f"{dst} offset.from<sizeof(T)>(from)")
            yield call(with_postupdate(name), f"{dst} from& step", f"LoadAlign<{ELEMENT},{UPDATE},{how}>")
    for ending, how in [("", "NORM"), ("_upsample", "US"), ("_downsample", "DS")]:
        name, plain = f"loadalign{ending}", f"LoadAlign<U,$MaskDist::DIST_{how}>"
        yield call(name, "bits ub", plain)
        yield call(name, "bits ub offset", plain, "bits offset.from<1>(ub)")
        yield call(with_postupdate(name), "bits ub& step", f"LoadAlign<U,{UPDATE},$MaskDist::DIST_{how}>")
    strides = "block_stride repeat_stride mask"
    yield call("loadalign", f"dst ub {strides}", f"LoadAlign<U,{BLOCKS},{NO_UPDATE}>")
    yield call("loadalign_postupdate", f"dst from& {strides}", f"LoadAlign<{ELEMENT},{BLOCKS},{UPDATE}>")
    yield call("load", "dst from", "Load")
    yield call("loadunalign_pre", "state ub", "LoadUnAlignPre")
    yield call("loadunalign_pre", "state ub address", "LoadUnAlignPre")
    yield call("loadunalign", "dst state from", "LoadUnAlign")
    yield call("loadunalign_postupdate", "dst state from& step", "LoadUnAlign")
    yield call("gather_datablock", "dst from other mask", "GatherB")
    yield call("gather_datablock", "dst from other", "GatherB", f"dst from other {EVERY_LANE}")
    # A gather of bytes widens them, so its pointer has a type of its own.
    yield call("gather", "dst from other mask", "Gather").replace(ELEMENT, "V").replace("class U", "class V, class U")


def stores() -> Iterator[str]:
    for endings, row in STORES.items():
        how, src = chosen("StoreDist", row), "a b" if endings == "_intlv" else "src"
        mask, passed = ("", EVERY_LANE) if endings in ("_1st", "_intlv") else ("mask", "mask")
        for ending in endings.split() or [""]:
            name, plain = f"storealign{ending}", f"StoreAlign<{ELEMENT},{how}>"
            yield call(name, f"to {src} {mask}", plain, f"to {src} {passed}")
            yield call(name, f"to {src} offset {mask}", plain, f"offset.from<sizeof(T)>(to) {src} {passed}")
            if src == "src":
                moving = f"StoreAlign<{ELEMENT},{UPDATE},{how}>"
                yield call(with_postupdate(name), f"to& src step {mask}", moving, f"to src step {passed}")
    for ending, how in [("", "NORM"), ("_pack", "PACK")]:
        name, plain = f"storealign{ending}", f"StoreAlign<U,$MaskDist::DIST_{how}>"
        yield call(name, "ub p", plain)
        yield call(name, "ub p offset", plain, "offset.from<1>(ub) p")
        yield call(with_postupdate(name), "ub& p step", f"StoreAlign<U,{UPDATE},$MaskDist::DIST_{how}>")
    strides = "src block_stride repeat_stride mask"
    yield call("storealign", f"to {strides}", f"StoreAlign<{ELEMENT},{BLOCKS},{NO_UPDATE}>")
    yield call("storealign_postupdate", f"to& {strides}", f"StoreAlign<{ELEMENT},{BLOCKS},{UPDATE}>")
    yield call("store", "to src", "Store")
    yield call("store", "to src count", "Store")
    yield call("storeunalign", "to state src count", "StoreUnAlign", "to src state count")
    yield call("storeunalign_postupdate", "to& state src count", "StoreUnAlign", "to src state count")
    yield call("storeunalign_postupdate", "to state src address&", "StoreUnAlign", "to src state address")
    yield call("storeunalign_postupdate", "to state src", "StoreUnAlign", "to src state")
    yield call("storeunalign_postupdate", "ub& state p", "StoreUnAlign", "ub p state")
    yield call("storeunalign_post", "ub state", "StoreUnAlignPost")
    yield call("storeunalign_post", "ub state address", "StoreUnAlignPost")
    yield call("storeunalign_post", "ub state step", f"StoreUnAlignPost<U,{NO_UPDATE}>")
    yield call("storeunalign_post_postupdate", "ub& state step", "StoreUnAlignPost")
    yield call("scatter", "to src other mask", "Scatter")
    yield call("scatter", "src to other mask", "Scatter", "to src other mask")


def casts() -> Iterator[str]:
    for source, target, letters, *saturates in rows(CASTS):
        (source_type, source_bits), (target_type, target_bits) = TYPES[source], TYPES[target]
        parameters = [f"vector_{target_type}& dst", f"const vector_{source_type}& src", "const vector_bool& mask"]
        for ending, rounding in ((ROUNDINGS | {"h": ("_rh", "HYBRID")})[letter] for letter in letters):
            for sat, saturation in [("", "NO_SAT"), ("_sat", "SAT")] if saturates else [("", "UNKNOWN")]:
                for part in range(max(source_bits // target_bits, target_bits // source_bits)):
                    name = f"asc_{source}2{target}{ending}{sat}{f'_v{part + 1}' if part else ''}"
                    how = f"AscendC::RoundMode::CAST_{rounding}, AscendC::Reg::SatMode::{saturation}, {part}"
                    # As a template, it costs nothing until it is called.
                    yield function(
                        "class = void", name, parameters, f"c_registers::convert<{how}>", ["dst", "src", "mask"]
                    )


def register_headers() -> dict[str, str]:
    """By their paths in `include/ascsim/`."""
    return {
        f"c_api/register_{name}.h": header(f"The C API's {about}.", ["c_api/registers"], functions)
        for name, about, functions in [
            ("arithmetic", "calls between registers", arithmetic()),
            ("casts", "conversions between registers", casts()),
            ("memory", "loads and stores of registers", [*loads(), *stores()]),
        ]
    }
