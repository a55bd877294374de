"""`filter` applies a mask to each channel and keeps the rest."""

import numpy as np
import tifffile

from tests.cli.support import CliTest, save

# Lopsided, so that a flipped mask shows, and strong enough to leave the range of any type.
MASK = "0,-3,0,0,6,1,0,0,0/4"


def filtered(pixels, y_axis=-2):
    values = pixels.astype(np.float64)
    height, width = pixels.shape[y_axis], pixels.shape[y_axis + 1]
    above = values.take(np.arange(height) - 1, y_axis, mode="clip")
    right = values.take(np.arange(width) + 1, y_axis + 1, mode="clip")
    response = (-3 * above + 6 * values + right) / 4
    if pixels.dtype.kind != "f":
        limits = np.iinfo(pixels.dtype)
        response = np.trunc(response + np.copysign(0.5, response)).clip(limits.min, limits.max)
    return response.astype(pixels.dtype)


def noise(shape, dtype):
    """Types that are computed in float32 get values whose sums are exact in it."""
    is_narrow = np.dtype(dtype).kind != "f" and np.dtype(dtype).itemsize <= 2
    low, high = (np.iinfo(dtype).min, np.iinfo(dtype).max) if is_narrow else (0, 20_000)
    return np.random.default_rng(1).integers(low, high, shape, endpoint=True).astype(dtype)


class FilterTest(CliTest):
    def check(self, pixels, y_axis=-2, **options):
        save("in.tif", pixels, **options)
        self.cli(f"filter in.tif --mask {MASK} -o out.tif")
        with tifffile.TiffFile("in.tif") as before, tifffile.TiffFile("out.tif") as after:
            np.testing.assert_array_equal(after.asarray(), filtered(pixels, y_axis), strict=True)
            self.assertEqual(after.pages[0].photometric, before.pages[0].photometric)
            self.assertEqual(after.pages[0].extrasamples, before.pages[0].extrasamples)
            np.testing.assert_array_equal(after.pages[0].colormap, before.pages[0].colormap)
            return after.series[0].axes

    def test_every_sample_type(self):
        for dtype in ["uint8", "int8", "uint16", "int16", "uint32", "int32", "float16", "float32", "float64"]:
            with self.subTest(dtype):
                self.check(noise((2, 7, 13), dtype))

    def test_colour(self):
        self.check(noise((7, 13, 3), "uint8"), -3, photometric="rgb")
        self.check(noise((2, 7, 13, 3), "uint16"), -3, photometric="rgb")
        self.check(noise((7, 13, 4), "uint8"), -3, photometric="rgb")

    def test_display_settings(self):
        self.check(noise((7, 13), "uint8"), photometric="miniswhite")
        self.check(noise((7, 13), "uint8"), photometric="palette", colormap=noise((3, 256), "uint8") * np.uint16(257))

    def test_hyperstack(self):
        axes = self.check(noise((4, 3, 2, 7, 13), "uint16"), imagej=True, metadata={"axes": "TZCYX"})
        self.assertEqual(axes, "TZCYX")

    def test_one_bit(self):
        pixels = noise((7, 13), "uint8") > 127
        save("in.tif", pixels)
        self.cli("filter in.tif --mask none -o out.tif")
        with tifffile.TiffFile("out.tif") as tiff:
            np.testing.assert_array_equal(tiff.asarray(), pixels, strict=True)
            self.assertEqual(tiff.pages[0].compression, tifffile.COMPRESSION.NONE, "ImageJ reads no other")
