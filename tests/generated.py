"""Hypothesis strategies for whole kernels, whose results NumPy can reproduce exactly."""

import contextlib
from dataclasses import dataclass

import numpy as np
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

import asc2
import numpy_asc2
from support import SCALE, assert_equal, define, whole_numbers

CHIPS = ["Ascend910B1", "Ascend950PR_9599"]
BLOCKS = 2
MAX_TRIPS = 3
MAX_DEPTH = 3


def sample(examples):
    """Settings for a seeded run. ASCSIM_TEST_SCALE=100 makes it a hundred times longer."""
    count = examples * SCALE
    return settings(
        max_examples=count, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
    )


@dataclass
class Case:
    chip: str
    source: str
    tensors: list
    """The shape and dtype of each input, and last of the output."""

    def _repr_pretty_(self, printer, _cycle):
        printer.text(f"\n# {self.chip}, {self.tensors}\n{self.source}")

    def arguments(self):
        """Fresh tensors, the last of them the output, and then the run-time integers 0, 1 and 3."""
        return [*(whole_numbers(shape, dtype, seed) for seed, (shape, dtype) in enumerate(self.tensors)), 0, 1, 3]

    def kernel(self):
        asc2.set_platform("Model", self.chip)
        return define(self.source)

    def check(self):
        ours, theirs = self.arguments(), self.arguments()
        self.kernel()[BLOCKS](*ours)
        with np.errstate(all="ignore"):
            for numpy_asc2.block in range(BLOCKS):
                define(self.source, asc2=numpy_asc2)(*theirs)
        assert_equal(ours[len(self.tensors) - 1], theirs[len(self.tensors) - 1])


class Writer:
    """Source under construction, with the loops and branches that all kinds of kernel share."""

    TRIPS = ("three", "3", "2", "one", "1", "zero", "0")

    def __init__(self, draw):
        self.draw, self.lines, self.depth, self.indices, self.stores, self.loops = draw, [], 0, [], 0, 0
        self.jumps = ["return"]

    def pick(self, *choices):
        return self.draw(st.sampled_from(choices))

    def line(self, text):
        self.lines.append("    " * (self.depth + 1) + text)

    def index(self):
        return self.pick("0", "one", "asc2.block_idx()", *self.indices, *self.indices)

    def slot(self):
        """A number that no other store, iteration or block has."""
        self.stores += 1
        slot = f"({self.stores - 1} * {BLOCKS} + asc2.block_idx())"
        for index in [*self.indices, *["0"] * MAX_DEPTH][:MAX_DEPTH]:
            slot = f"({slot} * {MAX_TRIPS} + {index})"
        return slot

    @property
    def slots(self):
        return self.stores * BLOCKS * MAX_TRIPS**MAX_DEPTH

    @contextlib.contextmanager
    def nested(self, head, *indices, jumps=None):
        self.line(head)
        outer = self.depth, self.indices, self.jumps
        self.depth, self.indices, self.jumps = self.depth + 1, [*self.indices, *indices], jumps or self.jumps
        yield
        self.depth, self.indices, self.jumps = outer

    def block(self, statement, most=3):
        for _ in range(self.draw(st.integers(1, most))):
            kinds = ["plain"] * 3 + (["for", "for", "if", "while", "jump"] if self.depth < MAX_DEPTH else [])
            kind = self.pick(*kinds)
            self.loops += 1
            index, trips = f"i{self.loops}", self.pick(*self.TRIPS)
            if kind == "plain":
                statement()
            elif kind == "jump":
                self.line(f"if {self.index()} == {self.pick('one', 'one', '2')}: {self.pick(*self.jumps)}")
                statement()
            elif kind == "for":
                head = f"for {index} in asc2.range({trips}, unroll_factor={self.pick(1, 2, 2, 3, 4)}):"
                with self.nested(head, index, jumps=["break", "continue", "break", "continue", "return"]):
                    self.block(statement)
            elif kind == "while":
                self.line(f"{index} = 0")
                with self.nested(f"while {index} < {trips}:", index, jumps=["break", "break", "return"]):
                    self.block(statement, most=2)
                    self.line(f"{index} += 1")
            else:
                with self.nested(f"if ({self.index()} + {self.pick('zero', 'one')}) % 2 == 0:"):
                    self.block(statement, most=2)
                if self.pick(False, True):
                    with self.nested("else:"):
                        self.block(statement, most=2)

    def case(self, chip, tensors, options=""):
        head = [
            f"@asc2.jit({options})",
            f"def kernel({', '.join(f'{name}_ptr' for name in tensors)}, zero, one, three):",
        ]
        head += [f"    {name} = asc2.global_tensor({name}_ptr, {list(shape)})" for name, (shape, _) in tensors.items()]
        return Case(
            chip,
            "\n".join([*head, *self.lines, ""]),
            [(shape, getattr(numpy_asc2, dtype)) for shape, dtype in tensors.values()],
        )


@st.composite
def vector_kernels(draw, writer=Writer):
    w = writer(draw)
    chip = w.pick(*CHIPS)
    is_950 = chip == CHIPS[1]
    dtype = w.pick("float32", "float16", "int32", *(["int16", "bfloat16"] if is_950 else []))
    rows, columns = shape = [w.pick(1, 3, 16), w.pick(16, 48)]
    tensor = draw(st.integers(1, 3 * rows)), draw(st.integers(1, 3 * columns))
    variables = ["a", "b", "c"]

    def load():
        cut = w.pick("", "", f", real_shape=[{rows}, {columns} - 1 - {w.index()}]")
        at = f"[{w.index()} * {rows}, {w.index()} * {w.pick(columns, 5)}]"
        return f"asc2.copy_in({w.pick('x', 'y')}, {at}, {shape}{cut}, pad_value={w.pick(0, 1, -2)})"

    def tile(depth=2):
        forms = [
            "{} + {}",
            "{} - {}",
            "{} * {}",
            "asc2.maximum({}, {})",
            "asc2.minimum({}, {})",
            "{} * 2",
            "3 - {}",
            "-{}",
        ]
        forms += [f"asc2.where({{}} {w.pick('<', '>=', '==')} {{}}, {{}}, {{}})"]
        if dtype != "bfloat16":
            forms += [f"{{}} + {w.index()}"]
        if is_950 or dtype != "int32":
            forms += [f"{{}} - asc2.reduce_max({{}}, {w.pick(0, 1)}, keep_dims=True)"]
        if dtype == "float32":
            forms += ["asc2.relu({})", "asc2.cast(asc2.cast({}, asc2.float16), asc2.float32)"]
        if rows == columns:
            forms += ["asc2.transpose({})"]
        form = w.pick("variable", "load", *(["operation"] * 2 if depth else []))
        if form != "operation":
            return w.pick(*variables) if form == "variable" else load()
        form = w.pick(*[form for form in forms if dtype != "bfloat16" or form not in ("{} * 2", "3 - {}")])
        return "(" + form.format(*(tile(depth - 1) for _ in range(form.count("{}")))) + ")"

    def store(value):
        w.line(f"asc2.copy_out({value}, out, [{w.slot()} * {rows}, 0])")

    def statement():
        kind = w.pick("assign", "assign", "store", "store", "rotate")
        if kind == "store":
            store(tile())
        else:
            w.line(f"{w.pick(*variables)} = {tile()}" if kind == "assign" else "a, b, c = b, c, a")

    for name in variables:
        w.line(f"{name} = {w.pick(load(), f'asc2.full({shape}, 1, asc2.{dtype})')}")
    w.block(statement)
    for name in variables[: w.pick(1, 3)]:
        store(name)
    out = (w.slots * rows, columns - w.pick(0, 3))
    return w.case(chip, {"x": (tensor, dtype), "y": (tensor, dtype), "out": (out, dtype)})


@st.composite
def sharing_kernels(draw):
    """Tiles are seldom loaded or stored, so their last uses, which free their bytes, lie in loops and branches."""
    w = Writer(draw)
    w.TRIPS = ("three", "3", "2", "three", "zero")
    chip = w.pick(*CHIPS)
    variables = ["a", "b", "c", "d", "e"]
    forms = [
        "{} + {}",
        "{} - {}",
        "{} + 1",
        "asc2.where({} < {}, {}, {})",
        "asc2.reduce_max({}, 0, keep_dims=True) - {}",
        "{} - asc2.reduce_max({}, 1, keep_dims=True)",
        "asc2.transpose({})",
        "{}.reshape(16, 16)",
        "({}.reshape(4, 64) - asc2.reduce_max({}.reshape(4, 64), 1, keep_dims=True)).reshape(16, 16)",
        "asc2.cumsum({}, 0)",
        "asc2.cast(asc2.cast(asc2.minimum(asc2.relu({}), 99), asc2.int32), asc2.float32)",
        *(["asc2.minimum(asc2.relu({}), 3) @ asc2.minimum(asc2.relu({}), 3) - 9"] if chip == CHIPS[1] else []),
    ]

    def tile(depth):
        if depth == 0:
            return w.pick(*variables, f"asc2.copy_in(x, [{w.index()}, 0], [16, 16])")
        form = w.pick(*forms)
        return "(" + form.format(*(tile(w.pick(0, 0, depth - 1)) for _ in range(form.count("{}")))) + ")"

    def store(value):
        w.line(f"asc2.copy_out({value}, out, [{w.slot()} * 16, 0])")

    def statement():
        first, second, kind = w.pick(*variables), w.pick(*variables), w.pick("store", "assign", "store", "swap")
        if kind == "store":
            store(tile(2))
        elif kind == "assign":
            w.line(f"{first} = {tile(w.pick(2, 0))}")
        else:
            w.line(f"{first}, {second} = {second}, {first}")

    for row, name in enumerate(variables):
        w.line(f"{name} = asc2.copy_in(x, [{row + MAX_TRIPS}, 0], [16, 16])")
    w.block(statement)
    store(w.pick(*variables))
    return w.case(chip, {"x": ((32, 16), "float32"), "out": ((w.slots * 16, 16), "float32")})


@st.composite
def cube_kernels(draw, writer=Writer):
    w = writer(draw)
    chip = w.pick(*CHIPS)
    is_mixed = chip == CHIPS[1] and w.pick(False, True)
    dtype, bias_dtype, out_dtype = (w.pick("float16", "bfloat16", "float32") for _ in range(3))
    sides = (16, 32, 64) if is_mixed else (1, 7, 16, 24, 33, 64)
    m, k, n = (w.pick(*sides) for _ in range(3))
    size = draw(st.integers(1, 100))

    def operand(name, rows, columns, location):
        turned = w.pick(False, True)
        shape = [columns, rows] if turned else [rows, columns]
        at = f"[{w.index()} * {shape[0]}, {w.index()} * {w.pick(shape[1], 3)}]"
        route = w.pick("direct", "window", *(["computed"] if is_mixed else []))
        if route == "direct":
            tile = f"asc2.copy_in({name}, {at}, {shape}, '{w.pick(location, 'Auto')}')"
        elif route == "computed":
            tile = f"(-asc2.copy_in({name}, {at}, {shape}, pad_value=0))"
        else:
            wide = f"asc2.copy_in({name}, {at}, [{shape[0] + 15}, {shape[1] + 48}], 'L1')"
            tile = f"asc2.copy({wide}, [{w.index()} * 5, {w.index()} * 16], {shape}, '{location}')"
        return f"asc2.transpose({tile})" if turned else tile

    def product():
        w.line(f"asc2.matmul_acc(acc, {operand('x', m, k, 'L0A')}, {operand('y', k, n, 'L0B')})")

    def output():
        bias = w.pick("None", f"asc2.copy_in(bias, [{w.index()} * {n}], [{n}], 'BT')")
        w.line(f"acc = asc2.zeros_acc([{m}, {n}], asc2.float32, bias={bias})")
        w.block(product, most=2)
        result = w.pick("acc", "asc2.relu(acc)", *(["(acc + 1)"] if is_mixed else []))
        w.line(f"asc2.copy_out(asc2.cast({result}, asc2.{out_dtype}), out, [{w.slot()} * {m}, 0])")

    w.block(output, most=2)
    out = (w.slots * m, max(n - w.pick(0, 3), 1))
    square = (size, size + 1)
    return w.case(
        chip, {"x": (square, dtype), "y": (square, dtype), "bias": ((size,), bias_dtype), "out": (out, out_dtype)}
    )


@st.composite
def extended_kernels(draw):
    """Our additions to the language, and products on either chip, which one or two vector cores take up."""
    w = Writer(draw)
    chip, cores = w.pick(*CHIPS), w.pick(1, 1, 2)
    variables = ["a", "b", "c"]
    # Each `<>` is a tile of small numbers, so that products stay exact.
    half, byte = "asc2.cast(<>, asc2.float16)", "asc2.cast(asc2.cast(<>, asc2.float16), asc2.int8)"
    scales = "asc2.copy_in(x, [1, 0], [1, 32]).reshape(32)"

    def as_float(text):
        return f"asc2.cast({text}, asc2.float32)"

    def forms():
        descending, k, depth = w.pick(False, True), w.pick(1, 5, 8), w.pick(32, 7)
        weights = f"asc2.copy_in(y, [{w.index()}, 0], [32, 32]){w.pick('', '.T')}"
        scale = w.pick("0.5", "-2.0", scales)
        by_rows = [
            "{} - {}",
            f"asc2.sort({{}}, descending={descending})[0]",
            as_float(f"asc2.sort({half}, descending={descending})[1]"),
            as_float(f"asc2.sort(asc2.cast(<>, asc2.int32), descending={descending})[0]") if cores == 1 else "{}",
            f"{{}} + asc2.reduce_max({as_float('asc2.topk({}, 8)[1]')}, -1, keep_dims=True)",
            f"{{}} + {as_float('asc2.' + w.pick('argmax', 'argmin') + '({}, -1, keep_dims=True)')}",
            "{} - asc2.mean(<>, -1, keep_dims=True) * 32",
            "asc2.where((({} < {}) | ({} == 1)) & ~(asc2.arange(32) < three), {}, {})",
            "asc2.where(asc2.sigmoid(<>) > 0.6, {}, {})",
            "asc2.where(asc2.arange(32).reshape(32, 1) < asc2.arange(32), {}, {})",
            "asc2.bitcast(asc2.bitcast({}, asc2.int32) & 0x7FFFFFFF, asc2.float32)",
            f"asc2.matmul({half}, {half}{w.pick('', '.T')})",
            "asc2.matmul(<>, asc2.matmul(<>, <>))",
            as_float(f"asc2.matmul({byte}, {weights})"),
            as_float(f"asc2.dequantize(asc2.matmul({weights}, {byte}), {scale})"),
            as_float(f"asc2.matmul(asc2.requantize(asc2.matmul({weights}, {byte}), {scale}, -3), {weights})"),
            f"asc2.matmul(asc2.copy_in(x, [0, {w.index()}], [32, {depth}]), asc2.copy_in(x, [2, 0], [{depth}, 32]))",
        ]
        whole = [
            "asc2.matmul(<>.reshape(2, 16, 32), <>).reshape(32, 32)",
            "{} + asc2.full_like(asc2.empty([32, 32], asc2.float32), 2)",
            "asc2.matmul(<>.reshape(4, 16, 16), asc2.transpose(<>.reshape(4, 16, 16), 0, 2, 1)).reshape(32, 32)",
            f"asc2.reindex({{}}, asc2.sort({{}}.reshape(1024), descending={descending})[1]).reshape(32, 32)",
            f"{{}} - asc2.reduce_max(asc2.topk({{}}, {k}, largest={descending})[0].ravel(), 0, keep_dims=True)",
        ]
        return by_rows + (whole if cores == 1 else [])

    def tile(depth):
        if depth == 0:
            return w.pick(*variables, f"asc2.copy_in({w.pick('x', 'view')}, [{w.index()}, 0], [32, 32], pad_value=1)")
        form = w.pick(*forms()).replace("<>", "asc2.clamp({}, -3, 3)")
        return "(" + form.format(*(tile(w.pick(0, 0, 0, depth - 1)) for _ in range(form.count("{}")))) + ")"

    def store(value):
        # With two cores, the product makes each store only its own half.
        halved = "" if cores == 1 else " + zeros"
        w.line(f"asc2.copy_out({value}{halved}, out, [{w.slot()} * 32, 0])")

    def statement():
        if w.pick("assign", "store") == "store":
            store(tile(2))
        else:
            w.line(f"{w.pick(*variables)} = {tile(2)}")

    strides, cached = w.pick([40, 1], [1, 40], [0, 1], [40, 2]), w.pick(True, False)
    w.line(f"view = asc2.global_tensor(x_ptr, [33, 19], l2_cache={cached}, strides={strides})")
    for row, name in enumerate(variables):
        w.line(f"{name} = asc2.copy_in(x, [{row}, 0], [32, 32])")
    start = len(w.lines)
    if cores == 2:
        w.line("zeros = asc2.matmul(asc2.copy_in(x, [0, 0], [32, 8]), asc2.copy_in(x, [0, 0], [8, 32])) * 0")
    w.block(statement)
    if not any(line.endswith("return") for line in w.lines) and w.pick(False, True):
        w.line("asc2.sync_all()")
        w.block(statement, most=1)
    store(w.pick(*variables))
    if cores == 2:
        body = [line.replace("block_idx()", "block_idx() // asc2.sub_block_num()") for line in w.lines[start:]]
        w.lines[start:] = ["    with asc2.cv_strategy(asc2.DistribMode.SplitByM):", *("    " + line for line in body)]
    tensors = {"x": ((40, 40), "float32"), "y": ((34, 29), "int8"), "out": ((w.slots * 32, 31), "float32")}
    return w.case(chip, tensors, f"extensions=True, cv_ratio={cores}")
