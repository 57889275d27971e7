import numpy as np

from ascendc.cases import A2, A950, Case, Out, Scratch, f16, f32, table

a, b = np.array([-2.25, -0.5, 0.75, 1.5]), np.array([0.25, -14, 3, 100])


def swish(x, beta):
    return x / (1 + np.exp(-beta * x))


def close(values):
    return Out(f32(values), rtol=1e-6)


test_call = table(
    Case("Log", "Log(y, x, 2);", x=f32([3, 0.5]), y=close(np.log([3, 0.5]))),
    Case("Log_of_a_whole_tensor", "Log(y, x);", x=f32([3, 0.5]), y=close(np.log([3, 0.5]))),
    Case("Rint", "Rint(y, x, 3);", x=f32([2.5, 3.5, -1.2]), y=Out(f32([2, 4, -1])), only=A950),
    Case("Rint_with_a_config", "static constexpr RintConfig config{false}; Rint<config, half>(y, x, t, 1);",
         x=f16([2.5]), t=Scratch(32), y=Out(f16([2])), only=A950),
    Case("Swish", "Swish(y, x, 4, 1.5f);", x=f32(a), y=close(swish(a, 1.5))),
    Case("Swish_in_place", "Swish(y, y, 4, 1.5f);", y=f32(a), chips=A2, findings=[("operand-overlap", "error.*Swish")]),
    Case("SwiGLU", "SwiGLU(y, x, z, 0.5f, t, 4);", x=f32(a), z=f32(b), t=Scratch(256), y=close(a * swish(b, 0.5))),
    Case("SwiGLU_of_whole_tensors", "SwiGLU(y, x, z, 0.5f);", x=f32(a), z=f32(b), y=close(a * swish(b, 0.5))),
    Case("SwiGLU_of_half_rounds_once", "SwiGLU(y, x, z, 1.0f, t);", x=f16(a), z=f16(b), t=Scratch(256),
         y=Out(f16(a * swish(b, 1)))),
    Case("SwiGLU_of_float_in_place", "SwiGLU(y, x, y, 1.0f, 4);", x=f32(a), y=f32(b), chips=A2,
         findings=[("operand-overlap", "error")]),
    Case("SwiGLU_of_half_in_place", "SwiGLU(y, y, z, 1.0f, 4);", y=f16(a), z=f16(b),
         findings=[("operand-overlap", "warning")]),
)  # fmt: skip
