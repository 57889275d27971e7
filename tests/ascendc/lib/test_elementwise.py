import math

import numpy as np

from ascendc.cases import A2, A950, Case, Out, Scratch, f16, f32, i16, table

x, positive = np.array([-2.25, -0.5, 0.75, 1.5]), np.array([0.25, 1, 3, 100])
m, n = i16([0x0FF0, -1, 5, -8]), i16([0x00FF, 3, 4, 1])


def sigmoid(v):
    return 1 / (1 + np.exp(-v))


def routine(call, expected, given=x):
    return Case(call, f"{call}(y, x, t, 4);", x=f32(given), t=Scratch(2048), y=Out(f32(expected), rtol=1e-6))


def in_place(name, call, expected, pattern, dtype=f32, **options):
    return Case(name, call, y=Out(dtype(expected), before=dtype(x), rtol=1e-3), t=Scratch(2048),
                findings=[("operand-overlap", pattern)] if pattern else [], **options)  # fmt: skip


parabola = 0.1444 * (np.minimum(abs(0.7071 * x), 1.769) - 1.769) ** 2

test_call = table(
    routine("Atan", np.arctan(x)),
    routine("Ceil", np.ceil(x)),
    routine("Cos", np.cos(x)),
    routine("Cosh", np.cosh(x)),
    routine("Erf", [*map(math.erf, x)]),
    routine("FasterGelu", x * sigmoid(1.702 * x)),
    routine("FasterGeluV2", x * np.where(x < 0, parabola, 1 - parabola)),
    routine("Floor", np.floor(x)),
    routine("Frac", [-0.25, -0.5, 0.75, 0.5]),
    routine("Gelu", x / 2 * (1 + np.tanh((2 / np.pi) ** 0.5 * (x + 0.044715 * x**3)))),
    routine("Log2", np.log2(positive), positive),
    routine("Round", [0, 2, -2, 3], [0.5, 2.5, -2.5, 2.6]),
    routine("Sigmoid", sigmoid(x)),
    routine("Sign", np.sign(x)),
    routine("Sin", np.sin(x)),
    routine("Sinh", np.sinh(x)),
    routine("Tan", np.tan(x)),
    routine("Tanh", np.tanh(x)),
    routine("Trunc", np.trunc(x)),
    Case("Log10", "Log10(y, x, 4);", x=f32(positive), y=Out(f32(np.log10(positive)), rtol=1e-6)),
    Case("Silu", "Silu(y, x, 4);", x=f32(x), y=Out(f32(x * sigmoid(x)), rtol=1e-6)),
    Case("Xor", "Xor(y, x, z, t, 4);", x=m, z=n, t=Scratch(256), y=Out(m ^ n)),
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
