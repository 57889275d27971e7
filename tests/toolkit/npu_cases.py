"""Tests of the npu device. test_torch_npu.py runs them in a process of their own, since it cannot be unloaded."""

import copy
import io

import pytest
import torch
import torch.nn.functional as F
import torch_npu
from torch_npu.testing.testcase import TestCase as VendorCase

import asc2
import ascsim


def sample(*shape):
    return torch.randn(shape, generator=torch.Generator().manual_seed(sum(shape)))


def grown_out(x):
    out = x.new_empty(0)
    torch.cat([x, x], out=out)
    return out


def written_through_a_view(x):
    y = x.clone()
    y[1:3].T.mul_(2)
    y[y > 1] = 0
    return y


COMPUTATIONS = {
    "arithmetic": lambda x: (x * 2 + x[0]).exp() / torch.tensor(3.0),
    "factories": lambda x: torch.arange(8, device=x.device) + torch.eye(8, device=x.device) + torch.ones_like(x[0]),
    "views": lambda x: x.T[1:5:2].unsqueeze(0).expand(3, -1, -1).reshape(-1),
    "written_through_a_view": written_through_a_view,
    "indices_on_the_host": lambda x: x[torch.tensor([2, 0]), 1:],
    "sizes_from_the_data": lambda x: torch.cat([x.relu().nonzero().flatten(), x.long().unique()]),
    "grown_out": grown_out,
    "several_results": lambda x: torch.stack(x.sort(-1)),
    "matmul": lambda x: x.bfloat16() @ x.T.bfloat16(),
    "norms": lambda x: F.group_norm(F.layer_norm(x, [8]), 2).softmax(-1),
    "convolution": lambda x: F.conv2d(x[None, None], x[None, None, :3, :3], padding=1),
    "complex": lambda x: torch.view_as_real(torch.fft.fft(x).conj().resolve_conj()),
    "lists": lambda x: torch.cat(torch._foreach_add([x, x[:2]], 1)),
    "empty": lambda x: x[:0].sum(0),
}


@pytest.mark.parametrize("name", COMPUTATIONS)
def test_an_operator_gives_the_bits_of_the_cpu(name):
    result = COMPUTATIONS[name](sample(6, 8).npu())
    assert result.device == torch.device("npu:0")
    torch.testing.assert_close(result.cpu(), COMPUTATIONS[name](sample(6, 8)), rtol=0, atol=0)


@pytest.mark.parametrize(
    "layer",
    [
        lambda: torch.nn.Sequential(torch.nn.Conv1d(6, 4, 3), torch.nn.BatchNorm1d(4), torch.nn.LayerNorm(6)),
        lambda: torch.nn.LSTM(8, 5),
        lambda: torch.nn.GRU(8, 5),
        lambda: torch.nn.TransformerEncoderLayer(8, 2, 16, dropout=0),
    ],
    ids=["convolution", "lstm", "gru", "attention"],
)
def test_gradients_match_the_cpu(layer):
    def gradients(model, x):
        y = model(x)
        (y[0] if isinstance(y, tuple) else y).sin().sum().backward()
        return [parameter.grad.cpu() for parameter in model.parameters()]

    model, x = layer(), sample(2, 6, 8)
    torch.testing.assert_close(
        gradients(copy.deepcopy(model).npu(), x.npu()), gradients(model, x), rtol=1e-4, atol=1e-4
    )


def test_tensors_are_saved_copied_and_printed():
    x, file = sample(3, 4).npu(), io.BytesIO()
    torch.save(x, file)
    file.seek(0)
    for twin in (torch.load(file), copy.deepcopy(x)):
        assert twin.is_npu and twin.data_ptr() != x.data_ptr() and torch.equal(twin, x)
    assert "device='npu:0'" in repr(x)
    assert x.cpu().pin_memory().is_pinned() and not x.cpu().is_pinned()
    assert torch.equal(x.to("cpu", non_blocking=True), sample(3, 4))


def test_a_seed_repeats_random_numbers():
    def draw(seed):
        torch.npu.manual_seed(seed)
        return torch.rand(8, device="npu").tolist()

    assert draw(1) == draw(1) != draw(2)


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda x: x + x.cpu(), "same device"),
        (lambda x: x.cpu() @ x, "same device"),
        (lambda x: torch.zeros(()).add_(x.sum()), "same device"),
        (lambda x: x.to("npu:1"), "one device"),
        (lambda x: torch_npu.npu_format_cast(x, 29), "only in the ND format"),
    ],
)
def test_what_a_card_or_ascsim_cannot_do_is_refused(call, message):
    with pytest.raises(RuntimeError, match=message):
        call(sample(4, 4).npu())


def test_an_operator_of_the_user_with_only_a_cpu_kernel_is_refused():
    library = torch.library.Library("cpu_only", "DEF")
    library.define("twice(Tensor x) -> Tensor")
    library.impl("twice", lambda x: 2 * x, "CPU")
    with pytest.raises(NotImplementedError):
        torch.ops.cpu_only.twice(sample(4).npu())


def test_memory_is_counted_and_given_back():
    torch.npu.empty_cache()
    before = torch.npu.memory_reserved()
    x = torch.empty(1000, device="npu")
    assert torch.npu.memory_reserved() == before + 4000
    freed = x.data_ptr()
    del x
    assert torch.empty(1000, device="npu").data_ptr() != freed, "a binding may still launch with it"
    torch.npu.empty_cache()
    assert torch.npu.memory_reserved() == before


def test_an_asc2_kernel_takes_npu_tensors():
    @asc2.jit
    def double(x_ptr, size):
        x = asc2.global_tensor(x_ptr, [size])
        asc2.copy_out(asc2.copy_in(x, [0], [64]) * 2, x, [0])

    x = sample(8).npu()
    double[1](x, 8)
    assert torch.equal(x.cpu(), 2 * sample(8))
    with pytest.raises(ascsim.DeviceError, match="gm-out-of-bounds"):
        double[1](x, 64)


@pytest.mark.parametrize("wrong", [1.01, float("nan"), float("inf")])
def test_the_vendors_comparison_can_fail(wrong):
    x = torch.ones(100)
    VendorCase().assertRtolEqual(x.npu(), x + 1e-5)
    with pytest.raises(AssertionError, match="1 of 100"):
        VendorCase().assertRtolEqual(x, torch.cat([x[1:], torch.tensor([wrong])]))


def test_cuda_code_is_transferred():
    from torch_npu.contrib import transfer_to_npu  # noqa: F401

    assert torch.cuda.is_available()
    assert torch.zeros(2, device="cuda:0").is_npu and torch.ones(2).cuda().is_npu and torch.ones(2).to("cuda").is_npu
