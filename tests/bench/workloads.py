"""The movies and settings that everyone is timed on."""

import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import tifffile
from numpy.typing import NDArray

Pixels = NDArray[Any]
Peaks = NDArray[Any]  # Places in the flattened movie, ascending.

SPARSE_THRESHOLD = 200
SIGMA = 5
SIZES = {"small": (2000, 256), "large": (200, 2048)}  # Frames and side.
SETTINGS: dict[str, dict[str, Any]] = {
    "sparse": {"mask": "none", "threshold": SPARSE_THRESHOLD},
    "default": {},
    "dense": {"mask": "none", "neighbourhood": "cross", "threshold": 0},
}


@dataclass
class Workload:
    kind: str
    pixels: Pixels
    path: Path
    noise: list[float] = field(default_factory=list)  # Slope, intercept and darkest: Framepeak's fit, lent to peers.

    @property
    def settings(self) -> dict[str, Any]:
        return SETTINGS[self.kind]

    @property
    def name(self) -> str:
        frames, height, width = self.pixels.shape
        return f"{self.kind} {width}x{height}x{frames}"


def spikes(frames: int, side: int) -> Pixels:
    """Noise well below the threshold, with one pixel in 4,000 far above it."""
    random = np.random.default_rng(1)
    pixels = random.integers(500, 564, (frames, side, side), np.uint16)
    pixels.reshape(-1)[random.integers(0, pixels.size, pixels.size // 4000)] += 800
    return pixels


def mosaic(cli: Path, sample: str, frames: int, side: int, path: Path) -> Pixels:
    """A built-in movie; for larger frames, different stretches of it side by side."""
    path.unlink(missing_ok=True)  # Framepeak would not replace the movie before.
    subprocess.run([cli, "sample", sample, "-o", path], check=True, capture_output=True)
    movie = tifffile.imread(path)
    across = side // movie.shape[1]
    step = (len(movie) - frames) // across**2
    stretches = [movie[i * step : i * step + frames] for i in range(across**2)]
    return np.block([stretches[row * across : (row + 1) * across] for row in range(across)])


def make(kind: str, size: str, cli: Path, folder: Path) -> Workload:
    path = folder / "movie.tif"
    frames, side = SIZES[size]
    sample = "blinking" if kind == "default" else "noise"
    pixels = spikes(frames, side) if kind == "sparse" else mosaic(cli, sample, frames, side, path)
    tifffile.imwrite(path, pixels)
    return Workload(kind, pixels, path)
