"""Timing, checking and printing."""

import statistics
import time
from collections.abc import Callable
from typing import TypeVar

import numpy as np
from workloads import Peaks, Workload

Result = TypeVar("Result")


def timed(work: Callable[[], Result]) -> tuple[float, Result]:
    """The median milliseconds after a warm-up, by the rule of bench.cpp, and the warm-up's result."""
    result = work()
    laps: list[float] = []
    while len(laps) < 3 or (len(laps) < 25 and sum(laps) < 1000):
        start = time.perf_counter()
        work()
        laps.append((time.perf_counter() - start) * 1000)
    return statistics.median(laps), result


def require_same_peaks(name: str, work: Workload, ours: Peaks, theirs: Peaks) -> None:
    """Most peers keep every pixel of a tie, of which the dense movie is full. Their noise model also lacks our
    allowance for edges, and is not rounded to a table."""
    places = np.minimum(np.searchsorted(theirs, ours[:1_000_000]), len(theirs) - 1)
    found = np.mean(theirs[places] == ours[:1_000_000])
    least, most = {"sparse": (0.999, 1.001), "default": (0.99, 1.02), "dense": (1.0, 1.35)}[work.kind]
    if not (found >= least and least <= len(theirs) / len(ours) <= most):
        raise SystemExit(
            f"{name} did another job on {work.name}: {len(theirs)} peaks for {len(ours)}, {found:.2%} found."
        )


def heading(text: str) -> None:
    print(f"\n{text}", flush=True)


def row(name: str, milliseconds: float, remark: str = "") -> None:
    print(f"  {name:<52}{milliseconds:11.3f} ms  {remark}".rstrip(), flush=True)


def rival(name: str, milliseconds: float, ours: float) -> None:
    row(name, milliseconds, f"{milliseconds / ours:.2f}x our time")
