"""Small kernels that between them use each feature of asc2, and so each call that can be printed."""

import ml_dtypes
import numpy as np

import asc2
from asc2.runtime import current_platform
from support import bfloat16, random, whole_numbers

LONGEST = 4352


def on_950():
    return current_platform().startswith("Ascend950")


@asc2.jit
def each_result(function: asc2.ConstExpr, shape: asc2.ConstExpr, x_ptr, y_ptr, out_ptr, count, scale):
    """Stores each tile that `function` gives, as float32, in a row of its own."""
    x = asc2.copy_in(asc2.global_tensor(x_ptr, shape), [0] * len(shape), shape)
    y = asc2.copy_in(asc2.global_tensor(y_ptr, shape), [0] * len(shape), shape)
    function(asc2.global_tensor(out_ptr, [64, LONGEST]), x, y, count, scale)


def store(out, tiles):
    for row, tile in enumerate(tiles):
        wide = tile.to(asc2.float16) if tile.dtype == asc2.int8 else tile
        asc2.copy_out(wide.to(asc2.float32).ravel(), out, [row, 0])


def float_functions(x, y, count, scale):
    yield from (x + y, x - y, x * y, x / y, asc2.maximum(x, y), asc2.minimum(x, scale), x * 1.5, 2 - x, 3 / y, -x)
    for name in ["abs", "relu", "exp", "exp2", "sin", "cos", "tan", "sinh", "cosh", "tanh", "erf", "ceil", "floor"]:
        yield getattr(asc2, name)(x)
    for name in ["sqrt", "rsqrt", "log", "log2"]:
        yield getattr(asc2, name)(abs(y))
    yield abs(x) ** y
    yield asc2.where(x < y, x, y)
    yield asc2.where(x >= scale, x, float("-inf"))
    yield asc2.where(x != y, float("nan"), 1e-42) if x.dtype == asc2.float32 else x + count


def integer_functions(x, y, count, _scale):
    yield from (x + y, x * count, x & y, x | 5, x ^ y, ~x, x << 3, x >> count, asc2.minimum(x, -2))
    if x.dtype == asc2.int32:
        yield asc2.where(x > y, x, -1)
        yield asc2.where(x == 1, 7, y)


def casts(x, _y, _count, _scale):
    for mode in (asc2.RoundMode.Rint, asc2.RoundMode.Floor, asc2.RoundMode.Ceil, asc2.RoundMode.Round):
        yield asc2.cast(x, asc2.int32, mode)
    yield asc2.cast(x, asc2.float16, asc2.RoundMode.Odd)
    yield from (x.to(asc2.bfloat16), x.to(asc2.int16), x.to(asc2.int64), x.to(asc2.float16).to(asc2.int8))
    yield x.to(asc2.int32).to(asc2.float16)


def along_axes(x, y, _count, scale):
    gamma = y.max(0)
    yield from (x.max(1), x.min(0), (x + y).max(1), x - x.min(), x * y.sum(), asc2.softmax(x))
    if x.dtype == asc2.float32:
        yield from (x.sum(1), (x * y).sum(0), asc2.reduce_prod(x, 1))
    yield from (asc2.rms_norm(x, gamma, 1e-3), *asc2.layer_norm(x, gamma, y.min(0), scale))
    yield from (asc2.cumsum(x, 0), asc2.cumsum(x, 1), asc2.cumsum(x.ravel(), 0))
    if on_950():
        yield asc2.cumsum(x, 1, algorithm="sklansky")
        yield asc2.layer_norm(x, gamma, gamma, 1e-3, output_rstd=False)[2]


def shapes(x, y, count, _scale):
    yield from (asc2.concat(x, y), asc2.copy(x, [count, 0], [2, 32]), asc2.full([3, 32], count, x.dtype))
    row, few = asc2.copy(x, [0, 0], [1, 32]), asc2.copy(x.ravel(), [0], [5])
    yield from (row.broadcast_to(4, 32), row.reshape(32, 1).broadcast_to(32, 32), few.broadcast_to(3, 5))
    yield from (x.reshape(16, 1, 32).broadcast_to(16, 2, 32), asc2.concat(few, few))
    if on_950() or x.dtype != asc2.int8:
        yield asc2.concat(x, y).transpose()


def long_rows(x, y, _count, _scale):
    row = asc2.copy(y, [0, 0], [1, x.shape[1]])
    yield from (x - x.max(1, keep_dims=True), y.min(1, keep_dims=True) - x, x * row)


def positions(x, y, count, _scale):
    yield from (asc2.arange(40), x.argmax(1), x.mean(0), x.sigmoid(), x.view(asc2.int32) >> 20)
    yield asc2.where((x > 0) & ~(y.max(0) > 3), x, y)
    yield asc2.reindex(x, asc2.arange(40) * count)


def masked(x, y, count, scale):
    with asc2.mask(count=count + 30, other=scale):
        total = x + y
    with asc2.mask(bits=[0, -(2**63) + 5], other=0):
        scaled = asc2.exp(x * scale)
    return total, scaled


def masked_integers(x, y, count, _scale):
    with asc2.mask(count=count, other=-7):
        return [x * y, x ^ y]


def tiles(function, dtype, shape=(8, 32)):
    def body(out, *operands):
        store(out, function(*operands))

    body.__name__ = function.__name__
    x, y = random(shape, dtype), random(shape, dtype, 1, 4, seed=1)
    each_result[1](body, list(shape), x, y, np.zeros((64, LONGEST), np.float32), 3, 0.75)


@asc2.jit(debug=True)
def scalars(integers_ptr, reals_ptr, n, big, small, ratio, half, brain, unused, huge):
    integers, reals = asc2.global_tensor(integers_ptr, [32]), asc2.global_tensor(reals_ptr, [32])
    a, b, steps = n, 1, 0
    while a != 1:
        if a % 2 == 0:
            a = a // 2
            steps += 1
        else:
            a = 3 * a + 1
    for _ in range(n):
        a, b = b, a * 1103515245 + b
        if a % 16 == 3:
            break
    results = [steps, a, b, -n // 4, -n % 4, n << steps, n << 3, big >> n, -n >> 40, (n & 6 | 9) ^ a, big * n - a]
    results += [small * small, -small, min(n, 5), max(big, n), n < 3 or (not a > b and n != 7), n <= n, 1 << n]
    results += [n + -(2**31) < -n + -(2**31), huge > 5, huge / 3, huge >> n, huge >> 3 * n, min(huge, 9)]
    results += [
        asc2.cast(ratio * 1e20, asc2.int32),
        asc2.cast(-ratio, asc2.int8),
        asc2.cast(half, asc2.int64),
        half < brain,
    ]
    for i in asc2.static_range(len(results)):
        asc2.copy_out(asc2.cast(results[i], asc2.int64), integers, [i])
    results = [ratio / 3 - ratio * -0.1, asc2.sqrt(ratio), asc2.exp(ratio), asc2.erf(ratio), half * half + 0.1, -half]
    results += [brain / 3, max(brain, 1), min(ratio, float("inf")), big, asc2.cast(n, asc2.bfloat16)]
    for i in asc2.static_range(len(results)):
        asc2.copy_out(asc2.cast(results[i], asc2.float32), reals, [i])
    asc2.device_assert(min(n, 5) > 0, '100% "positive"')
    asc2.device_print("scalars are", steps, big, small, ratio, half, n > 3, '%s "\\ é??/')


@asc2.jit(debug=True)
def copies(x_ptr, out_ptr, indices_ptr, rows, columns, tile):
    x, out = asc2.global_tensor(x_ptr, [rows, columns]), asc2.global_tensor(out_ptr, [6, rows, columns])
    for row in asc2.range(0, rows, tile, unroll_factor=2):
        part = asc2.copy_in(x, [row, 0], [tile, 32], pad_value=-1)
        asc2.copy_out(part, out, [0, row, 0])
        asc2.atomic_add(part, out, [1, row, 0])
        asc2.atomic_max(part, out, [2, row, 0])
        asc2.atomic_min(part, out, [3, row, 0])
    indices = asc2.copy_in(asc2.global_tensor(indices_ptr, [8]), [0], [8])
    whole = asc2.global_tensor(x_ptr, [8, 32])
    asc2.scatter(
        asc2.gather(whole, [0], 0, indices), 0, indices, asc2.global_tensor(out_ptr + 4 * rows * columns, [8, 32]), [0]
    )
    asc2.copy_out(asc2.copy_in(out, [0, 1, 1]), out, [5, 0, 0])
    asc2.copy_out(asc2.copy_in(x, [0, 3], [16, 32], pad_value=2).T, out, [5, 1, 0])
    asc2.device_print("indices are", indices)


@asc2.jit
def products(a_ptr, b_ptr, bias_ptr, out_ptr, depth, hf32: asc2.ConstExpr):
    a, b = asc2.global_tensor(a_ptr, [64, depth]), asc2.global_tensor(b_ptr, [depth, 64])
    out = asc2.global_tensor(out_ptr, [4, 64, 64])
    bias = asc2.copy_in(asc2.global_tensor(bias_ptr, [64]), [0], [48], "BT")
    acc = asc2.zeros_acc([32, 48], asc2.float32, bias=bias)
    for k in asc2.range(0, depth, 32, unroll_factor=2):
        asc2.matmul_acc(acc, asc2.copy_in(a, [0, k], [32, 32]), asc2.copy_in(b, [k, 0], [32, 48]), hf32=hf32)
    asc2.copy_out(asc2.relu(acc).to(out_ptr.dtype), out, [0, 0, 0])
    transposed = asc2.copy_in(b, [0, 0], [32, 16]).T @ asc2.copy_in(a, [0, 0], [48, 32]).T
    asc2.atomic_add(transposed.to(out_ptr.dtype), out, [1, 0, 0])
    chained = asc2.copy(transposed.to(asc2.float16), [0, 0], [16, 48], "L1")
    asc2.copy_out(
        (asc2.copy(chained, location="L0A") @ asc2.copy(chained, location="L0B").T).to(out_ptr.dtype), out, [2, 0, 0]
    )


@asc2.jit
def both_cores(a_ptr, sizes_ptr, out_ptr):
    """The cube's loop runs on a scalar from GM, and the vector core's on one from UB."""
    a, out = asc2.global_tensor(a_ptr, [64, 32]), asc2.global_tensor(out_ptr, [128, 32])
    row = 0
    while row < asc2.copy_in(asc2.global_tensor(sizes_ptr, [1]), [0]):
        asc2.copy_out(asc2.copy_in(a, [row, 0], [32, 32]) @ asc2.copy_in(a, [0, 0], [32, 32]), out, [row, 0])
        row += 32
    tile = asc2.copy_in(out, [0, 0], [32, 32])
    while tile.max() > 1:
        tile = tile * 0.5
    asc2.copy_out(tile, out, [64, 0])


@asc2.jit
def narrow_floats(a_ptr, b_ptr, out_ptr, bytes_ptr, rows):
    a = asc2.copy_in(asc2.global_tensor(a_ptr, [rows, 64]), [0, 0], [32, 64])
    b = asc2.copy_in(asc2.global_tensor(b_ptr, [64, 32]), [0, 0], [64, 32])
    sums = (a @ b).to(asc2.TensorLocation.UB)
    out = asc2.global_tensor(out_ptr, [64, 32])
    asc2.copy_out(sums.to(asc2.float8_e4m3fn), out, [0, 0])
    padded = asc2.copy_in(asc2.global_tensor(a_ptr, [40]), [0], [64], pad_value=1.5)
    asc2.copy_out(asc2.concat(padded, asc2.full([64], -2, padded.dtype)).reshape(4, 32), out, [32, 0])
    pairs = (sums * padded.get_value(1).to(asc2.float32)).to(asc2.bfloat16).to(asc2.float4_e2m1).view(asc2.int8)
    codes = [pairs, sums.to(asc2.hifloat8, asc2.RoundMode.Hybrid), sums.to(asc2.float8_e8m0fnu)]
    codes += [pairs.view(asc2.float4_e1m2).to(asc2.float8_e5m2)]
    for row in asc2.static_range(len(codes)):
        asc2.copy_out(codes[row].view(asc2.int8).ravel(), asc2.global_tensor(bytes_ptr, [4, 1024]), [row, 0])


def launch_all():
    for dtype in (np.float16, np.float32):
        tiles(float_functions, dtype)
        tiles(along_axes, dtype, (20, 32))
        tiles(long_rows, dtype, (2, 2048 + 16))
        tiles(masked, dtype, (9, 32))
    for dtype in (np.int16, np.int32):
        tiles(integer_functions, dtype)
    if on_950():
        tiles(masked_integers, np.int64)
        e4m3, e5m2 = ml_dtypes.float8_e4m3fn, ml_dtypes.float8_e5m2
        outputs = np.zeros((64, 32), e4m3), np.zeros(4096, np.int8)
        narrow_floats[1](random((30, 64), e4m3, -1, 1), random((64, 32), e5m2), *outputs, 30)
    tiles(casts, np.float32)
    tiles(positions, np.float32)
    for dtype in (np.int8, bfloat16, np.int32):
        tiles(shapes, dtype, (16, 32))
    numbers = 27, np.int64(-(2**40) - 3), np.int8(-100), 2.7, np.float16(1.3), bfloat16(3.1), 0, np.uint64(2**64 - 5)
    scalars[1](np.zeros(32, np.int64), np.zeros(32, np.float32), *numbers)
    for dtype in (np.float32, np.int16):
        indices = np.array([7, 0, 3, 9, 1, -1, 2, 5], np.int32)
        copies[1](random((37, 27), dtype), random((6, 37, 27), dtype, seed=1), indices, 37, 27, 8)
    for dtype, out in ((np.float16, np.float16), (bfloat16, bfloat16), (np.float32, np.float32)):
        a, b, bias = (random(shape, dtype, -1, 1) for shape in ((64, 70), (70, 64), 64))
        products[1](a, b, bias, np.ones((4, 64, 64), out), 70, dtype == np.float32)
    both_cores[1](whole_numbers((64, 32)), np.array([64], np.int32), np.zeros((128, 32), np.float32))
