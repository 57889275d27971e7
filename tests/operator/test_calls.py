"""Calling an operator from Python."""

import pickle
import struct
import types

import numpy as np
import pytest
import torch

import ascsim
from ascsim import _engine

X = np.arange(100, dtype=np.float32)
LIST = [np.array([1, 2, 3], np.int32), np.array([4], np.int32)]


def words(tiling):
    return np.frombuffer(tiling.data, np.int64).tolist()


def test_outputs_are_inferred_or_given(toolbox):
    scale_add = toolbox("ScaleAdd")
    y = scale_add(X.reshape(4, 25), alpha=2)
    assert y.dtype == np.float32
    np.testing.assert_array_equal(y, 2 * X.reshape(4, 25))
    # The neighbours of a view stay as they are, though the kernel reads past its end.
    whole = np.full(9, -1, np.float32)
    view = whole[1:8]
    assert scale_add(x=X[:7], alpha=3.0, cores=1, out=view) is view
    np.testing.assert_array_equal(whole, [-1, *(3 * X[:7]), -1])


def test_an_optional_input_picks_another_key_struct_and_dtype(toolbox):
    x = X.astype(np.float16)
    y = toolbox("scale_add")(x, x[::-1].copy(), alpha=0.5)
    np.testing.assert_array_equal(y, x / 2 + x[::-1], strict=True)


def test_an_output_may_be_an_input(toolbox):
    x = X.copy()
    toolbox("ScaleAdd")(x, alpha=-1, out=x)
    np.testing.assert_array_equal(x, -X)


def test_torch_tensors_give_torch_tensors(toolbox):
    torch = pytest.importorskip("torch")
    x, out = torch.arange(40.0), torch.zeros(40)
    assert torch.equal(toolbox("ScaleAdd")(x, alpha=2), 2 * x)
    toolbox("ScaleAdd")(x, alpha=2, out=out)
    assert (x._version, out._version) == (0, 1)


def test_a_struct_of_macros_has_the_vendors_layout(toolbox):
    tiling = toolbox("ScaleAdd").tiling(X, X, alpha=1.5, cores=2)
    assert (tiling.key, tiling.blocks, tiling.workspace_bytes) == (2, 2, 0)
    assert struct.unpack("<f4x B7x I4x 3h2x q f4x", tiling.data) == (1, 8, 64, -1, 2, -3, 100, 1.5)


def test_no_output_elements_means_no_tiling(toolbox):
    x = np.zeros((1, 0, 1), np.float32)  # The tiling function refuses this rank.
    assert toolbox("ScaleAdd")(x, alpha=1).shape == x.shape


def test_the_host_sees_lists_values_attributes_and_the_chip(toolbox):
    probe = toolbox("Probe")
    tiling = probe.tiling(LIST, None, [7, 8], 3)
    assert words(tiling) == [2, 5, 0, 0, 1, 8, 1, 3, 6, 1, 196352, 48]
    assert tiling.workspace_bytes == 2**24 + 64

    weights = np.array([1, 0, 9, 0], np.int32)[:1]
    given = probe.tiling(LIST[:1], np.array(True), weights, 3, flag=False, sizes=(4, 2**40), ratios=np.array([2.5]))
    assert words(given)[:10] == [1, 4, 1, 0, 1, 1, 0, 2, 2**40, 10]

    _engine.set_current_chip(_engine.find_chip("Ascend950PR_9599"))
    assert words(probe.tiling(LIST, None, [7], 3))[10:] == [248 * 1024, 72]


def test_lists_numbers_and_the_workspace_reach_the_kernel(toolbox):
    ys = toolbox("Probe")(LIST, None, [7, 8], 3)
    assert [y.tolist() for y in ys] == [[10, 13, 16], [19]]


def test_in_place_strided_initialised_and_shaped_by_the_kernel(toolbox):
    whole = np.array([5, 9, -1, 9, 6, 9], np.int32)
    x = whole[4::-2]
    same, kept, count = toolbox("Compact")(x, out=(None, None, np.zeros(1, np.int32)))
    assert same is x
    assert (whole.tolist(), kept.tolist(), count.tolist()) == ([0, 9, -1, 9, 0, 9], [6, 5], [102])


def read_only(array):
    array.flags.writeable = False
    return array


MISTAKES = {
    "dtype": (
        "ScaleAdd",
        lambda op: op(X, X.astype(np.float16), alpha=1),
        TypeError,
        r"`bias` of ScaleAdd cannot be float16 when `x` is float32\. The signatures are:\n"
        r"  \(x: float32, bias: float32\) -> \(y: float32\)\n  \(x: float16, bias: float16\) -> \(y: float16\)",
    ),
    "output dtype": ("ScaleAdd", lambda op: op(X, alpha=1, out=np.zeros(100)), TypeError, "`y` .* cannot be float64"),
    "missing attribute": (
        "ScaleAdd",
        lambda op: op(X),
        TypeError,
        r"needs the attribute `alpha`\n"
        r"hint: it is ScaleAdd\(x, bias=None, \*, alpha: float, cores: int = \.\.\.\) -> y",
    ),
    "unknown attribute": ("ScaleAdd", lambda op: op(X, alpha=1, beta=2), TypeError, "has no attribute `beta`"),
    "attribute's type": ("ScaleAdd", lambda op: op(X, alpha=1, cores=2.5), TypeError, "`cores` .* cannot be int"),
    "attribute's range": ("ScaleAdd", lambda op: op(X, alpha=1e39), ValueError, "`alpha` .* does not fit in float32"),
    "attribute by position": ("ScaleAdd", lambda op: op(X, X, 2.0), TypeError, "takes 2 inputs, not 3"),
    "missing input": ("ScaleAdd", lambda op: op(alpha=1), TypeError, "needs the input `x`"),
    "no tensor": ("ScaleAdd", lambda op: op([1.0], alpha=1), TypeError, "tensor as `x`, not list"),
    "strided": ("ScaleAdd", lambda op: op(X[::2], alpha=1), ValueError, "`x` of ScaleAdd is not contiguous"),
    "read-only": ("ScaleAdd", lambda op: op(X, alpha=1, out=read_only(X.copy())), ValueError, "cannot be written"),
    "refused shape": (
        "ScaleAdd",
        lambda op: op(X.reshape(2, 5, 10), alpha=1),
        ascsim.TilingError,
        r"tiling function of ScaleAdd refuses this call\nx: float32\[2, 5, 10\], bias: absent, y: .*\n"
        r".*toolbox\.cpp:\d+: error: x has 3 axes",
    ),
    "key with no branch": ("ScaleAdd", lambda op: op(X, alpha=1, cores=7), ascsim.BuildError, "is 9, .* only for 1, 2"),
    "no list": ("Probe", lambda op: op(LIST[0], None, [1], 1), TypeError, "takes a list of tensors as `xs`"),
    "mixed list": ("Probe", lambda op: op([LIST[0], X], None, [1], 1), TypeError, "cannot be int32 and float32"),
    "lossy number": ("Probe", lambda op: op(LIST, None, [1], 1.5), TypeError, "`factor` .* cannot be float64 numbers"),
    "null in the host": (
        "Probe",
        lambda op: op(LIST, None, [1], 1, fault="null"),
        ascsim.TilingError,
        r"toolbox\.cpp:\d+: the tiling function of Probe uses a null pointer",
    ),
    "device memory in the host": (
        "Probe",
        lambda op: op(LIST, None, [1], 1, fault="device"),
        ascsim.TilingError,
        "reads the values of `xs`, which are in device memory",
    ),
    "exception": ("Probe", lambda op: op(LIST, None, [1], 1, fault="throw"), ascsim.TilingError, "throws an exception"),
    "no inference": ("Compact", lambda op: op(LIST[0]), ValueError, "shape of `count` .* no InferShape function"),
    "unsupported kernel": (
        "Unsupported",
        lambda op: op(LIST[0]),
        ascsim.BuildError,
        r"(?s)has no kernel for \(x: int32, y: int32\).*unsupported\.cpp:1.*a_header_that_ascsim_lacks",
    ),
}


@pytest.mark.parametrize(("name", "call", "kind", "message"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_is_named(toolbox, name, call, kind, message):
    with pytest.raises(kind, match=message):
        call(toolbox(name))


def test_a_chip_that_the_definition_lacks_is_refused(toolbox, on_950):
    with pytest.raises(ascsim.BuildError, match="defined for ascend910b, and not for the Ascend950PR_9599"):
        toolbox("ScaleAdd")(X, alpha=1)


def test_a_fault_names_the_kernels_line_and_the_parameter(toolbox):
    with pytest.raises(ascsim.DeviceError, match="`y`") as raised:
        toolbox("ScaleAdd")(X, alpha=1, out=np.zeros(8, np.float32))
    assert (raised.value.code, raised.value.file.rpartition("/")[2]) == ("gm-out-of-bounds", "scale_add.cpp")


def test_an_operator_is_profiled_tuned_and_pickled(toolbox):
    scale_add, x = pickle.loads(pickle.dumps(toolbox("ScaleAdd"))), np.arange(2**14, dtype=np.float32)
    with ascsim.profile() as profile:
        scale_add(x, alpha=2, cores=3)
    assert [(launch.kernel, launch.blocks) for launch in profile.launches] == [("scale_add", 3)]

    choices = [{"cores": 1}, {"cores": 8}, {"cores": 8, "TILE_BLOCKS": 64}, {"cores": 7}, {"cores": 8, "alpha": 3}]
    with pytest.warns(ascsim.DeviceWarning, match="alpha=3.* is dropped"):
        tuning = ascsim.tune(scale_add, x, constants=[{"alpha": 2} | each for each in choices], progress=False)
    assert [(trial.blocks, "TILE_BLOCKS" in trial.constants) for trial in tuning.ranked] == [
        (8, True),
        (8, False),
        (1, False),
    ]
    assert len(tuning.dropped) == 2


def test_the_checker_knows_which_tensors_are_outputs(toolbox):
    x = np.ones(32, np.float32)
    with ascsim.check() as report:
        toolbox("ScaleAdd")(x, alpha=2, out=np.empty(40, np.float32))
    assert [finding.code for finding in report.findings] == ["output-unwritten"]
    assert "`y`" in str(report)
    with ascsim.check() as report:
        toolbox("ScaleAdd")(x, alpha=2)
        toolbox("ScaleAdd")(x[:16], alpha=2, out=x)
    assert not report.findings


def test_a_tensor_on_a_real_card_is_refused(toolbox):
    class OnCard(torch.Tensor):
        is_cpu, device = False, types.SimpleNamespace(type="npu")

    with pytest.raises(ValueError, match="not on the CPU"):
        toolbox("ScaleAdd").tiling(torch.ones(8).as_subclass(OnCard), alpha=1)
