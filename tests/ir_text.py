"""Reads the compiler's IR dumps."""

import re


def outline(text, keep):
    """The lines that start with one of those words, without their results, value numbers and offsets."""
    lines = (
        re.sub(r"^%\S+ = |at\[.*?\] |(?<=\b[hf])\[.*?\]|\.?(?<=[%.])\d+", "", line.strip())
        for line in text.splitlines()
    )
    return [re.sub(r"(?<=\w)\.(?= |,|$)", "", line) for line in lines if line.split()[0] in keep.split()]


TILE_OPS = "copy_in copy copy_out transpose cast elementwise zeros_acc matmul_acc full"


def buffers(text):
    return re.findall(r"buffer #\d+ `(\w*)` at (\w+\+\d+), (\d+) x", text)
