"""Kernels for the tests of `Matmul`. A test file lists its kernels, which are compiled as one source for each chip."""

import ctypes
import functools
import os
import re
import shutil
import textwrap
from pathlib import Path

import numpy as np

import ascsim
from ascendc.cases import A2, A950

FIELDS = re.findall(
    r"X\((\w+)\)", (Path(__file__).parents[3] / "include/ascsim/matmul/cube_tiling.h").read_text().partition("(X)")[2]
)
SYSTEM_WORKSPACE = 16 << 20
# Each chip's source goes to another compiler, which covers both compilers at the cost of one.
_COMPILERS = {A2: "g++", A950: "clang++"}

_START = """
#include "lib/matmul_intf.h"
using namespace AscendC;
using enum CubeFormat;
template <class T, CubeFormat kFormat = ND, TPosition kAt = TPosition::GM>
using In = MatmulType<kAt, kFormat, T, true>;
template <class T, CubeFormat kFormat = ND, TPosition kAt = TPosition::GM>
using Out = MatmulType<kAt, kFormat, T>;
using H = In<half>;
using F = Out<float>;
template <class T>
__aicore__ GlobalTensor<T> in_gm(GM_ADDR start) {
  GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(reinterpret_cast<T*>(start));
  return tensor;
}
"""
_KERNEL = """
__global__ {cores} void {name}(GM_ADDR a_gm, GM_ADDR b_gm, GM_ADDR c_gm, GM_ADDR bias_gm, GM_ADDR extra,
                               __kfc_workspace__ GM_ADDR workspace, TCubeTiling t, int x, int y) {{
  using Mm = {matmul};
  TPipe pipe;
  Mm mm;
  [[maybe_unused]] auto a = in_gm<Mm::AType::T>(a_gm);
  [[maybe_unused]] auto b = in_gm<Mm::BType::T>(b_gm);
  [[maybe_unused]] auto c = in_gm<Mm::CType::T>(c_gm);
  [[maybe_unused]] auto bias = in_gm<Mm::BiasType::T>(bias_gm);
  {registration}
{body}
}}
"""
REGISTRATION = "REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &t);"


class Tiling(ctypes.Structure):
    _fields_ = [(name, ctypes.c_int32) for name in FIELDS]


def tiling(m, n, k, base=(32, 32, 32), **fields):
    """One core's tiling, with two buffers at each level unless `fields` say otherwise."""
    shape = {"M": m, "N": n, "Ka": k, "Kb": k, "singleCoreM": m, "singleCoreN": n, "singleCoreK": k, "usedCoreNum": 1}
    steps = {
        "stepM": 1,
        "stepN": 1,
        "stepKa": 1,
        "stepKb": 1,
        "depthA1": 2,
        "depthB1": 2,
        "dbL0A": 2,
        "dbL0B": 2,
        "dbL0C": 2,
    }
    return Tiling(**shape | dict(zip(("baseM", "baseN", "baseK"), base, strict=True)) | steps | fields)


def integers(shape, dtype=np.float16, seed=0):
    """Values so small that every sum is exact."""
    return np.random.default_rng([seed, *shape]).integers(-4, 5, shape).astype(dtype)


def product(a, b):
    return a.astype(np.float64) @ b.astype(np.float64)


def to_nz(matrix, c0):
    padded = np.pad(matrix, [(0, -matrix.shape[0] % 16), (0, -matrix.shape[1] % c0)])
    return np.ascontiguousarray(padded.reshape(len(padded), -1, c0).transpose(1, 0, 2))


class Kernels:
    """Each body has `mm`, `pipe`, the tiling `t`, the tensors `a`, `b`, `c` and `bias`, the pointers `extra` and
    `workspace`, and two numbers `x` and `y`. Unless it has a REGIST_MATMUL_OBJ, one comes before it."""

    def __init__(self, name, declare=""):
        self._name, self._declare, self._kernels = name, textwrap.dedent(declare), []

    def add(self, name, matmul, body, cores=None, only=None):
        cores = cores or ("__cube__" if matmul.startswith("MatmulImpl") else "__mix__(1, 2)")
        registration = "" if "REGIST_MATMUL_OBJ" in body else REGISTRATION
        text = _KERNEL.format(name=name, cores=cores, matmul=matmul, registration=registration, body=body)
        self._kernels.append((only, text))

    @functools.cache  # noqa: B019  (the few objects live as long as their modules)
    def _module(self, chip):
        path = Path(os.environ["ASCSIM_CACHE"], f"matmul_{self._name}_{chip}_{os.getpid()}.asc")
        path.parent.mkdir(parents=True, exist_ok=True)
        texts = [text for only, text in self._kernels if only in (None, chip)]
        first, _, declared = (
            self._declare.partition("\n\n") if self._declare.startswith("#") else ("", "", self._declare)
        )
        path.write_text("\n".join([first, _START, declared, *texts]))
        try:
            return ascsim.load(path, flags=["-O0", "-g0", "-Wall", "-Werror"])
        except ascsim.BuildError as error:
            return error

    def for_chip(self, chip, monkeypatch):
        if shutil.which(_COMPILERS[chip]):
            monkeypatch.setenv("ASCSIM_CXX", _COMPILERS[chip])
        module = self._module(chip)
        assert not isinstance(module, ascsim.BuildError), str(module)[:4000]
        return Runner(module)


def _raw(array):
    return None if array is None else np.ascontiguousarray(array).reshape(-1).view(np.uint8)


class Runner:
    def __init__(self, module):
        self._module = module
        self.workspace = np.zeros(SYSTEM_WORKSPACE + (1 << 20), np.uint8)

    def launch(self, name, t, a, b, c, bias=None, extra=None, x=0, y=0, blocks=1):
        tensors = map(_raw, (a, b, c, bias, extra))
        getattr(self._module, name)[blocks](*tensors, self.workspace, t, int(x), int(y))

    def findings(self, *arguments, **named):
        with ascsim.check() as report:
            self.launch(*arguments, **named)
        return report.findings

    def __call__(self, name, t, a, b, c, *arguments, **named):
        """Gives `c` after a launch of which the checker has found nothing."""
        findings = self.findings(name, t, a, b, c, *arguments, **named)
        assert not findings, "\n".join(map(str, findings))
        return c


def line_of(diagnostic):
    return Path(diagnostic.file).read_text().splitlines()[diagnostic.line - 1].strip()
