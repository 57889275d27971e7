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

    def __str__(self):
        bar = verdict = ""
        if self.at_least is not None:
            bar, verdict = f">= {self.at_least:g}", "ok" if self.value >= self.at_least else "MISSED"
        elif self.at_most is not None:
            bar, verdict = f"<= {self.at_most:g}", "ok" if self.value <= self.at_most else "MISSED"
        return f"{self.work:<62}{self.value:>8.2f} {self.unit:<4}{bar:<9}{verdict:<8}{self.detail}"


def interleave(*contenders, rounds=9, repeats=3, rest=0.15):
    """The best seconds of each contender, run by turns so that all meet the same noise, which only ever adds time.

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
