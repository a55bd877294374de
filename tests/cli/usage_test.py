"""Help, reports, and what a mistake on the command line gets."""

import os
import pty
import re
import subprocess
from pathlib import Path

import numpy as np
import tifffile

from tests.cli.support import CLI, FIND_SPOTS, CliTest, save, spots

DOCS = Path(__file__).resolve().parents[2] / "docs"


class UsageTest(CliTest):
    def test_every_command_and_flag_is_in_the_manual(self):
        manual = (DOCS / "command-line.md").read_text()
        pages = manual + (DOCS / "figures.md").read_text() + (DOCS / "batch.md").read_text()
        commands = re.findall(r"^  (\w+) ", self.cli("--help").stdout.split("Commands:")[1].split("\n\n")[0], re.M)
        self.assertLessEqual({"run", "info", "devices", "compare", "filter", "sample", "merge"}, set(commands))
        for command in commands:
            self.assertIn(f"`{command}", manual)
            text = self.cli(f"{command} --help").stdout
            self.assertIn(f"framepeak-cli {command}", text.split("Examples:")[1])
            self.assertEqual([flag for flag in re.findall(r"--[a-z-]+", text) if flag not in pages], [])

    def test_version(self):
        self.assertRegex(self.cli("--version").stdout, r"^framepeak-cli \d+\.\d+\.\d+\n$")

    def test_wrong_usage_exits_with_2(self):
        for words, cause in {
            "": "Name a command",
            "rnu spots.tif": '"rnu" is not a command',
            "run": "INPUT",
            "run spots.tif --colour red": "--colour",
            "run spots.tif --csv": "--csv",
            "run spots.tif --csv --json": "--csv needs a value",
            "run spots.tif --csv a.csv --csv b.csv": "--csv is given more than once",
            "run spots.tif --lag -1": "--lag",
            "run spots.tif --lag 5": "5 frames",
            "run spots.tif --radius 9": "1 to 8",
            "run spots.tif --threshold nan": "finite",
            "run spots.tif --threshold 1,5": "2.5",
            "run spots.tif --sigma 0": "positive",
            "run spots.tif --mask gauss": "gauss3",
            "run spots.tif --direction up": "falling, rising, both",
            "run spots.tif --region 0,0,10,6": "9 by 6",
            "run spots.tif --region 1,2,3": "X,Y,W,H",
            "run spots.tif --frames 0:2": "counted from 1",
            "run spots.tif --frames 3:2": "--frames",
            "run spots.tif --frames 2:5": "1:4",
            "run spots.tif --frames 5:": "1:4",
            "run spots.tif --shard 0/2": "I/N",
            "run spots.tif --shard 3/2": "I/N",
            "run spots.tif --channel 2": "no channel 2",
            "run spots.tif --memory 0": "--memory",
            "run spots.tif --maps maps.jpg": ".tif or .png",
            "run spots.tif --difference d.png": ".tif",
            "run spots.tif --sum s.tif --zoom 65": "1 to 64",
            "run spots.tif --localizations l.csv": "--pixel-size",
            "run spots.tif --localizations l.csv --pixel-size 0": "pixel size",
            "run spots.tif --csv - --json": "standard output",
            "run spots.tif --csv - --stats /dev/stdout": "Two outputs",
            "run sample:nothing": "sample:blinking",
            "filter spots.tif -o out.tif": "--mask",
            "sample noise": "--output",
            "merge spots.tif": "--csv",
        }.items():
            with self.subTest(words):
                self.assert_refused(words, 2, cause)

    def test_bad_input_exits_with_1(self):
        Path("text.tif").write_text("This is no picture.")
        Path("empty.tif").touch()
        Path("folder").mkdir()
        for name in ["missing.tif", "text.tif", "empty.tif", "folder"]:
            for command in ["info", "run --csv out.csv", "filter --mask box3 -o out.tif"]:
                self.assert_refused(f"{command} {name}", 1, name)

    def test_run_reports(self):
        report = self.json(f"run spots.tif {FIND_SPOTS}")
        self.assertEqual((report["device"], report["frames"], report["maxima"]), ("cpu", 4, 5))
        released = {"total", "open", "compile", "read", "upload", "kernel", "download", "write"}
        self.assertEqual(set(report["timing_ms"]), released | {"noise", "fit", "paused"})
        self.assertGreater(report["timing_ms"]["total"], report["timing_ms"]["open"])
        self.assertIn("Maxima: 5 in 4 frames", self.cli(f"run spots.tif {FIND_SPOTS}").stdout)

    def test_info_and_notes(self):
        save("two.tif", np.zeros((3, 2, 6, 9), np.float32), imagej=True, metadata={"axes": "TCYX"})
        info = self.json("info two.tif")
        self.assertEqual(
            [info[key] for key in ["frames", "width", "height", "channels", "type"]], [3, 9, 6, 2, "float32"]
        )
        self.assertIn("channel 1 is used", self.cli("run two.tif").stderr)
        self.assertRegex(self.cli("run two.tif --channel 2").stderr, r"\ANote: No maxima.*\n\Z")
        save("one.tif", spots()[0])
        self.assertEqual(self.cli("run one.tif").stderr.count("lag 0"), 1)

    def test_several_files_are_one_movie(self):
        for number, frame in enumerate(spots(), 8):
            save(f"{number}.tif", frame)
        joined = self.cli(f"run 10.tif 11.tif {FIND_SPOTS} 12.tif 8.tif --csv - 9.tif")
        self.assertEqual(joined.stdout, self.cli(f"run spots.tif {FIND_SPOTS} --csv -").stdout)

    def test_awkward_names(self):
        Path("[a,b]").mkdir()
        for name in ["5 µm 細胞 %1.tif", "-x.tif", "run", "[a,b]/1.tif"]:
            save(name, spots())
            result = self.cli("run --csv", f"{name}.csv", "--", name.split("/")[0], env={**os.environ, "LC_ALL": "C"})
            self.assertEqual(result.stderr, "")
            self.assertTrue(Path(f"{name}.csv").is_file())

    def test_sample_file_is_the_built_in_movie(self):
        self.cli("sample noise -o noise.tif")
        pixels = tifffile.imread("noise.tif")
        self.assertEqual((pixels.shape, pixels.dtype, pixels.min(), pixels.max()), ((2000, 256, 256), np.uint16, 1, 9))
        job = "--threshold 2 --frames 1990: --csv -"
        self.assertEqual(self.cli(f"run noise.tif {job}").stdout, self.cli(f"run sample:noise {job}").stdout)

    def test_progress_shows_on_a_terminal(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        words = ["run", "sample:noise", "--threshold", "0", "--difference", "d.tif", "--memory", "8", "--device", "cpu"]
        with subprocess.Popen([CLI, *words], stdout=subprocess.DEVNULL, stderr=terminal) as process:
            os.close(terminal)
            shown = os.read(screen, 100).decode()
            process.terminate()
        self.assertRegex(shown, r"\r\[[#.]+\] \d+/1999")
