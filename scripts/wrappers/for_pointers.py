"""The raw builtins and the C API's calls on pointers whose arguments are regular."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from wrappers.pointer_text import function, header, synchronous_twins
from wrappers.rows import ROOT

# Each row has the builtin, the C API's name without `asc_`, and the operation. A dash stands for no such name.
UNARY = (
    "vabs abs Abs, vexp exp Exp, vln log Log, vnot not Not, vrec rcp Reciprocal, vrelu relu Relu, vrsqrt rsqrt Rsqrt"
)
UNARY += ", vsqrt sqrt Sqrt"
BINARY = """vadd add Add, vsub sub Sub, vmul mul Mul, vdiv div Div, vmax max Max, vmin min Min, vand and And, vor or Or,
    vmla fma MulAddDst, vmadd mul_add FusedMulAdd, vmaddrelu mul_add_relu MulAddRelu, vaddrelu add_relu AddRelu,
    vsubrelu sub_relu SubRelu"""
WITH_SCALAR = """vadds add_scalar Add, vmuls mul_scalar Mul, vmaxs max_scalar Max, vmins min_scalar Min,
    vlrelu leakyrelu LeakyRelu, vaxpy axpy MulAddDst, vshl shiftleft ShiftLeft, - shiftright ShiftRight"""
COMPARISONS = {"lt": "Less", "gt": "Greater", "eq": "Equal", "le": "LessEqual", "ge": "GreaterEqual", "ne": "NotEqual"}
# These have the group of lanes as well.
REDUCTIONS = """vcgadd datablock_reduce_sum Sum Block, vcgmax datablock_reduce_max Max Block,
    vcgmin datablock_reduce_min Min Block, vcpadd pair_reduce_sum Sum Pair, - repeat_reduce_sum Sum Repeat"""

# Each C++ type, as the builtins and the C API spell it.
TYPES = {
    "float": ("f32", "float"),
    "half": ("f16", "half"),
    "bfloat16_t": ("bf16", "bfloat16"),
    "int4b_t": ("s4", "int4"),
    "uint8_t": ("u8", "uint8"),
    **{f"int{bits}_t": (f"s{bits}", f"int{bits}") for bits in (8, 16, 32, 64)},
}
# By the letter that ends a builtin's name: the end of the C API's name, and the `RoundMode`.
ROUNDINGS = {
    "-": ("", "NONE"),
    "r": ("_rn", "RINT"),
    "a": ("_rna", "ROUND"),
    "f": ("_rd", "FLOOR"),
    "c": ("_ru", "CEIL"),
    "z": ("_rz", "TRUNC"),
    "o": ("_ro", "ODD"),
}
CASTS = """float half -rafczo, float bfloat16_t rafcz, float float rafcz, float int16_t rafcz, float int32_t rafcz,
    float int64_t rafcz, half float -, half int4b_t -rafcz, half int8_t -rafcz, half uint8_t -rafcz, half int16_t rafcz,
    half int32_t rafcz, bfloat16_t float -, bfloat16_t int32_t rafcz, int4b_t half -, int8_t half -, uint8_t half -,
    int16_t half -rafcz, int16_t float -, int32_t float -rafcz, int32_t int16_t -, int32_t int64_t -,
    int64_t float rafcz, int64_t int32_t -"""

# The calls of the C API that no instruction of ours can do.
MISSING = """dci get_overflow_status get_phy_stack_base get_smmu_tag_version get_status get_store_atomic_config
    get_sys_virtual_base set_l12l0_padding_val set_l3d_rpt_b set_store_atomic_config_v1 set_store_atomic_config_v2"""
# These also have a form that ends with `_sync`.
MISSING_WITH_SYNC = """copy_gm2l1_pad1 copy_gm2l1_pad2 copy_gm2l1_pad3 copy_gm2l1_pad4 copy_gm2l1_pad5 copy_gm2l1_pad6
    copy_gm2l1_pad7 copy_gm2l1_pad8 copy_l12l0c deq_int162b8_h deq_int162b8_l load_image_to_cbuf mul_cast_half2int8
    mul_cast_half2uint8 vdeq_int162b8_h vdeq_int162b8_l"""

UNARY_STRIDES = ["dst_block", "src_block", "dst_repeat", "src_repeat"]
BINARY_STRIDES = ["dst_block", "a_block", "b_block", "dst_repeat", "a_repeat", "b_repeat"]
REDUCTION_STRIDES = ["dst_repeat", "src_block", "src_repeat"]


class Call(NamedTuple):
    builtin: str
    c_name: str
    template: str
    operands: list[str]
    helper: str
    """A function of `ascsim/pointer/vector.h`. It takes `arguments`, the extent and the strides."""
    arguments: list[str]
    strides: list[str]
    has_count_form: bool = True

    def by_repeats(self, name: str, extent: str) -> str:
        parameters = [*self.operands, *(f"int64_t {field}" for field in ["repeats", *self.strides])]
        arguments = [*self.arguments, extent, f"{{{', '.join(self.strides)}}}"]
        return function(self.template, name, parameters, f"pointer::{self.helper}", arguments)

    def in_c_api(self) -> Iterator[str]:
        name = f"asc_{self.c_name}"
        yield (last := self.by_repeats(name, "pointer::repeated(repeats, here)"))
        if self.has_count_form:
            arguments = [*self.arguments, "pointer::first(count, here)", "{}"]
            parameters = [*self.operands, "int64_t count"]
            yield (last := function(self.template, name, parameters, f"pointer::{self.helper}", arguments))
        yield from synchronous_twins(last, name)


def rows(table: str) -> list[list[str]]:
    return [row.split() for row in table.split(",")]


def elementwise_calls() -> Iterator[Call]:
    for builtin, name, op in rows(UNARY):
        arguments = [f"VectorOp::{op}", "dst", "src"]
        yield Call(builtin, name, "class T", ["T* dst", "const T* src"], "unary", arguments, UNARY_STRIDES)
    for builtin, name, op in rows(BINARY):
        operands, arguments = ["T* dst", "const U* a", "const U* b"], [f"VectorOp::{op}", "dst", "a", "b"]
        yield Call(builtin, name, "class T, class U", operands, "binary", arguments, BINARY_STRIDES)
    operands = ["T* dst", "const U* src", "Scalar<U> value"]
    for builtin, name, op in rows(WITH_SCALAR):
        arguments = [f"VectorOp::{op}", "dst", "src", "value"]
        yield Call(builtin, name, "class T, class U", operands, "with_scalar", arguments, UNARY_STRIDES)
    negated, rounding = ["VectorOp::Add", "dst", "src", "-value"], ["VectorOp::ShiftRight", "dst", "src", "value"]
    yield Call("-", "sub_scalar", "class T, class U", operands, "with_scalar", negated, UNARY_STRIDES)
    yield Call("-", "shiftright_round", "class T, class U", operands, "with_scalar<true>", rounding, UNARY_STRIDES)


def comparisons() -> Iterator[Call]:
    for name, op in COMPARISONS.items():
        for builtin, c_name, operands, helper, strides in [
            ("vcmp", name, ["const T* a", "const T* b"], "compare_into_register", BINARY_STRIDES),
            ("vcmpv", name, ["void* bits", "const T* a", "const T* b"], "compare", BINARY_STRIDES),
            (
                "vcmpvs",
                f"{name}_scalar",
                ["void* bits", "const T* src", "Scalar<T> value"],
                "compare_with_scalar",
                UNARY_STRIDES,
            ),
        ]:
            arguments = [f"CompareOp::{op}", *(operand.split()[-1] for operand in operands)]
            yield Call(f"{builtin}_{name}", c_name, "class T", operands, helper, arguments, strides, False)


def reductions() -> Iterator[Call]:
    extremes = [
        ["-", f"repeat_reduce_{op.lower()}_{order}", op, "Repeat", order]
        for op in ("Max", "Min")
        for order in ("value_index", "index_value", "only_value", "only_index")
    ]
    for builtin, name, op, group, order in [*([*row, "only_value"] for row in rows(REDUCTIONS)), *extremes]:
        arguments = [f"ReduceOp::{op}", f"Group::{group}", f"AscendC::ReduceOrder::ORDER_{order.upper()}", "dst", "src"]
        yield Call(builtin, name, "class T", ["T* dst", "const T* src"], "reduce", arguments, REDUCTION_STRIDES)


def casts() -> Iterator[Call]:
    named = [("vconv_deq", "deq_int322half", "int32_t", "half", "NONE")]
    for source, target, letters in rows(CASTS):
        (raw_from, c_from), (raw_to, c_to) = TYPES[source], TYPES[target]
        for letter in letters:
            ending, mode = ROUNDINGS[letter]
            builtin = f"vconv_{raw_from}2{raw_to}{letter.strip('-')}"
            named.append((builtin, f"{c_from}2{c_to}{ending}", source, target, mode))
    for builtin, name, source, target, mode in named:
        arguments = [f"AscendC::RoundMode::CAST_{mode}", "dst", "src"]
        yield Call(builtin, name, "", [f"{target}* dst", f"const {source}* src"], "cast", arguments, UNARY_STRIDES)


def refusal(name: str) -> str:
    return (
        f"template <class... Arguments>\n[[gnu::noinline]] int64_t asc_{name}(Arguments&&... /*unused*/) {{\n"
        f'  pointer::refuse_call("ascsim does not have asc_{name}", __builtin_return_address(0));\n}}\n'
    )


def pointer_headers() -> dict[str, str]:
    """By their paths in `include/ascsim/`."""
    files = {}
    for name, about, calls in [
        (
            "elementwise",
            "arithmetic, comparisons and reductions",
            [*elementwise_calls(), *comparisons(), *reductions()],
        ),
        ("casts", "conversions", list(casts())),
    ]:
        builtins = [
            call.by_repeats(call.builtin, "pointer::by_mask_register(repeats)") for call in calls if call.builtin != "-"
        ]
        files[f"builtins/{name}.h"] = header(f"The builtins for {about}.", ["pointer/vector"], builtins)
        in_c = [text for call in calls for text in call.in_c_api()]
        files[f"c_api/{name}.h"] = header(f"The C API's {about} on pointers.", ["pointer/c_calls"], in_c)
    for name in ("copy", "l1", "load", "cube", "vector"):
        text = (ROOT / f"include/ascsim/c_api/{name}.h").read_text()
        twins = synchronous_twins(text, r"asc_(?![gs]et_|enable_|ndim_copy_dci)\w+")
        about = f"The calls of {name}.h that then wait for every pipe."
        files[f"c_api/{name}_sync.h"] = header(about, [f"c_api/{name}"], twins)
    about = "The C API's calls that ascsim lacks. A kernel that reaches one stops."
    missing = [*MISSING.split(), *(name + end for name in MISSING_WITH_SYNC.split() for end in ("", "_sync"))]
    files["c_api/missing.h"] = header(about, ["pointer/c_calls"], map(refusal, missing))
    return files
