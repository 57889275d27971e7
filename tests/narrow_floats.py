"""References for the floats of 8 and 4 bits. They search a list of all values, and share no code with ours."""

import ml_dtypes
import numpy as np

CODES = np.arange(256, dtype=np.uint8)


def _hifloat8():
    """From the rows of its definition: the prefix, and the bits of the exponent and of the mantissa."""
    values = {f"0000{power:03b}": 2.0 ** (power - 23) for power in range(1, 8)}
    values |= {f"0001{mantissa:03b}": 1 + mantissa / 8 for mantissa in range(8)}
    for prefix, width, kept in (("001", 1, 3), ("01", 2, 3), ("10", 3, 2), ("11", 4, 1)):
        for rest in range(2 ** (width + kept)):
            bits = f"{rest:0{width + kept}b}"
            exponent = (-1) ** int(bits[0]) * int("1" + bits[1:width], 2)
            values[prefix + bits] = 2.0**exponent * (1 + int(bits[width:], 2) / 2**kept)
    values["1101111"] = np.inf
    positive = np.array([values.get(f"{code:07b}", 0) for code in range(128)])
    return np.concatenate([positive, [np.nan], -positive[1:]])


with np.errstate(invalid="ignore"):
    # The value of each code, by the format's name in Ascend C.
    VALUES = {
        "fp8_e4m3fn_t": CODES.view(ml_dtypes.float8_e4m3fn).astype(np.float64),
        "fp8_e5m2_t": CODES.view(ml_dtypes.float8_e5m2).astype(np.float64),
        "hifloat8_t": _hifloat8(),
        "fp8_e8m0_t": CODES.view(ml_dtypes.float8_e8m0fnu).astype(np.float64),
        "fp4x2_e2m1_t": CODES[:16].view(ml_dtypes.float4_e2m1fn).astype(np.float64),
        "fp4x2_e1m2_t": np.concatenate([np.arange(8) / 4, np.arange(8) / -4]),
    }
# What lies one step past the largest number, its code, and the code of NaN.
_BEYOND = {"fp8_e4m3fn_t": (480, 0x7F, 0x7F), "fp8_e5m2_t": (65536, 0x7C, 0x7E), "hifloat8_t": (49152, 0x6F, 0x80)}


def is_fp4(name):
    return name.startswith("fp4")


def pack(codes):
    return codes[..., ::2] | codes[..., 1::2] << 4


def _steps(name):
    """The magnitudes in rising order, with the step past the largest, and their codes."""
    positive = VALUES[name][: len(VALUES[name]) // 2]
    codes = np.argsort(positive)[: np.isfinite(positive).sum()]
    beyond, code, _ = _BEYOND.get(name, (2 * positive.max(), 7, 0))
    return np.append(positive[codes], beyond), np.append(codes, code)


def values_and_ties(name, dtype):
    """Each value and each tie, the numbers of `dtype` on either side of them, and those that are not finite."""
    steps, _ = _steps(name)
    with np.errstate(over="ignore"):
        exact = np.concatenate([steps, (steps[1:] + steps[:-1]) / 2, [ml_dtypes.finfo(dtype).max]]).astype(dtype)
    bits = exact.view(f"u{exact.itemsize}")
    near = np.concatenate([bits, bits[1:] - 1, bits[exact < np.inf] + 1]).view(dtype)
    return np.resize(np.concatenate([near, -near, np.array([np.nan], dtype)]), -(-(2 * near.size + 1) // 64) * 64)


def encode(name, x, mode="RINT", saturates=False, keeps_nan=False):
    """The codes that a `Cast` gives."""
    steps, codes = _steps(name)
    wide, is_negative = x.astype(np.float64), np.signbit(x.astype(np.float64))
    size = np.minimum(np.abs(np.nan_to_num(wide, posinf=np.inf, neginf=np.inf)), steps[-1])
    below = np.minimum(np.searchsorted(steps, size, "right") - 1, len(steps) - 2)
    share = (size - steps[below]) / (steps[below + 1] - steps[below])
    goes_up = {
        "RINT": (share > 0.5) | (share == 0.5) & (codes[below] % 2 == 1),
        "ROUND": share >= 0.5,
        "HYBRID": share >= 0.5,
        "FLOOR": (share > 0) & is_negative,
        "CEIL": (share > 0) & ~is_negative,
        "TRUNC": False,
    }[mode]
    if mode == "HYBRID":
        # Outside the exponents -3 to 3, the source's lowest bits are the threshold.
        significand = (np.frexp(size)[0] * 2 ** (ml_dtypes.finfo(x.dtype).nmant + 1)).astype(np.int64)
        threshold = (significand % 2 * 2 + 1) / 4 if x.dtype == np.float16 else significand % 2**14 / 2**14
        goes_up = np.where((size >= 2.0**-3) & (size < 16), goes_up, (share >= threshold) & (size >= 2.0**-23))
    index = below + (goes_up | (share == 1))
    magnitude = codes[np.minimum(index, len(codes) - 2) if saturates else index]
    has_sign = is_negative & ((magnitude != 0) | (name != "hifloat8_t"))
    nan = 0 if is_fp4(name) or (saturates and not keeps_nan) else _BEYOND[name][2] | is_negative * 0x80
    return np.where(np.isnan(wide), nan, magnitude | has_sign * (len(VALUES[name]) // 2)).astype(np.uint8)


def random_codes(name, shape, seed=0):
    """Of values so close to 1 that every sum of their products is exact."""
    sizes = np.abs(VALUES[name])
    return (
        np.random.default_rng([seed, *shape]).choice(np.flatnonzero((sizes >= 0.5) & (sizes <= 4)), shape).astype("u1")
    )


def random_scales(outers, depth, seed=0):
    """For whole pairs of blocks."""
    return np.random.default_rng([seed, outers]).integers(126, 129, (outers, -(-depth // 64) * 2), np.uint8)


def scaled(name, codes, scales):
    """The values of an MX operand whose rows run along K."""
    return VALUES[name][codes] * np.repeat(VALUES["fp8_e8m0_t"][scales], 32, 1)[:, : codes.shape[1]]


def scale_fractals(scales):
    padded = np.pad(scales, [(0, -len(scales) % 16), (0, 0)])
    return np.ascontiguousarray(padded.reshape(-1, 16, scales.shape[1] // 2, 2).transpose(0, 2, 1, 3))
