"""RMS normalisation of float16 rows, computed in float32."""

import numpy as np

import asc2


@asc2.jit
def rms_norm(x_ptr, gamma_ptr, out_ptr, rows, columns, epsilon):
    x = asc2.global_tensor(x_ptr, [rows, columns])
    out = asc2.global_tensor(out_ptr, [rows, columns])
    gamma = asc2.copy_in(asc2.global_tensor(gamma_ptr, [columns]), [0], [columns]).to(asc2.float32)
    for row in asc2.range(asc2.block_idx(), rows, asc2.block_num(), unroll_factor=2):
        values = asc2.copy_in(x, [row, 0], [columns]).to(asc2.float32)
        scale = 1.0 / asc2.sqrt((values * values).sum() / columns + epsilon)
        asc2.copy_out((values * scale * gamma).to(asc2.float16), out, [row, 0])


if __name__ == "__main__":
    random = np.random.default_rng(0)
    x, gamma = random.normal(size=(512, 4096)).astype(np.float16), random.normal(size=4096).astype(np.float16)
    out = np.empty_like(x)
    rms_norm[48](x, gamma, out, *x.shape, 1e-6)
    wide = x.astype(np.float64)
    np.testing.assert_allclose(
        out, wide / np.sqrt((wide**2).mean(1, keepdims=True) + 1e-6) * gamma, rtol=1e-3, atol=1e-6
    )
    print("rms_norm matches NumPy")
