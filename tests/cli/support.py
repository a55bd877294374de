"""Runs framepeak-cli as a user would. tifffile and Pillow make its inputs and read its outputs."""

import contextlib
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
import tifffile

CLI = os.path.abspath(os.environ["FRAMEPEAK_CLI"])
PLAIN_JOB = "--mask none --neighbourhood cross --threshold 0"

# What `--mask none --threshold 50` finds in spots(), as frame, x, y and value.
SPOTS = [(1, 0, 0, 300), (1, 6, 2, 100), (2, 3, 1, 65000), (4, 8, 4, 70), (4, 1, 5, 200)]
FIND_SPOTS = "--mask none --threshold 50"


def spots():
    """Five frames of 9 by 6 pixels, in which each spot is lit until its frame and dark after it."""
    movie = np.full((5, 6, 9), 10, np.uint16)
    for frame, x, y, value in SPOTS:
        movie[:frame, y, x] += value
    return movie


def blinking(frames=12):
    """Shot noise on a gradient, with three bright spots a frame."""
    random = np.random.default_rng(1)
    y, x = np.mgrid[:40, :50]
    light = np.tile(20.0 + 4 * x, (frames, 1, 1))
    for picture in light:
        for spot_x, spot_y in random.uniform(4, 36, (3, 2)):
            picture += 400 * np.exp(-((x - spot_x) ** 2 + (y - spot_y) ** 2) / 3.4)
    return random.poisson(light).astype(np.uint16)


def save(name, pixels, **options):
    tifffile.imwrite(name, pixels, **{"photometric": "minisblack", **options})


def files():
    """The bytes of everything below the current folder, hidden files included."""
    return {str(path): path.is_file() and path.read_bytes() for path in Path().rglob("*")}


class CliTest(unittest.TestCase):
    """Each test runs in a new folder that holds spots.tif."""

    def setUp(self):
        self.enterContext(contextlib.chdir(self.enterContext(tempfile.TemporaryDirectory())))
        save("spots.tif", spots())

    def cli(self, words, *more, status=0, **options):
        """`words` are split at spaces; `more` are passed as they are."""
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8", "timeout": 300, **options}
        result = subprocess.run([CLI, *words.split(), *more], **options)
        self.assertEqual(result.returncode, status, f"{words}\n{result.stderr}")
        return result

    def json(self, words, *more):
        return json.loads(self.cli(words, *more, "--json").stdout)

    def assert_refused(self, words, status, *causes, **options):
        """The command gives one line that holds all `causes`, and changes no file."""
        before = files()
        result = self.cli(words, status=status, **options)
        self.assertRegex(result.stderr, r"\Aframepeak-cli: .*\.\n\Z")
        for cause in causes:
            self.assertIn(cause, result.stderr)
        self.assertFalse(result.stdout)
        self.assertEqual(files(), before)

    def assert_same_bytes(self, first, second):
        self.assertTrue(Path(first).read_bytes() == Path(second).read_bytes(), f"{first} and {second} differ")
