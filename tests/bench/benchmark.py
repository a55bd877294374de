"""Runs Framepeak, the hardware's ceilings and the peers on the same pixels, checks the peaks, and prints ratios.

Peers that are not installed are named and left out.
"""

import argparse
import os
import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import peers_cpu
import peers_gpu
import tifffile
import whole_jobs
import workloads
from ours import Answer, Framepeak
from report import heading, require_same_peaks, rival, row, timed
from workloads import SETTINGS, Peaks, Pixels, Workload


class Benchmark:
    def __init__(self, programs: Path, folder: Path, with_peers: bool) -> None:
        self.framepeak = Framepeak(programs)
        self.folder = folder
        self.with_peers = with_peers
        self.devices = self.framepeak.devices()
        self.gpu = next((device for device in self.devices if device["type"].endswith("gpu")), None)
        self.opencl_cpu = next((device for device in self.devices if device["type"] == "opencl-cpu"), None)

    def has(self, module: str) -> bool:
        if self.with_peers and not find_spec(module):
            print(f"  {module} is not installed")
        return self.with_peers and find_spec(module) is not None

    def measure(self, work: Workload, **tasks: Answer) -> tuple[dict[str, Answer], Peaks]:
        """Also gives the first task's peaks, and lends its noise line to the peers."""
        path = self.folder / "peaks"
        next(iter(tasks.values()))["peaks"] = str(path) if self.with_peers else ""
        answers = self.framepeak.measure(
            work.path, {name: {"settings": work.settings} | task for name, task in tasks.items()}
        )
        work.noise = next(iter(answers.values())).get("noise", [])
        return answers, np.fromfile(path, np.int64) if self.with_peers else np.empty(0)

    def on_cpu(self, work: Workload) -> None:
        heading(f"Built-in CPU, from memory: {work.name}")
        answers, peaks = self.measure(work, cpu={"device": "cpu", "ceilings": True})
        ours = answers["cpu"]["timing"]["total"]
        row("Framepeak", ours, f"{answers['cpu']['maxima']} maxima")
        ceiling = work.pixels.nbytes / answers["cpu"]["bandwidth"] * 1000
        row("ceiling: the movie at the copy rate", ceiling, f"we take {ours / ceiling:.2f}x")
        if not self.with_peers:
            return

        def compare(name: str, milliseconds: float, points: list[Pixels]) -> None:
            covered = peaks[: np.searchsorted(peaks, len(points) * work.pixels[0].size)]
            require_same_peaks(name, work, covered, peers_cpu.as_peaks(points, work.pixels.shape[1:]))
            rival(name, milliseconds * (len(work.pixels) - 1) / len(points), ours)

        compare("OpenCV", *timed(lambda: peers_cpu.opencv(work)))
        compare("OpenCV, a loop on each core", *timed(lambda: peers_cpu.opencv_on_all_cores(work)))
        tenth = len(work.pixels) // 10
        if work.kind == "sparse" and self.has("skimage"):
            compare(
                "scikit-image, scaled from a tenth", *timed(lambda: peers_cpu.scikit_image(work.pixels[: tenth + 1]))
            )
        if work.kind == "sparse" and Path("/usr/share/java/ij.jar").exists():
            compare("ImageJ macro, scaled from a tenth", *peers_cpu.imagej(work.path, tenth))

    def race_device_peers(
        self, work: Workload, peers: list[peers_gpu.Peer], peaks: Peaks, answers: dict[str, Answer]
    ) -> None:
        for peer in peers:
            resident, found = timed(partial(peer.find, peer.upload()))
            require_same_peaks(peer.name, work, peaks, found)
            rival(f"{peer.name}, resident", resident, answers["resident"]["timing"]["total"])
            if "host" in answers:
                from_host = timed(partial(lambda one: one.find(one.upload()), peer))[0]
                rival(f"{peer.name}, from host memory", from_host, answers["host"]["timing"]["total"])

    def on_gpu(self, work: Workload) -> None:
        if not self.gpu:
            return
        heading(f"{self.gpu['name']}: {work.name}")
        resident = {"device": self.gpu["id"], "resident": True}
        answers, peaks = self.measure(
            work,
            resident=resident | {"ceilings": True},
            host={"device": self.gpu["id"]},
            plain=resident | {"variant": "plain"},
        )
        time, transfer = answers["resident"]["timing"], answers["resident"]["transfer"]
        copy_rate, from_host = answers["resident"]["bandwidth"], answers["host"]["timing"]["total"]
        share = work.pixels.nbytes / time["kernel"] * 1000 / copy_rate
        row("Framepeak, all kernels", time["kernel"], f"{share:.0%} of the copy's {copy_rate / 1e9:.0f} GB/s")
        rival("two plain kernels", answers["plain"]["timing"]["kernel"], time["kernel"])
        row(
            "Framepeak, resident",
            time["total"],
            f"{answers['resident']['maxima']} maxima, download {time['download']:.3f} ms",
        )
        row("Framepeak, from host memory", from_host, f"{from_host / max(transfer.values()):.2f}x the slower ceiling")
        row("ceiling: threaded copy", transfer["threaded_copy_ms"])
        row("ceiling: pinned upload", transfer["pinned_upload_ms"])
        peers = peers_gpu.torch_peers(work) if self.has("torch") else []
        peers += peers_gpu.cupy_peers(work) if self.has("cupy") else []
        if work.kind == "sparse" and self.has("pyclesperanto"):
            peers += peers_gpu.clesperanto_peers(work, self.gpu["name"])
        self.race_device_peers(work, peers, peaks, answers)

    def on_opencl_cpu(self, work: Workload) -> None:
        if not self.opencl_cpu or work.pixels.nbytes > 1 << 29:
            return
        heading(f"{self.opencl_cpu['name']}: {work.name}")
        resident = {"device": self.opencl_cpu["id"], "resident": True}
        answers, peaks = self.measure(work, resident=dict(resident), plain=resident | {"variant": "plain"})
        row("Framepeak, all kernels", answers["resident"]["timing"]["kernel"])
        rival("two plain kernels", answers["plain"]["timing"]["kernel"], answers["resident"]["timing"]["kernel"])
        if work.kind == "sparse" and self.has("pyclesperanto"):
            self.race_device_peers(work, peers_gpu.clesperanto_peers(work, self.opencl_cpu["name"]), peaks, answers)

    def exports(self, work: Workload) -> None:
        if work.kind == "default":
            whole_jobs.exports(self.framepeak.cli, work, self.with_peers)

    def start_up(self, work: Workload) -> None:
        if self.gpu and work.kind == "default" and work.pixels.nbytes < 1 << 29:
            whole_jobs.start_up(self.framepeak, work, self.gpu)

    def batch(self, work: Workload) -> None:
        if work.kind == "default" and work.pixels.nbytes < 1 << 29:
            whole_jobs.batch(self.framepeak.cli, work)

    def deflate_file(self, work: Workload) -> None:
        if work.kind != "sparse":
            return
        heading(f"Whole process, cached Deflate file to CSV, built-in CPU: {work.name}")
        packed = self.folder / "compressed.tif"
        tifffile.imwrite(packed, work.pixels, compression="zlib", compressionargs={"level": 1}, predictor=True)
        ours = timed(partial(self.framepeak.run_to_csv, packed, work.settings))[0]
        row("Framepeak", ours)

        def peer() -> list[Pixels]:
            pixels = tifffile.imread(packed, maxworkers=whole_jobs.CORES)
            return peers_cpu.opencv_on_all_cores(replace(work, pixels=pixels))

        rival("tifffile and OpenCV, no start-up and no CSV", timed(peer)[0], ours)

    def on_each_device(self, pixels: Pixels, settings: dict[str, Answer]) -> dict[tuple[str, str], float]:
        """Milliseconds by device and name of the settings, with the movie resident."""
        path = self.folder / "changed.tif"
        tifffile.imwrite(path, pixels)
        keys = [(device, name) for device in ["cpu"] + (["gpu"] if self.gpu else []) for name in settings]
        tasks = {str(key): {"device": key[0], "resident": True, "settings": settings[key[1]]} for key in keys}
        answers = self.framepeak.measure(path, tasks)
        return {key: answers[str(key)]["timing"]["total"] for key in keys}

    def scaling(self, work: Workload) -> None:
        if work.kind == "dense":
            return
        heading(f"Scaling: {work.name}")
        counts = [count for count in (1, 2, 4, 8, 16) if count <= len(os.sched_getaffinity(0))]
        tasks = {str(count): {"device": "cpu", "threads": count, "settings": work.settings} for count in counts}
        times = {count: answer["timing"]["total"] for count, answer in self.framepeak.measure(work.path, tasks).items()}
        for count, time in times.items():
            row(f"built-in CPU, threads: {count}", time, f"{times['1'] / time:.1f}x one thread's speed")
        if work.pixels.nbytes < 1 << 29:
            once = self.on_each_device(work.pixels, {"": work.settings})
            for key, time in self.on_each_device(np.tile(work.pixels, (10, 1, 1)), {"": work.settings}).items():
                row(f"{key[0]}, ten times the frames", time, f"{time / once[key]:.1f}x the time")

    def cliffs(self, work: Workload) -> None:
        if work.kind == "dense" or work.pixels.nbytes > 1 << 29:
            return
        heading(f"Other settings and samples, resident: {work.name}")
        changes: dict[str, Answer] = {
            "as above": {},
            "radius 8": {"radius": 8},
            "gauss5": {"mask": "gauss5"},
            "lag 5": {"lag": 5},
            "both directions": {"direction": "both"},
        }
        times = self.on_each_device(work.pixels, {name: work.settings | change for name, change in changes.items()})
        eighth = {"threshold": work.settings["threshold"] / 8} if "threshold" in work.settings else {}
        times |= self.on_each_device(
            np.minimum(work.pixels // 8, 255).astype(np.uint8), {"8-bit": work.settings | eighth}
        )
        times |= self.on_each_device(work.pixels.astype(np.float32), {"float": work.settings})
        times |= self.on_each_device(work.pixels[:, :, :-1], {"odd width": work.settings})
        for (device, name), time in sorted(times.items(), key=lambda item: item[0][0]):
            row(f"{device}, {name}", time, f"{time / times[device, 'as above']:.1f}x")


PARTS: dict[str, Callable[[Benchmark, Workload], None]] = {
    "gpu": Benchmark.on_gpu,
    "cpu": Benchmark.on_cpu,
    "opencl-cpu": Benchmark.on_opencl_cpu,
    "exports": Benchmark.exports,
    "start": Benchmark.start_up,
    "batch": Benchmark.batch,
    "process": Benchmark.deflate_file,
    "scaling": Benchmark.scaling,
    "cliffs": Benchmark.cliffs,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=Path, default=Path(__file__).parents[2] / "build/bin")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--sizes", nargs="+", choices=workloads.SIZES, default=workloads.SIZES)
    parser.add_argument("--workloads", nargs="+", choices=SETTINGS, default=SETTINGS)
    parser.add_argument("--no-peers", action="store_true", help="only Framepeak and the ceilings")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        benchmark = Benchmark(arguments.programs, Path(folder), not arguments.no_peers)
        for device in benchmark.devices:
            print(f"{device['id']}: {device['name']}, driver {device['driver']}")
        for size in arguments.sizes:
            for kind in arguments.workloads:
                work = workloads.make(kind, size, benchmark.framepeak.cli, Path(folder))
                for part in arguments.parts:
                    PARTS[part](benchmark, work)


if __name__ == "__main__":
    main()
