"""Framepeak's molecules beside Picasso's, for quality and for time.

The truth is simulated. Picasso is tuned on that truth, scene by scene; Framepeak gets no setting.
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
import tifffile
from ours import Framepeak
from report import heading, rival, row, timed
from scipy.spatial import KDTree
from scipy.special import ndtr

Rows = npt.NDArray[np.float64]  # Of time, x and y. Frame k is exposed from k to k + 1; a pixel's centre is whole.
Pixels = npt.NDArray[np.uint16]
SIDE, FRAMES, GAIN, OFFSET = 128, 400, 2, 100


@dataclass
class Scene:
    molecules: int
    photons: float
    bleaches: bool = False
    on_rings: bool = False
    width: float = 1.3
    flicker: float = 0


SCENES = {
    "blinking": Scene(2000, 800),
    "blinking, dim": Scene(2000, 250),
    "blinking, wide spots": Scene(2000, 800, width=2.5),
    "blinking, crowded": Scene(6000, 800, on_rings=True),
    "bleaching": Scene(600, 500, bleaches=True, on_rings=True),
    "bleaching, dim": Scene(600, 200, bleaches=True, on_rings=True),
    "bleaching, crowded": Scene(3000, 500, bleaches=True, on_rings=True),
    "bleaching, flicker": Scene(600, 2000, bleaches=True, on_rings=True, flicker=0.03),
}


def simulate(scene: Scene) -> tuple[Pixels, Rows]:
    """A movie, and when and where its molecules went dark."""
    random, count = np.random.default_rng(1), scene.molecules
    x, y = random.uniform(6, SIDE - 6, (2, count))
    if scene.on_rings:
        radius, angle = random.choice([28, 50], count), random.uniform(0, 2 * np.pi, count)
        x, y = SIDE / 2 + radius * np.cos(angle), SIDE / 2 + radius * np.sin(angle)
    on = np.zeros(count) if scene.bleaches else random.uniform(0, FRAMES, count)
    off = on + random.exponential(180 if scene.bleaches else 3, count)
    photons = scene.photons * random.lognormal(0, 0.25, count)
    across, down = (np.diff(ndtr((np.arange(-0.5, SIDE) - at[:, None]) / scene.width)) for at in (x, y))
    movie = np.empty((FRAMES, SIDE, SIDE), np.uint16)
    for t in range(FRAMES):
        light = photons * (np.minimum(off, t + 1) - np.maximum(on, t))
        lit = light > 0
        mean = (15 + down[lit].T * light[lit] @ across[lit]) * random.normal(1, scene.flicker)
        movie[t] = np.rint(OFFSET + GAIN * random.normal(random.poisson(mean), 1.5))
    return movie, np.column_stack([off, x, y])[(off > 1) & (off < FRAMES - 1)]


def grade(found: Rows, truth: Rows) -> tuple[float, float]:
    """The Jaccard index and the median error. Pairs within 2 pixels and 2 frames match, the nearest first."""
    pairs = KDTree(found).sparse_distance_matrix(KDTree(truth), 3, output_type="ndarray")
    rows: set[int] = set()
    errors: dict[int, float] = {}
    for i, j, _ in np.sort(pairs, order="v"):
        frames, dx, dy = found[i] - truth[j]
        if i not in rows and j not in errors and abs(frames) <= 2 and np.hypot(dx, dy) <= 2:
            rows.add(i)
            errors[j] = np.hypot(dx, dy)
    return len(rows) / (len(found) + len(truth) - len(rows)), float(np.median([*errors.values()] or [np.nan]))


def export(cli: Path, movie: Path, flag: str) -> Path:
    table = movie.with_name(f"{flag}.csv")
    subprocess.run([cli, "run", movie, "--device", "cpu", f"--{flag}", table], check=True, capture_output=True)
    return table


def picasso(movie: Pixels, box: int, least_gradient: float) -> tuple[Any, list[dict[str, int]]]:
    """Picasso's localizations by its quickest fit, and the description of the movie that linking needs."""
    from picasso import localize

    info = [{"Frames": len(movie), "Height": movie.shape[1], "Width": movie.shape[2], "Pixelsize": 100}]
    camera = {"Baseline": OFFSET, "Sensitivity": GAIN, "Gain": 1, "Qe": 1, "Pixelsize": 100}
    movie = movie.view(np.memmap)  # As from a raw file, which is what Picasso reads fastest.
    spots = localize.identify(movie, least_gradient, box, return_info=False)
    return localize.fit(movie, camera_info=camera, identifications=spots, box=box, fitting_method="gausslq")[0], info


def tuned_picasso(movie: Pixels, scene: Scene, truth: Rows) -> tuple[float, float]:
    """Its best grade over boxes and thresholds, from linked localizations or from fits of the differences."""
    from picasso import postprocess

    differences = np.clip(movie[:-1].astype(np.int32) - movie[1:] + 2000, 0, None).astype(np.uint16)
    grades = []
    for box, is_linked in product((5, 7) if scene.width < 2 else (9, 13), (True, False)):
        spots, info = picasso(movie if is_linked else differences, box, 65 * box)
        for least in 65 * box * 1.25 ** np.arange(14):
            kept = spots[spots["net_gradient"] > least].dropna()
            if len(kept) < 2:
                break
            for reach, gap in product((0.6, 1.2), (1, 3)) if is_linked else [(0, 0)]:
                ends = postprocess.link(kept, info, reach, gap, remove_ambiguous_lengths=False) if is_linked else kept
                dark = ends["frame"] + (ends["len"] if is_linked else 1)
                grades.append(grade(np.column_stack([dark, ends["x"], ends["y"]])[dark < FRAMES], truth))
    return max(grades)


def quality(framepeak: Framepeak, folder: Path, with_peers: bool) -> None:
    heading("Molecules: the Jaccard index, and the median error in pixels")
    for name, scene in SCENES.items():
        movie, truth = simulate(scene)
        tifffile.imwrite(folder / "scene.tif", movie)
        line = f"  {name:<24}"
        for label, flag, columns, centre in (("molecules", "events", (1, 2, 3), 0.5), ("maxima", "csv", (0, 1, 2), 0)):
            table = export(framepeak.cli, folder / "scene.tif", flag)
            found = np.loadtxt(table, delimiter=",", skiprows=1, usecols=columns, ndmin=2) - [0, centre, centre]
            line += "{} {:.2f}, {:.2f}    ".format(label, *grade(found, truth))
        if with_peers:
            line += "Picasso {:.2f}, {:.2f}".format(*tuned_picasso(movie, scene, truth))
        print(line, flush=True)


def whole_job(cli: Path, movie: Path, flag: str, device: str, cores: int) -> tuple[float, str]:
    """The whole process on some of the cores, and the device that it took. A slow one runs once."""
    chosen = ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))
    command: list[str | Path] = ["taskset", "-c", chosen, cli, "run", movie, "--device", device, "--json"]
    times: list[float] = []
    while len(times) < 5 and sum(times) < 8000:
        start = time.perf_counter()
        report = subprocess.run([*command, f"--{flag}", movie.with_suffix(".csv")], check=True, capture_output=True)
        times.append(1000 * (time.perf_counter() - start))
    return float(np.median(times)), json.loads(report.stdout)["device"]


def speed(framepeak: Framepeak, folder: Path, with_peers: bool) -> None:
    sample, large = folder / "sample.tif", folder / "large.tif"
    subprocess.run([framepeak.cli, "sample", "sample:blinking", "-o", sample], check=True, capture_output=True)
    pixels = tifffile.imread(sample)
    tifffile.imwrite(sample, pixels)
    gpus = [device["id"] for device in framepeak.devices() if device["type"].endswith("gpu")][:1]
    most = len(os.sched_getaffinity(0))

    heading("Molecules of sample:blinking, in memory")
    tasks = {name: {"device": name, "remembers": True, "settings": {"molecules": True}} for name in ["cpu", *gpus]}
    for device, answer in framepeak.measure(sample, tasks).items():
        row(f"again, as after a change of sigma: {device}", answer["timing"]["total"])

    frames = (np.tile(frame, (2, 2)) for _ in range(2) for frame in pixels)
    tifffile.imwrite(large, frames, shape=(4000, 512, 512), dtype="u2")
    for movie, cores in (sample, 2), (sample, most), (large, 4), (large, most):
        heading(f"From the cached file {movie.name} to the table, on {min(cores, most)} cores")
        for flag in "csv", "events":
            on_cpu = whole_job(framepeak.cli, movie, flag, "cpu", cores)[0]
            row(f"--{flag}, built-in CPU", on_cpu)
            for device in [*gpus, "auto"] if gpus else []:
                taken, chosen = whole_job(framepeak.cli, movie, flag, device, cores)
                row(f"--{flag}, {device}", taken, f"{on_cpu / taken:.1f}x as fast as the CPU, on {chosen}")
        if with_peers and movie == sample and cores == most:
            rival("Picasso, in memory, without linking", timed(partial(picasso, pixels, 7, 3000))[0], on_cpu)

    heading("Ten times the frames")
    tifffile.imwrite(large, (frame for _ in range(10) for frame in pixels), shape=(20_000, 256, 256), dtype="u2")
    for device in ["cpu", *gpus]:
        once, tenfold = (whole_job(framepeak.cli, movie, "events", device, most)[0] for movie in (sample, large))
        row(device, tenfold, f"{tenfold / once:.1f}x the time")


def main() -> None:
    parts = {"quality": quality, "speed": speed}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=Path, default=Path(__file__).parents[2] / "build/bin")
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--no-peers", action="store_true", help="without Picasso")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for part in arguments.parts:
            parts[part](Framepeak(arguments.programs), Path(folder), not arguments.no_peers)


if __name__ == "__main__":
    main()
