"""Where a hint names an edit, making that edit works."""

import itertools
import re

import numpy as np
import pytest

import asc2
import ascsim
from support import FLOATS, INTEGERS, define, whole_numbers

pytestmark = pytest.mark.usefixtures("each_chip")

TEMPLATE = """
@asc2.jit
def kernel(x_ptr, h_ptr, i_ptr, out_ptr, n):
    x, h = asc2.global_tensor(x_ptr, [64, 64]), asc2.global_tensor(h_ptr, [64, 64])
    i, out = asc2.global_tensor(i_ptr, [64, 64]), asc2.global_tensor(out_ptr, [64, 64])
    load, store = asc2.copy_in, asc2.copy_out
    tile, a, b = load(x, [0, 0], [16, 32]), load(h, [0, 0], [16, 16], "L0A"), load(h, [0, 0], [16, 16], "L0B")
    {}
"""


def hint_for(line, dtype=np.float32, out=np.float32, **options):
    """None if the kernel runs. If the hint names a chip or an option, the kernel must run with it, or get further."""
    kernel = define(TEMPLATE.format(line))

    def refusal(**more):
        tensors = [abs(whole_numbers((64, 64), each)) for each in (dtype, np.float16, np.int8, out)]
        try:
            return kernel[1](*tensors, 3, **options | more)
        except RuntimeError as error:
            return str(error)

    if (text := refusal()) is None:
        return None
    assert "\nhint: " in text, text
    hint = re.search("\nhint: (.*)", text)[1]
    if "pass extensions=True to jit" in hint:
        assert refusal(extensions=True) is None
    if chip := re.search(r"such as (Ascend\w+)", hint):
        here = asc2.runtime.get_soc_version()
        asc2.set_platform("Model", chip[1])
        assert refusal() is None
        asc2.set_platform("Model", here)
    return hint


def conversion_in(hint):
    return re.search(r"tile(\.to\(asc2\.\w+\))+", hint)[0]


@pytest.mark.parametrize("source, target", list(itertools.permutations(FLOATS + INTEGERS, 2)))
def test_every_cast_is_spelled_out(source, target):
    stored = conversion_in(hint_for("store(tile, out, [0, 0])", source, target))
    assert hint_for(f"store({stored}, out, [0, 0])", source, target) is None
    if hint := hint_for(f"tile.to(asc2.{np.dtype(target).name})", source):
        assert conversion_in(hint) == stored


OPERATIONS = ["tile + tile", "tile - 1", "tile / 2", "abs(tile)", "tile.exp()", "tile << 1", "tile & tile", "tile < 1"]
OPERATIONS += ["tile.sum()", "tile.max()", "tile.sum(1)", "tile.min(0)", "tile.prod(1)", "tile.mean()", "tile.sort()"]
OPERATIONS += ["tile.softmax()", "tile.cumsum(0)", "tile.argmax(1)", "tile.argmin()", "(tile.T, tile + 0)"]


@pytest.mark.parametrize("operation", OPERATIONS)
def test_an_operation_that_lacks_a_dtype_names_a_conversion_that_works(operation):
    for dtype in FLOATS + INTEGERS:
        if hint := hint_for(operation, dtype):
            assert hint_for(f"tile = {conversion_in(hint)}; {operation}", dtype) is None, (dtype, hint)


@pytest.mark.parametrize("dtype", [np.uint8, np.uint32, np.float64])
def test_a_dtype_that_cannot_be_cast_is_not_told_to_be(dtype):
    for line in ("tile + 1", "tile.to(asc2.float32)", "store(tile, out, [0, 0])"):
        assert ".to(" not in hint_for(line, dtype)


# A line, with {the mistake|the edit}, and the words of its hint that ask for the edit.
EDITS = [
    ("n{|.to(asc2.float32)} * 0.5", ".to(asc2.float32)"),
    ("1.0 / n{|.to(asc2.float32)}", ".to(asc2.float32)"),
    ("n{|.to(asc2.int64)} + 2**40", ".to(asc2.int64)"),
    ("n {/ 2.0|// 2.0}", "write `//`"),
    ("n.to(asc2.float32) {//|/} 2", "write `a / b`"),
    ("({n or 4|n if n else 4}) + 1", "`a if a else b`"),
    ("{~n|n ^ -1}", "`x ^ -1`"),
    ("n {is|==} True", "`==`"),
    ("asc2.number(2**40, asc2.{int32|int64})", "asc2.int64"),
    ("load(x, [{4 / 2|4 // 2}, 0], [8])", "use `//`"),
    ("tile.to(asc2.float16){|.to(asc2.float32)} / 70000", ".to(asc2.float32)"),
    ("tile.to(asc2.int32){|.to(asc2.float32)} * 0.5", "convert the tile"),
    ("tile.to(asc2.float16, asc2.RoundMode.Odd).to(asc2.int32, asc2.RoundMode.{Odd|Rint})", "Rint"),
    ("asc2.where(tile{| != 0}, 1, 2)", "`mask != 0`"),
    ("{(tile < 0)|asc2.where(tile < 0, 1, 0)} + 1", "asc2.where"),
    ("tile.{view|to}(asc2.float16)", ".to(dtype)"),
    ("asc2.arange(70000 // 2, asc2.{int16|int32})", "asc2.int32"),
    ("asc2.arange(8, asc2.{bfloat16|float32})", "one of those"),
    ("{tile[0]|asc2.copy(tile, [0, 0], [1, 32])}", "asc2.copy(tile, offsets, shape)"),
    ("if tile{|.max()}: pass", "reduce it to a scalar"),
    ("asc2.{exq|exp}(tile)", "`exp`"),
    ("{tilde|tile} + 1", "`tile`"),
    ("tile.sum({0, 1|})", "name no dimensions"),
    ("tile.prod(0, 1{|, keep_dims=True})", "keep_dims=True"),
    ("tile.prod({|0, 1, keep_dims=True})", "name them all"),
    ("tile.reshape({2, 8|16}, 32).softmax()", "[rows, columns]"),
    ("load(x, [0, 0], [4, {30|32}])", "make the last dimension 32"),
    ("load(x, [0, 0], [{1024|512}, 64])", "smaller tiles"),
    ("load(x, [0, 0], [{asc2.block_idx() + 8|8}]{|, real_shape=[asc2.block_idx() + 8]})", "real_shape"),
    ("load({x_ptr|asc2.global_tensor(x_ptr, [8])}, [0], [8])", "asc2.global_tensor(pointer, shape)"),
    ("{|if n > 3: }load(x, [n - 4, 0], [8])", "guard it with an `if`"),
    ("asc2.copy(tile, [0, {4|8}], [16, 8])", "multiple of 8"),
    ("asc2.gather(asc2.global_tensor(x_ptr, [64{|, 1}]), [0], 0, asc2.arange(8))", "one more dimension"),
    ("for k in asc2.{range|static_range}(2): [1, 2][k]", "asc2.static_range"),
    ("for k in range({3, 0, -1|3}): pass", "count upwards"),
    ("{|y = 0; }\n    for k in range(n): y = k\n    y + 1", "give it a value before"),
    ("{|tile = tile.sin()}\n    with asc2.mask(count=3): tile{.sin()| + 0}", "compute it before"),
    ("{|left = }load(h, [0, 0], [16, 16], 'L1'){|; asc2.copy(left, location='L0A')} @ b", "asc2.copy("),
    ("load(h, [0, 0], [16, 16], '{L0B|L0A}') @ b", "TensorLocation.L0A"),
    ("a @ load(h, [0, 0], [8, 16]){|.T}", "transpose one with .T"),
    ("a @ load({x|h}, [0, 0], [16, 16])", "one dtype"),
    ("load(h, [0, 0], [{|1, }16]) @ b", "[1, K]"),
    ("asc2.matmul(a, b{, hf32=True|})", "leave out hf32=True"),
    ("asc2.matmul(a, b, load(x, [0, 0], [{32|16}]))", "shape [16]"),
    ("asc2.matmul_acc(asc2.zeros_acc([{32|16}, 16], asc2.float32), a, b)", "zeros_acc([16, 16], dtype=asc2.float32)"),
    ("asc2.matmul_acc(asc2.{zeros|zeros_acc}([16, 16], asc2.float32), a, b)", "zeros_acc([16, 16]"),
    ("asc2.zeros_acc([16, 16], asc2.{float16|float32})", "accumulate in asc2.float32"),
    ("asc2.copy((a @ b){|.to(asc2.float16)}, location='L1')", ".to(asc2.float16)"),
    ("(a @ b).to(asc2.{int32|bfloat16})", "cast it to float16 or bfloat16"),
    ("load({i|h}, [0, 0], [16, 32]) @ load({i|h}, [0, 0], [32, 16])", "float16 before the launch"),
    ("load(h, [0, 0], [{1, |}16, 16]) @ b", "loop over the batch"),
    ("load(h, [0, 0], [16, 16], 'L1'{, real_shape=[8, 8]|})", "leave it out"),
    ("load(h, [0, 0], [16, 16], 'L0A'){.T.T|} @ b", "remove both"),
    ("a @ b; {a|load(h, [0, 0], [16, 16], 'L0A')}.T @ b", "load it a second time"),
    ("{a|load(h, [0, 0], [16, 16])} + 1", "a copy_in of its own"),
    (
        "row = tile.max(){|; store(row, out, [0, 0]); row = load(out, [0, 0])}; "
        "load(h, [row.to(asc2.int32), 0], [16, 16]) @ b",
        "copy_out the scalar",
    ),
]
WITH_EXTENSIONS = [
    ("{asc2.dequantize(a @ b, 0.5)|(a @ b).to(asc2.float32) * 0.5}", "product.to(asc2.float32) * scale"),
    ("q = load(i, [0, 0], [32, 32]); asc2.{dequantize(q @ q, 1, asc2.int8)|requantize(q @ q, 1)}", "asc2.requantize"),
    ("q = load(i, [0, 0], [32, 32]); asc2.dequantize(q @ q, load(x, [0, 0], [{16|32}]))", "shape [32]"),
    ("q = load(i, [0, 0], [32, 32]); asc2.matmul_acc(asc2.zeros_acc([32, 32], asc2.{float32|int32}), q, q)", "int32"),
    ("{|asc2.topk(}asc2.topk(asc2.full([{8200|2, 4100}], 1.0), 8){|[0].ravel(), 8)}", "the topk of each"),
]
ON_A2 = [
    ("tile.cumsum(0{, algorithm='sklansky'|})", "leave algorithm out"),
    ("asc2.full([4, {5|8}], 1.0).sum(1)", "8 elements long"),
    ("asc2.arange(8, asc2.{int64|int32})", "asc2.int32"),
    ("g = tile.max(0); asc2.layer_norm(tile, g, g, 0.1{, output_rstd=False|})", "leave output_rstd out"),
]


def assert_edit_works(line, words, **options):
    before, after = (re.sub(r"\{(.*?)\|(.*?)\}", side, line) for side in (r"\1", r"\2"))
    assert words in hint_for(before, **options)
    assert hint_for(after, **options) is None


@pytest.mark.parametrize("line, words", EDITS)
def test_the_edit_works(line, words):
    assert_edit_works(line, words)


@pytest.mark.parametrize("line, words", WITH_EXTENSIONS)
def test_the_edit_works_with_extensions(line, words):
    assert_edit_works(line, words, extensions=True)


@pytest.mark.parametrize("line, words", ON_A2)
def test_the_edit_works_on_a2(line, words):
    asc2.set_platform("Model", "Ascend910B1")
    assert_edit_works(line, words)


@pytest.mark.parametrize("line", ["a @ b + 1", "(a @ b).T", "(load(h, [0, 0], [16, 16]) * 2) @ b"])
def test_the_other_chip_and_the_extensions_both_have_the_path(line):
    asc2.set_platform("Model", "Ascend910B1")
    assert re.search("extensions=True.*Ascend950", hint_for(f"r = {line}; r + 0"))


@pytest.mark.faulty("scalar-line-shared")
def test_blocks_that_each_store_one_element_are_told_how():
    @asc2.jit
    def kernel(out_ptr, length: asc2.ConstExpr):
        asc2.copy_out(asc2.full([length], 1.0), asc2.global_tensor(out_ptr, [4]), [asc2.block_idx()], real_shape=[1])

    with ascsim.check() as report:
        kernel[4](np.zeros(4, np.float32), 1)
    assert "a longer one with real_shape=[1]" in report.errors[0].hint
    with ascsim.check() as report:
        kernel[4](out := np.zeros(4, np.float32), 8)
    assert not report.errors and out.all()
