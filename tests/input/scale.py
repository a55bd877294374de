#!/usr/bin/env python3
"""Runs framepeak-cli on very long and very large movies, checks every maximum, and prints time and peak memory.

Usage: tests/input/scale.py PROGRAM FOLDER     (needs Linux, NumPy, tifffile, GNU time, and 5 GB free in FOLDER)
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
import tifffile

MEBIBYTE = 1 << 20


@dataclass
class Movie:
    """Each frame has one bright pixel, in a place that tells its number."""

    path: Path
    count: int
    side: int

    def frames(self, first: int, count: int) -> npt.NDArray[np.uint16]:
        frames = np.full((count, self.side**2), 100, np.uint16)
        frames[np.arange(count), np.arange(first, first + count) * 7 % self.side**2] = 1000
        return frames.reshape(count, self.side, self.side)

    def maxima(self) -> npt.NDArray[np.int64]:
        index = np.arange(self.count - 1)
        y, x = np.divmod(index * 7 % self.side**2, self.side)
        return np.column_stack([index + 1, x, y, np.full_like(index, 900)])

    def write(self, **options: Any) -> "Movie":
        step = max(1, MEBIBYTE // self.side**2)
        batches = (self.frames(first, min(step, self.count - first)) for first in range(0, self.count, step))
        # Some versions of tifffile write an iterator's pages in the byte order that they come in.
        pages = (page for batch in batches for page in batch.astype(options.get("byteorder", "=") + "u2"))
        tifffile.imwrite(self.path, pages, shape=(self.count, self.side, self.side), dtype="uint16", **options)
        return self

    def command(self, program: str) -> list[str]:
        flags = ["--device", "cpu", "--mask", "none", "--threshold", "200", "--json"]
        return [program, "run", str(self.path), *flags, "--csv", str(self.path.with_suffix(".csv"))]


def measure(program: str, title: str, movie: Movie, budget: int = 512) -> None:
    command = ["/usr/bin/time", "-f", "%e %U %S %M", *movie.command(program), "--memory", str(budget)]
    runs = [subprocess.run(command, capture_output=True, text=True, check=True) for _ in range(3)]
    csv = movie.path.with_suffix(".csv")
    if not np.array_equal(np.loadtxt(csv, delimiter=",", skiprows=1), movie.maxima()):
        sys.exit(f"{title}: wrong maxima")
    csv.unlink()
    wall, user, system, kibibytes = np.median([np.array(run.stderr.split()[-4:], float) for run in runs], axis=0)
    opening = np.median([json.loads(run.stdout)["timing_ms"]["open"] for run in runs])
    print(
        f"{title:22} {movie.count:8} x {movie.side:4}²   open {opening:6.1f} ms   whole run {wall:5.2f} s   "
        f"processor {user + system:5.2f} s   peak {kibibytes / 1024:3.0f} MiB"
    )
    if kibibytes > budget * 1024:
        sys.exit(f"{title}: over the budget of {budget} MiB")


def disturb(program: str, title: str, movie: Movie, change: Callable[[], None]) -> None:
    with subprocess.Popen(movie.command(program), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as run:
        bytes_read = Path(f"/proc/{run.pid}/io")
        while run.poll() is None and int(bytes_read.read_text().split()[1]) < 100 * MEBIBYTE:
            time.sleep(0.001)
        change()
        message = run.communicate()[1].strip()
    print(f"{title:22} exit {run.returncode}   {message}")
    if run.returncode != 1 or movie.path.with_suffix(".csv").exists():
        sys.exit(f"{title}: the run should have failed and left no output")


def main(program: str, folder: Path) -> None:
    path = folder / "movie.tif"
    one_directory = {"imagej": True, "truncate": True, "byteorder": ">", "metadata": {"axes": "TYX"}}
    for count in (10_000, 100_000):
        measure(program, "TIFF", Movie(path, count, 128).write())
    measure(program, "Deflate", Movie(path, 10_000, 128).write(compression="zlib"))
    measure(program, "ImageJ, one directory", Movie(path, 10_000_000, 4).write(**one_directory))

    measure(program, "BigTIFF", Movie(path, 56, 2048).write(bigtiff=True))
    movie = Movie(path, 560, 2048)
    measure(program, "BigTIFF", movie.write(bigtiff=True))
    measure(program, "BigTIFF, --memory 128", movie, budget=128)
    disturb(program, "shrinks in mid-run", movie, lambda: os.truncate(path, MEBIBYTE))
    measure(program, "ImageJ, one directory", movie.write(**one_directory))
    disturb(program, "is deleted in mid-run", movie, path.unlink)

    series = Movie(folder / "series", 100_000, 32)
    series.path.mkdir()
    for index in range(series.count):
        tifffile.imwrite(series.path / f"{index}.tif", series.frames(index, 1)[0])
    measure(program, "folder", series)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=sys.argv[2]) as scratch:
        main(sys.argv[1], Path(scratch))
