"""Samples a token from the likeliest ones whose probabilities add up to p. A vocabulary is read in pieces."""

import numpy as np

import asc2

PIECE, CANDIDATES = 2048, 256


@asc2.jit
def sample_top_p(logits_ptr, draws_ptr, tokens_ptr, rows, vocabulary, p, temperature):
    """Only the likeliest `CANDIDATES` tokens can be drawn. `draws` are uniform in [0, 1). With p = 0 it is greedy."""
    logits, draws = asc2.global_tensor(logits_ptr, [rows, vocabulary]), asc2.global_tensor(draws_ptr, [rows])
    for row in range(asc2.block_idx(), rows, asc2.block_num()):
        best, names = asc2.full([CANDIDATES], float("-inf")), asc2.zeros([CANDIDATES], asc2.int32)
        highest, total = -3e38, 0.0
        for start in asc2.range(0, vocabulary, PIECE, unroll_factor=2):
            piece = asc2.copy_in(logits, [row, start], [PIECE], pad_value=float("-inf")) / temperature
            best, kept = asc2.topk(asc2.concat(best, piece), CANDIDATES)
            names = asc2.reindex(asc2.concat(names, asc2.arange(PIECE) + start), kept)
            new_highest = max(highest, best.max())
            total = total * asc2.exp(highest - new_highest) + asc2.exp(piece - new_highest).sum()
            highest = new_highest
        chances = asc2.exp(best - highest) / total
        reached = asc2.cumsum(chances, 0)
        nucleus = asc2.where((reached - chances < p) | (asc2.arange(CANDIDATES) == 0), reached, 0.0).max()
        drawn = asc2.where(reached > asc2.copy_in(draws, [row]) * nucleus, 1.0, 0.0).argmax()
        # A scalar store would go through a cache whose lines the blocks share, so this is a copy of a clipped tile.
        token = asc2.reindex(names, asc2.full([8], drawn))
        asc2.copy_out(token, asc2.global_tensor(tokens_ptr, [rows]), [row], real_shape=[1])


if __name__ == "__main__":
    random = np.random.default_rng(0)
    rows, vocabulary, p, temperature = 8, 5000, 0.9, 0.7
    logits, draws = np.float32(random.normal(0, 3, (rows, vocabulary))), random.random(rows, np.float32)
    order = np.argsort(-logits, kind="stable")[:, :CANDIDATES]
    powers = np.exp(np.float64(logits) / temperature)
    reached = (np.take_along_axis(powers, order, 1) / powers.sum(1, keepdims=True)).cumsum(1)
    nuclei = [each[min(np.searchsorted(each, p), CANDIDATES - 1)] for each in reached]
    expected = order[np.arange(rows), (reached > (draws * nuclei)[:, None]).argmax(1)]
    for chip in ("Ascend910B1", "Ascend950PR_9599"):
        asc2.set_platform("Model", chip)
        tokens = np.zeros(rows, np.int32)
        sample_top_p[4](logits, draws, tokens, rows, vocabulary, p, temperature)
        np.testing.assert_array_equal(tokens, expected)
        sample_top_p[4](logits, draws, tokens, rows, vocabulary, 0.0, 1.0)
        np.testing.assert_array_equal(tokens, logits.argmax(1))
        print(f"sample_top_p matches NumPy on {chip}")
