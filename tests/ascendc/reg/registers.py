"""What the cases of the register dialect share. Each runs in a vector function, with the irregular mask `m`."""

import numpy as np

from ascendc.cases import A950, Case, table

HELPERS = """
    using namespace AscendC::Reg;
    template <class T> T* at(const LocalTensor<T>& tensor, int index = 0) { return (T*)tensor.GetPhyAddr() + index; }
    template <class T, const RegTrait& kTrait = RegTraitNumOne>
    RegTensor<T, kTrait> get(const LocalTensor<T>& tensor) {
      RegTensor<T, kTrait> value;
      LoadAlign(value, at(tensor));
      return value;
    }
    template <class T, const RegTrait& kTrait>
    void put(const LocalTensor<T>& tensor, const RegTensor<T, kTrait>& value, int index = 0) {
      StoreAlign(at(tensor, index * 256 * kTrait.REG_NUM / sizeof(T)), value, CreateMask<uint8_t>());
    }
    inline void put(const LocalTensor<uint8_t>& tensor, const MaskReg& mask, int index = 0) {
      StoreAlign(at(tensor, 32 * index), mask);
    }
    inline MaskReg mask_in(const LocalTensor<uint8_t>& tensor) {
      MaskReg mask;
      LoadAlign(mask, at(tensor));
      return mask;
    }
"""

BITS = np.random.default_rng(0).random(256) < 0.6


def packed(bits):
    return np.packbits(bits, bitorder="little")


def lanes(dtype):
    return 256 // np.dtype(dtype).itemsize


def active(dtype):
    """Which elements `m` makes active."""
    return BITS[:: np.dtype(dtype).itemsize]


def zeroed(values, otherwise=0):
    return np.where(BITS[:: 256 // values.size], values, otherwise).astype(values.dtype)


def mask_of(flags):
    """The bytes of a mask with one flag for each element."""
    bits = np.zeros(256, bool)
    bits[:: 256 // flags.size] = flags
    return packed(bits)


def numbers(dtype, seed=1, count=None, low=None, high=None):
    """Floats are small multiples of 1/8, so that sums and products of a few are exact."""
    random, dtype = np.random.default_rng(seed), np.dtype(dtype)
    count = count or lanes(dtype)
    if dtype.kind in "iu":
        limits = np.iinfo(dtype)
        return random.integers(limits.min if low is None else low, high or limits.max, count, dtype)
    return (random.integers(8 * (-2 if low is None else low), 8 * (high or 2), count) / 8 + 0.125).astype(dtype)


def vf(name, body, /, before="", after="", **options):
    lines = [before, "__VEC_SCOPE__ {", "[[maybe_unused]] const MaskReg m = mask_in(bits);", body, "}", after]
    return Case(name, "\n".join(lines), **{"chips": A950, "bits": packed(BITS), **options})


def register_table(*cases, declare=""):
    return table(*cases, declare=HELPERS + declare)
