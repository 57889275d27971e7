import numpy as np
import torch

from ascendc.cases import A2, A950, Case, Out, Scratch, bf16, f16, f32, i16, table
from ascendc.lib.routines import least, noise, wide

x, positive = np.array([-2.25, -0.5, 0.75, 1.5]), np.array([0.25, 1, 3, 100])
m, n = i16([0x0FF0, -1, 5, -8]), i16([0x00FF, 3, 4, 1])


def sigmoid(v):
    return 1 / (1 + np.exp(-v))


def by_torch(function):
    return lambda values: function(torch.from_numpy(values)).numpy()


def gelu(v):
    return v / 2 * (1 + np.tanh((2 / np.pi) ** 0.5 * (v + 0.044715 * v**3)))


def faster_gelu_v2(v):
    parabola = 0.1444 * (np.minimum(abs(0.7071 * v), 1.769) - 1.769) ** 2
    return v * np.where(v < 0, parabola, 1 - parabola)


RAGGED = wide(noise(77, make=f16))
UNIT, ABOVE_ONE = wide(f16(np.tanh(RAGGED) * 0.99)), wide(f16(1 + abs(RAGGED)))


def routine(call, function, floors, *sources, on_950=(0, 0), **options):
    """In float and in half, each with the least scratch that A2 works with."""
    tensors, body = {}, ""
    for make, name, floor, beside_registers, rtol in zip((f32, f16), "fh", floors, on_950, (1e-6, 1e-3), strict=True):
        given = {f"{name}{index}": make(source) for index, source in enumerate(sources or [RAGGED])}
        tensors[f"{name}_room"], scratch = least(floor, beside_registers)
        tensors |= given | {name: Out(make(function(*map(wide, given.values()))), rtol=rtol, atol=1e-12)}
        body += f"{call}({name}, {', '.join(given)}, {name}_room{scratch[1:]}, 77);\n"
    return Case(call, body, **tensors, **options)


def in_place(name, call, expected, pattern, dtype=f32, **options):
    return Case(name, call, y=Out(dtype(expected), before=dtype(x), rtol=1e-3), t=Scratch(2048),
                findings=[("operand-overlap", pattern)] if pattern else [], **options)  # fmt: skip


test_call = table(
    routine("Acos", np.arccos, (64, 192), UNIT),
    routine("Acosh", np.arccosh, (32, 64), ABOVE_ONE),
    routine("Asin", np.arcsin, (64, 192), UNIT),
    routine("Asinh", np.arcsinh, (96, 96)),
    routine("Atan", np.arctan, (160, 384)),
    routine("Atanh", np.arctanh, (32, 128), UNIT),
    routine("Ceil", np.ceil, (128, 128)),
    routine("Cos", np.cos, (384, 512)),
    routine("Cosh", np.cosh, (64, 192)),
    routine("Digamma", by_torch(torch.digamma), (224, 512), on_950=(0, 1024)),
    routine("Erf", by_torch(torch.erf), (384, 512)),
    routine("Erfc", by_torch(torch.erfc), (224, 512)),
    routine("FasterGelu", lambda v: v * sigmoid(1.702 * v), (128, 64)),
    routine("FasterGeluV2", faster_gelu_v2, (384, 192)),
    routine("Floor", np.floor, (0, 128)),
    routine("Fmod", np.fmod, (128, 512), 8 * RAGGED, ABOVE_ONE),
    routine("Frac", lambda v: v - np.trunc(v), (0, 128)),
    routine("GeGLU", lambda a, b: a * gelu(b), (0, 128), UNIT, RAGGED),
    routine("Gelu", gelu, (256, 128)),
    routine("Hypot", np.hypot, (0, 0), RAGGED, ABOVE_ONE, only=A950),
    routine("Lgamma", by_torch(torch.lgamma), (256, 832), on_950=(308, 308)),
    routine("Log2", np.log2, (0, 64), ABOVE_ONE),
    routine("Power", np.power, (128, 448), ABOVE_ONE, RAGGED),
    routine("ReGlu", lambda a, b: a * np.maximum(b, 0), (0, 192), ABOVE_ONE, RAGGED),
    routine("Round", np.rint, (0, 32), np.round(8 * RAGGED) / 2),
    routine("Sigmoid", sigmoid, (32, 32)),
    routine("Sign", np.sign, (384, 192)),
    routine("Sin", np.sin, (384, 512)),
    routine("Sinh", np.sinh, (32, 128)),
    routine("Tan", np.tan, (128, 320)),
    routine("Tanh", np.tanh, (128, 256)),
    routine("Trunc", np.trunc, (128, 128)),
    Case("ReGlu_of_bfloat16", "ReGlu(y, x, x, 4);", x=bf16(x), y=Out(bf16(x * np.maximum(x, 0)))),
    Case("too_little_scratch", "Erfc(y, x, t, 4);", x=f32(x), y=Scratch(4, f32), t=Scratch(192), chips=A2,
         fault=("buffer-overrun", "Erfc needs 224 .* has 192")),
    Case("too_little_scratch_for_large_angles", "Cos<float, false, CosConfig{CosAlgo::RADIAN_REDUCTION}>(y, x, t, 4);",
         x=f32(x), y=Scratch(4, f32), t=Scratch(256), chips=A950, fault=("buffer-overrun", "Cos needs 288 .* has 256")),
    Case("Log10", "Log10(y, x, 4);", x=f32(positive), y=Out(f32(np.log10(positive)), rtol=1e-6)),
    Case("Silu", "Silu(y, x, 4);", x=f32(x), y=Out(f32(x * sigmoid(x)), rtol=1e-6)),
    Case("Xor", "Xor(y, x, z, t, 4);", x=m, z=n, t=Scratch(64), y=Out(m ^ n)),
    Case("Power_of_tensors", "Power(y, x, z);", x=f32(positive), z=f32(x), y=Out(f32(positive**x), rtol=1e-6)),
    Case("Power_to_a_scalar", "Power(y, x, 2.0f, t);", x=f32(x), t=Scratch(2048), y=Out(f32(x**2))),
    Case("Power_of_a_scalar", "Power(y, 2.0f, x);", x=f32(x), y=Out(f32(2**x), rtol=1e-6)),
    # Forms
    Case("no_count", "Floor(y, x, t);", x=f32(x), t=Scratch(256), y=Out(f32(np.floor(x)))),
    Case("no_scratch", "Floor(y, x, 2);", x=f32(x), y=Out(f32(np.floor(x[:2])))),
    Case("precision_flags", "Gelu<half, true, true>(y, x, 1);", x=f16([0]), y=Out(f16([0]))),
    Case("config", "static constexpr SinConfig config{SinAlgo::RADIAN_REDUCTION}; Sin<float, false, config>(y, x, 1);",
         x=f32([1e9]), y=Out(f32([np.sin(1e9)]), rtol=1e-6), only=A950),
    Case("reused_source_is_overwritten", "Sin<float, true>(y, x, t, 8); drain(); DataCopy(g, x, 8);", x=f32([0] * 8),
         t=Scratch(2048), y=Out(f32([0] * 8)), g=Out(f32([0] * 8), "GM"), chips=A2, findings=["uninit-read"]),
    Case("routine_resets_the_mask",
         "SetVectorMask<float>(1); Floor(t, x, 8); Abs<float, false>(y, x, MASK_PLACEHOLDER, 1, {});",
         x=f32([-1] * 64), t=Scratch(8, f32), y=Out(f32([1] * 64))),
    # Overlap
    in_place("allowed_in_place", "Trunc(y, y, t, 4);", np.trunc(x), None),
    in_place("harmless_in_place", "Sigmoid(y, y, t, 4);", sigmoid(x), "warning.*page forbids"),
    in_place("wrong_in_place", "Sign(y, y, t, 4);", np.sign(x), "error.*still needs", chips=A2),
    in_place("harmless_in_place_on_the_950", "Silu(y, y, 4);", x * sigmoid(x), "warning", chips=A950),
    Case("partial_overlap", "Tanh(y[8], y, t, 16);", y=f32([0] * 24), t=Scratch(2048), findings=["operand-overlap"]),
)  # fmt: skip
