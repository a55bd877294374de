"""The same job in array libraries on a GPU. Each gets the movie on the device, and returns peaks in host memory."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from workloads import SIGMA, SPARSE_THRESHOLD, Peaks, Pixels, Workload

Array = Any  # Each library has its own.
CROSS_BEFORE = [(-1, 0), (0, -1)]


@dataclass
class Peer:
    name: str
    upload: Callable[[], Array]
    find: Callable[[Array], Peaks]


def floor_of(work: Workload, brightness: Callable[[], Array]) -> Array:
    if work.kind != "default":
        return SPARSE_THRESHOLD if work.kind == "sparse" else 0
    slope, intercept, darkest = work.noise
    return SIGMA * (slope * brightness().clip(min=darkest) + intercept) ** 0.5


def cupy_peers(work: Workload) -> list[Peer]:
    import cupy
    from cupyx.scipy import ndimage

    taps = cupy.asarray(np.outer([1, 2, 1], [1, 2, 1])[None] / 16, cupy.float32)
    footprint = np.array([[[0, 1, 0], [1, 1, 1], [0, 1, 0]]] if work.kind == "dense" else np.ones((1, 3, 3)), bool)

    def find(movie: Array) -> Peaks:
        if work.kind == "default":
            movie = ndimage.correlate(movie, taps, output=cupy.float32, mode="nearest")
        score = cupy.subtract(movie[:-1], movie[1:], dtype=cupy.float32)
        is_peak = score == ndimage.maximum_filter(score, footprint=cupy.asarray(footprint))
        return np.asarray(cupy.flatnonzero(is_peak & (score > floor_of(work, lambda: movie[:-1] + movie[1:]))).get())

    return [Peer("CuPy", lambda: cupy.asarray(work.pixels), find)]


def torch_peers(work: Workload) -> list[Peer]:
    """The usual form, and one that packs places and values into 8 bytes and copies them to pinned memory as we do."""
    import torch
    from torch.nn.functional import max_pool2d, pad

    _, height, width = work.pixels.shape

    def shifted(padded: Array, dy: int, dx: int) -> Array:
        return padded[:, 1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width]

    def scores_and_floor(movie: Array) -> tuple[Array, Array]:
        frames = movie.float()
        if work.kind == "default":
            padded = pad(frames, (1, 1, 1, 1), mode="replicate")
            frames = sum(
                (2 - abs(dy)) * (2 - abs(dx)) / 16 * shifted(padded, dy, dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1)
            )
        return frames[:-1] - frames[1:], floor_of(work, lambda: frames[:-1] + frames[1:])

    def peak_mask(movie: Array) -> Array:
        score, floor = scores_and_floor(movie)
        is_peak = score > floor
        if work.kind != "dense":
            return is_peak & (score == max_pool2d(score, 3, 1, 1))
        padded = pad(score, (1, 1, 1, 1), value=-1e30)
        for dy, dx in CROSS_BEFORE:
            is_peak = is_peak & (score > shifted(padded, dy, dx)) & (score >= shifted(padded, -dy, -dx))
        return is_peak

    def packed(movie: Array, places: Array) -> Array:
        samples = movie.view(-1)
        return torch.stack([places.int(), samples[places].int() - samples[places + height * width].int()], 1)

    torch.compiler.reset()
    fast_mask, fast_packed = torch.compile(peak_mask), torch.compile(packed, dynamic=True)
    host = torch.from_numpy(work.pixels.view(np.int16))  # No sample of these movies reaches the sign bit.
    pinned = torch.empty(
        (work.pixels.size // (4 if work.kind == "dense" else 100), 2), dtype=torch.int32, pin_memory=True
    )

    def places(movie: Array) -> Array:
        return fast_mask(movie).view(-1).nonzero().view(-1)

    def find_pinned(movie: Array) -> Peaks:
        found = fast_packed(movie, places(movie))
        return np.asarray(pinned[: len(found)].copy_(found).numpy()[:, 0])

    return [
        Peer("torch.compile", host.cuda, lambda movie: np.asarray(places(movie).cpu().numpy())),
        Peer("torch.compile, pinned result", host.cuda, find_pinned),
    ]


def clesperanto_peers(work: Workload, device_name: str) -> list[Peer]:
    """The sparse job only. It cannot list peaks in order, so a byte mask comes back."""
    import pyclesperanto as cle

    cle.select_device(device_name)
    pixels: Pixels = work.pixels

    def find(movie: Array) -> Peaks:
        score = cle.subtract_images(movie[0], movie[1], cle.create(movie[0].shape, dtype=np.int16))
        highest = cle.maximum_filter(score, radius_x=1, radius_y=1, radius_z=0)
        is_peak = cle.binary_and(cle.equal(score, highest), cle.greater_constant(score, scalar=SPARSE_THRESHOLD))
        return np.flatnonzero(cle.pull(is_peak).view(bool))

    def upload() -> Array:
        movie = cle.push(pixels)
        frames, height, width = pixels.shape
        return [cle.crop(movie, start_z=first, width=width, height=height, depth=frames - 1) for first in (0, 1)]

    return [Peer("pyclesperanto", upload, find)]
