"""Whatever a `TCubeTiling` holds, a product gives an answer or a diagnostic, and stays inside its arguments."""

import random

from ascendc.matmul.kernels import FIELDS
from robustness.test_fields import Guarded, outcome, perturbed
from support import SCALE


def launch_with_wild_tilings(run, names, usual, **numbers):
    outcomes = set()
    for seed in range(400 * SCALE):
        rng = random.Random(seed)
        name, t = rng.choice(names), type(usual).from_buffer_copy(usual)
        for field in rng.sample(FIELDS, rng.choice([4, 16, len(FIELDS)])):
            setattr(t, field, perturbed(rng, getattr(t, field), 32))
        a, b, c, bias = memories = [Guarded(1 << 16) for _ in range(4)]

        def launch():
            run.launch(name, t, a.tensor, b.tensor, c.tensor, bias.tensor, **numbers)  # noqa: B023  (called at once)

        outcomes.add(outcome(launch, is_observed=seed % 4 == 0))
        assert "kernel-crash" not in outcomes and all(memory.is_intact() for memory in memories), (name, seed)
    assert outcomes >= {"ran", "matmul-misuse", "gm-out-of-bounds", "local-overflow"}
