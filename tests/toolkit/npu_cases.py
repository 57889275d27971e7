"""Tests of the npu device. test_torch_npu.py runs them in a process of their own, since it cannot be unloaded."""

import copy
import ctypes
import io
from pathlib import Path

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


def test_a_moved_tensor_keeps_its_strides_but_one_like_it_is_contiguous():
    x = sample(3, 4).T.npu()
    assert x.stride() == (1, 4) and torch.empty_like(x).stride() == (3, 1)


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_a_product_of_short_floats_adds_in_the_cubes_order(dtype):
    a, b = sample(2, 259, 600).to(dtype), sample(2, 600, 270).to(dtype)
    sums = torch.zeros(2, 259, 270)
    for step in range(600):
        sums += a[:, :, step, None].float() * b[:, None, step].float()
    out = torch.empty(259, 2, 270, dtype=dtype, device="npu").transpose(0, 1)
    torch.bmm(a.npu(), b.npu(), out=out)
    assert torch.equal(out.cpu(), sums.to(dtype))
    assert torch.equal((a[1].npu() @ b[1].npu()).cpu(), sums[1].to(dtype))
    with pytest.raises(RuntimeError, match="cannot be multiplied"):
        a[0].npu() @ a[0].npu()


def test_packed_weights_are_already_in_nz():
    weights = sample(3, 48, 32).to(torch.int8).npu()
    assert torch_npu.npu_format_cast(weights, 29).data_ptr() == weights.data_ptr()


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


@asc2.jit
def double_the_last_64(x_ptr, size):
    x = asc2.global_tensor(x_ptr, [size])
    asc2.copy_out(asc2.copy_in(x, [size - 64], [64]) * 2, x, [size - 64])


def codes(report):
    return {finding.code for finding in report.findings}


def test_an_asc2_kernel_takes_npu_tensors():
    x = sample(64).npu()
    double_the_last_64[1, torch.npu.Stream().npu_stream](x, 64)
    assert torch.equal(x.cpu(), 2 * sample(64))
    with pytest.raises(ascsim.DeviceError, match="gm-out-of-bounds"):
        double_the_last_64[1](x, 4096)


@pytest.mark.parametrize(
    "prepare, is_defined",
    [
        (lambda x: x, False),
        (lambda x: x.view(2, -1).T.T.flatten(), False),
        (lambda x: x.zero_(), True),
        (lambda x: x.copy_(sample(64)), True),
        (lambda x: torch.add(sample(64).npu(), 1, out=x), True),
        (lambda x: sample(64).npu().exp(), True),
        (lambda x: copy.deepcopy(x.fill_(1)), True),
    ],
    ids=["empty", "view", "in_place", "upload", "out", "result", "copy"],
)
def test_memory_is_undefined_until_it_is_written(prepare, is_defined):
    for _ in range(40):  # Then the next block has been used before.
        torch.ones(64, device="npu")
    x = prepare(torch.empty(64, device="npu"))
    with ascsim.check() as report:
        double_the_last_64[1](x, 64)
        x.sum().item()
    assert codes(report) == (set() if is_defined else {"uninit-read"})


@pytest.mark.parametrize(
    "order",
    [
        None,
        lambda side: torch.npu.current_stream().wait_stream(side),
        lambda side: torch.npu.current_stream().wait_event(side.record_event()),
        lambda side: side.synchronize(),
        lambda side: torch.npu.synchronize(),
    ],
    ids=["nothing", "wait_stream", "event", "stream_synchronize", "synchronize"],
)
def test_work_on_two_streams_must_be_ordered(order):
    side, x = torch.npu.Stream(), torch.zeros(64, device="npu")
    torch.npu.synchronize()
    with ascsim.check() as report:
        with torch.npu.stream(side):
            x.add_(1)
        if order:
            order(side)
        x.mul_(2)
    assert codes(report) == (set() if order else {"stream-race"})


def test_a_pybind11_module_finds_its_casts_of_tensors_through_the_library():
    assert hasattr(ctypes.CDLL(str(Path(torch_npu.__file__).parent / "lib/libtorch_npu.so")), "THPVariableClass")


@pytest.mark.parametrize("wrong", [1.01, float("nan"), float("inf")])
def test_the_vendors_comparison_can_fail(wrong):
    x = torch.ones(100)
    VendorCase().assertRtolEqual(x.npu(), x + 1e-5)
    with pytest.raises(AssertionError, match="1 of 100"):
        VendorCase().assertRtolEqual(x, torch.cat([x[1:], torch.tensor([wrong])]))


def test_autocast_gives_each_operator_its_dtype():
    x = sample(8, 8).npu().requires_grad_()
    with torch.autocast("npu", torch.bfloat16):
        product = x @ x
        results = [product, product.relu(), product.softmax(0), product.exp(), torch.addcmul(product, product, x)]
        results += [product.sum(dtype=torch.bfloat16), x.double() @ x.double(), x.cpu() @ x.cpu()]
    low, single = torch.bfloat16, torch.float32
    assert [each.dtype for each in results] == [low, low, single, single, single, low, torch.float64, single]
    assert torch.equal(product.cpu(), sample(8, 8).bfloat16() @ sample(8, 8).bfloat16())
    with torch.npu.amp.autocast():
        loss = F.linear(x, x)
    assert loss.dtype == torch.float16 and (x @ x).dtype == single
    scaler = torch.npu.amp.GradScaler(init_scale=4.0)
    scaler.scale(loss.float().sum()).backward()
    scaler.unscale_(torch.optim.SGD([x]))
    torch.testing.assert_close(x.grad, 2 * x.sum(0).expand(8, 8), rtol=0.01, atol=0.01)


def test_each_stream_is_one_of_the_device():
    side, start, end = torch.npu.Stream(), torch.npu.Event(enable_timing=True), torch.npu.Event(enable_timing=True)
    with torch.npu.stream(side):
        assert torch.npu.current_stream().npu_stream == side.npu_stream != torch.npu.default_stream().npu_stream
        start.record()
        sample(4).npu().record_stream(side)
    assert torch.npu.current_stream() == torch.npu.default_stream()
    end.record(side)
    assert end.query() and start.elapsed_time(end) > 0


def test_the_graph_compiler_can_be_imported_but_not_used():
    import torchair
    from torchair.configs.compiler_config import CompilerConfig

    for use in (CompilerConfig, lambda: torchair.get_npu_backend(), lambda: torch.npu.NPUGraph()):
        with pytest.raises((AttributeError, NotImplementedError), match=r"graphs .*are not simulated"):
            use()


def test_cuda_code_is_transferred():
    from torch_npu.contrib import transfer_to_npu  # noqa: F401

    assert torch.cuda.is_available()
    assert torch.zeros(2, device="cuda:0").is_npu and torch.ones(2).cuda().is_npu and torch.ones(2).to("cuda").is_npu
    with torch.autocast("cuda"):
        assert (torch.ones(2, 2).cuda() @ torch.ones(2, 2, device=torch.device("cuda:0"))).dtype == torch.float16
