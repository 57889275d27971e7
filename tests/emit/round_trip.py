"""Builds and runs an exported folder, and compares it with the direct run."""

import collections
import itertools
import os
import re
import subprocess
import sys

STRICT = "-Wall -Wextra -Werror"


def command(*words, cwd=None, **environment):
    return subprocess.run(
        [sys.executable, "-m", "ascsim", *map(str, words)],
        env=os.environ | environment,
        cwd=cwd,
        capture_output=True,
        text=True,
    )


def launches(trace):
    """Each launch as its kernel's name and its instructions, without the fields that Ascend C does not have."""
    text = re.sub(r"  # .*| filler| src_bytes=\d+", "", trace.read_text())
    text = re.sub(r" bias=\S+(?!.*start_from_bias)", "", text)
    # These calls work out for themselves how much of their work tensor they use.
    text = re.sub(r"(cumsum .*) scratch_bytes=\d+", r"\1", text)
    text = re.sub(r"(reduce_all .*) scratch=.*", r"\1", text)
    # A program numbers its allocations, and asc2 its parameters.
    text = re.sub(r"\bGM\d+", "GM", text)
    return [tuple(launch.split("\n", 1)) for launch in re.split("^launch ", text, flags=re.MULTILINE)[1:]]


def without_last_barriers(instructions):
    """Ascend C ends each core with a barrier."""
    text, count = re.subn(r"^    barrier on=ALL\n(?!    )", "", instructions, flags=re.MULTILINE)
    assert count == len(re.findall(r"^  \S", instructions, flags=re.MULTILINE))
    return text


def without_loads(instructions):
    """An export leaves out the scalar loads whose values only the other core, or one of our checks, would read."""
    return re.sub(r"^    scalar_load .*\n", "", instructions, flags=re.MULTILINE)


def is_part_of(ours, theirs):
    remaining = iter(theirs.splitlines())
    return all(line in remaining for line in ours.splitlines())


def first_difference(ours, known):
    """Compared with the known launch that has the longest common start."""

    def first_mismatch(theirs):
        pairs = enumerate(itertools.zip_longest(ours.splitlines(), theirs.splitlines(), fillvalue=""))
        return next((line, a, b) for line, (a, b) in pairs if a != b)

    return "line {} is\n{}\nin place of\n{}".format(*max(map(first_mismatch, known)))


def replay(folder, chip, direct_trace):
    """Returns what the program printed. Every tensor has the same bits, and every core the same instructions."""
    trace = folder / "trace.txt"
    done = command("run", folder / "main.asc", "--platform", chip, "-O0", "--trace", trace, ASCSIM_CXX=f"g++ {STRICT}")
    assert done.returncode == 0, done.stderr[:20000] + "".join(re.findall(".*DIFFERS.*\n", done.stdout))
    assert done.stdout.count(": same bits\n") == (folder / "main.asc").read_text().count("device.Compare(")

    direct, replayed = launches(direct_trace), launches(trace)
    assert len(replayed) == len(list(folder.glob("*.asc"))) - 1
    known = collections.defaultdict(set)
    for _, instructions in direct:
        known[without_loads(instructions)].add(instructions)
    for name, instructions in replayed:
        ours = without_last_barriers(instructions)
        assert without_loads(ours) in known, f"{name}: {first_difference(without_loads(ours), known)}"
        assert any(is_part_of(ours, theirs) for theirs in known[without_loads(ours)]), name
    return done.stdout
