"""What the tests of loads, products and fixpipes share: one product, of which each case replaces a step."""

import numpy as np

from ascendc.cases import Case, In, Out, cpp_type

M, N, K = 32, 32, 64
_generator = np.random.default_rng(0)
A, B = _generator.integers(-4, 5, (M, K)), _generator.integers(-4, 5, (N, K))
SUMS = A @ B.T

DECLARE = f"""
    constexpr int M = {M}, N = {N}, K = {K};
    template <class T>
    constexpr int kGroups = K * SizeOfBits<T>::value / 256;

    /// From NZ, into the layout that the chip's L0A has.
    template <class T>
    void load_a(const LocalTensor<T>& to, const LocalTensor<T>& from) {{
    #if __NPU_ARCH__ == 3510
      LoadData(to, from, {{0, 2 * kGroups<T>, 1, 0, 0, false, 0}});
    #else
      for (int band = 0; band < 2; ++band) LoadData(to[16 * K * band], from, {{band, kGroups<T>, 2, 0, 0, false, 0}});
    #endif
    }}"""


def nz(matrix, group_bytes=32):
    """The groups of columns, one after the other."""
    return matrix.reshape(len(matrix), -1, group_bytes // matrix.itemsize).swapaxes(0, 1).ravel()


def product(name, expected=None, *, dtype=np.float16, operand=None, a=None, b=None, before="", load_a="load_a(a2, a1)",
            load_b="LoadData(b2, b1, LoadData2DParams{0, 2 * kGroups<T>, 1, 0, 0, false, 0})",
            multiply="Mmad(c, a2, b2, {M, N, K, 0, false, true})",
            store="Fixpipe(y, c, FixpipeParamsV220(N, M, M, N))", **options):  # fmt: skip
    """y = A * B^T. `a1` and `b1` hold the operands in L1, as NZ unless `a` and `b` give other contents."""
    is_integer = np.issubdtype(dtype, np.integer)
    if expected is None:
        expected = SUMS.astype(np.int32 if is_integer else np.float32)
    body = f"""
        using T = {operand or cpp_type(dtype)};
        [[maybe_unused]] const LocalTensor<T> a1 = a.ReinterpretCast<T>(), b1 = b.ReinterpretCast<T>();
        const LocalTensor<T> a2(TPosition::A2, 0, 8192), b2(TPosition::B2, 0, 8192);
        const LocalTensor<{"int32_t" if is_integer else "float"}> c(TPosition::CO1, 0, M * N);
        {before}; drain();
        {load_a};
        {load_b}; drain();
        {multiply}; drain();
        {store};"""
    tensors = {
        "a": In(nz(A.astype(dtype)) if a is None else a, "A1"),
        "b": In(nz(B.astype(dtype)) if b is None else b, "B1"),
        "y": expected if isinstance(expected, Out) else Out(expected, "GM"),
    }
    return Case(name, body, **{"cores": "cube"} | tensors | options)
