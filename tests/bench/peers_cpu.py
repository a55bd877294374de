"""The same job in other programs that run on the processor. Each returns the peaks and is timed by its caller."""

import os
import subprocess
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np
from workloads import SIGMA, SPARSE_THRESHOLD, Peaks, Pixels, Workload

SQUARE = np.ones((3, 3), np.uint8)
CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
TAPS = np.array([0.25, 0.5, 0.25], np.float32)
NO_POINTS = np.empty((0, 2), np.int32)


def peak_points(score: Pixels, floor: float, shape: Pixels) -> Pixels:
    is_peak = cv2.compare(score, cv2.dilate(score, shape), cv2.CMP_EQ)
    points = cv2.findNonZero(cv2.bitwise_and(is_peak, cv2.compare(score, floor, cv2.CMP_GT)))
    return NO_POINTS if points is None else points.reshape(-1, 2)


def opencv_fixed(work: Workload, frames: range) -> list[Pixels]:
    floor, shape = (SPARSE_THRESHOLD, SQUARE) if work.kind == "sparse" else (0, CROSS)
    # A saturating subtraction loses only differences that are below the threshold anyway.
    return [peak_points(cv2.subtract(work.pixels[t], work.pixels[t + 1]), floor, shape) for t in frames]


def smoothed_pairs(work: Workload, frames: range) -> Iterator[tuple[Pixels, Pixels]]:
    """The mask is linear, so each frame is smoothed once."""
    smoothed = (
        cv2.sepFilter2D(frame, cv2.CV_32F, TAPS, TAPS, borderType=cv2.BORDER_REPLICATE)
        for frame in work.pixels[frames.start : frames.stop + 1]
    )
    return pairwise(smoothed)


def default_maxima(work: Workload, earlier: Pixels, later: Pixels) -> tuple[Pixels, Pixels]:
    """The response and its points. The noise is looked up at peaks only."""
    slope, intercept, darkest = work.noise
    response = cv2.subtract(earlier, later)
    points = peak_points(response, SIGMA * (slope * darkest + intercept) ** 0.5, SQUARE)
    at = (points[:, 1], points[:, 0])
    variance = slope * np.maximum(earlier[at] + later[at], darkest) + intercept
    return response, points[response[at] ** 2 > SIGMA**2 * variance]


def opencv_default(work: Workload, frames: range) -> list[Pixels]:
    return [default_maxima(work, *pair)[1] for pair in smoothed_pairs(work, frames)]


def shares_of(pairs: int, threads: int) -> list[range]:
    return [range(pairs * i // threads, pairs * (i + 1) // threads) for i in range(threads)]


def opencv(work: Workload, threads: int = 1) -> list[Pixels]:
    """One loop over the frames, which leaves threading to OpenCV; or one loop on each of several threads."""
    loop: Callable[[Workload, range], list[Pixels]] = opencv_default if work.kind == "default" else opencv_fixed
    shares = shares_of(len(work.pixels) - 1, threads)
    cv2.setNumThreads(-1 if threads == 1 else 1)
    with ThreadPoolExecutor(threads) as pool:
        return [points for share in pool.map(lambda share: loop(work, share), shares) for points in share]


def opencv_on_all_cores(work: Workload) -> list[Pixels]:
    return opencv(work, len(os.sched_getaffinity(0)))


def scikit_image(pixels: Pixels) -> list[Pixels]:
    from skimage.feature import peak_local_max

    differences = (pixels[t].astype(np.int32) - pixels[t + 1] for t in range(len(pixels) - 1))
    return [peak_local_max(d, threshold_abs=SPARSE_THRESHOLD, exclude_border=False)[:, ::-1] for d in differences]


def imagej(movie: Path, pairs: int) -> tuple[float, list[Pixels]]:
    """The milliseconds that the macro itself measured, which leave out starting Java, and its points."""
    macro = Path(__file__).with_name("peer.ijm")
    argument = f"{movie}\n{pairs}\n{SPARSE_THRESHOLD + 1}"
    # A macro that fails waits for a click, hence the time limit.
    java = ["xvfb-run", "-a", "timeout", "120", "java", "-Xmx8g", "-cp", "/usr/share/java/ij.jar"]
    command = [*java, "ij.ImageJ", "-batch"]
    lines = subprocess.run([*command, str(macro), argument], check=True, capture_output=True, text=True).stdout.split()
    points = [np.array(line.split(",")[1:], np.int32).reshape(2, -1).T for line in lines[1:]]
    return float(lines[0]), points


def as_peaks(points: list[Pixels], frame_shape: tuple[int, ...]) -> Peaks:
    """From x and y for each frame."""
    height, width = frame_shape
    return np.sort(
        np.concatenate([(t * height + p[:, 1].astype(np.int64)) * width + p[:, 0] for t, p in enumerate(points)])
    )
