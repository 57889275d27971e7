"""Least squares on the logarithms of the parameters that the chip table marks as fitted."""

import numpy as np

from ascsim import _engine

# A row that is further off than this is probably missing a mechanism, so its weight is capped.
OUTLIER = 0.08
# How strongly a parameter is pulled to its present value, which matters if the rows say little about it.
REGULARISATION = 0.05
STEP = 0.04


def fit_generation(runs, rounds=5):
    chip = _engine.find_chip(runs[0].row.chip)
    start = {name: value for name, value, basis, _ in _engine.timing_parameters(chip) if basis == "fitted"}

    def values(shifts):
        return dict(zip(start, map(float, np.array(list(start.values())) * np.exp(shifts)), strict=True))

    def errors(shifts):
        return np.log([run.replay(values(shifts)) / run.row.time_us for run in runs])

    def loss(errors, shifts):
        return 2 * OUTLIER * np.hypot(errors, OUTLIER).sum() + REGULARISATION**2 * shifts @ shifts

    identity = np.eye(len(start))
    shifts = np.zeros(len(start))
    now = errors(shifts)
    for _ in range(rounds):
        slopes = np.transpose([(errors(shifts + STEP * axis) - now) / STEP for axis in identity])
        weighted = slopes.T * OUTLIER / np.hypot(now, OUTLIER)
        move = np.linalg.solve(
            weighted @ slopes + REGULARISATION**2 * identity, -weighted @ now - REGULARISATION**2 * shifts
        )
        tried = [(errors(each), each) for each in (shifts + move, shifts + move / 3)]
        best = min([(now, shifts), *tried], key=lambda pair: loss(*pair))
        if best[1] is shifts:
            break
        now, shifts = best

    print(f"{chip.arch}: median error {np.median(np.abs(np.expm1(now))):.1%} on {len(runs)} rows")
    for name, value in values(shifts).items():
        print(f"  {name:<26}{start[name]:>10.4g} -> {value:.3g}", flush=True)
    return values(shifts)


def fit(runs):
    """The costs of vector instructions are fixed while recording, so this fits neither them nor their rows."""
    for arch in ("c220", "c310"):
        mine = [run for run in runs if _engine.find_chip(run.row.chip).arch == arch and not run.row.vector_pipe_only]
        if mine:
            fit_generation(mine)
