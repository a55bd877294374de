"""Each movie of a folder is done on its own, once, and has a row in the summary."""

import csv
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np

from tests.cli.support import CLI, FIND_SPOTS, SPOTS, CliTest, blinking, save, spots

BATCH = f"batch day -o out {FIND_SPOTS}"


def summary(folder="out"):
    with open(f"{folder}/summary.csv", encoding="utf-8-sig", newline="") as file:
        return {row["movie"]: row for row in csv.DictReader(file)}


def column(name, folder="out"):
    with open(f"{folder}/summary.csv", encoding="utf-8-sig", newline="") as file:
        return {row["folder"]: row[name] for row in csv.DictReader(file)}


def times():
    return {str(path): path.stat().st_mtime_ns for path in Path("out").rglob("[!.]*.*") if path.name != "summary.csv"}


class BatchTest(CliTest):
    def setUp(self):
        super().setUp()
        for folder in ["day/a", "day/b", "day/frames"]:
            os.makedirs(folder)
        save("day/a/cell.tif", spots())
        save("day/b/cell.tif", blinking())
        for number, frame in enumerate(spots(), 1):
            save(f"day/frames/t{number}.tif", frame)

    def rewritten_by(self, words, status=0):
        before = times()
        self.cli(words, status=status)
        return sorted(name for name, time in times().items() if before.get(name) != time)

    def test_each_movie_gets_what_a_run_gives(self):
        self.cli(f"{BATCH} --stats --sum total.tif --zoom 2")
        rows = summary()
        self.assertEqual(list(rows), ["a/cell.tif", "b/cell.tif", "frames"])
        self.assertEqual([rows["frames"][key] for key in ["frames", "maxima", "error"]], ["4", str(len(SPOTS)), ""])
        for name, row in rows.items():
            self.cli(f"run day/{name} {FIND_SPOTS} --csv maxima.csv --stats stats.csv")
            for output in ["maxima.csv", "stats.csv"]:
                self.assert_same_bytes(output, f"out/{row['folder']}/{output}")
            self.assertTrue(Path(f"out/{row['folder']}/total.tif").is_file())

    def test_only_what_is_missing_or_outdated_is_redone(self):
        command = f"{BATCH} --sum"
        self.cli(command)
        first = summary()
        self.assertEqual(self.rewritten_by(command), [])
        self.assertEqual(summary(), first)

        os.remove("out/a/cell/sum.tif")
        self.assertEqual(self.rewritten_by(command), ["out/a/cell/sum.tif"])
        Path("out/frames/maxima.csv").write_text("frame,x,y,value\n")
        self.assertEqual(self.rewritten_by(command), ["out/frames/maxima.csv"])
        self.assertEqual(summary(), first)

        old = os.stat("day/a/cell.tif")
        save("day/a/cell.tif", np.full_like(spots(), 10))
        os.utime("day/a/cell.tif", ns=(old.st_atime_ns, old.st_mtime_ns))
        redone = [f"out/a/cell/{place}{name}" for place in ["earlier-1/", ""] for name in ["maxima.csv", "sum.tif"]]
        self.assertEqual(self.rewritten_by(command), redone)
        self.assertEqual(summary()["a/cell.tif"]["maxima"], "0")

        self.assertEqual({Path(name).name for name in self.rewritten_by(f"{command} --zoom 2")}, {"sum.tif"})
        self.assertEqual(len(self.rewritten_by(f"{BATCH} --lag 2")), 3)
        self.assertIn('"sum.tif" is left from other settings', summary()["frames"]["notes"])

    def test_events_and_figures(self):
        self.cli("batch day/b -o out --events found.csv --figure sum.svg")
        self.cli("run day/b/cell.tif --events found.csv")
        self.assert_same_bytes("found.csv", "out/cell/found.csv")
        self.assertEqual(int(summary()["cell.tif"]["events"]), len(Path("found.csv").read_text().splitlines()) - 1)
        self.assertIn("cell.tif", Path("out/cell/sum.svg").read_text())
        command = "batch day/b -o out --events found.csv --figure sum.svg --colours light"
        self.assertEqual(self.rewritten_by(command), ["out/cell/sum.svg"])

    def test_a_killed_batch_goes_on_where_it_stopped(self):
        # The second movie's table is a pipe that nobody opens, so the batch is sure to be stuck there.
        os.makedirs("out/b/cell")
        os.mkfifo("out/b/cell/maxima.csv")
        with subprocess.Popen([CLI, *BATCH.split()], stderr=subprocess.PIPE) as process:
            self.assertIn(b"1/3", process.stderr.readline())
            process.kill()
        os.remove("out/b/cell/maxima.csv")
        self.assertEqual(self.rewritten_by(BATCH), ["out/b/cell/maxima.csv", "out/frames/maxima.csv"])
        self.assertEqual([row["error"] for row in summary().values()], ["", "", ""])

    def test_a_damaged_movie_stops_no_other(self):
        Path("day/a/broken.tif").write_bytes(b"II*\0junk")
        save("day/b/short.tif", spots()[:2])
        self.assertIn("2 of 5 movies failed", self.cli(f"{BATCH} --lag 2", status=1).stderr)
        rows = summary()
        self.assertEqual([name for name, row in rows.items() if row["error"]], ["a/broken.tif", "b/short.tif"])
        self.assertIn("broken.tif", rows["a/broken.tif"]["error"])
        self.assertEqual((rows["a/broken.tif"]["maxima"], rows["frames"]["frames"]), ("", "3"))
        save("day/a/broken.tif", spots())
        self.assertEqual(self.rewritten_by(f"{BATCH} --lag 2", status=1), ["out/a/broken/maxima.csv"])

    def test_names_stay_text_and_do_not_collide(self):
        shutil.rmtree("day")
        os.mkdir("day")
        names = ["=1+1.tif", 'a,"b".tif', "cell.tif", "cell.tiff", "summary.csv.tif"]
        for name in names:
            save(f"day/{name}", spots())
        self.cli(BATCH)
        rows = summary()
        self.assertEqual(sorted(rows), sorted(["'=1+1.tif", *names[1:]]))
        self.assertEqual(len(list(Path("out").glob("*/maxima.csv"))), len(names))

    def test_results_inside_the_input_are_not_movies(self):
        for _ in range(2):
            self.cli(f"batch day -o day/out {FIND_SPOTS} --maps")
            self.assertEqual(len(summary("day/out")), 3)

    def test_shares_give_the_summary_of_one_batch(self):
        self.cli(f"batch day -o whole {FIND_SPOTS}")
        self.cli(f"{BATCH} --shard 1/2")
        self.cli(f"{BATCH} --summary-only", status=1)
        self.assertEqual([row["error"] for row in summary().values()], ["", "Not done yet.", ""])
        self.cli(f"{BATCH} --shard 2/2")
        self.cli(f"{BATCH} --summary-only")
        self.assert_same_bytes("whole/summary.csv", "out/summary.csv")

    def test_wrong_usage_does_nothing(self):
        self.assert_refused(f"{BATCH} --maps sub/maps.tif", 2, "plain name")
        self.assert_refused(f"{BATCH} --maps a.tif --sum a.tif", 2, "a.tif")
        self.assert_refused(f"{BATCH} --figure a.jpg", 2, "a.jpg")
        self.assert_refused("batch -o out --maps spots.tif day", 2, "looks like an input")

    def test_a_record_of_version_1_is_read(self):
        self.cli(BATCH)
        shutil.copy(Path(__file__).with_name("batch_version_1.json"), "out/a/cell/.framepeak-batch.json")
        # It does not say whose the results are, so all that it lists is kept.
        Path("out/a/cell/figure.png").touch()
        kept = ["out/a/cell/earlier-1/figure.png", "out/a/cell/earlier-1/maxima.csv"]
        self.assertEqual(self.rewritten_by(BATCH), [*kept, "out/a/cell/maxima.csv"])

    def test_stored_records_of_other_movies_keep_their_rows(self):
        for version in "12":
            os.makedirs(f"out/{version}")
            Path(f"out/{version}/maxima.csv").touch()
            shutil.copy(
                Path(__file__).with_name(f"batch_version_{version}.json"), f"out/{version}/.framepeak-batch.json"
            )
        self.cli(BATCH)
        self.assertEqual([column("maxima")[version] for version in "12"], ["372", "5"])
        self.assertEqual([column("movie")[version] for version in "12"], ["1", "cell.tif"])

    def test_a_movie_of_the_same_name_gets_a_folder_of_its_own(self):
        self.cli(f"batch day/a -o out {FIND_SPOTS}")
        for share in ["--shard 1/1", "--summary-only"]:
            self.assertNotIn("out/cell/maxima.csv", self.rewritten_by(f"batch day/b -o out {FIND_SPOTS} {share}"))
        self.assertEqual(column("frames"), {"cell": "4", "cell-2": "11"})
        self.assertRegex(column("notes")["cell"], r"earlier batch\. .*day/a/cell\.tif")
        self.assertEqual(self.rewritten_by(f"batch day/a -o out {FIND_SPOTS}"), [])
        self.assertEqual(self.rewritten_by("batch day/b -o out --lag 2"), ["out/cell-2/maxima.csv"])
        self.assertIn("with other settings", column("notes")["cell"])
        shutil.rmtree("out/cell")
        self.assertEqual(self.rewritten_by("batch day/b -o out --lag 2"), [])
        self.assertEqual(list(column("frames")), ["cell-2"])

    def test_a_movie_that_was_copied_or_has_grown_keeps_its_folder(self):
        self.cli(BATCH)
        shutil.copytree("day", "copy")
        save("copy/a/cell.tif", np.concatenate([spots(), spots()]))
        self.assertEqual(len(self.rewritten_by(f"batch copy -o out {FIND_SPOTS}")), 3)
        self.assertEqual(column("frames"), {"a/cell": "9", "b/cell": "11", "frames": "4"})

    def test_other_pixels_under_the_same_name_lose_nothing(self):
        self.cli(BATCH)
        first = Path("out/a/cell/maxima.csv").read_bytes()
        save("day/a/cell.tif", blinking())
        self.cli(BATCH)
        self.assertEqual(Path("out/a/cell/earlier-1/maxima.csv").read_bytes(), first)
        self.assertIn("earlier-1", column("notes")["a/cell"])

    def test_a_second_batch_waits_for_the_first(self):
        os.makedirs("out/b/cell")
        os.mkfifo("out/b/cell/maxima.csv")
        with subprocess.Popen([CLI, *BATCH.split()], stderr=subprocess.PIPE) as first:
            self.assertIn(b"1/3", first.stderr.readline())
            with subprocess.Popen([CLI, *BATCH.split(), "--lag", "2"], stderr=subprocess.PIPE) as second:
                said = second.stderr.readline()
                os.remove("out/b/cell/maxima.csv")
                first.kill()
                first.wait()
                second.communicate()
        self.assertIn(b"Waiting for another batch", said)
        self.assertEqual(column("frames"), {"a/cell": "3", "b/cell": "10", "frames": "3"})

    def test_movies_of_other_formats_get_a_row_that_says_why(self):
        os.makedirs("day/other/plate.zarr")
        others = ["other/one.nd2", "other/plate.zarr", "other/three.CZI", "other/two.lif"]
        for name in [*others[:1], *others[2:], "notes.txt", "other/._one.nd2"]:
            Path("day", name).write_text("pixels")
        self.assertEqual(self.json(BATCH)["passed_over"], 4)
        self.assertEqual([name for name, row in summary().items() if "TIFF first" in row["error"]], others)
        self.assertEqual(len(summary()), 7)
        self.assertEqual(len(self.json(f"{BATCH} --list")["movies"]), 3)
        self.assertEqual(self.json("batch day/other/one.nd2 spots.tif -o listed")["passed_over"], 1)
        self.assertIn("no TIFF movie", self.cli("batch day/other -o none", status=1).stderr)
        self.assertEqual(len(summary("none")), 4)
