"""Timing and reporting for the benchmarks."""

import time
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

    @property
    def goal(self):
        if self.at_least is not None:
            return f">= {self.at_least:g}"
        return f"<= {self.at_most:g}" if self.at_most is not None else ""

    @property
    def is_missed(self):
        is_low = self.at_least is not None and not self.value >= self.at_least
        return is_low or (self.at_most is not None and not self.value <= self.at_most)

    def __str__(self):
        verdict = "MISSED" if self.is_missed else "ok" if self.goal else ""
        return f"{self.work:<62}{self.value:>8.2f} {self.unit:<4}{self.goal:<9}{verdict:<8}{self.detail}"

    def markdown(self):
        result = f"{self.value:.{0 if self.value >= 100 else 2}f} {self.unit}".strip()
        return f"| {self.work.strip()} | {f'**{result}**' if self.is_missed else result} | {self.goal} |"


def interleave(*contenders, rounds=9, repeats=3, rest=0.15):
    """The best seconds of each contender, run alternately so that all meet the same noise, which only ever adds time.

    Each turn starts with a rest, in which the previous contender's threads stop spinning, and an untimed run.
    """
    times = [[] for _ in contenders]
    for _ in range(rounds):
        for contender, samples in zip(contenders, times, strict=True):
            time.sleep(rest)
            contender()
            for _ in range(repeats):
                start = time.perf_counter()
                contender()
                samples.append(time.perf_counter() - start)
    return [min(samples) for samples in times]


def speed_against(work, ours, peer, at_least=None):
    """Our speed as a multiple of the peer's."""
    our_time, peer_time = interleave(ours, peer)
    return Row(
        work, peer_time / our_time, "x", at_least, detail=f"{our_time * 1e3:.1f} ms against {peer_time * 1e3:.1f}"
    )


def on_threads(threads, run):
    def limited():
        _engine.set_thread_count(threads)
        run()
        _engine.set_thread_count(THREADS)

    return limited
