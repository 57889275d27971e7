"""Audits the compiler's flags: with all of them a kernel has no finding, and without any one pair it has a race.

Flags serve every path and every address, so a mutant runs on many inputs. In the generated kernels a run-time seed
decides each branch and trip count and which tiles are padded, and all the stores go to one place.
"""

import difflib
import itertools
import re
import runpy
from pathlib import Path

import numpy as np
import pytest
from hypothesis import Phase, given, settings

import asc2
import ascsim
from ascsim import _engine
from generated import CHIPS, Writer, cube_kernels, sample, vector_kernels

EXAMPLES = Path(__file__).parents[2] / "examples"


def unshrunk(examples):
    """Shrinking a failure would compile every mutant of hundreds of kernels."""
    return settings(sample(examples), phases=[Phase.generate])


class Restless(Writer):
    """Loops and branches, nested in any way."""

    slots = 1

    def __init__(self, draw):
        super().__init__(draw)
        self.variables = set()

    def kinds(self):
        return ["plain", "plain", "for", "for", "if"] if self.depth < 3 else ["plain"]

    def pick(self, *choices):
        return super().pick(*(choice for choice in choices if "real_shape" not in str(choice)))

    def index(self):
        return "0"

    slot = index

    def roll(self, sides):
        self.line("luck = (luck * 1103515245 + 12345) & 0x7FFFFFFF")
        return f"(luck >> 16) % {sides}"

    def line(self, text):
        """Stores each tile before it is replaced, since flags also guard work whose result is never used."""
        if assigned := re.match(r"([abc]) = ", text):
            if assigned[1] in self.variables:
                self.line(f"asc2.copy_out({assigned[1]}, out, [0, 0])")
            self.variables.add(assigned[1])
        super().line(text)

    def block(self, statement, most=3):
        for _ in range(self.pick(1, 2)):
            kind = self.pick(*self.kinds())
            if kind == "plain":
                statement()
            elif kind == "for":
                self.loops += 1
                options = f"unroll_factor={self.pick(1, 2, 2, 3, 4)}, gm_barrier=True"
                with self.nested(f"for _{self.loops} in asc2.range(max({self.roll(9)} - 2, 0), {options}):"):
                    self.block(statement)
            else:
                with self.nested(f"if {self.roll(2)} == 0:"):
                    self.block(statement)
                if self.pick(False, True):
                    with self.nested("else:"):
                        self.block(statement)

    def case(self, chip, tensors):
        for variable in sorted(self.variables):
            self.line(f"asc2.copy_out({variable}, out, [0, 0])")
        self.lines.insert(0, "    luck = zero")
        # A tile that starts at 0 lies inside its tensor.
        inputs = {name: ((128,) * len(shape), dtype) for name, (shape, dtype) in tensors.items() if name != "out"}
        return super().case(chip, tensors | inputs)


class Padded(Restless):
    """A load gets all of its tile from the tensor, or all of it from padding."""

    def index(self):
        return f"({self.roll(4)} // 3 * 128)"

    def slot(self):
        return "0"


class Mutant:
    """A kernel without one pair of its flags, or with all of them."""

    def __init__(self, kernel, omitted=None):
        self.kernel, self.omitted, self.text = asc2.jit(kernel.fn, extensions=kernel.options.extensions), omitted, None

    def findings(self, launches):
        """Under the first of those lists of arguments that has any."""
        compile_whole = _engine.compile

        def compile_mutant(*arguments):
            assert self.text is None, "the launches must share one program"
            program = compile_whole(*arguments, self.omitted)
            self.text = str(program)
            return program

        with pytest.MonkeyPatch.context() as patch, ascsim.check() as report:
            patch.setattr(_engine, "compile", compile_mutant)
            for arguments in launches:
                self.kernel[1](*arguments)
                if report.findings:
                    break
        return report.findings


def count_needed_pairs(kernel, launches, for_soundness=None, unreachable=()):
    whole = Mutant(kernel)
    findings = whole.findings(launches[:for_soundness])
    assert not findings, "\n".join([whole.text, *map(str, findings)])
    for omitted in itertools.count():
        mutant = Mutant(kernel, omitted)
        findings = mutant.findings(launches[:1])
        if mutant.text == whole.text:
            return omitted
        findings = findings or mutant.findings(launches[1:])
        lost = "\n".join(difflib.unified_diff(whole.text.splitlines(), mutant.text.splitlines(), n=10**6, lineterm=""))
        assert bool(findings) != (omitted in unreachable), f"pair {omitted} has {len(findings)} findings:\n{lost}"
        assert all(finding.code.endswith(("-race", "-dependence", "-before-data", "-clash")) for finding in findings)


def audit(case):
    tensors = case.arguments()[:-3]
    launches = [(*tensors, seed * 7919, 1, 3) for seed in range(3000)]
    assert count_needed_pairs(case.kernel(), launches, for_soundness=30) > 0


@unshrunk(30)
@given(vector_kernels(Restless) | vector_kernels(Padded))
def test_a_generated_vector_kernel_needs_its_flags_and_no_more(case):
    audit(case)


@unshrunk(20)
@given(cube_kernels(Restless))
def test_a_generated_cube_or_mixed_kernel_needs_its_flags_and_no_more(case):
    audit(case)


def sizes(*choices):
    return list(itertools.product(*choices))


F, H = np.float32, np.float16
LENGTHS = np.int32([170, 0, 128, 20, 0, 64, 1, 100])
# For each kernel: its file, its tensors or their dtypes, and its other arguments, which give each loop several passes,
# one, and none.
EXAMPLE_LAUNCHES = {
    "add": ("add.py", [F, F, F], sizes([310], [64])),
    "attention": ("flash_attention.py", [H, H, H, H], [(2, 512, 64), (2, 64, 64), (-2, -64, 64)]),
    "cumsum": ("cumsum.py", [F, F], sizes([40], [1300, 200])),
    "matmul": ("matmul.py", [H, H, F], sizes([400], [1024, 64, 0], [16])),
    "rms_norm": ("rms_norm.py", [H, H, H], sizes([5, 0], [64], [1e-6])),
    "softmax": ("softmax.py", [F, F], sizes([37, 8], [60])),
    "llm-embed": ("llm/dense.py", [F, np.int32, F], sizes([21], [5, 0], [64])),
    "llm-rms_norm": ("llm/dense.py", [F, F, F], sizes([37, 0], [64], [1e-6])),
    "llm-linear": ("llm/dense.py", [F, F, F, F], sizes([40], [768, 64, 0], [128], [16], [True])),
    "llm-route": ("llm/moe.py", [F, F, np.int32], sizes([5, 1], [8], [2])),
    "llm-paged_attention": ("llm/paged_attention.py", [H, H, H, np.int32, LENGTHS, H], [(8, 1, 8, 1, 4, 32)]),
    "llm-rope_and_cache": ("llm/rope.py", [H, F, np.int32, np.int32, H, H, H], sizes([5], [1], [2], [1], [32])),
    "llm-sample_top_p": ("llm/top_p.py", [F, F, np.int32], sizes([2], [6200, 0], [0.9], [1.0])),
    "llm-quantize": ("llm/w8a8.py", [H, np.int8, F], sizes([37, 8], [64])),
}
# The compiler takes any trip count and any padding to be possible. These pairs guard paths that arithmetic rules out.
UNREACHABLE = {
    "llm-embed": [0],  # A tile that lies wholly past the tokens.
    "llm-linear": [8, 9],  # A step along K in one product and none in the other, or none in an inner loop.
}


def test_every_example_is_audited():
    audited = {EXAMPLES / file for file, _, _ in EXAMPLE_LAUNCHES.values()}
    assert audited >= {path for path in EXAMPLES.rglob("*.py") if "@asc2.jit" in path.read_text()}


@pytest.mark.parametrize("name", EXAMPLE_LAUNCHES)
def test_an_example_needs_its_flags_and_no_more(name):
    file, dtypes, scalars = EXAMPLE_LAUNCHES[name]
    kernel = runpy.run_path(str(EXAMPLES / file))[name.removeprefix("llm-")]
    tensors = [each if isinstance(each, np.ndarray) else np.zeros(1 << 19, each) for each in dtypes]
    for chip in CHIPS[1:] if name == "attention" or name.startswith("llm-") else CHIPS:
        asc2.set_platform("Model", chip)
        assert (
            count_needed_pairs(kernel, [(*tensors, *each) for each in scalars], unreachable=UNREACHABLE.get(name, ()))
            > 0
        )
