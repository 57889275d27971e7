"""The build leaves out the library's headers that a source does not need."""

import re
from collections import defaultdict
from pathlib import Path

import numpy as np

import ascsim
from ascsim._build import library, preamble
from ascsim._build.compiler import Compiler
from ascsim._build.flags import Flags
from ascsim._build.preprocess import Image, preprocess
from ascsim._build.source_text import only_code
from ascsim._build.toolchain import INCLUDE_DIRS

INCLUDE = INCLUDE_DIRS[0]
KERNEL = """\
#include "kernel_operator.h"
#define PASTE(a, b) a##b
namespace AscendC::MicroAPI {}  // A2 has no such namespace, and kernels define it.
__global__ __vector__ void kernel(__gm__ float* out) {
  using namespace AscendC;
  LocalTensor<float> x(TPosition::VECCALC, 0, 8);
  PASTE(Ara, nge)(x, 1.0F, 2.0F, 8);
  PipeBarrier<PIPE_ALL>();
  for (int i = 0; i < 8; ++i) out[i] = x.GetValue(i);
}
"""


def test_a_routine_that_a_macro_names_is_there(tmp_path):
    (source := tmp_path / "k.asc").write_text(KERNEL)
    out = np.zeros(8, np.float32)
    ascsim.load(source).kernel[1](out)
    np.testing.assert_array_equal(out, np.arange(1, 17, 2))


def test_the_precompiled_part_has_no_routine_and_the_rest_only_those_in_use(tmp_path):
    (source := tmp_path / "k.asc").write_text(KERNEL)
    text = preprocess(Compiler(["g++"]), source, Flags([]).variant("2201"), Image.VECTOR, with_dialect=True).text
    assert "void SoftMax(" in text
    shared, rest = library.on_demand(*preamble.split(text))
    assert "void Arange(" in rest
    assert "void Arange(" not in shared
    assert "void SoftMax(" not in shared + rest


def test_each_header_includes_what_it_uses():
    """A test source that names many routines would hide a missing include."""
    paths = [str(path) for folder in ("lib", "matmul") for path in (INCLUDE / "ascsim" / folder).rglob("*.h")]
    code = {path: only_code(library.text_for_kernels(path)) for path in paths}
    basic = " ".join(only_code(path.read_text("utf-8")) for path in (INCLUDE / "ascsim/basic").glob("*.h"))
    homes = defaultdict(set)
    for path in paths:
        helpers = re.findall(r"^\w[^(=\n]* ([a-z]\w*_\w+)\(", code[path], re.MULTILINE)
        for name in {*library.declared_names(code[path]), *helpers}:
            homes[name].add(path)
    elsewhere = set(re.findall(r"\w+", basic))
    missing = {
        (Path(path).name, name)
        for path in paths
        for name in set(re.findall(r"(?<![.>\w])(?<!isa::)\w+(?=[(<{])", code[path])) - elsewhere
        if name in homes and homes[name].isdisjoint(library.with_includes([path]))
    }
    assert len(homes) > 100
    assert not missing
