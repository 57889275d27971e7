import numpy as np

from ascendc.cases import A950, Case, Out, Scratch, f16, f32, table, u32

MASK = 2**32 - 1


def philox(key, counter, rounds):
    (k0, k1), words = key, [counter >> shift & MASK for shift in (0, 32, 64, 96)]
    for _ in range(rounds):
        first, second = 0xD2511F53 * words[0], 0xCD9E8D57 * words[2]
        words = [second >> 32 ^ words[1] ^ k0, second & MASK, first >> 32 ^ words[3] ^ k1, first & MASK]
        k0, k1 = k0 + 0x9E3779B9 & MASK, k1 + 0xBB67AE85 & MASK
    return words


def numbers(counters, rounds):
    return u32([philox((5, 6), counter, rounds) for counter in counters]).ravel()


ACROSS_A_CARRY = range(2**64 - 3, 2**64 + 1100)

test_call = table(
    # The known answer that the generator's authors publish for zeros.
    Case(
        "known_answer",
        "PhiloxRandom<10>(y, {0, 0}, {0, 0, 0, 0}, 4);",
        y=Out(u32([0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8])),
        only=A950,
    ),
    Case(
        "a_ragged_count_across_a_carry",
        "PhiloxRandom(y, {5, 6}, {0xfffffffd, 0xffffffff, 0, 0}, 4409);",
        y=Out(numbers(ACROSS_A_CARRY, 7)[:4409].view(np.int32)),
        chips=A950,
    ),
    Case(
        "floats_by_rows",
        "PhiloxRandom<10>(y, {5, 6}, {1, 0, 0, 0}, {20, 3, 8});",
        y=Out(f32((numbers([1, 2, 6, 7, 11, 12], 10) & 0x7FFFFF) / 2**23)),
        chips=A950,
    ),
    Case(
        "ragged_rows",
        "PhiloxRandom(y, {5, 6}, {1, 0, 0, 0}, {8, 2, 6});",
        y=Scratch(16, f32),
        chips=A950,
        fault="field-overflow",
    ),
    Case("halves", "PhiloxRandom(y, {5, 6}, {1, 0, 0, 0}, 16);", y=Scratch(16, f16), chips=A950, fault="unsupported"),
)
