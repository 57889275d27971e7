"""The options of `jit`, and the switches in the environment."""

import numpy as np
import pytest

import asc2
import ascsim
from small_kernels import copy, put, ramp
from support import assert_equal, define, refused


def test_options():
    with pytest.raises(RuntimeError, match="unknown jit option 'fast'"):
        asc2.jit(fast=True)
    with refused(RuntimeError, "`debug`"):
        define("@asc2.jit\ndef kernel(debug): pass")
    for options, phrase in [
        ({"opt_level": 7}, "opt_level"),
        ({"vf_fusion": True}, "950"),
        ({"kernel_type": asc2.KernelType.AIC_ONLY}, "kernel_type"),
    ]:
        with refused(RuntimeError, phrase):
            copy[1](ramp(), ramp(), **options)
    copy[1](ramp(), out := -ramp(), reuse_alloc=2, static_alloc=True, bisheng_options=["-g"], reuse_ub=True)
    assert_equal(out, ramp())
    define("@asc2.jit(custom_builtins={'len': lambda _: 9})\ndef kernel(out): put(out, len([]))", put=put)[1](out)
    assert out[0] == 9


def test_an_error_is_wrapped_unless_asked_otherwise():
    kernel = define("@asc2.jit\ndef kernel(): asc2.zeros([1.5])")
    with pytest.raises(asc2.CodegenError) as caught:
        kernel[1]()
    assert type(caught.value.__cause__) is TypeError
    with pytest.raises(TypeError):
        kernel[1](capture_exceptions=False)
    with pytest.raises(RuntimeError, match="only inside a kernel"):
        asc2.zeros([8])


def test_a_dry_run_compiles_and_does_not_run(monkeypatch):
    monkeypatch.setenv("PYASC_DRY_RUN", "1")
    copy[1](ramp(), out := np.zeros(16, np.float32))
    assert not out.any()
    with refused(ascsim.DeviceError, "UB"):
        copy[1](ramp(), out, 10**6)


@pytest.mark.parametrize("value", ["0", "", "false", "OFF"])
def test_a_dry_run_can_be_switched_off(monkeypatch, value):
    monkeypatch.setenv("PYASC_DRY_RUN", value)
    copy[1](ramp(), out := np.zeros(16, np.float32))
    assert_equal(out, ramp())
