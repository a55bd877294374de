"""Sites, answers and filters, through run, merge, batch and figure."""

import csv
import json
from pathlib import Path

import numpy as np
from PIL import Image

from tests.cli.support import CliTest, save

PLACES = [(7.5 + 9 * (i % 6), 7.5 + 9 * (i // 6)) for i in range(30)]
FLAGS = "--pixel-size 100 --gain 2 --frame-interval 0.1"


def dimers(life, frames=200):
    """Each site has two dyes. Their times are spread like an exponential's, and never meet at one site."""
    times = 4 - life * np.log((np.arange(60) + 0.5) / 60)
    y, x = np.mgrid[:51, :60] + 0.5
    light = np.full((frames, 51, 60), 10.0)
    for dye, time in enumerate(times):
        spot_x, spot_y = PLACES[dye % 30]
        spot = np.exp(-((x - spot_x) ** 2 + (y - spot_y) ** 2) / 3.4) / (3.4 * np.pi)
        light += 2000 * np.clip(time - np.arange(frames), 0, 1)[:, None, None] * spot
    return (100 + 2 * np.random.default_rng(1).poisson(light)).astype(np.uint16)


def rows(name):
    return list(csv.DictReader(Path(name).read_text("utf-8-sig").splitlines()))


def answers(name):
    return {row["quantity"]: row for row in rows(name)}


class AnswersTest(CliTest):
    def setUp(self):
        super().setUp()
        save("movie.tif", dimers(30))

    def test_a_bleaching_movie_gives_its_dyes_and_its_lifetime(self):
        self.cli(f"run movie.tif {FLAGS} --sites sites.csv --answers answers.csv")
        self.assertTrue(Path("sites.csv").read_text().startswith('"site","x [nm]","y [nm]","events"\n'))
        sites = {(round(float(row["x [nm]"]), -2), round(float(row["y [nm]"]) - 50, -2)) for row in rows("sites.csv")}
        self.assertEqual({y for _, y in sites}, {100 * y - 50 for _, y in PLACES})
        self.assertEqual([row["events"] for row in rows("sites.csv")], ["2"] * 30)

        self.assertTrue(Path("answers.csv").read_text().startswith("quantity,value,error,unit,count,note\n"))
        got = answers("answers.csv")
        self.assertEqual([got[name]["unit"] for name in ("intensity", "lifetime", "resolution")], ["photon", "s", "nm"])
        self.assertAlmostEqual(float(got["intensity"]["value"]), 2000, delta=100)
        self.assertAlmostEqual(float(got["lifetime"]["value"]), 3, delta=float(got["lifetime"]["error"]))
        self.assertEqual(got["resolution"]["value"], "")
        self.assertIn("too few", got["resolution"]["note"])

    def test_a_merge_gives_the_answers_of_the_whole_run(self):
        flags = f"{FLAGS} --keep frame=10:"
        self.cli(f"run movie.tif {flags} --sites sites.csv --answers answers.csv")
        self.cli(f"run movie.tif {flags} --shard 1/2 --events part1.csv")
        self.assertIn(
            "left to merge", self.cli(f"run movie.tif {flags} --shard 2/2 --events part2.csv --sites no.csv").stderr
        )
        self.assertFalse(Path("no.csv").exists())
        self.cli("merge part1.csv part2.csv --sites merged_sites.csv --answers merged.csv")
        self.assert_same_bytes("sites.csv", "merged_sites.csv")
        self.assert_same_bytes("answers.csv", "merged.csv")

        self.assert_refused("run movie.tif --shard 1/2 --answers no.csv", 2, "--events")
        self.cli(f"run movie.tif {FLAGS} --shard 2/2 --events part2.csv")
        self.assert_refused("merge part1.csv part2.csv --answers no.csv", 1, "keep")

    def test_a_filter_applies_to_every_output_and_is_recorded(self):
        self.cli(f"run movie.tif {FLAGS} --events all.csv")
        least = sorted(rows("all.csv"), key=lambda row: float(row["intensity [photon]"]))[20]["intensity [photon]"]
        wanted = [
            row
            for row in rows("all.csv")
            if float(row["intensity [photon]"]) >= float(least) and int(row["frame"]) <= 60
        ]
        flags = f"{FLAGS} --molecules --keep intensity={least}: --keep frame=:60"
        report = self.json(
            f"run movie.tif {flags} --events kept.csv --answers answers.csv --csv list.csv --sum sum.png"
        )
        self.assertEqual([row["x [nm]"] for row in rows("kept.csv")], [row["x [nm]"] for row in wanted])
        counts = report["events"], len(rows("list.csv")), int(answers("answers.csv")["events"]["value"])
        self.assertEqual(counts, (len(wanted),) * 3)
        with Image.open("sum.png") as picture:
            record = json.loads(picture.info["Framepeak"])
        self.assertEqual(record["keep"], [f"intensity={least}:", "frame=:60"])

        self.assert_refused("run movie.tif --events a.csv --keep photons=1:", 2, "intensity")
        self.assert_refused("run movie.tif --csv a.csv --keep intensity=1:", 2, "--molecules")

    def test_a_batch_tells_two_conditions_apart_and_remembers_it(self):
        Path("in").mkdir()
        save("in/buffer.tif", dimers(15))
        save("in/trolox.tif", dimers(40))
        self.cli("batch in -o out --answers")
        summary = rows("out/summary.csv")
        for row, life in zip(summary, (15, 40), strict=True):
            self.assertAlmostEqual(float(row["lifetime"]), life, delta=float(row["lifetime_error"]))
            self.assertEqual((row["time_unit"], row["sites"], row["resolution"]), ("frames", "30", ""))
        self.assertEqual(self.json("batch in -o out --answers")["up_to_date"], 2)
        self.assertEqual(rows("out/summary.csv"), summary)
        self.assertEqual(self.json("batch in -o out --answers --keep frame=20:")["done"], 2)
