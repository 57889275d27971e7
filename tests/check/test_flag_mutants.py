"""Audits the compiler's flags: with all of them a kernel has no finding, and without any one pair it has a race.

Flags serve every path and every address, so in these kernels a run-time seed decides each branch and trip count, and
all the stores go to one place.
"""

import itertools
import re

import pytest
from hypothesis import Phase, given, settings

import ascsim
from ascsim import _engine
from generated import Writer, cube_kernels, sample, vector_kernels

SEEDS = 30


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
                with self.nested(f"for _{self.loops} in asc2.range({self.roll(7)}, {options}):"):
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
        # No tile overhangs its tensor.
        inputs = {name: ((128,) * len(shape), dtype) for name, (shape, dtype) in tensors.items() if name != "out"}
        return super().case(chip, tensors | inputs)


class Pipelined(Restless):
    """One loop, with work before and after it."""

    def kinds(self):
        return ["plain"] if self.loops else ["for", "for", "plain"]


def run(case, omitted=None):
    """The program without that pair of flags, and its findings under the first seed that has any."""
    compile_whole, programs = _engine.compile, []

    def compile_mutant(*arguments):
        programs.append(compile_whole(*arguments, omitted))
        return programs[0]

    kernel, tensors = case.kernel(), case.arguments()[:-3]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_engine, "compile", compile_mutant)
        for seed in range(SEEDS):
            with ascsim.check() as report:
                kernel[1](*tensors, seed * 7919, 1, 3)
            if report.findings:
                break
    return str(programs[0]), report.findings


def assert_sound(case):
    program, findings = run(case)
    assert not findings, "\n".join([program, *map(str, findings)])
    return program


def assert_each_pair_is_needed(case):
    program = assert_sound(case)
    if "on=ALL" in program:
        return  # It ran out of event ids, and the barriers that stand in order more than they must.
    for omitted in itertools.count():
        mutant, findings = run(case, omitted)
        if mutant == program:
            assert omitted > 0
            return
        assert findings, f"pair {omitted} is redundant in\n{program}"
        assert all(finding.code.endswith(("-race", "-dependence", "-before-data")) for finding in findings)


@unshrunk(60)
@given(vector_kernels(Restless) | cube_kernels(Restless))
def test_the_flags_order_every_path(case):
    assert_sound(case)


@unshrunk(30)
@given(vector_kernels(Pipelined))
def test_every_flag_of_a_vector_kernel_is_needed(case):
    assert_each_pair_is_needed(case)


@unshrunk(20)
@given(cube_kernels(Pipelined))
def test_every_flag_of_a_cube_or_mixed_kernel_is_needed(case):
    assert_each_pair_is_needed(case)
