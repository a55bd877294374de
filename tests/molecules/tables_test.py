"""The tables of events and of drift, as the command line writes them."""

from pathlib import Path

import numpy as np

from tests.cli.support import CliTest, save

HEADER = (
    '"id","frame","x [{0}]","y [{0}]","sigma [{0}]","intensity [{1}]","uncertainty [{0}]","snr","direction",'
    '"offset [{1}]","bkgstd [{1}]","uncertainty_xy [{0}]","detections"\n'
)
PLACES = [(8 + 11 * (i % 5) + 0.07 * i, 9 + 12 * (i // 5) - 0.04 * i) for i in range(20)]
SPEED = 0.01  # Pixels a frame, along x.


def bleaching():
    """Molecule i gives 5,000 photons a frame, and goes dark 0.7 into frame 40 + 3i, counted from 1."""
    y, x = np.mgrid[:56, :62] + 0.5
    light = np.full((110, 56, 62), 10.0)
    for i, (spot_x, spot_y) in enumerate(PLACES):
        for t in range(40 + 3 * i):
            spot = np.exp(-((x - spot_x - SPEED * t) ** 2 + (y - spot_y) ** 2) / 4) / (4 * np.pi)
            light[t] += 5000 * min(39.7 + 3 * i - t, 1) * spot
    return (100 + 3 * np.random.default_rng(1).poisson(light)).astype(np.uint16)


def table(name):
    return np.loadtxt(name, delimiter=",", skiprows=1, ndmin=2)


class TablesTest(CliTest):
    def setUp(self):
        super().setUp()
        save("movie.tif", bleaching())

    def test_rows_are_the_molecules_in_their_units(self):
        report = self.json("run movie.tif --sigma 7 --events a.csv --pixel-size 100 --gain 3")
        self.assertEqual(report["events"], 20)
        self.assertAlmostEqual(report["spot_width_px"], 1.385, delta=0.04)
        self.assertTrue(Path("a.csv").read_text().startswith(HEADER.format("nm", "photon")))
        rows = table("a.csv")
        np.testing.assert_array_equal(rows[:, :2], [(i + 1, 40 + 3 * i) for i in range(20)])
        np.testing.assert_allclose(rows[:, 3], [100 * y for _, y in PLACES], atol=8)
        np.testing.assert_allclose(rows[:, 5], 5000, rtol=0.06)
        np.testing.assert_allclose(np.median(rows[:, 9:11], axis=0), [10, 10**0.5], rtol=0.3)
        np.testing.assert_array_equal(rows[:, 11], rows[:, 6])
        self.cli("run movie.tif --sigma 7 --events b.csv --pixel-size 100 --electrons-per-count 10 --em-gain 30")
        self.assert_same_bytes("a.csv", "b.csv")
        self.assertTrue(self.cli("run movie.tif --events -").stdout.startswith(HEADER.format("px", "ADU")))

    def test_a_gain_typed_upside_down_gets_a_note(self):
        self.assertIn("0.33 as electrons per count", self.cli("run movie.tif --events - --gain 0.33").stderr)
        self.assertNotIn("gain", self.cli("run movie.tif --events - --electrons-per-count 0.33").stderr)

    def test_nothing_of_the_maxima_reaches_an_event(self):
        self.cli("run movie.tif --events plain.csv --molecules --csv plain_points.csv")
        others = "--lag 60 --mask laplace --radius 4 --threshold 1"
        self.cli(f"run movie.tif {others} --molecules --csv points.csv")
        self.assert_same_bytes("plain_points.csv", "points.csv")
        report = self.json(f"run movie.tif {others} --events alone.csv")
        self.assertEqual((report["maxima"], report["noise"], report["frames"]), (None, None, 109))
        self.assert_same_bytes("plain.csv", "alone.csv")

    def test_one_command_does_both_jobs(self):
        maxima = self.json("run movie.tif --lag 60 --csv maxima.csv")["maxima"]
        events = self.json("run movie.tif --events events.csv")["events"]
        report = self.json("run movie.tif --lag 60 --csv a.csv --events b.csv")
        self.assertEqual((report["maxima"], report["events"]), (maxima, events))
        for i in (1, 2):
            self.cli(f"run movie.tif --lag 60 --shard {i}/2 --csv a{i}.csv --events b{i}.csv")
        self.cli("merge a1.csv a2.csv --csv merged_a.csv --events merged_b.csv")
        for prefix in ("", "merged_"):
            self.assert_same_bytes("maxima.csv", f"{prefix}a.csv")
            self.assert_same_bytes("events.csv", f"{prefix}b.csv")

    def test_exponents_are_written_with_a_capital(self):
        rows = self.cli("run movie.tif --events - --gain 1e12").stdout.split("\n", 1)[1]
        self.assertIn("E-08", rows)
        self.assertNotIn("e", rows)

    def test_drift_moves_the_positions_and_nothing_else(self):
        self.cli("run movie.tif --events plain.csv --drift-csv drift.csv")
        self.cli("run movie.tif --events steady.csv --drift")
        plain, steady, drift = table("plain.csv"), table("steady.csv"), table("drift.csv")
        np.testing.assert_array_equal(np.delete(plain, [2, 3], 1), np.delete(steady, [2, 3], 1))
        np.testing.assert_allclose(plain[:, 2:4] - steady[:, 2:4], drift[plain[:, 1].astype(int) - 1, 1:], atol=2e-4)
        np.testing.assert_allclose(drift[:80], [(t + 1, SPEED * t, 0) for t in range(80)], atol=0.06)

    def test_merged_shards_equal_the_whole_run(self):
        self.cli("run movie.tif --drift --events whole.csv --drift-csv whole_drift.csv")
        for i in (1, 2, 3):
            self.cli(f"run movie.tif --drift --shard {i}/3 --events part{i}.csv --drift-csv drift{i}.csv")
        self.cli("merge part1.csv part2.csv part3.csv --events merged.csv --drift-csv merged_drift.csv")
        self.assert_same_bytes("whole.csv", "merged.csv")
        self.assert_same_bytes("whole_drift.csv", "merged_drift.csv")

    def test_a_movie_without_molecules_gives_the_header_and_a_reason(self):
        for frames, reason in ((1, "too short"), (30, "No molecules")):
            save("empty.tif", np.random.default_rng(1).poisson(50, (frames, 32, 32)).astype(np.uint16))
            result = self.cli("run empty.tif --events -")
            self.assertEqual(result.stdout, HEADER.format("px", "ADU"))
            self.assertIn(reason, result.stderr)

    def test_senseless_values_are_wrong_usage(self):
        for flag, cause in (
            ("--gain 0", "gain"),
            ("--gain=-2", "gain"),
            ("--gain 2 --electrons-per-count 0.5", "not both"),
            ("--frame-interval 0", "interval"),
            ("--spot-width 0.1", "width"),
        ):
            self.assert_refused(f"run movie.tif --events a.csv {flag}", 2, cause)
