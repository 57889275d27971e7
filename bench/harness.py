"""Timing and reporting for the benchmarks."""

import statistics
import time
import timeit
from dataclasses import dataclass

from ascsim import _engine

THREADS = _engine.thread_count()


@dataclass
class Row:
    work: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None
    detail: str = ""
    spread: tuple[float, float] | None = None  # The lower and upper quartiles of the rounds.

    @property
    def goal(self):
        if self.at_least is not None:
            return f">= {self.at_least:g}"
        return f"<= {self.at_most:g}" if self.at_most is not None else ""

    @property
    def is_missed(self):
        is_low = self.at_least is not None and not self.value >= self.at_least
        return is_low or (self.at_most is not None and not self.value <= self.at_most)

    @property
    def quartiles(self):
        return "{:.2f} to {:.2f}".format(*self.spread) if self.spread else ""

    def __str__(self):
        verdict = "MISSED" if self.is_missed else "ok" if self.goal else ""
        result = f"{self.value:>8.2f} {self.unit:<4}{self.quartiles:<14}"
        return f"{self.work:<72}{result}{self.goal:<9}{verdict:<8}{self.detail}"

    def markdown(self):
        result = f"{self.value:.{0 if self.value >= 100 else 2}f} {self.unit}".strip()
        result = f"**{result}**" if self.is_missed else result
        return f"| {self.work.strip()} | {result}{f' ({self.quartiles})' if self.spread else ''} | {self.goal} |"


def time_rounds(contenders, rounds=9, repeats=3, rest=0.15):
    """Each contender's seconds in each round. They run alternately, so that all meet the same noise.

    A turn starts with a rest, in which the previous contender's threads stop spinning, and an untimed run. Its best
    repeat counts, since noise only ever adds time.
    """
    times = [[] for _ in contenders]
    for _ in range(rounds):
        for contender, samples in zip(contenders, times, strict=True):
            time.sleep(rest)
            contender()
            samples.append(min(timeit.repeat(contender, number=1, repeat=repeats)))
    return times


def interleave(*contenders, **options):
    """The median seconds of each contender."""
    return [statistics.median(samples) for samples in time_rounds(contenders, **options)]


def ratio_row(work, numerators, denominators, **goal):
    """The median of the rounds' ratios."""
    low, middle, high = statistics.quantiles(
        [a / b for a, b in zip(numerators, denominators, strict=True)], method="inclusive"
    )
    return Row(work, middle, "x", spread=(low, high), **goal)


def against(ours, theirs):
    return f"{statistics.median(ours) * 1e3:.1f} ms against {statistics.median(theirs) * 1e3:.1f}"


def speed_against(work, ours, peer, at_least=None):
    """Our speed as a multiple of the peer's. If `peer` is a dictionary of peers by name, the fastest counts."""
    peers = peer if isinstance(peer, dict) else {"": peer}
    our_times, *peer_times = time_rounds([ours, *peers.values()])
    name, fastest = min(zip(peers, peer_times, strict=True), key=lambda pair: statistics.median(pair[1]))
    return ratio_row(work, fastest, our_times, at_least=at_least, detail=f"{against(our_times, fastest)} {name}")


def time_against(work, ours, plain, at_most=None, **options):
    """Our time as a multiple of the plain run's."""
    our_times, plain_times = time_rounds([ours, plain], **options)
    return ratio_row(work, our_times, plain_times, at_most=at_most, detail=against(our_times, plain_times))


def on_threads(threads, run):
    def limited():
        _engine.set_thread_count(threads)
        run()
        _engine.set_thread_count(THREADS)

    return limited
