"""Jobs as a user waits for them: from a cached file to finished exports, in a process of their own."""

import json
import os
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import peers_cpu
import tifffile
from ours import Answer, Framepeak
from report import heading, require_same_peaks, rival, row, timed
from workloads import Peaks, Pixels, Workload

OUTPUTS = {"maxima.csv": "--csv", "maps.tif": "--maps", "map.png": "--maps", "difference.tif": "--difference"}
CORES = len(os.sched_getaffinity(0))


def timed_afresh(folder: Path, work: Callable[[], object]) -> float:
    """The median milliseconds of five runs, each into an empty folder and on a disk that has nothing left to write."""
    laps = []
    for _ in range(5):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        os.sync()
        start = time.perf_counter()
        work()
        laps.append((time.perf_counter() - start) * 1000)
    return statistics.median(laps)


def report_of(cli: Path, *arguments: str | Path) -> Answer:
    return dict(json.loads(subprocess.run([cli, *arguments, "--json"], check=True, capture_output=True).stdout))


def script_export(work: Workload, output: Path) -> None:
    """What a careful user would write: the file mapped, OpenCV with a loop on each core, and the quickest deflate."""
    work = replace(work, pixels=tifffile.memmap(work.path, mode="r"))
    pairs = len(work.pixels) - 1
    stack = np.zeros((pairs, *work.pixels.shape[1:]), np.float32)  # Untouched pages cost nothing.

    def export_share(frames: range) -> str:
        rows = []
        for t, (earlier, later) in zip(frames, peers_cpu.smoothed_pairs(work, frames), strict=True):
            if output.name == "difference.tif":
                cv2.subtract(earlier, later, stack[t])
                continue
            response, points = peers_cpu.default_maxima(work, earlier, later)
            at = (points[:, 1], points[:, 0])
            if output.suffix == ".tif":
                stack[t][at] = response[at]
            elif output.suffix == ".png":
                picture = np.zeros(response.shape, np.uint8)
                picture[at] = 255
                cv2.imwrite(str(output.with_stem(f"map_{t + 1:04}")), picture)
            else:
                values = response[at].tolist()
                rows += [f"{t + 1},{x},{y},{value}\n" for (x, y), value in zip(points.tolist(), values, strict=True)]
        return "".join(rows)

    cv2.setNumThreads(1)
    with ThreadPoolExecutor(CORES) as pool:
        table = "".join(pool.map(export_share, peers_cpu.shares_of(pairs, CORES)))
    if output.suffix == ".tif":
        tifffile.imwrite(output, stack, compression="zlib", compressionargs={"level": 1}, maxworkers=CORES)
    elif output.suffix == ".csv":
        output.write_text("frame,x,y,value\n" + table)


def peaks_in(table: Path, pixels: Pixels) -> Peaks:
    frame, x, y = np.loadtxt(table, np.int64, delimiter=",", skiprows=1, usecols=(0, 1, 2), unpack=True)
    return np.sort(np.ravel_multi_index((frame - 1, y, x), pixels.shape))


def write_to_disk(path: Path, content: bytes) -> None:
    with path.open("wb", buffering=0) as file:
        file.write(content)
        os.fsync(file.fileno())


def size_of(folder: Path) -> str:
    return f"{sum(file.stat().st_size for file in folder.iterdir()) / 1e6:.1f} MB"


def exports(cli: Path, work: Workload, with_peer: bool) -> None:
    heading(f"Whole jobs on {CORES} cores, cached file to export, default settings: {work.name}")
    folder = work.path.with_name("exports")
    noise = report_of(cli, "run", work.path, "--device=cpu")["noise"]
    work = replace(work, noise=[noise["slope"], noise["intercept"], noise["darkest"]])
    for name, flag in OUTPUTS.items():
        output = folder / name
        ours = timed_afresh(folder, partial(report_of, cli, "run", work.path, flag, output))
        row(f"Framepeak, {name}", ours, size_of(folder))
        if output.suffix == ".tif":
            floor = timed_afresh(folder, partial(write_to_disk, output, output.read_bytes()))
            row("ceiling: forcing those bytes onto the disk", floor, "which the script does not wait for")
        if not with_peer:
            continue
        peaks = peaks_in(output, work.pixels) if output.suffix == ".csv" else None
        rival(f"tifffile and OpenCV, {name}", timed_afresh(folder, partial(script_export, work, output)), ours)
        if peaks is not None:
            require_same_peaks("The script", work, peaks, peaks_in(output, work.pixels))


def start_up(framepeak: Framepeak, work: Workload, gpu: Answer) -> None:
    heading(f"What {gpu['name']} adds to a short job: {work.name}")

    def job(device: str) -> float:
        return timed(partial(report_of, framepeak.cli, "run", work.path, f"--device={device}"))[0]

    def bench(request: Answer) -> float:
        program = framepeak.programs / "framepeak-bench"
        return timed(partial(subprocess.run, [program], input=json.dumps(request), text=True, check=True))[0]

    on_cpu, on_gpu = job("cpu"), job("gpu")
    nothing = timed(partial(subprocess.run, [framepeak.cli, "--version"], check=True, capture_output=True))[0]
    context = bench({"bare_context": gpu["id"]}) - nothing
    row("--device cpu", on_cpu)
    row("--device auto", job("auto"))
    row("--device gpu", on_gpu, f"adds {(on_gpu - on_cpu) / context:.2f}x a bare context")
    row("a bare context, made and ended", context)


def peak_memory(*command: str | Path) -> float:
    """In MiB. A child starts as large as its parent, so a small program stands between."""
    result = subprocess.run(["/usr/bin/time", "--format=%M", *command], check=True, capture_output=True, text=True)
    return int(result.stderr.split()[-1]) / 1024


def batch(cli: Path, work: Workload) -> None:
    movies, frames, side = 200, 100, 128
    heading(f"A batch of {movies} movies of {side}x{side}x{frames}, built-in CPU")
    day, results, joined = (work.path.with_name(name) for name in ("day", "results", "joined.tif"))
    pieces = [work.pixels[9 * i :][:frames, 64:, 64:][:, :side, :side] for i in range(movies)]
    for i, piece in enumerate(pieces):
        (day / f"well{i // 20}").mkdir(parents=True, exist_ok=True)
        tifffile.imwrite(day / f"well{i // 20}/cell{i}.tif", piece)
    tifffile.imwrite(joined, np.concatenate(pieces))

    one = timed_afresh(results, partial(report_of, cli, "run", joined, "--device=cpu", "--csv", results / "all.csv"))
    fits = sum(report_of(cli, "run", movie, "--device=cpu")["timing_ms"]["noise"] for movie in day.glob("*/*.tif"))
    command: list[str | Path] = ["batch", "--device=cpu", "-o", results]
    ours = timed_afresh(results, partial(report_of, cli, *command, day))
    row("one movie with all their frames", one)
    row("their noise fits", fits)
    row("the batch", ours, f"{ours / (one + fits):.2f}x those two")
    start = time.perf_counter()
    report_of(cli, *command, day)
    row("the batch again, with nothing to do", (time.perf_counter() - start) * 1000)
    for count, inputs in [(20, day / "well0"), (movies, day)]:
        shutil.rmtree(results)
        print(f"  memory for {count} movies: {peak_memory(cli, *command, inputs):.1f} MiB")
