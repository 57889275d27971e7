"""One named case for each Ascend C call. A test file mirrors a header, and is a table of cases:

    test_call = table(
        Case("abs_by_count", "Abs(y, x, 2);", x=f32([-1, 2]), y=Out(f32([1, 2]))),
        Case("copy_by_count", "Copy(y, x, 8);", x=ramp(8), y=Out(ramp(8)), only=A950),
        Case("abs_off_a_block", "Abs(x[1], x, 2);", x=ramp(8), fault="misaligned-local"),
    )

Each keyword that is not an option of `Case` declares a tensor of that name, dtype and size for the body. The selected
cases of a table are compiled as one source for each chip, when the first of them runs. All run under the checker.
"""

import functools
import os
import re
import shutil
import textwrap
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest

import asc2
import ascsim

A2, A950 = "Ascend910B1", "Ascend950PR_9599"
f16, bf16, f32 = np.float16, functools.partial(np.array, dtype=ml_dtypes.bfloat16), np.float32
i8, i16, i32, i64 = np.int8, np.int16, np.int32, np.int64
u8, u16, u32, u64 = np.uint8, np.uint16, np.uint32, np.uint64

_CHIP_IDS = {A2: "a2", A950: "950"}
# Each chip's source goes to another compiler, which covers both compilers at the cost of one.
_COMPILERS = {A2: "g++", A950: "clang++"}
_CORES = {"vector": "__vector__", "cube": "__cube__", "mix": "__mix__(1, 2)", "mix_1_1": "__mix__(1, 1)"}
_FLOAT_NAMES = {"float16": "half", "bfloat16": "bfloat16_t", "float32": "float", "float64": "double"}
_UNTOUCHED_BYTE = 0x4D
_BLOCK_BYTES = 32
# A cache that the developer has chosen keeps the builds between runs. conftest.py hides it from other tests.
_KEPT_CACHE = os.environ.get("ASCSIM_CACHE")


def ramp(count, make=f32, start=1):
    """start, start + 1, ... in the dtype that `make` gives."""
    return np.arange(start, start + count).astype(make([0]).dtype)


def cpp_type(dtype):
    name = np.dtype(dtype).name
    return _FLOAT_NAMES.get(name, f"{name}_t")


def _untouched(dtype, size):
    return np.full(size * dtype.itemsize, _UNTOUCHED_BYTE, np.uint8).view(dtype)


class In:
    """A tensor that holds these values and must keep them. A bare array is `In` in UB.

    `at` is "GM" for a GlobalTensor, or a TPosition such as "A1".
    """

    def __init__(self, values, at="VECCALC"):
        self.before, self.at = np.ravel(values), at
        self.dtype, self.size = self.before.dtype, self.before.size
        self.expected = self.before if at == "GM" else None
        self.rtol = self.atol = 0


class Out:
    """A tensor, in UB or "GM", that must end with these values: an array, or {index: array} for scattered parts.

    Its other elements must keep what `before` gave them, or else a fixed pattern. With `ignore_rest`, those after the
    last part may hold anything. Without a tolerance floats must be equal, signs of zero included.
    """

    def __init__(self, values, at="VECCALC", *, size=None, before=None, ignore_rest=False, rtol=0, atol=0):
        parts = {i: np.ravel(part) for i, part in (values if isinstance(values, dict) else {0: values}).items()}
        end = max(index + part.size for index, part in parts.items())
        self.at, self.rtol, self.atol = at, rtol, atol
        self.dtype = next(iter(parts.values())).dtype
        self.size = size or max(end, 0 if before is None else np.size(before))
        self.before = _untouched(self.dtype, _padded_size(self))
        if before is not None:
            self.before[: np.size(before)] = np.ravel(before)
        self.expected = self.before.copy()
        for index, part in parts.items():
            self.expected[index : index + part.size] = part
        if ignore_rest:
            self.expected = self.expected[:end]


class Scratch:
    """A local tensor whose contents are undefined at the start and free at the end."""

    def __init__(self, size, make=u8, at="VECCALC"):
        self.dtype, self.size, self.at = make([0]).dtype, size, at
        self.before = self.expected = None


def _padded_size(tensor):
    """Local tensors move in whole blocks."""
    block = 1 if tensor.at == "GM" else _BLOCK_BYTES // tensor.dtype.itemsize
    return -(-tensor.size // block) * block


def _code_and_pattern(expectation):
    return (expectation, "") if isinstance(expectation, str) else expectation


class Case:
    """A kernel's body and what it must do. The body has `drain()`, and `pipe` if it has a local tensor.

    chips          The chip or chips on which it runs; both by default.
    only           It runs on this chip, and on the other it must be refused as `unsupported`.
    fault          The code, or (code, regex), of a fault that must stop the launch at a line of the body.
    findings       The checker's errors and warnings, each a code or (code, regex); none by default.
    prints         All that it writes to standard output.
    compile_error  A regex for the compiler's message. Such a case is compiled alone, so keep them few.
    declare        Code to put before the kernel, in a namespace of its own.
    cores, blocks  "vector", "cube", "mix" or "mix_1_1"; and the block count. In a mixed kernel the first vector core
                   has the tensors in UB, and the cube core the other local ones.
    """

    def __init__(
        self, name, body, /, *, chips=(A2, A950), only=None, fault=None, findings=(), prints=None, compile_error=None,
        declare="", cores="vector", blocks=1, **tensors,
    ):  # fmt: skip
        self.name, self.body, self.declare, self.cores, self.blocks = name, body, declare, cores, blocks
        self.chips, self.only = [chips] if isinstance(chips, str) else chips, only
        self.fault, self.findings, self.prints, self.compile_error = fault, findings, prints, compile_error
        self.tensors = {key: t if isinstance(t, In | Out | Scratch) else In(t) for key, t in tensors.items()}

    def source(self):
        """The kernel. The lines of the body, and of `declare`, end with a comment that names the case."""

        def marked(code):
            lines = textwrap.dedent(code).splitlines()
            return [line if line.endswith("\\") else f"{line}  // {self.name}" for line in lines]

        start, end = [], []
        for name, tensor in self.tensors.items():
            kind, argument = cpp_type(tensor.dtype), "nullptr" if tensor.before is None else f"{name}_argument"
            if tensor.at == "GM":
                start += [f"[[maybe_unused]] auto {name} = in_gm<{kind}>({argument}, {tensor.size});"]
                continue
            is_owner = "g_coreType == AIC"
            if tensor.at.startswith("VEC"):
                is_owner = "(g_coreType == AIV && GetSubBlockIdx() == 0)"
            if self.cores.startswith("mix"):
                argument = f"{is_owner} ? {argument} : nullptr"
            local = f"in_local<{kind}, TPosition::{tensor.at}>(pipe, {tensor.size}, {argument})"
            start += [f"[[maybe_unused]] auto {name} = {local};"]
            if tensor.expected is not None:
                store = f"stage_out({name}_argument, {name}.ReinterpretCast<uint8_t>(), {tensor.expected.nbytes});"
                end += [f"if ({is_owner}) {store}" if self.cores.startswith("mix") else store]
        if any(tensor.at != "GM" for tensor in self.tensors.values()):
            start = ["TPipe pipe;", *start, "drain();"]
        parameters = ", ".join(f"GM_ADDR {name}_argument" for name, t in self.tensors.items() if t.before is not None)
        lines = [f"namespace {self.name}_case {{", *marked(self.declare)]
        lines += [f"__global__ {_CORES[self.cores]} void run_{self.name}({parameters}) {{", *start]
        lines += ["{", *marked(self.body), "}", *(["drain();", *end] if end else []), "}", "}", ""]
        return "\n".join(lines)


@functools.cache
def _build(path, declare, cases):
    """The module, or the error: a source that does not compile is not tried again for each of its cases."""
    text = "\n".join(['#include "cases.h"', declare, *(case.source() for case in cases)])
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.getpid()}")  # Other workers may be compiling the same file.
    draft.write_text(text)
    draft.replace(path)
    try:
        return ascsim.load(path, include_dirs=[Path(__file__).parent], flags=["-O0", "-g0", "-Wall", "-Werror"])
    except ascsim.BuildError as error:
        return error


def _module(request, declare, case, chip):
    environment = request.getfixturevalue("monkeypatch")
    if _KEPT_CACHE:
        environment.setenv("ASCSIM_CACHE", _KEPT_CACHE)
    if shutil.which(_COMPILERS[chip]):
        environment.setenv("ASCSIM_CXX", _COMPILERS[chip])
    name = f"{request.path.parent.name}_{request.path.stem}_{request.node.originalname}_{_CHIP_IDS[chip]}"
    if case.compile_error:
        name, cases = f"{name}_{case.name}", (case,)
    else:
        selected = [item.callspec.params for item in request.session.items if item.obj is request.function]
        cases = tuple(p["case"] for p in selected if p["chip"] == chip and not p["case"].compile_error)
    return _build(Path(os.environ["ASCSIM_CACHE"], "cases", f"{name}.asc"), declare, cases)


def _assert_reported(case, diagnostic, expectation):
    code, pattern = _code_and_pattern(expectation)
    assert diagnostic.code == code and re.search(pattern, str(diagnostic)), str(diagnostic)
    line = Path(diagnostic.file).read_text().splitlines()[diagnostic.line - 1]
    assert line.endswith(f"// {case.name}"), f"it is not reported at the user's line:\n{diagnostic}"


def _assert_values(name, tensor, actual):
    actual, expected = actual[: tensor.expected.size], tensor.expected
    if tensor.dtype.name in _FLOAT_NAMES:
        with np.errstate(invalid="ignore"):
            actual, expected = actual.astype(np.float64), expected.astype(np.float64)
    if tensor.rtol or tensor.atol:
        np.testing.assert_allclose(actual, expected, tensor.rtol, tensor.atol, err_msg=f"`{name}`")
        return
    np.testing.assert_array_equal(actual, expected, f"`{name}`")
    zeros = expected == 0
    np.testing.assert_array_equal(np.signbit(actual[zeros]), np.signbit(expected[zeros]), f"signs of 0 in `{name}`")


def _run(request, declare, case, chip):
    asc2.set_platform("Model", chip)
    module = _module(request, declare, case, chip)
    if case.compile_error:
        assert isinstance(module, ascsim.BuildError), "it compiles"
        assert re.search(case.compile_error, str(module)), str(module)
        return
    if isinstance(module, ascsim.BuildError):
        pytest.fail(str(module)[:6000], pytrace=False)

    arguments = {}
    for name, tensor in case.tensors.items():
        if tensor.before is not None:
            arguments[name] = _untouched(tensor.dtype, _padded_size(tensor))
            arguments[name][: tensor.before.size] = tensor.before
    output = request.getfixturevalue("capfd")
    output.readouterr()
    launch = functools.partial(getattr(module, f"run_{case.name}")[case.blocks], *arguments.values())
    if fault := "unsupported" if case.only not in (None, chip) else case.fault:
        with ascsim.check(), pytest.raises(ascsim.DeviceError) as caught:
            launch()
        _assert_reported(case, caught.value, fault)
        return
    with ascsim.check() as report:
        launch()
    expectations = {_code_and_pattern(expectation)[0]: expectation for expectation in case.findings}
    assert {finding.code for finding in report.findings} == expectations.keys(), str(report)
    for code, expectation in expectations.items():
        _assert_reported(case, next(finding for finding in report.findings if finding.code == code), expectation)
    for name, tensor in case.tensors.items():
        if tensor.expected is not None:
            _assert_values(name, tensor, arguments[name])
    if case.prints is not None:
        assert output.readouterr().out == case.prints


def table(*cases, declare=""):
    """The test function for these cases. `declare` is code that all of them may use."""
    assert len({case.name for case in cases}) == len(cases), "two cases have the same name"
    runs = [
        pytest.param(case, chip, id=f"{case.name}-{chip_id}")
        for chip, chip_id in _CHIP_IDS.items()
        for case in cases
        if chip in case.chips
    ]

    @pytest.mark.parametrize(("case", "chip"), runs)
    def test(request, case, chip):
        _run(request, textwrap.dedent(declare), case, chip)

    return test
