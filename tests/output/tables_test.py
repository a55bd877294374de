"""The CSV files of `run`."""

import os
from pathlib import Path

import numpy as np

from tests.cli.support import FIND_SPOTS, SPOTS, CliTest, blinking, save, spots


def table(rows):
    return "frame,x,y,value\n" + "".join(f"{frame},{x},{y},{float(value)}\n" for frame, x, y, value in rows)


class TablesTest(CliTest):
    def rows(self, words):
        return self.cli(f"run {words} --csv -").stdout

    def test_maxima(self):
        self.cli(f"run spots.tif {FIND_SPOTS} --csv out.csv", env={**os.environ, "LC_ALL": "de_DE.UTF-8"})
        self.assertEqual(Path("out.csv").read_bytes(), table(SPOTS).encode())

    def test_settings_reach_the_method(self):
        save("backwards.tif", spots()[::-1])
        for words, rows in {
            f"spots.tif {FIND_SPOTS} --frames 2:2": SPOTS[2:3],
            f"spots.tif {FIND_SPOTS} --frames :2": SPOTS[:3],
            f"spots.tif {FIND_SPOTS} --frames 3:": SPOTS[3:],
            f"spots.tif {FIND_SPOTS} --region 6,2,3,4": [SPOTS[1], SPOTS[3]],
            f"spots.tif {FIND_SPOTS} --radius 6 --frames 1:1": SPOTS[:1],
            f"spots.tif {FIND_SPOTS} --radius 6 --frames 1:1 --neighbourhood cross": SPOTS[:2],
            "spots.tif --mask none --threshold 300 --lag 2": [(1, 3, 1, 65000), (2, 3, 1, 65000)],
            "spots.tif --threshold 200": [(2, 3, 1, 65000 * 4 / 16)],
            "spots.tif --threshold 300 --mask -1,-1,-1,-1,8,-1,-1,-1,-1/7": [(2, 3, 1, 65000 * 8 / 7)],
            "spots.tif --mask none --threshold -1 --frames 3:3": [(3, 0, 0, 0)],
            "backwards.tif --mask none --threshold 300 --direction rising": [(3, 3, 1, -65000)],
        }.items():
            with self.subTest(words):
                self.assertEqual(self.rows(words), table(rows))

    def test_float_values_read_back_exactly(self):
        values = np.float32([0.1, 1e-7, 1 / 3, 123456.789, 3e38])
        picture = np.zeros((1, 10), np.float32)
        picture[0, ::2] = values
        save("float.tif", picture)
        expected = table((1, 2 * i, 0, value) for i, value in enumerate(values))
        self.assertEqual(self.rows("float.tif --mask none --threshold 0"), expected)

    def test_stats(self):
        movie = blinking()
        save("movie.tif", movie)
        self.cli("run movie.tif --frames 3:9 --region 5,4,30,20 --csv out.csv --stats stats.csv")
        stats = np.genfromtxt("stats.csv", delimiter=",", names=True)
        found = np.genfromtxt("out.csv", delimiter=",", names=True)["frame"]
        difference = -np.diff(movie.astype(float), axis=0)[2:9, 4:24, 5:35]
        self.assertEqual(stats.dtype.names, ("frame", "maxima", "rms"))
        self.assertEqual(list(stats["frame"]), list(range(3, 10)))
        self.assertEqual(list(stats["maxima"]), [sum(found == frame) for frame in range(3, 10)])
        np.testing.assert_allclose(stats["rms"], np.sqrt((difference**2).mean(axis=(1, 2))), rtol=1e-12)

    def test_localizations(self):
        y, x = np.mgrid[:20, :30]
        movie = np.zeros((2, 20, 30), np.uint16)
        for spot_x, spot_y in [(20, 5), (7.3, 12.8)]:
            movie[0] += np.uint16(10_000 * np.exp(-((x - spot_x) ** 2 + (y - spot_y) ** 2) / 3.4))
        save("movie.tif", movie, imagej=True, resolution=(10, 10), metadata={"unit": "um", "axes": "TYX"})
        for flag, nm in [("", 100), ("--pixel-size 160", 160)]:
            header, *rows = self.cli(f"run movie.tif --threshold 100 --localizations - {flag}").stdout.splitlines()
            self.assertEqual(header, '"id","frame","x [nm]","y [nm]","value"')
            places = np.loadtxt(rows, delimiter=",")[:, :4]
            self.assertEqual(list(places[0]), [1, 1, 20.5 * nm, 5.5 * nm])
            np.testing.assert_allclose(places[1] / [1, 1, nm, nm], [2, 1, 7.8, 13.3], atol=0.05)
