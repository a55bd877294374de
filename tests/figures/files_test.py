"""Figures as files: their names, their text, their records, and that they are whole or absent."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
import unicodedata
import unittest
import xml.etree.ElementTree as ET
from pathlib import Path

from PIL import Image

from tests.cli.support import CLI, FIND_SPOTS, CliTest, files, save, spots
from tests.figures.pictures_test import labels

FIGURE = f"figure spots.tif {FIND_SPOTS} --device cpu"
AWKWARD_NAME = "<b>a&amp;b %1 %2 `65; µ.tif"


def record_of(name):
    if name.endswith((".svg", ".pdf")):
        rdf = re.search(rb"<rdf:RDF.*</rdf:RDF>", Path(name).read_bytes(), re.DOTALL)
        return json.loads(ET.fromstring(rdf[0]).findtext(".//{http://purl.org/dc/elements/1.1/}source"))
    with Image.open(name) as picture:
        return json.loads(picture.info.get("Framepeak") or picture.info["comment"].removeprefix(b"Framepeak "))


class FilesTest(CliTest):
    def test_one_frame_or_a_sum_takes_the_name_and_several_make_a_series(self):
        self.assertEqual(self.json(f"{FIGURE} --frames 2:2 -o one.png")["files"], ["one.png"])
        self.assertEqual(self.json(f"{FIGURE} --show sum -o sum.pdf")["maxima"], 5)
        self.assertEqual(self.json(f"{FIGURE} --frames 2:3 -o many.svg")["files"], ["many_0002.svg", "many_0003.svg"])
        self.assertEqual(sorted(files()), ["many_0002.svg", "many_0003.svg", "one.png", "spots.tif", "sum.pdf"])

    def test_every_format_has_the_record_and_replaces_only_its_own(self):
        for name in ("a.png", "a.svg", "a.pdf", "a.gif"):
            with self.subTest(name):
                command = f"{FIGURE} --show overlay --frames 2:2 --pixel-size 80 -o {name}"
                Path(name).write_text("my notes")
                self.assert_refused(command, 2, name, "--replace")
                self.cli(command, "--replace")
                self.cli(command)
                record = record_of(name)
                self.assertEqual(record["inputs"], ["spots.tif"])
                self.assertEqual(record["frame_range"], [2, 2])
                self.assertEqual(record["pixel_size_nm"], 80)
                self.assertEqual(record["settings"]["threshold"], 50)
                self.assertEqual(record["figure"]["show"], "overlay")

    def test_a_name_stays_text_in_svg(self):
        for name, shown in ((AWKWARD_NAME, AWKWARD_NAME), ("細胞\a.tif", "細胞\ufffd.tif")):
            save(name, spots())
            self.cli("figure --frames 1:1 --device cpu -o a.svg", name)
            self.assertIn(f"{shown}, frame 1 of 5. Threshold 5 σ, falling, lag 1.", labels("a.svg"))
            self.assertEqual(record_of("a.svg")["inputs"], [name])

    @unittest.skipUnless(shutil.which("pdftotext"), "needs poppler-utils")
    def test_labels_stay_text_in_pdf(self):
        save(AWKWARD_NAME, spots())
        self.cli("figure --frames 1:1 --device cpu -o a.pdf", AWKWARD_NAME)
        read = subprocess.run(["pdftotext", "a.pdf", "-"], capture_output=True, encoding="utf-8", check=True)
        self.assertEqual(read.stderr, "")
        self.assertEqual(read.stdout.count("\f"), 1)
        for label in ("Difference", "Intensity [ADU]", "<b>a&amp;b %1 %2", "frame 1 of 5"):
            self.assertIn(label, read.stdout)

    @unittest.skipUnless(shutil.which("pdftotext"), "needs poppler-utils")
    def test_arabic_runs_from_the_right_with_joined_letters(self):
        # pdftotext reads the page from the right where it finds Arabic, and gives each letter's joined form.
        save("خلية.tif", spots())
        self.cli("figure --frames 1:1 --device cpu -o a.pdf خلية.tif")
        text = subprocess.run(["pdftotext", "a.pdf", "-"], capture_output=True, encoding="utf-8", check=True).stdout
        self.assertIn("خلية", unicodedata.normalize("NFKC", text))
        self.assertNotIn("خلية", text)

    def test_nonsense_is_refused(self):
        for flags, cause in (
            ("--width 1000000", "8000"),
            ("--fps 1000", "50"),
            ("--show sum --zoom 1000", "64"),
            ("--crop 5,0,5,5", "9 by 6"),
            ("--crop 1,1,2147483647,1", "9 by 6"),
            ("--pixel-size 0", "pixel size"),
            ("--levels 9:1", "level"),
            ("--contrast 0", "contrast"),
            ("--show all", "overlay"),
            ("--frames 4:5", "1:4"),
        ):
            with self.subTest(flags):
                self.assert_refused(f"{FIGURE} {flags} -o a.png", 2, cause)
        self.assert_refused(f"{FIGURE} -o a.jpg", 2, "a.jpg", ".gif")
        self.assert_refused(f"{FIGURE} -o nowhere/a.png", 1, "folder")

    def test_it_needs_no_display_and_says_nothing_of_that(self):
        bare = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "XDG_RUNTIME_DIR")}
        desktop = {"QT_QPA_PLATFORM": "xcb", "QT_QPA_PLATFORMTHEME": "gtk3"}
        self.assertEqual(self.cli(f"{FIGURE} --show sum --pixel-size 1 -o a.png", env=bare | desktop).stderr, "")

    def test_only_figures_load_qt_gui(self):
        def loads_gui(words):
            return "libQt6Gui" in self.cli(words, env=os.environ | {"LD_DEBUG": "files"}).stderr

        self.assertTrue(loads_gui(f"{FIGURE} --show sum -o a.png"))
        self.assertFalse(loads_gui("run spots.tif --device cpu --sum b.png"))

    @unittest.skipUnless(os.path.exists("/proc/self/io"), "needs Linux to tell when it writes")
    def test_a_cancelled_animation_leaves_the_earlier_one(self):
        self.cli(f"{FIGURE} --width 200 -o a.gif")
        before = files()
        command = [CLI, "figure", "sample:blinking", "--device", "cpu", "-o", "a.gif"]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
            while process.poll() is None and not self.is_writing(process.pid):
                time.sleep(0.02)
            process.send_signal(signal.SIGINT)
        self.assertEqual(process.returncode, 130)
        self.assertEqual(files(), before)

    @staticmethod
    def is_writing(pid):
        written = re.search(r"wchar: (\d+)", Path(f"/proc/{pid}/io").read_text())
        return int(written[1]) > 100_000
