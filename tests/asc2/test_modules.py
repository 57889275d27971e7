"""The names that public kernels import, in both spellings."""

import inspect

import asc.lib.runtime
import numpy as np
import pytest
from asc.codegen.errors import CodegenError, UnsupportedSyntaxError
from asc.lib.profiling import ProfilingTask, task_time_median
from asc.runtime import config
from asc.runtime.launcher import get_platform_info

import asc
import asc2
import asctile
from support import assert_equal, whole_numbers


def test_the_packages_share_their_objects():
    assert all(getattr(asctile, name) is getattr(asc2, name) for name in asc2.__all__ if name != "jit")
    assert (asc.ConstExpr, asc.float16, asc.get_block_idx) == (asc2.ConstExpr, asc2.float16, asc2.block_idx)
    assert asc.lib.runtime is asc2.runtime and config.Platform is asc2.Platform
    assert issubclass(UnsupportedSyntaxError, CodegenError)


def test_every_function_and_class_is_explained():
    for name in asc2.__all__:
        member = getattr(asc2, name)
        assert inspect.getdoc(member), name
        if inspect.isfunction(member):
            assert "return" in member.__annotations__, name


@pytest.mark.parametrize(
    "name, arch, ub, l0c, bt, cores",
    [
        ("Ascend910B4-1", "c220", 192, 128, 1, 20),
        ("Ascend910_9391", "c220", 192, 128, 1, 24),
        ("Ascend950PR_9599", "c310", 248, 256, 4, 36),
    ],
)
def test_platforms(name, arch, ub, l0c, bt, cores):
    runtime, platform = asc2.runtime, config.Platform[name.replace("-", "_")]
    config.set_platform(config.Backend.Model, platform, 0, check=False)
    assert (runtime.get_soc_version(), runtime.current_platform()) == (platform, name)
    assert config.platform_to_arch(name) is config.CompilationArch(arch)
    info = get_platform_info(platform)
    assert (info.ub_size, info.l0c_size, info.bt_size) == (ub * 1024, l0c * 1024, bt * 1024)
    assert (
        runtime.device_info(runtime.DeviceModuleType.RT_MODULE_TYPE_AICORE, runtime.DeviceInfoType.INFO_TYPE_CORE_NUM)
        == cores
    )


def test_the_default_platform(monkeypatch):
    monkeypatch.setenv("ASCSIM_PLATFORM", "Ascend910B3")
    asc2.set_platform("Model")
    assert asc2.runtime.current_platform() == "Ascend910B3"
    with pytest.raises(RuntimeError, match="no NPU back end"):
        asc2.set_platform("NPU")
    with pytest.raises(ValueError, match="Ascend910B1"):
        asc2.set_platform("Model", "Ascend1")


def test_dtypes():
    half = asc2.DataType("float16")
    assert (half, str(half), half.bitwidth, half.sizeof()) == (asc2.float16, "float16", 16, 2)
    assert half.is_float() and not half.is_signed() and asc2.bool_.is_signed() and asc2.DataType("uint8").is_unsigned()


def test_task_time_median():
    tasks = [
        ProfilingTask(i, name, "AI_CORE", time)
        for i, (name, time) in enumerate([("a", 9), ("a", 1), ("b", 5), ("a", 3)])
    ]
    assert task_time_median(tasks, "a", skip=1) == 2


def test_the_earlier_spelling_of_a_vector_kernel():
    @asc2.jit(reuse_ub=True)
    def kernel(x_ptr, out_ptr, size: int, tile: asc.ConstExpr[int]):
        x, out = asc2.tensor(x_ptr, [size]), asc2.tensor(out_ptr, [2, size])
        for i in asc2.range(asc2.num_tiles(x, 0, [tile]), unroll_factor=2, parallel=True):
            same = (
                asc2.load(x, [tile], tile_id=[i])
                + asc2.load(x, [tile], offsets=[i * tile])
                - asc2.load(x, [i * tile], [tile])
            )
            assert isinstance(same, asc2.Tile)
            asc2.store(same + asc2.full([tile], 1.0, asc.float32, asc2.TileLocation.UB), out, tile_id=[0, i])
            asc2.atomic_add(tile=asc2.zeros_like(same, location="UB") + 2, tensor=out, offsets=[1, i * tile])

    x, out = whole_numbers(72, np.float32), np.ones((2, 72), np.float32)
    kernel[1](x, out, 72, 32)
    assert_equal(out, [x + 1, [3] * 72])


def test_the_earlier_spelling_of_a_matmul():
    @asc2.jit
    def kernel(a_ptr, c_ptr):
        staged = asc2.load(asc2.tensor(a_ptr, [32, 32]), [32, 32], offsets=[0, 0], location=asc2.TileLocation.L1)
        acc = asc2.zeros_acc([16, 16], asc.float32)
        for i in asc2.range(2, parallel=False):
            a = asc2.copy(staged, [16, 16], offsets=[0, i * 16], location=asc2.TileLocation.L0A)
            asc2.matmul_acc(a, asc2.copy(staged, [16, 16], location=asc2.TileLocation.L0B), acc)
        asc2.store(acc, asc2.tensor(c_ptr, [16, 16]), offsets=[0, 0])

    a = whole_numbers((32, 32), np.float32)
    kernel[1](a, c := np.zeros((16, 16), np.float32))
    assert_equal(c, (a[:16, :16] + a[:16, 16:]) @ a[:16, :16])


def test_the_earlier_order_of_gather_and_scatter():
    @asc2.jit
    def kernel(x_ptr, index_ptr, out_ptr):
        index = asc2.load(asc2.tensor(index_ptr, [2]), [2], offsets=[0])
        asc2.scatter(
            index, asc2.gather(asc2.tensor(x_ptr, [4, 8]), [0], index, 0), asc2.tensor(out_ptr, [4, 8]), [0], 0
        )

    x = whole_numbers((4, 8), np.float32)
    kernel[1](x, np.array([3, 1], np.int32), out := np.zeros_like(x))
    assert_equal(out, x * np.array([[0], [1], [0], [1]]))
