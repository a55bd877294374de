"""`lessons` and `compare --kernel`."""

import json
from pathlib import Path

import numpy as np

from tests.cli.support import CliTest, blinking, save

STORED = Path(__file__).parent / "stored"
HEAD = """kernel void maxima(global const ushort* frames, global int* scratch, global uchar* marks,
                   int width, int height, int pairs, int threshold) {
"""


class KernelsTest(CliTest):
    def setUp(self):
        super().setUp()
        self.lessons = self.json("lessons -o lab")["files"]
        save("movie.tif", blinking())

    def race(self, *files, flags="", status=0, movie="movie.tif"):
        """On a processor only, since a kernel that crashes or hangs can take a GPU's display with it."""
        devices = [each for each in self.json("devices")["devices"] if each["usable"] and each["type"] == "opencl-cpu"]
        if not devices:
            self.skipTest("There is no OpenCL device that is a processor.")
        kernels = " ".join(f"--kernel {file}" for file in files)
        limit = "" if "--time-limit" in flags else "--time-limit 200"
        words = f"compare {movie} --device {devices[0]['id']} --laps 1 --json {kernels} {limit} {flags}"
        result = self.cli(words, status=status, timeout=800)
        return json.loads(result.stdout), result.stderr

    def changed(self, name, lesson, old, new):
        text = Path("lab", lesson).read_text()
        self.assertIn(old, text)
        Path(name).write_text(text.replace(old, new))
        return name

    def test_every_lesson_equals_the_reference(self):
        self.assertGreaterEqual(len(self.lessons), 5)
        for threshold in [200, -1]:
            rows = self.race(*self.lessons, flags=f"--threshold {threshold}")[0]["rows"]
            expected = [(Path(file).name, True) for file in self.lessons] + [("tuned", True)]
            self.assertEqual([(row["variant"], row["matches"]) for row in rows], expected)
            for row in rows:
                self.assertGreater(row["timing_ms"]["download"], 0)
                self.assertEqual(row["resident"]["timing_ms"]["upload"], 0)

    def test_each_usual_mistake_fails_its_own_check_first(self):
        mistakes = {
            "lone peaks": ("centre <= threshold", "centre < threshold"),
            "ties": ("centre >= neighbour", "centre > neighbour"),
            "borders": ("x + dx < 0 || x + dx >= width || ", ""),
            "extreme values": ("const int centre", "const short centre"),
            "size 67 x 35 x 6": ("|| y >= height ", ""),
        }
        files = [self.changed(f"{i}.cl", "5_early_exit.cl", *edit) for i, edit in enumerate(mistakes.values())]
        rows = self.race(*files, movie="spots.tif")[0]["rows"][:-1]
        self.assertEqual([row["mistakes"][0]["check"] for row in rows], list(mistakes))
        self.assertEqual({(row["matches"], row["rank"]) for row in rows}, {(False, None)})

    def test_wrong_marks_on_the_movie_are_counted(self):
        Path("one.cl").write_text(HEAD + "if (width == 9) marks[0] = 7; marks[-1] = 1; }")
        result, _ = self.race("one.cl", flags="--threshold 50 --frames 2:4", movie="spots.tif")
        mistake = result["rows"][0]["mistakes"][-1]
        first = {"frame": 2, "x": 0, "y": 0, "is_missing": False, "differences": [None] * 4 + [0, 0, None, 0, 0]}
        expected = {"check": None, "threshold": 50, "missing": 3, "extra": 1, "writes_outside": True, "first": first}
        self.assertEqual(mistake, expected)

    def test_a_file_that_fails_stops_no_other(self):
        Path("typo.cl").write_bytes(b"\xef\xbb\xbf// Windows\r\n" + HEAD.encode() + b"\r\n  oops;\r\n}")
        Path("brace.cl").write_text(HEAD)
        Path("arguments.cl").write_text("kernel void maxima(global int* a) {}")
        Path("crash.cl").write_text(HEAD + "marks[(long)threshold << 40] = 1; }")
        result, errors = self.race("typo.cl", "brace.cl", "arguments.cl", "crash.cl", self.lessons[4], status=1)
        for words in ["typo.cl:5:", "brace.cl:3:", "arguments.cl needs a kernel", "crash.cl crashed"]:
            self.assertIn(words, errors)
        self.assertEqual(len(result["failures"]), 4)
        self.assertEqual([row["variant"] for row in result["rows"]], ["5_early_exit.cl", "tuned"])

    def test_a_kernel_that_never_ends_is_stopped(self):
        Path("loop.cl").write_text(HEAD + "while (threshold > 0) atomic_inc(scratch); }")
        self.assertIn("time limit of 1 s", self.race("loop.cl", flags="--time-limit 1", status=1)[1])

    def test_a_file_states_its_launch(self):
        Path("shape.cl").write_text(
            "#define PIXELS_PER_ITEM (1 + 1)\n#define ROWS_PER_ITEM 3\n/*\n#define FRAMES_PER_ITEM 9\n*/\n"
            + "__attribute__((reqd_work_group_size(4, 2, 1)))\n"
            + HEAD
            + """if (width == 50 && get_global_id(0) + get_global_id(1) + get_global_id(2) == 0)
                   printf("<%d %d %d>\\n", (int)get_global_size(0), (int)get_global_size(1), (int)get_global_size(2));
            }"""
        )
        self.assertIn("<28 14 11>", self.race("shape.cl")[1])

    def test_a_long_8_bit_movie_takes_several_launches(self):
        save("long.tif", np.random.default_rng(1).integers(0, 256, (70, 501, 499), np.uint8))
        result, notes = self.race(self.lessons[-1], movie="long.tif", flags="--threshold 240")
        self.assertIs(result["rows"][0]["matches"], True)
        self.assertIn("widened", notes)

    def test_wrong_usage(self):
        for flags in ["--mask gauss3", "--lag 2", "--sigma 5", "--radius 2", "--direction both", "--threshold 1.5"]:
            self.assert_refused(f"compare movie.tif --kernel {self.lessons[0]} {flags}", 2, "--kernel")
        self.assert_refused(f"compare movie.tif --kernel {self.lessons[0]} --device cpu", 2, "OpenCL")
        self.assert_refused("compare movie.tif --kernel absent.cl", 1, "absent.cl")
        self.assert_refused("compare movie.tif --kernel movie.tif", 1, "not a text file")

    def test_an_edited_lesson_is_kept(self):
        original = Path(self.lessons[0]).read_text()
        Path(self.lessons[0]).write_text("// mine")
        self.assertEqual(self.json("lessons -o lab")["kept"], self.lessons[:1])
        self.assertEqual(Path(self.lessons[0]).read_text(), "// mine")
        self.cli("lessons -o lab --replace")
        self.assertEqual(Path(self.lessons[0]).read_text(), original)

    def test_all_columns_and_keys_of_1_0_0_remain(self):
        def keys(value):
            if isinstance(value, list):
                return keys(value[0]) if value else set()
            pairs = value.items() if isinstance(value, dict) else []
            return {f"{key}.{inner}" for key, item in pairs for inner in keys(item) | {""}}

        result = self.json("compare movie.tif --device cpu --laps 1 --csv race.csv")
        self.assertLessEqual(keys(json.loads((STORED / "version_1.json").read_text())), keys(result))
        self.assertTrue(Path("race.csv").read_text().startswith((STORED / "version_1.csv").read_text().split()[0]))
        rows = self.json("compare --results race.csv", str(STORED / "version_1.csv"), "movie.tif")["rows"]
        self.assertEqual([row["source"] for row in rows], ["race", "version_1", "version_1"])
