"""Whatever goes wrong, no half-written file appears, and inputs and earlier exports stay as they were."""

import json
import os
import resource
import signal
import subprocess
import unittest
from pathlib import Path

import tifffile
from PIL import Image

from tests.cli.support import CLI, PLAIN_JOB, CliTest, blinking, files, save

OUTPUTS = {
    "--csv": "out.csv",
    "--maps": "out.png",
    "--difference": "difference.tif",
    "--sum": "sum.tif",
    "--stats": "stats.csv",
    "--localizations": "places.csv",
}


def flags(outputs):
    return " ".join(f"{flag} {name}" for flag, name in outputs.items()) + " --pixel-size 100"


def disk_of(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


class NothingLostTest(CliTest):
    def test_an_output_never_replaces_an_input(self):
        os.symlink("spots.tif", "link.tif")
        os.link("spots.tif", "twin.tif")
        for name in ["spots.tif", "./spots.tif", os.path.abspath("spots.tif"), "link.tif", "twin.tif"]:
            self.assert_refused(f"filter spots.tif --mask box3 -o {name}", 2, "is an input")
        for flag in OUTPUTS:
            self.assert_refused(f"run spots.tif {flags({flag: 'spots.tif'})}", 2, "is an input")

    def test_files_of_an_input_folder_are_inputs(self):
        Path("frames").mkdir()
        for number, frame in enumerate(blinking(3), 1):
            save(f"frames/{number}.tif", frame)
        self.assert_refused("run frames --maps frames/2.tif", 2, "is an input")

    def test_a_forgotten_name_costs_no_movie(self):
        save("first.tif", blinking(3))
        commands = [f"run {flags({flag: 'first.tif'})} spots.tif" for flag in OUTPUTS]
        commands += ["filter --mask box3 -o first.tif spots.tif", "sample noise -o first.tif"]
        commands += ["check --no-opencl -o first.tif", "compare --no-opencl --csv first.tif spots.tif"]
        for command in commands:
            self.assert_refused(command, 2, "first.tif", "--replace")

    def test_foreign_files_stay_unless_the_user_says_so(self):
        Image.new("L", (4, 4)).save("photo.png")
        Image.new("L", (4, 4)).save("map_0002.png")
        Path("notes.txt").write_text("Cell 3 looked odd.\n")
        self.cli("run spots.tif --maps own.tif")
        for output in ["--sum photo.png", "--maps map.png", "--csv notes.txt", "--csv own.tif"]:
            self.assert_refused(f"run spots.tif {output}", 2, "was not replaced")
            self.cli(f"run spots.tif {output} --replace")
            self.cli(f"run spots.tif {output}")
        self.assert_refused("run spots.tif --maps spots.tif --replace", 2, "is an input")

    def test_earlier_exports_are_replaced(self):
        outputs = flags(OUTPUTS | {"--csv": "list.dat"})
        self.cli(f"run spots.tif {outputs} --threshold 1e9")
        before = files()
        self.cli(f"run spots.tif {outputs} --threshold 1")
        self.assertEqual([name for name, content in files().items() if before[name] == content], ["spots.tif"])

    def test_a_name_that_is_too_long(self):
        self.cli("run spots.tif --csv a.csv")
        for flag, name in OUTPUTS.items():
            self.assert_refused(f"run spots.tif {flags({'--csv': 'a.csv', flag: 'n' * 255 + name})}", 1, "too long")

    def test_a_place_that_is_lost_during_the_run_holds_back_the_others(self):
        process = self.start_dense_run("--frames", "1:20")
        os.remove("sum.tif")
        os.mkdir("sum.tif")
        self.assertIn(b"sum.tif", process.communicate()[1])
        self.assertEqual(process.returncode, 1)
        self.assertEqual(files(), self.before | {"sum.tif": False})

    def test_the_tail_of_a_longer_series_is_named(self):
        self.assertNotIn("another run", self.cli("run spots.tif --maps p.png").stderr)
        self.assertNotIn("another run", self.cli("run spots.tif --maps p.png --shard 2/2").stderr)
        self.assertIn("another run", self.cli("run spots.tif --maps p.png --shard 2/2 --lag 2").stderr)
        self.assertIn('"p_0003.png" to "p_0004.png"', self.cli("run spots.tif --maps p.png --lag 3").stderr)

    def test_awkward_names_stay_whole_in_the_record(self):
        for name in ["conc=5nM.tif", "12:30 µ\u2028.tif", 'say "a\\b".tif']:
            os.link("spots.tif", name)
            self.cli("run --maps :maps.tif", name)
            with tifffile.TiffFile("./:maps.tif") as file:
                self.assertEqual(json.loads(file.imagej_metadata["framepeak"])["inputs"], [name])

    def test_a_name_that_is_not_utf8(self):
        name = os.fsdecode(b"5\xb5m.csv")
        self.assert_refused(f"run spots.tif --csv {name}", 1, "not UTF-8")

    def test_two_outputs_of_one_name(self):
        self.assert_refused("run spots.tif --maps a.tif --sum ./a.tif", 2, "a.tif")
        self.assert_refused("run spots.tif --maps a.png --sum a_0002.png", 2, "a_0002.png")

    def test_outputs_are_checked_before_the_work(self):
        Path("folder.tif").mkdir()
        self.assert_refused("run spots.tif --csv - --maps nowhere/a.png", 1, "nowhere/a", "does not exist")
        self.assert_refused("run spots.tif --csv - --sum folder.tif", 1, "folder.tif", "is a folder")

    @unittest.skipUnless(os.path.isdir("/proc"), "needs Linux's /proc")
    def test_unwritable_folder(self):
        # Permissions do not stop root, but nobody can make a file in /proc.
        for flag, name in OUTPUTS.items():
            self.assert_refused(f"run spots.tif {flags({flag: f'/proc/{name}'})}", 1, "Cannot write", "/proc/")

    @unittest.skipIf(os.geteuid() == 0, "root may write any file")
    def test_read_only_file(self):
        Path("out.csv").touch(0o444)
        self.assert_refused("run spots.tif --csv out.csv", 1, "read-only")

    def test_full_disk(self):
        save("movie.tif", blinking())
        commands = [f"run movie.tif {PLAIN_JOB} {flags({flag: name})}" for flag, name in OUTPUTS.items()]
        for command in [*commands, "filter movie.tif --mask box3 -o smooth.tif"]:
            before = files()
            self.cli(command)
            size = max(len(content) for name, content in files().items() if name not in before)
            for room in [0, size // 2, size - 1]:
                with self.subTest(command, room=room):
                    self.assert_refused(command, 1, "Cannot write", preexec_fn=disk_of(room))

    def test_one_failed_output_holds_back_the_others(self):
        self.assert_refused(f"run spots.tif {flags(OUTPUTS | {'--stats': '/dev/full'})}", 1, "/dev/full", "No space")

    def start_dense_run(self, *more):
        """Returns in mid-run: the rows fill a pipe, which stays blocked until it is read."""
        outputs = flags(OUTPUTS | {"--csv": "-"})
        self.cli(f"run spots.tif {outputs}")
        self.before = files()
        words = f"run sample:noise {PLAIN_JOB} --device cpu --memory 8 {outputs}".split()
        process = self.enterContext(
            subprocess.Popen([CLI, *words, *more], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        )
        self.assertEqual(len(process.stdout.read(100_000)), 100_000)
        return process

    def test_ctrl_c_and_sigterm(self):
        for number in [signal.SIGINT, signal.SIGTERM]:
            process = self.start_dense_run()
            process.send_signal(number)
            self.assertEqual(process.communicate()[1], b"framepeak-cli: Cancelled.\n")
            self.assertEqual(process.returncode, 128 + number)
            self.assertEqual(files(), self.before)

    def test_sigterm_while_nobody_reads(self):
        process = self.start_dense_run()
        process.terminate()
        self.assertEqual(process.wait(timeout=120), 143)
        self.assertEqual(files(), self.before)

    def test_kill(self):
        process = self.start_dense_run()
        process.kill()
        process.wait()
        after = files()
        self.assertEqual({name: after[name] for name in self.before}, self.before)
        self.assertEqual([name for name in after.keys() - self.before if name.endswith((".png", ".tif", ".csv"))], [])

    def test_closed_pipe(self):
        process = self.start_dense_run()
        process.stdout.close()
        self.assertIn(b"standard output", process.stderr.read())
        self.assertEqual(process.wait(), 1)
        self.assertEqual(files(), self.before)

    def test_redirected_standard_output_is_appended_to(self):
        Path("log").write_text("earlier\n")
        with open("log", "a") as log:
            self.cli("run spots.tif --threshold 1e9 --csv /dev/stdout", stdout=log)
        self.assertEqual(Path("log").read_text(), "earlier\nframe,x,y,value\n")
