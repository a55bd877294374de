"""The TIFF and PNG files of `run`, as other programs see them."""

import json
import shutil
from pathlib import Path

import numpy as np
import tifffile
from PIL import Image

from tests.cli.support import FIND_SPOTS, SPOTS, CliTest, blinking, save, spots


def maps():
    pages = np.zeros((4, 6, 9), np.float32)
    for frame, x, y, value in SPOTS:
        pages[frame - 1, y, x] = value
    return pages


def png(name):
    with Image.open(name) as picture:
        return np.array(picture)


def record_of(name):
    if name.endswith(".png"):
        with Image.open(name) as picture:
            return json.loads(picture.text["Framepeak"])
    with tifffile.TiffFile(name) as tiff:
        return json.loads(tiff.imagej_metadata["framepeak"])


class PicturesTest(CliTest):
    def test_stacks(self):
        self.cli(f"run spots.tif {FIND_SPOTS} --maps maps.tif --difference difference.TIFF --pixel-size 80")
        for name, expected in [("maps.tif", maps()), ("difference.TIFF", -np.diff(np.float32(spots()), axis=0))]:
            with tifffile.TiffFile(name) as tiff:
                np.testing.assert_array_equal(tiff.asarray(), expected, strict=True)
                self.assertEqual((tiff.series[0].axes, tiff.is_bigtiff), ("TYX", False))
                self.assertEqual(tiff.pages[0].compression, tifffile.COMPRESSION.ADOBE_DEFLATE)
                self.assertEqual((tiff.pages[0].resolution, tiff.imagej_metadata["unit"]), ((12.5, 12.5), "micron"))
            self.assertEqual(self.json(f"info {name}")["pixel_size_nm"], 80)

    def test_one_frame_of_several_strips(self):
        movie = np.random.default_rng(1).integers(0, 65536, (4, 333, 501), np.uint16)
        save("large.tif", movie)
        self.cli("run large.tif --mask none --frames 2:2 --difference out.tif")
        np.testing.assert_array_equal(tifffile.imread("out.tif"), np.float32(movie[1]) - movie[2])

    def test_png_maps_are_numbered_by_frame_and_show_every_maximum(self):
        self.cli(f"run spots.tif {FIND_SPOTS} --frames 2:4 --maps a.b.png")
        self.assertEqual(sorted(map(str, Path().glob("*.png"))), ["a.b_0002.png", "a.b_0003.png", "a.b_0004.png"])
        for frame in [2, 3, 4]:
            np.testing.assert_array_equal(png(f"a.b_000{frame}.png"), 255 * (maps()[frame - 1] > 0))

    def test_sum(self):
        job = f"run spots.tif {FIND_SPOTS} --lag 2 --pixel-size 100"
        self.cli(f"{job} --maps maps.tif --sum sum.tif")
        counts = (tifffile.imread("maps.tif") > 0).sum(axis=0)
        self.assertEqual(set(counts.flat), {0, 1, 2})
        np.testing.assert_array_equal(tifffile.imread("sum.tif"), counts)
        self.cli(f"{job} --sum sum.png")
        np.testing.assert_array_equal(png("sum.png"), np.choose(counts, [0, 151, 255]))

    def test_magnified_sum_holds_the_localizations(self):
        save("movie.tif", blinking())
        self.cli("run movie.tif --pixel-size 1000 --sum sum.tif --zoom 4 --localizations places.csv")
        expected = np.zeros((160, 200))
        for x, y in np.loadtxt("places.csv", delimiter=",", skiprows=1)[:, 2:4]:
            expected[int(y / 250), int(x / 250)] += 1
        self.assertGreater(expected.sum(), 20)
        np.testing.assert_array_equal(tifffile.imread("sum.tif"), expected)
        self.assertEqual(self.json("info sum.tif")["pixel_size_nm"], 250)

    def test_a_picture_can_be_made_again_from_its_record(self):
        save('µ "1".tif', blinking(24))
        settings = "--lag 2 --mask 1,2,1,2,5,2,1,2,1/17 --direction both --radius 2 --sigma 4.5 --region 1,2,40,30"
        for flag, name in [("--maps", "m.tif"), ("--difference", "d.tif"), ("--sum", "s.tif"), ("--sum", "s.png")]:
            job = f"run {settings} --interleave 2 --channel 2 --frames 2:5 --zoom 2 --pixel-size 90 {flag} {name}"
            report = self.json(job, 'µ "1".tif')
            record = record_of(name)
            self.assertEqual(record["noise"], report["noise"])
            self.assertIn(record["version"], self.cli("--version").stdout)

            values = record["settings"] | {key: record.get(key) for key in ["channel", "interleave", "zoom"]}
            values["pixel-size"] = record["pixel_size_nm"]
            values["region"] = ",".join(map(str, values["region"]))
            values["frames"] = ":".join(map(str, record["frame_range"]))
            flags = [f"--{key}={value}" for key, value in values.items() if value is not None]
            self.cli(f"run {flag} again-{name}", *flags, *record["inputs"])
            self.assert_same_bytes(name, f"again-{name}")

    def test_exports_of_release_1_0_open_whole_and_are_made_again(self):
        shutil.copytree(Path(__file__).with_name("exports_version_1"), "old")
        for flag, name in [("--maps", "maps.tif"), ("--difference", "difference.tif"), ("--sum", "sum.png")]:
            stored, record = f"old/{name}", record_of(f"old/{name}")
            read = tifffile.imread if name.endswith(".tif") else lambda path: np.array(Image.open(path))
            pixels = read(stored)
            self.assertGreater(np.count_nonzero(pixels), 4)
            if name.endswith(".tif"):
                info = self.json(f"info {stored}")
                self.assertEqual((info["frames"], info["pixel_size_nm"]), (4, 107.5))
            flags = [f"--{key}={value}" for key, value in record["settings"].items() if value is not None]
            self.cli(f"run {flag} {stored} --pixel-size {record['pixel_size_nm']}", *flags, *record["inputs"])
            np.testing.assert_array_equal(read(stored), pixels)
            again = record_of(stored) | {"version": "1.0.0"}
            again["settings"] = {key: again["settings"][key] for key in record["settings"]}
            self.assertEqual({key: again[key] for key in record}, record)

    def test_maps_of_every_density_and_size(self):
        random = np.random.default_rng(3)
        for side, share in [(300, 0.0), (300, 0.0005), (300, 0.2), (1001, 0.0001)]:
            movie = np.zeros((3, side, side + 1), np.uint16)
            spots = movie[0, ::2, ::2]
            spots[:] = random.integers(1, 60_000, spots.shape) * (random.random(spots.shape) < share)
            save("movie.tif", movie)
            for name in ["maps.tif", "map.png"]:
                self.cli(f"run movie.tif --mask none --threshold 0 --maps {name}")
            np.testing.assert_array_equal(tifffile.imread("maps.tif"), movie[:2])
            np.testing.assert_array_equal(np.array(Image.open("map_0001.png")) == 255, movie[0] > 0)

    def test_a_sum_that_cannot_fit_is_refused_at_once(self):
        save("large.tif", np.zeros((2, 2048, 2048), np.uint8))
        for name in ("sum.tif", "sum.png"):
            self.assert_refused(f"run large.tif --sum {name} --zoom 16", 2, "too large")
