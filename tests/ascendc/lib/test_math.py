import math

import numpy as np

from ascendc.cases import A2, A950, Case, Out, Scratch, f16, f32, table
from ascendc.lib.routines import least, near, noise, wide

a, b = np.array([-2.25, -0.5, 0.75, 1.5]), np.array([0.25, -14, 3, 100])


def swish(x, beta):
    return x / (1 + np.exp(-beta * x))


def close(values):
    return Out(f32(values), rtol=1e-6)


def taylor(x, terms):
    return np.exp(np.floor(x)) * sum((x - np.floor(x)) ** k / math.factorial(k) for k in range(terms + 1))


LONG, SHORT = noise(8201), noise(77, make=f16)
EXACT = "Fmod<float, false, FmodConfig{FmodAlgo::ITERATION_COMPENSATION}>(y, x, z);"

test_call = table(
    Case("Exp_with_few_terms", "Exp<float, 2>(y, x, t, 8201);", x=LONG, t=Scratch(96), y=near(taylor(wide(LONG), 2))),
    Case("Exp_of_half", "Exp<half, 12>(y, x, t, 77);", x=SHORT, t=Scratch(128), y=near(np.exp(wide(SHORT)), f16)),
    Case("Exp_with_no_terms", "Exp<float, 0>(y, x, 4);", x=f32(a), y=close(np.exp(a))),
    Case("Exp_of_infinities", "Exp<float, 9>(y, x, 2);", x=f32([-np.inf, np.inf]), y=Out(f32([0, np.inf]))),
    Case("Exp_with_too_little_scratch", "Exp<float, 9>(y, x, t, 4);", x=f32(a), y=Scratch(4, f32), t=Scratch(64),
         chips=A2, fault=("buffer-overrun", "Exp needs 96 .* has 64")),
    Case("Axpy_of_halves_rounds_once", "Axpy(y, x, half(3.3F), t, 77);", x=SHORT, t=Scratch(128),
         y=Out(f16(f32(SHORT) * f32(f16(3.3)) + 1), before=f16([1] * 77))),
    Case("Axpy_into_floats", "Axpy(y, x, half(2), t, 77);", x=SHORT, t=Scratch(32),
         y=Out(f32(SHORT) * 2 + LONG[:77], before=LONG[:77])),
    Case("Fmod_rounds_a_large_quotient", "Fmod(y, x, z);", x=f32([1e10, 2]), z=f32([3, np.inf]),
         y=Out(f32([f32(1e10) - np.trunc(f32(1e10) / f32(3)) * f32(3), 2]))),
    Case("Fmod_that_is_exact", EXACT, x=f32([1e10, -7]), z=f32([3, 2]), y=Out(f32([1, -1])), only=A950),
    Case("Fmod_of_float_in_place", "Fmod(y, y, z, 4);", y=f32(a), z=f32(b), chips=A2,
         findings=[("operand-overlap", "error")]),
    Case("Fma", "Fma(y, x, x, x, 8201);", x=LONG, y=Out(f32(wide(LONG) ** 2 + LONG), rtol=2e-7), only=A950),
    Case("SinCos", f"SinCos(s, c, x, {least(0, 800)[1]}, 77);", x=SHORT, t=least(0, 800)[0],
         s=near(np.sin(wide(SHORT)), f16), c=near(np.cos(wide(SHORT)), f16), only=A950),
    Case("Log", "Log(y, x, 2);", x=f32([3, 0.5]), y=close(np.log([3, 0.5]))),
    Case("Log_of_a_whole_tensor", "Log(y, x);", x=f32([3, 0.5]), y=close(np.log([3, 0.5]))),
    Case("Rint", "Rint(y, x, 3);", x=f32([2.5, 3.5, -1.2]), y=Out(f32([2, 4, -1])), only=A950),
    Case("Rint_with_a_config", "static constexpr RintConfig config{false}; Rint<config, half>(y, x, t, 1);",
         x=f16([2.5]), t=Scratch(32), y=Out(f16([2])), only=A950),
    Case("Swish", "Swish(y, x, 4, 1.5f);", x=f32(a), y=close(swish(a, 1.5))),
    Case("Swish_in_place", "Swish(y, y, 4, 1.5f);", y=f32(a), chips=A2, findings=[("operand-overlap", "error.*Swish")]),
    Case("SwiGLU", "SwiGLU(y, x, z, 0.5f, t, 4);", x=f32(a), z=f32(b), t=Scratch(256), y=close(a * swish(b, 0.5))),
    Case("SwiGLU_of_whole_tensors", "SwiGLU(y, x, z, 0.5f);", x=f32(a), z=f32(b), y=close(a * swish(b, 0.5))),
    Case("SwiGLU_of_half_rounds_once", "SwiGLU(y, x, z, 1.0f, t);", x=f16(a), z=f16(b), t=Scratch(192),
         y=Out(f16(a * swish(b, 1)))),
    Case("SwiGLU_of_float_in_place", "SwiGLU(y, x, y, 1.0f, 4);", x=f32(a), y=f32(b), chips=A2,
         findings=[("operand-overlap", "error")]),
    Case("SwiGLU_of_half_in_place", "SwiGLU(y, y, z, 1.0f, 4);", y=f16(a), z=f16(b),
         findings=[("operand-overlap", "warning")]),
)  # fmt: skip
