"""Launches every example, and on both generations the features and a seeded sample of generated kernels."""

import runpy
from pathlib import Path

import features
from hypothesis import given

import asc2
import export_extensions
from generated import BLOCKS, CHIPS, cube_kernels, extended_kernels, sample, vector_kernels


def launch(case):
    case.kernel()[BLOCKS](*case.arguments())


for example in sorted((Path(__file__).parents[2] / "examples").rglob("*.py")):
    if "@asc2.jit" not in example.read_text():
        continue
    asc2.set_platform("Model", CHIPS[0])
    runpy.run_path(str(example), run_name="__main__")
for chip in CHIPS:
    asc2.set_platform("Model", chip)
    features.launch_all()
    export_extensions.launch_all()
for kernels in (vector_kernels(), cube_kernels()):
    sample(10)(given(kernels)(launch))()
sample(4)(given(extended_kernels())(launch))()
