"""The note on a run that finds nothing: its figures are true, and what it suggests works."""

import re

import numpy as np

from tests.cli.support import CliTest, save

Y, X = np.mgrid[:48, :48]
SPOT = np.exp(-((X - 20) ** 2 + (Y - 30) ** 2) / 3.4)


def movie_of(heights):
    """Read noise of 10, and one spot with the given height in each frame."""
    noise = np.random.default_rng(5).normal(1000, 10, (len(heights), 48, 48))
    return (noise + np.multiply.outer(heights, SPOT)).round().astype(np.uint16)


class AdviceTest(CliTest):
    def maxima(self, flags):
        return self.json(f"run movie.tif --device cpu {flags}")["maxima"]

    def advice(self, heights, flags=""):
        save("movie.tif", movie_of(heights))
        result = self.json(f"run movie.tif --device cpu {flags}")
        self.assertEqual(result["maxima"], 0)
        (note,) = result["notes"]
        return note

    def assert_first_offer(self, note, flag):
        offers = re.findall(r"(--\w+ \S+)[a-z ]* \((\d+) maxim", note)
        self.assertIn(flag, offers[0][0])
        for flags, count in offers:
            self.assertEqual(self.maxima(flags), int(count), flags)

    def test_a_run_with_maxima_gets_none(self):
        save("movie.tif", movie_of([300] * 4 + [0] * 4))
        self.assertEqual(self.json("run movie.tif --device cpu")["notes"], [])

    def test_the_strongest_peak_is_measured(self):
        note = self.advice([300] * 4 + [0] * 4, "--sigma 200")
        sigmas = float(re.search(r"strongest peak is ([\d.]+) sigma", note)[1])
        self.assertEqual((self.maxima(f"--sigma {sigmas}"), self.maxima(f"--sigma {sigmas * 1.01 + 0.1}")), (1, 0))
        self.assertNotIn("oise", note)
        self.assert_first_offer(note, "--sigma 5")

    def test_a_fixed_threshold_gets_the_peak_as_a_value(self):
        note = self.advice([300] * 4 + [0] * 4, "--threshold 5000 --mask none")
        pixels = movie_of([300] * 4 + [0] * 4).astype(int)
        self.assertIn(f"peak is {(pixels[:-1] - pixels[1:]).max()}, and the threshold is 5000", note)

    def test_spots_that_light_up(self):
        self.assert_first_offer(self.advice([0] * 4 + [300] * 4), "--direction rising")

    def test_spots_that_fade_slowly(self):
        self.assert_first_offer(self.advice(np.linspace(120, 0, 16)), "--lag")

    def test_spots_that_stay_lit(self):
        self.assert_first_offer(self.advice([100] * 6), "--lag 0")

    def test_maxima_in_another_frame(self):
        for frames in ("1:2", "7:7"):
            self.assertIn("Try --frames 5:5 (1 maximum)", self.advice([300] * 5 + [0] * 3, f"--frames {frames}"))

    def test_maxima_outside_the_region(self):
        self.assertIn("Try no --region (1 maximum)", self.advice([300] * 4 + [0] * 4, "--region 30,0,18,18"))

    def test_noise_is_called_noise(self):
        note = self.advice([0] * 8)
        self.assertIn("Noise alone can reach that", note)
        self.assertRegex(note, r"Try --sigma [\d.]+ \(\d+ maxim\w+, which may be noise\)\.$")

    def test_a_still_movie_has_no_peak(self):
        save("still.tif", np.full((3, 9, 9), 7, np.uint16))
        self.assertIn("No spot gets darker", self.cli("run still.tif --device cpu").stderr)

    def test_a_long_movie_is_only_sampled(self):
        self.assertIn("in a sample of 1024 frames", self.advice([0] * 1500, "--sigma 9"))

    def test_molecules_that_light_up(self):
        save("movie.tif", movie_of([0] * 10 + [300] * 10))
        told = self.cli("run movie.tif --molecules --spot-width 1.3 --device cpu").stderr
        self.assertIn("No events in frames 1 to 19. Try --direction rising (1 event)", told)
