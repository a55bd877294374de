"""What figures show, measured in their pixels."""

import json
import xml.etree.ElementTree as ET

import numpy as np
import tifffile
from PIL import Image, ImageSequence

from tests.cli.support import FIND_SPOTS, SPOTS, CliTest, blinking, save, spots

BARE = "--device cpu --no-titles --no-colour-bar --no-caption"
NOTHING = f"{BARE} --no-scale-bar"


def pixels(name):
    with Image.open(name) as picture:
        return np.asarray(picture.convert("RGB")).astype(int)


def labels(name):
    return [each.text for each in ET.parse(name).iter("{http://www.w3.org/2000/svg}text")]


def one_spot(side, frames=2):
    """One pixel, at x = side / 4 and y = side / 2, goes dark after the first frame."""
    movie = np.full((frames, side, side), 100, np.uint16)
    movie[0, side // 2, side // 4] = 900
    return movie


class PicturesTest(CliTest):
    def test_pixels_are_crisp_and_keep_their_values(self):
        movie = np.random.default_rng(3).integers(0, 256, (2, 11, 13), np.uint16)
        save("random.tif", movie)
        self.cli(f"figure random.tif --show original --levels 0:255 {NOTHING} -o a.png")
        picture = pixels("a.png")[..., 0]
        side = picture.shape[1] // 13
        self.assertGreaterEqual(13 * side, 1000)
        np.testing.assert_array_equal(picture, np.kron(movie[0], np.ones((side, side))))

        self.cli(f"figure random.tif --show original --levels 0:255 --crop 2,1,10,10 --width 200 {NOTHING} -o b.png")
        np.testing.assert_array_equal(pixels("b.png")[::20, ::20, 0], movie[0, 1:11, 2:12])

    def test_the_sum_has_every_maximum_at_its_place(self):
        self.cli(f"figure spots.tif {FIND_SPOTS} --show sum --zoom 1 --width 900 {NOTHING} -o sum.png")
        lit = np.argwhere(pixels("sum.png")[50::100, 50::100].sum(axis=2) > 0)
        self.assertEqual(sorted(map(tuple, lit)), sorted((y, x) for _, x, y, _ in SPOTS))

    def test_the_widefield_picture_is_the_mean_of_the_frames(self):
        movie = 12 * np.random.default_rng(3).integers(0, 22, (4, 11, 13), np.uint16)
        save("random.tif", movie)
        for frames, mean in (("", movie.mean(0)), ("--frames 1:2", movie[:2].mean(0))):
            self.cli(f"figure random.tif --show widefield --levels 0:255 --width 130 {frames} {NOTHING} -o a.png")
            np.testing.assert_array_equal(pixels("a.png")[5::10, 5::10, 0], mean)

    def test_a_comparison_has_a_smooth_sum_beside_the_widefield_at_one_scale(self):
        y, x = np.mgrid[:40, :40] + 0.5
        light = np.full((200, 40, 40), 10.0)
        for flash in range(48):
            light[2 + 4 * flash : 4 + 4 * flash] += 600 * np.exp(-((x - 12.3) ** 2 + (y - 8 - flash / 2) ** 2) / 3.4)
        save("line.tif", np.random.default_rng(1).poisson(light).astype(np.uint16))
        self.cli(f"figure line.tif --show comparison --molecules --colours grey --width 2000 {NOTHING} -o a.png")
        across = 255 - pixels("a.png")[300:700, :, 0].mean(0)
        side = pixels("a.png").shape[0]
        for left, widths in ((0, (2.6, 3.6)), (2000 - side, (0.05, 0.2))):
            pane = across[left + 20 : left + side - 20]
            high = (np.flatnonzero(pane > (pane.max() + np.median(pane)) / 2) + 20.5) * 40 / side
            self.assertAlmostEqual(high.mean(), 12.3, delta=0.4)
            self.assertTrue(widths[0] < len(high) * 40 / side < widths[1], len(high) * 40 / side)

    def test_one_maximum_in_a_large_frame_can_be_seen(self):
        save("large.tif", one_spot(3000))
        for show in ("maxima", "sum", "overlay"):
            with self.subTest(show):
                self.cli(f"figure large.tif {FIND_SPOTS} --show {show} --width 1000 {NOTHING} -o a.png")
                y, x = np.nonzero(pixels("a.png").max(axis=2) > 150)
                self.assertGreaterEqual(np.ptp(x), 9, "under 0.8 mm on paper")
                np.testing.assert_allclose([x.mean(), y.mean()], [250, 500], atol=2)

    def test_the_difference_tells_its_signs_apart(self):
        movie = one_spot(40)
        movie[1, 5, 30] = 900
        save("both.tif", movie)
        for colours in ("dark", "light"):
            self.cli(
                f"figure both.tif --mask none --show difference --contrast 0.6 --colours {colours} {NOTHING} -o a.png"
            )
            picture = pixels("a.png")
            warmth = picture[..., 0] - picture[..., 2]
            side = len(picture) // 40
            self.assertGreater(warmth[20 * side + 2, 10 * side + 2], 80)
            self.assertLess(warmth[5 * side + 2, 30 * side + 2], -80)

    def test_the_scale_bar_is_as_long_as_it_says(self):
        save("dark.tif", np.zeros((2, 200, 200), np.uint16))
        for flags, label, camera_pixels in (("--pixel-size 160", "5 µm", 5000 / 160), ("", "50 pixels", 50)):
            for ending in ("png", "svg"):
                self.cli(f"figure dark.tif --show original --width 1000 {flags} {BARE} -o a.{ending}")
            self.assertEqual(labels("a.svg"), [label])
            longest = (pixels("a.png")[..., 0] > 127).sum(axis=1).max()
            self.assertAlmostEqual(longest, camera_pixels * 5, delta=1.5)

    def test_oblong_pixels_keep_their_shape(self):
        metadata = {"unit": "um", "axes": "TYX"}
        tifffile.imwrite("oblong.tif", spots(), imagej=True, resolution=(1 / 0.1, 1 / 0.15), metadata=metadata)
        self.cli(f"figure oblong.tif --show original --frames 1:1 --width 900 {NOTHING} -o a.png")
        self.assertEqual(pixels("a.png").shape[:2], (900, 900))

    def test_each_part_can_be_left_out(self):
        save("movie.tif", blinking())
        command = "figure movie.tif --show overlay --frames 2:2 --pixel-size 100 --device cpu"
        parts = {"titles": "Original", "scale-bar": "1 µm", "colour-bar": "Intensity [ADU]", "caption": "frame 2 of 12"}
        for left_out in parts:
            self.cli(f"{command} --no-{left_out} -o a.svg")
            text = " ".join(labels("a.svg"))
            self.assertEqual([part for part, label in parts.items() if label not in text], [left_out])
        for flag, is_grey in (("", False), ("--no-marks", True)):
            self.cli(f"{command} {flag} -o a.png")
            self.assertEqual(np.ptp(pixels("a.png"), axis=2).max() == 0, is_grey)

    def test_an_animation_has_one_contrast(self):
        fading = np.array([200, 150, 100, 50, 0], np.uint16)[:, None, None] * np.ones((8, 8), np.uint16)
        fading[:, 0] = 0
        save("fading.tif", fading)
        self.cli(f"figure fading.tif --show original --fps 20 {NOTHING} -o a.gif")
        with Image.open("a.gif") as animation:
            self.assertGreaterEqual(animation.width, 1000)
            self.assertEqual((animation.info["loop"], animation.info["duration"]), (0, 50))
            greys = [each.convert("L").getpixel((500, 500)) for each in ImageSequence.Iterator(animation)]
        np.testing.assert_allclose(greys, [255, 191, 128, 64], atol=2)

    def test_an_animation_shows_what_the_series_shows(self):
        save("movie.tif", blinking(4))
        for ending in ("gif", "png"):
            self.cli(f"figure movie.tif --width 700 --device cpu -o a.{ending}")
        with Image.open("a.gif") as animation:
            self.assertEqual(animation.n_frames, 3)
            for number, frame in enumerate(ImageSequence.Iterator(animation), 1):
                self.assertLess(np.abs(np.asarray(frame.convert("RGB")) - pixels(f"a_{number:04}.png")).mean(), 2)

    def test_odd_movies_give_pictures(self):
        holed = one_spot(16).astype(np.float32)
        holed[:, 0, :3] = [np.nan, np.inf, -np.inf]
        movies = [
            np.ones((2, 1, 1), np.uint8),
            np.ones((2, 2, 5000), np.int16),
            np.ones((1, 5000, 2), np.uint16),
            holed,
        ]
        for index, movie in enumerate(movies):
            with self.subTest(index):
                save("odd.tif", movie)
                self.cli("figure odd.tif --device cpu -o a.png")
                height, width, _ = pixels("a.png").shape
                self.assertTrue(1000 <= width <= 5000 and 200 < height < width)

    def test_a_molecule_is_ringed_where_it_lies_within_its_pixel(self):
        y, x = np.mgrid[:40, :40] + 0.5
        spot = 2000 * np.exp(-((x - 12.8) ** 2 + (y - 25.2) ** 2) / 3.4)
        lit = np.arange(20) < 10
        save("one.tif", np.random.default_rng(2).poisson(50 + np.multiply.outer(lit, spot)).astype(np.uint16))
        command = "figure one.tif --molecules --spot-width 1.3 --show overlay --frames 10:10"
        self.cli(f"{command} --width 1000 {NOTHING} -o a.png")
        rows, columns = np.nonzero(np.ptp(pixels("a.png"), axis=2) > 100)
        np.testing.assert_allclose([columns.mean() / 25, rows.mean() / 25], [12.8, 25.2], atol=0.1)
        self.cli(f"{command} --device cpu -o a.svg")
        self.assertIn("Events are marked.", " ".join(labels("a.svg")))

    def test_one_jump_of_the_lamp_does_not_set_the_contrast(self):
        movie = blinking()
        movie[6:] += 5000
        save("jump.tif", movie)
        self.cli("figure jump.tif --show difference --width 200 --device cpu -o a.gif")
        with Image.open("a.gif") as animation:
            record = json.loads(animation.info["comment"].removeprefix(b"Framepeak "))
        self.assertLess(record["figure"]["ranges"]["difference"], 1000)
