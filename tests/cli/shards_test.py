"""Shards merge into the very bytes of a single run, or not at all."""

import json
import shutil
from pathlib import Path

import tifffile

from tests.cli.support import SPOTS, CliTest, blinking, save


def outputs(prefix, sum_ending="tif"):
    return f"--csv {prefix}.csv --stats {prefix}.stats --localizations {prefix}.places --sum {prefix}.{sum_ending}"


class ShardsTest(CliTest):
    def setUp(self):
        super().setUp()
        save("movie.tif", blinking())

    def make_parts(self):
        for shard in [1, 2, 3]:
            self.cli(f"run movie.tif --shard {shard}/3 --csv {shard}.csv")

    def test_merge_equals_a_single_run(self):
        for shards, settings, sum_ending in [
            (1, "", "tif"),
            (3, "--zoom 3", "tif"),
            (4, "--zoom 2 --lag 3 --direction both --mask box3 --region 3,2,40,30", "png"),
            (5, "--frames 4:6 --threshold 5", "tif"),  # Two of these shards are empty.
        ]:
            with self.subTest(settings):
                job = f"run movie.tif --pixel-size 107 {settings}"
                single = self.json(f"{job} {outputs('single', sum_ending)}")
                self.assertGreater(single["maxima"], 10)
                for shard in range(1, shards + 1):
                    self.cli(f"{job} --shard {shard}/{shards} {outputs(shard, sum_ending)}")
                parts = [f"{shard}.csv" for shard in range(shards, 0, -1)]
                merged = self.json(f"merge {outputs('merged', sum_ending)}", *parts)
                self.assertEqual(merged, {"shards": shards, "frames": single["frames"], "maxima": single["maxima"]})
                for ending in ["csv", "stats", "places", sum_ending]:
                    self.assert_same_bytes(f"single.{ending}", f"merged.{ending}")

    def test_parts_can_be_moved_and_named_by_a_wide_pattern(self):
        Path("parts").mkdir()
        for shard in [1, 2]:
            self.cli(f"run movie.tif --shard {shard}/2 --csv parts/{shard}.csv --stats parts/{shard}-stats.csv")
        shutil.move("parts", "moved")
        merged = self.cli("merge --stats -", *Path("moved").iterdir())
        self.assertEqual(merged.stdout, self.cli("run movie.tif --stats -").stdout)

    def test_parts_stored_by_version_1_still_merge(self):
        """Version 1.0.0 wrote these from spots.tif. They stand for users' files, so they are never made again."""
        stored = Path(__file__).parent / "shards_version_1"
        self.cli(f"merge {outputs('merged')}", stored / "1.csv", stored / "2.csv")
        rows = [f"{frame},{x},{y},{value}.0" for frame, x, y, value in SPOTS]
        self.assertEqual(Path("merged.csv").read_text().split(), ["frame,x,y,value", *rows])
        counts = [row[:3] for row in Path("merged.stats").read_text().split()[1:]]
        self.assertEqual(counts, ["1,2", "2,1", "3,0", "4,2"])
        self.assertEqual(Path("merged.places").read_text().splitlines()[-1], "5,4,150.0,550.0,200.0")
        marked = set(zip(*tifffile.imread("merged.tif").nonzero(), strict=True))
        self.assertEqual(marked, {(y, x) for _, x, y, _ in SPOTS})

    def test_missing_and_doubled_parts(self):
        self.make_parts()
        self.assert_refused("merge 1.csv 3.csv --csv all.csv", 1, "missing: 2")
        self.assert_refused("merge 1.csv --csv -", 1, "missing: 2-3")
        self.assert_refused("merge 1.csv 2.csv 2.csv 3.csv --csv all.csv", 1, "twice")
        self.assert_refused("merge 1.csv 2.csv 3.csv 4.csv --csv all.csv", 1, "4.csv", "does not exist")
        self.assert_refused("merge 1.csv 2.csv 3.csv --stats all.csv", 1, "--stats")
        self.assert_refused("merge 1.csv 2.csv 3.csv --csv 2.csv", 2, "is an input")
        self.assert_refused("merge 1.csv 2.csv 3.csv --csv movie.tif", 2, "is an input")
        Path("2.csv.shard.json").unlink()
        self.assert_refused("merge 1.csv 2.csv 3.csv --csv all.csv", 1, "2.csv.shard.json")

    def test_parts_of_another_job(self):
        self.make_parts()
        save("other.tif", blinking()[::-1])
        for job, cause in {
            "movie.tif --shard 2/3 --sigma 4": "sigma",
            "movie.tif --shard 2/3 --mask gauss5": "mask",
            "movie.tif --shard 2/3 --frames 2:": "frames",
            "movie.tif --shard 2/4": "share of",
            "other.tif --shard 2/3": "different movies",
        }.items():
            self.cli(f"run {job} --csv 2.csv")
            self.assert_refused("merge 1.csv 2.csv 3.csv --csv all.csv", 1, "2.csv", cause)

    def test_changed_part(self):
        self.make_parts()
        rows = Path("2.csv").read_bytes()
        for changed in [b"", rows[:-5], rows.replace(b"\n", b"\r\n"), rows.replace(b"1", b"2")]:
            Path("2.csv").write_bytes(changed)
            self.assert_refused("merge 1.csv 2.csv 3.csv --csv -", 1, "2.csv", "run shard 2 again")

    def test_damaged_record(self):
        self.make_parts()
        path = Path("2.csv.shard.json")
        record = json.loads(path.read_text())
        incomplete = [json.dumps({key: record[key] for key in record.keys() - {lost}}) for lost in record]
        for text in ["", "[]", json.dumps(record)[:-9], *incomplete]:
            path.write_text(text)
            self.assert_refused("merge 1.csv 2.csv 3.csv --csv all.csv", 1, str(path), "damaged")
        path.write_text(json.dumps(record | {"shard_version": 2}))
        self.assert_refused("merge 1.csv 2.csv 3.csv --csv all.csv", 1, "newer")
