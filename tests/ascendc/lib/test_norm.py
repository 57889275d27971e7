import numpy as np
import pytest
import torch

import asc2
import ascsim
from ascendc.cases import A2, A950, Case, Out, Scratch, bf16, f16, f32, table
from ascendc.lib.routines import least, near, noise, wide

DECLARE = """
inline RmsNormTiling rms_tiling(uint32_t rows, uint32_t pitch, uint32_t columns, uint32_t at_once = 1) {
  return {1, rows, pitch, columns, 1.0F / columns, at_once * pitch, at_once, 8, rows / at_once, 0, 0, rows % at_once};
}
"""


def rms_norm(name, make, rows, pitch, columns, scratch, call="RmsNorm(y, x, gamma, t, 0.25F, {});", **options):
    x, gamma = noise(rows, pitch, make=make), noise(pitch, make=make)
    y = wide(x) / np.sqrt((wide(x)[:, :columns] ** 2).mean(1, keepdims=True) + 0.25) * wide(gamma)
    body = call.format(f"rms_tiling({rows}, {pitch}, {columns})")
    return Case(name, body, x=x, gamma=gamma, t=Scratch(scratch), y=near(y, make), **options)


def layer_norm(x, columns, gamma=1, beta=0):
    """The rows with their padding, which gets no weights, and each row's mean and variance."""
    x = wide(x)
    mean, variance = x[:, :columns].mean(1, keepdims=True), x[:, :columns].var(1, keepdims=True)
    y = (x - mean) / np.sqrt(variance + 0.25)
    y[:, :columns] = y[:, :columns] * wide(gamma) + wide(beta)
    return y, mean, variance


def with_variance(name, make, rows, pitch, columns, scratch, call="LayerNorm", in_place=False, **options):
    x, gamma, beta = noise(rows, pitch, make=make), noise(columns, make=make), noise(columns, make=make, seed=1)
    y, mean, variance = layer_norm(x, columns, gamma, beta)
    tensors = {"x": near(y, make, before=x)} if in_place else {"x": x, "y": near(y, make)}
    body = f"""{call}({"x" if in_place else "y"}, mean, variance, x, gamma, beta, {"t, " if scratch else ""}0.25F,
                      LayerNormTiling{{1, {rows}, {pitch}, {columns}}});"""
    tensors |= {"gamma": gamma, "beta": beta, "mean": near(mean, make), "variance": near(variance, make)}
    return Case(name, " ".join(body.split()), t=Scratch(scratch or 32), **tensors, **options)


def with_rstd(name, make, rows, pitch, columns, weights=None, config="", scratch=None, **options):
    weights = weights or make
    x, gamma, beta = noise(rows, pitch, make=make), noise(columns, make=weights), noise(columns, make=weights, seed=1)
    y, mean, variance = layer_norm(x, columns, 1 if "Gamma" in config else gamma, 0 if "Beta" in config else beta)
    spread = variance if "Rstd" in config else 1 / np.sqrt(variance + 0.25)
    types = f"<decltype(gamma)::PrimType, decltype(x)::PrimType, false, LayerNormConfig{{{config}}}>"
    body = f"LayerNorm{types}(y, mean, spread, x, gamma, beta, 0.25F, t, {{{rows}, {columns}, {pitch}}}, {{}});"
    t = Scratch(scratch or max(8 * pitch + 4 * rows + 32, 512 + 8 * rows))
    return Case(
        name, body, x=x, gamma=gamma, beta=beta, t=t, y=near(y, make), mean=near(mean), spread=near(spread), **options
    )


def deep_norm(name, make, rows, pitch, columns):
    x, sublayer = noise(rows, pitch, make=make), noise(rows, pitch, make=make, seed=1)
    gamma, beta = noise(columns, make=make), noise(columns, make=make, seed=1)
    y, mean, variance = layer_norm(1.5 * wide(x) + wide(sublayer), columns, gamma, beta)
    body = f"DeepNorm(y, mean, variance, x, sublayer, beta, gamma, t, 1.5F, 0.25F, {{1, {rows}, {pitch}, {columns}}});"
    t = Scratch(3 * -(-columns // 8) * 32 + 2 * -(-rows // 8) * 32)
    results = {"y": near(y, make), "mean": near(mean, make), "variance": near(variance, make)}
    return Case(name, body, x=x, sublayer=sublayer, gamma=gamma, beta=beta, t=t, **results)


def normalize(name, make, rows, pitch, columns, config="NLCFG_NORM", at=0, **options):
    x, gamma, beta = noise(rows, pitch, make=make), noise(columns), noise(columns, seed=1)
    mean, variance = noise(rows, 1), abs(noise(rows, 1, seed=1))
    rstd = 1 / np.sqrt(wide(variance) + 0.25)
    y = (wide(x) - mean) * rstd
    y[:, :columns] = y[:, :columns] * gamma + (0 if "BETA" in config else beta)
    t, scratch = least(8 * pitch, 0)
    body = f"Normalize<float, decltype(x)::PrimType, false, {config}>(y, rstd[{at}], mean[{at}], variance[{at}], x, "
    body += f"gamma, beta, {scratch}, 0.25F, {{{rows}, {columns}, {pitch}}});"
    given = {key: f32([0] * at + [*values.ravel()]) for key, values in {"mean": mean, "variance": variance}.items()}
    results = {"y": near(y, make), "rstd": Out({at: f32(rstd)}, rtol=1e-6)}
    return Case(name, body, x=x, gamma=gamma, beta=beta, t=t, **given, **results, **options)


def batch_norm(name, make, batch, columns):
    x, gamma, beta = noise(batch, columns, make=make), noise(batch, 1, make=make), noise(batch, 1, make=make, seed=1)
    y, mean, variance = layer_norm(x.T, batch, gamma.T, beta.T)
    body = f"BatchNorm(y, mean, variance, x, gamma, beta, t, 0.25F, {{{batch}, {columns}}});"
    results = {"y": near(y.T, make), "mean": near(mean, make), "variance": near(variance, make)}
    return Case(name, body, x=x, gamma=gamma, beta=beta, t=Scratch(4 * (24 * batch + 2 * columns)), **results)


def group_norm(name, make, images, groups, depth, area, pitch):
    channels = groups * depth
    x, gamma, beta = (
        noise(images, channels, pitch, make=make),
        noise(channels, make=make),
        noise(channels, make=make, seed=1),
    )
    data = wide(x)[..., :area].reshape(images * groups, -1)
    given = [torch.from_numpy(wide(values)) for values in (x[..., :area], gamma, beta)]
    y = torch.nn.functional.group_norm(given[0], groups, *given[1:], 0.25).numpy().reshape(-1, area)
    tiling = f"{images}, {channels}, {area}, {groups}, {depth}, {pitch}"
    body = f"GroupNorm(y, mean, variance, x, gamma, beta, t, 0.25F, {{{tiling}}});"
    body += f"\nfor (int row = 0; row < {len(y)} && {area} < {pitch}; ++row) {{"
    body += f" const uint64_t rest[] = {{(1U << {pitch % 32}) - (1U << {area % 32}), 0}};"
    body += f" Duplicate(y[row * {pitch}], 0, rest, 1, 1, 8); }}"
    results = {
        "y": near(np.pad(y, [(0, 0), (0, pitch - area)]), make),
        "mean": near(data.mean(1), make),
        "variance": near(data.var(1), make),
    }
    t = Scratch(12 * depth * pitch + 2 * -(-images * groups // 8) * 32)
    return Case(name, body, x=x, gamma=gamma, beta=beta, t=t, **results)


def gradients(name, make, rows, columns):
    """Both routines, against PyTorch's gradients."""
    x, dy, gamma = noise(rows, columns, make=make), noise(rows, columns, make=make, seed=1), noise(columns, make=make)
    inputs = [torch.tensor(wide(values), requires_grad=True) for values in (x, gamma, gamma)]
    torch.nn.functional.layer_norm(inputs[0], [columns], *inputs[1:], 0.25).backward(torch.from_numpy(wide(dy)))
    normalised, mean, variance = layer_norm(x, columns)
    # In half, the statistics and `normalised` are rounded on their way in.
    tolerance = {"rtol": 4e-3, "atol": 4e-3 * rows**0.5} if make is f16 else {"rtol": 1e-5, "atol": 1e-5}
    names = {"dx": inputs[0].grad, "dgamma": inputs[1].grad, "dbeta": inputs[2].grad, "normalised": normalised}
    results = {key: Out(make(np.asarray(values)), **tolerance) for key, values in names.items()}
    t, scratch = least((18 if make is f16 else 24) * columns, 8 * columns)
    shape = f"{{0, 1, {rows}, {columns}, {columns}}}"
    body = f"LayerNormGrad(dx, normalised, dy, x, variance, mean, gamma, {scratch}, 0.25F, {shape});\n"
    body += f"LayerNormGradBeta(dgamma, dbeta, normalised, dy, u, {shape});"
    u = Scratch((16 if make is f16 else 8) * columns)
    return Case(name, body, x=x, dy=dy, gamma=gamma, mean=make(mean), variance=make(variance), t=t, u=u, **results)


def welford(name, make, length, lanes, *, counts=False, corrects=False, **options):
    """The mean and variance of one long row, in pieces."""
    x, pieces = noise(length, make=make), -(-length // lanes)
    tail = length % lanes
    t, scratch = least(96 if make is f16 else 64, 0)
    u, last_scratch = least(576, 768)
    heads = f"{pieces}, {tail}, {pieces - 1}, {lanes - tail}" if tail else f"{pieces}, {lanes}, 0, 0"
    body = f"""
        for (uint32_t i = 0; i < {pieces}; ++i) {{
          const WelfordUpdateParam piece{{1, {lanes}, min({lanes}U, {length} - i * {lanes}), 1.0F / (i + 1)}};
          WelfordUpdate<decltype(x)::PrimType, float, false, WelfordUpdateConfig{{true}}>(
              m, s, m, s, x[i * {lanes}], {scratch}, piece);
        }}
        const WelfordFinalizePara all{{{pieces}, {lanes}, {heads},
                                      1.0F / {lanes}, 1.0F / {length}, 1.0F / {length - 1}}};
        WelfordFinalize<false, WelfordFinalizeConfig{{{str(corrects).lower()}}}>(
            mean, variance, m, s, {"seen, " if counts else ""}u{last_scratch[1:]}, all);"""
    tensors = {"m": f32([0] * lanes), "s": f32([0] * lanes), "seen": np.int32(np.bincount(np.arange(length) % lanes))}
    tensors |= {"mean": near([wide(x).mean()]), "variance": near([wide(x).var(ddof=corrects)])}
    return Case(name, body, x=x, t=t, u=u, **tensors, **options)


ROWS = {"x": noise(2, 8), "gamma": noise(8), "y": Scratch(16, f32), "t": Scratch(512), "s": Scratch(16, f32)}
LAYER_NORM = "LayerNorm({}, s, s[8], x, gamma, gamma, {}, 0.25F, LayerNormTiling{{1, 2, 8, 8}});"

test_call = table(
    rms_norm("rms_norm_with_its_least_scratch", f32, 3, 24, 20, 4 * (24 + 8)),
    rms_norm("rms_norm_of_halves", f16, 5, 32, 17, 4 * (2 * 32 + 8)),
    rms_norm("rms_norm_with_hidden_scratch", f32, 2, 8, 8, 32, "RmsNorm(y, x, gamma, 0.25F, {});"),
    rms_norm("rms_norm_with_too_little_scratch", f32, 3, 24, 20, 96, fault=("buffer-overrun", "needs 128 .* has 96")),
    rms_norm("rms_norm_of_rows_off_a_block", f32, 2, 12, 12, 128, fault="misaligned-local"),
    rms_norm(
        "rms_norm_of_no_basic_block",
        f32,
        3,
        24,
        20,
        128,
        "RmsNorm<float, true>(y, x, gamma, t, 0.25F, {});",
        chips=A2,
        findings=[("suspect-call", "3 rows of 24")],
    ),
    Case(
        "rms_norm_tiled_for_more_scratch",
        "RmsNorm(y, x, gamma, t[448], 0.25F, rms_tiling(2, 8, 8, 2));",
        findings=[("buffer-overrun", "warning.*may need 96 .* has 64")],
        **ROWS,
    ),
    Case(
        "rms_norm_with_a_tiling_of_no_rows",
        "RmsNorm(y, x, gamma, t, 0.25F, RmsNormTiling{1, 2, 8, 8});",
        chips=A2,
        findings=[("suspect-call", "covers 0 of the 2 rows")],
        **ROWS,
    ),
    Case(
        "rms_norm_onto_gamma",
        "RmsNorm(x, y, x, t, 0.25F, rms_tiling(2, 8, 8));",
        findings=[("operand-overlap", "error")],
        **ROWS | {"y": noise(2, 8)},
    ),
    with_variance("layer_norm_with_its_least_scratch", f32, 3, 24, 20, 3 * 96 + 64),
    with_variance("layer_norm_of_halves", f16, 5, 144, 130, 3 * 544 + 64),
    with_variance("layer_norm_in_place", f16, 3, 16, 16, 256, in_place=True),
    with_variance("layer_norm_with_hidden_scratch", f32, 2, 8, 8, 0),
    with_variance("layer_norm_of_several_batches", f16, 500, 16, 9, 8192),
    with_variance("layer_norm_reusing_its_source", f32, 3, 24, 20, 256, "LayerNorm<float, true>"),
    with_variance("layer_norm_with_too_little_scratch", f32, 3, 24, 20, 320, fault=("buffer-overrun", "352 .* 320")),
    with_variance("layer_norm_of_bfloat16", bf16, 2, 16, 16, 512, fault=("unsupported", "LayerNorm")),
    with_rstd("rstd_of_floats", f32, 17, 72, 70),
    with_rstd("rstd_of_halves_with_float_weights", f16, 3, 32, 20, f32),
    with_rstd("rstd_of_bfloat16", bf16, 3, 32, 20, only=A950),
    with_rstd("rstd_without_gamma", f32, 2, 8, 8, config=".isNoGamma = true"),
    with_rstd("rstd_without_beta", f32, 2, 8, 8, config=".isNoBeta = true"),
    with_rstd("variance_in_place_of_rstd", f32, 2, 8, 8, config=".isOutputRstd = false", only=A950),
    with_rstd("rstd_of_long_rows_in_the_scratch_of_the_950", f16, 5, 8192, 8190, scratch=4 * (128 + 5), chips=A950),
    Case(
        "rstd_in_place",
        "LayerNorm(x, s, s[8], x, gamma, gamma, 0.25F, LayerNormPara{2, 8, 8}, {});",
        findings=[("operand-overlap", "warning")],
        **ROWS | {"x": near(layer_norm(ROWS["x"], 8, noise(8), noise(8))[0], before=ROWS["x"])},
    ),
    Case(
        "layer_norm_with_scratch_on_an_operand",
        LAYER_NORM.format("t.ReinterpretCast<float>()", "t"),
        findings=[("operand-overlap", "LayerNorm has its scratch")],
        **ROWS,
    ),
    Case(
        "layer_norm_past_its_destination",
        LAYER_NORM.format("s[8]", "t").replace("s, s[8], x", "y, y[8], x"),
        findings=[("buffer-overrun", "LayerNorm")],
        **ROWS | {"after": Scratch(32)},
    ),
    Case(
        "layer_norm_leaves_its_scratch_undefined",
        f"Duplicate(t.ReinterpretCast<float>(), 0.0F, 128);\n"
        f"{LAYER_NORM.format('y', 't')}\n"
        f"drain();\nDataCopy(z, t.ReinterpretCast<float>(), 8);",
        findings=["uninit-read"],
        z=Out(f32([0] * 8), "GM"),
        **ROWS,
    ),
    Case(
        "layer_norm_leaves_a_reused_source_undefined",
        LAYER_NORM.format("y", "t").replace("Norm(", "Norm<float, true>(") + "\ndrain();\nDataCopy(z, x, 8);",
        findings=["uninit-read"],
        z=Out(ROWS["x"][0], "GM"),
        **ROWS,
    ),
    *(
        Case(
            f"layer_norm_{name}",
            f"SetVectorMask<float>(3);\n"
            f"{LAYER_NORM.format('y', 't')}\n"
            f"Duplicate<float, false>(z, 1.0F, MASK_PLACEHOLDER, 1, 1, 8);\n"
            f"ResetMask();",
            chips=chip,
            z=Out(f32([1] * lanes), size=64),
            **ROWS,
        )
        for name, chip, lanes in [("resets_the_mask", A2, 64), ("keeps_the_mask", A950, 3)]
    ),
    deep_norm("deep_norm", f32, 3, 24, 20),
    deep_norm("deep_norm_of_halves", f16, 250, 16, 16),
    normalize("normalize", f32, 250, 24, 20),
    normalize("normalize_halves_without_beta", f16, 3, 32, 20, "NLCFG_NOBETA"),
    normalize("normalize_one_row_off_a_block", f32, 1, 8, 8, "NormalizeConfig{.aLength = 1}", at=3, chips=A950),
    batch_norm("batch_norm", f32, 5, 72),
    batch_norm("batch_norm_of_halves", f16, 250, 16),
    group_norm("group_norm", f32, 2, 3, 5, 21, 24),
    group_norm("group_norm_of_halves", f16, 1, 2, 260, 16, 16),
    gradients("gradients", f32, 250, 24),
    gradients("gradients_of_halves", f16, 5, 144),
    welford("welford", f32, 216, 72),
    welford("welford_with_a_tail", f16, 201, 48),
    welford("welford_with_counts_and_correction", f32, 201, 48, counts=True, corrects=True, only=A950),
    Case(
        "welford_copies_the_lanes_that_it_leaves_out",
        "WelfordUpdate<float, float, false, WelfordUpdateConfig{true}>(m, s, x, x, x, {1, 8, 3, 1.0F});",
        x=noise(8),
        m=Out(noise(8)),
        s=Out(noise(8)),
    ),
    Case(
        "the_gradient_leaves_both_reused_sources_undefined",
        "LayerNormGrad<float, true>(y, s, dy, x, gamma, gamma, gamma, 9.0F, {0, 1, 2, 8, 8});\n"
        "drain();\nDataCopy(z, dy, 8);",
        findings=["uninit-read"],
        dy=noise(2, 8),
        z=Out(noise(2, 8)[0], "GM"),
        **ROWS,
    ),
    Case(
        "batch_norm_with_too_little_scratch",
        "BatchNorm(y, s, s[8], x, gamma, gamma, t[288], 0.25F, {2, 8});",
        fault=("buffer-overrun", "BatchNorm needs 256 .* has 224"),
        **ROWS,
    ),
    declare=DECLARE,
)

OVERFLOWING = """#include "kernel_operator.h"
using namespace AscendC;
__global__ __vector__ void scaled(__gm__ half* x, __gm__ half* y, float scale) {
  GlobalTensor<half> in, out;
  in.SetGlobalBuffer(x);
  out.SetGlobalBuffer(y);
  const auto ub = [](uint32_t slot) { return LocalTensor<half>(TPosition::VECCALC, 512 * slot, 256); };
  DataCopy(ub(0), in, 16);
  Duplicate(ub(1), half(scale), 16);
  PipeBarrier<PIPE_ALL>();
  LayerNorm(ub(2), ub(3), ub(4), ub(0), ub(1), ub(1), ub(5).ReinterpretCast<uint8_t>(), 0.0F, {1, 1, 16, 16});
  Abs(ub(6), ub(2), 16);
  PipeBarrier<PIPE_ALL>();
  DataCopy(out, ub(6), 16);
}
"""


@pytest.fixture(scope="module")
def scaled(tmp_path_factory):
    """Without automatic synchronisation, so that the routine's own barriers must be enough."""
    path = tmp_path_factory.mktemp("layer_norm") / "scaled.asc"
    path.write_text(OVERFLOWING)
    asc2.set_platform("Model", A2)
    return ascsim.load(path, flags=["-O0", "-g0", "--cce-auto-sync=off"]).scaled


@pytest.mark.parametrize(("scale", "overflows"), [(100.0, False), (60000.0, True)])
def test_an_overflowing_layer_norm_is_reported_by_name_at_the_users_line(scaled, scale, overflows):
    y = np.zeros(16, f16)
    with ascsim.check(half_overflow=True) as report:
        scaled[1](np.arange(16, dtype=f16), y, scale)
    assert np.isinf(y).any() == overflows
    found = [(f.code, f.file.endswith("scaled.asc"), f.line, f.message.split()[0]) for f in report.findings]
    assert found == ([("half-overflow", True, 11, "LayerNorm")] if overflows else [])
