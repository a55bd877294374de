"""Real movies, from the folder that FRAMEPEAK_CORPUS names. They have no known truth, but some things must hold."""

import io
import os
from pathlib import Path

import numpy as np
import tifffile

from tests.cli.support import CliTest, save


class RealTest(CliTest):
    def pixels(self, name):
        path = Path(os.environ.get("FRAMEPEAK_CORPUS", "absent"), "movies", name)
        if not path.exists():
            self.skipTest("FRAMEPEAK_CORPUS names no folder with this movie.")
        return tifffile.imread(path)

    def run_on(self, pixels):
        save("movie.tif", np.ascontiguousarray(pixels))
        return self.cli("run movie.tif --events -")

    def test_blinking_molecules_are_found_whichever_way_up(self):
        pixels = self.pixels("storm_blinking_converted.tif")
        upright, turned = (
            np.loadtxt(io.StringIO(self.run_on(movie).stdout), delimiter=",", skiprows=1, usecols=(1, 2, 3))
            for movie in (pixels, pixels.transpose(0, 2, 1))
        )
        self.assertGreater(len(upright), 300)
        self.assertAlmostEqual(len(turned) / len(upright), 1, delta=0.1)
        apart = np.abs(upright[:, None] - turned[:, [0, 2, 1]]).max(axis=2).min(axis=1)
        self.assertGreater(np.mean(apart < 0.3), 0.8)

    def test_a_glowing_cell_gives_no_rows_and_says_why(self):
        pixels = self.pixels("photobleaching_andor_imagej.tif")
        for movie in (pixels, pixels[:, ::-1], pixels.transpose(0, 2, 1)):
            result = self.run_on(movie)
            self.assertEqual(result.stdout.count("\n"), 1)
            self.assertIn("not in single spots", result.stderr)
