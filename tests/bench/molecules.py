"""Framepeak's molecules beside Picasso's, for quality and for time.

The truth is simulated. Picasso is tuned on that truth, scene by scene; Framepeak gets no setting.
"""

import argparse
import json
import subprocess
import tempfile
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


def export(cli: Path, movie: Path, flag: str, device: str = "cpu") -> Path:
    table = movie.with_name(f"{flag}.csv")
    subprocess.run([cli, "run", movie, "--device", device, f"--{flag}", table], check=True, capture_output=True)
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
                time = ends["frame"] + (ends["len"] if is_linked else 1)
                grades.append(grade(np.column_stack([time, ends["x"], ends["y"]])[time < FRAMES], truth))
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


def speed(framepeak: Framepeak, folder: Path, with_peers: bool) -> None:
    heading("Molecules of sample:blinking, from a cached file to the table")
    sample = folder / "sample.tif"
    subprocess.run([framepeak.cli, "sample", "sample:blinking", "-o", sample], check=True, capture_output=True)
    pixels = tifffile.imread(sample)
    tifffile.imwrite(sample, pixels)
    maxima, events = (timed(partial(export, framepeak.cli, sample, flag))[0] for flag in ("csv", "events"))
    row("--csv", maxima)
    row("--events", events, f"{events / maxima:.1f}x the time of --csv")
    if with_peers:
        rival("Picasso, in memory, without linking", timed(partial(picasso, pixels, 7, 3000))[0], events)

    devices = [
        device["id"] for device in framepeak.devices() if device["id"] == "cpu" or device["type"].endswith("gpu")
    ]
    tasks = {device: {"device": device, "resident": True, "settings": {"molecules": True}} for device in devices}
    for device, answer in framepeak.measure(sample, tasks).items():
        row(f"again, as after a change of sigma: {device}", answer["timing"]["total"])

    tifffile.imwrite(sample, (frame for _ in range(10) for frame in pixels), shape=(20_000, 256, 256), dtype="u2")
    command: list[str | Path] = [
        framepeak.cli,
        "run",
        sample,
        "--device=cpu",
        "--events",
        folder / "events.csv",
        "--json",
    ]
    report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    row("ten times the frames", report["timing_ms"]["total"], f"{report['timing_ms']['total'] / events:.1f}x the time")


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
