"""Reading a kernel's source."""

import functools

import pytest

import asc2
from small_kernels import put, ramp
from support import define, refused


def test_a_kernel_with_no_source():
    namespace = {"asc2": asc2}
    exec("@asc2.jit\ndef kernel(x): pass", namespace)
    with pytest.raises(asc2.CodegenError, match=r"(?s)source of `kernel`.*notebook"):
        namespace["kernel"][1](ramp())
    with pytest.raises(asc2.CodegenError, match="plain `def`"):
        asc2.jit(lambda x: None)[1](ramp())


def test_a_source_file_as_windows_saves_it(tmp_path, monkeypatch):
    source = (
        "# 注释\nimport asc2\nif True:\n\t@asc2.jit\n\tdef 核(out):\n"
        "# at the margin\n\t\tasc2.copy_out(3, asc2.global_tensor(out, [1]), [0])\n"
    )
    (tmp_path / "saved_on_windows.py").write_text(source, "utf-8-sig", newline="\r\n")
    monkeypatch.syspath_prepend(tmp_path)
    __import__("saved_on_windows").核[1](out := ramp())
    assert out[0] == 3


def test_a_decorator_under_jit_is_refused_and_not_skipped():
    def doubled(function):
        return functools.wraps(function)(lambda value: 2 * function(value))

    @asc2.jit
    @doubled
    def helper(value):
        return value

    with refused(asc2.CodegenError, "decorator", "`helper`"):
        define("@asc2.jit\ndef kernel(out): put(out, helper(1))", put=put, helper=helper)[1](ramp())
    with refused(asc2.CodegenError, "decorator"):
        helper[1](1)
    assert helper(1) == 2


def test_a_decorator_that_returns_the_function_itself_is_fine():
    registry = []

    @asc2.jit
    @(lambda function: registry.append(function) or function)
    def kernel(out):
        put(out, 5)

    kernel[1](out := ramp())
    assert (out[0], registry) == (5, [kernel.fn])
