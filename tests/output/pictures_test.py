"""The TIFF and PNG files of `run`, as other programs see them."""

import json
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
