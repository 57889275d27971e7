"""Results depend on neither the host's instruction set, nor its threads, nor the block count."""

import hashlib
import os
import subprocess
import sys

import ml_dtypes
import numpy as np

import asc2


@asc2.jit
def layer(a_ptr, b_ptr, out_ptr, rows):
    a, b = asc2.global_tensor(a_ptr, [rows, 150]), asc2.global_tensor(b_ptr, [150, 72])
    out = asc2.global_tensor(out_ptr, [3, rows, 72])
    for row in range(asc2.block_idx() * 24, rows, asc2.block_num() * 24, unroll_factor=2):
        acc = asc2.zeros_acc([24, 72], asc2.float32)
        for k in range(0, 150, 64):
            asc2.matmul_acc(acc, asc2.copy_in(a, [row, k], [24, 64]), asc2.copy_in(b, [k, 0], [64, 72]))
        asc2.copy_out(acc, out, [0, row, 0])
        asc2.copy_out(asc2.softmax(acc) + acc.tanh() * acc.erf() - acc.sin() / acc.exp2(), out, [1, row, 0])
        asc2.copy_out(asc2.cumsum(acc, 1) / (acc * acc).sum(1, keep_dims=True).log(), out, [2, row, 0])


def digest(blocks):
    asc2.set_platform("Model", "Ascend950PR_9599")
    random, total = np.random.default_rng(0), hashlib.sha256()
    for dtype in (np.float16, ml_dtypes.bfloat16, np.float32):
        a, b = (random.uniform(-1, 1, shape).astype(dtype) for shape in ((200, 150), (150, 72)))
        layer[blocks](a, b, out := np.zeros((3, 200, 72), np.float32), 200)
        assert np.isfinite(out).all() and out.all()
        total.update(out.tobytes())
    return total.hexdigest()


def test_same_bits_everywhere():
    expected = digest(1)
    for simd, threads, blocks in [("baseline", 1, 3), ("avx2", 2, 9), ("avx512", 5, 72)]:
        environment = os.environ | {"ASCSIM_SIMD": simd, "ASCSIM_THREADS": str(threads)}
        assert (
            subprocess.check_output([sys.executable, __file__, str(blocks)], env=environment, text=True).strip()
            == expected
        )


if __name__ == "__main__":
    print(digest(int(sys.argv[1])))
