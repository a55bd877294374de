"""The real Picasso and locan import the table of events. FRAMEPEAK_PEERS names a Python that has them."""

import json
import os
import subprocess
import sys

import numpy as np

from tests.cli.support import CliTest, save
from tests.molecules.tables_test import bleaching, table

PYTHON = os.environ.get("FRAMEPEAK_PEERS", sys.executable)


def python(*arguments):
    return subprocess.run([PYTHON, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


class ImportsTest(CliTest):
    def export_for(self, module, package):
        if python("-c", f"import importlib.util; print(importlib.util.find_spec('{module}'))").strip() == "None":
            self.skipTest(f"needs {package}")
        save("movie.tif", bleaching())
        self.cli("run movie.tif --events events.csv --pixel-size 100 --gain 3")
        rows = table("events.csv")
        self.assertGreaterEqual(len(rows), 20)
        return rows

    def assert_columns(self, program, expected):
        found = json.loads(python("-c", f"{program}; print(data.to_json(orient='columns'))").splitlines()[-1])
        for name, values in expected.items():
            np.testing.assert_allclose(list(found[name].values()), values, rtol=1e-5, atol=1e-6, err_msg=name)

    def test_picasso(self):
        rows = self.export_for("picasso", "picassosr")
        python("-m", "picasso", "csv2hdf", "events.csv", "--pixelsize", "100")
        lengths = {name: rows[:, column] / 100 for name, column in {"x": 2, "y": 3, "sx": 4, "lpx": 6}.items()}
        light = {"photons": np.trunc(rows[:, 5]), "bg": np.trunc(rows[:, 9])}
        program = "from picasso import io; data, _ = io.load_locs('events_locs.hdf5')"
        self.assert_columns(program, {"frame": rows[:, 1] - rows[0, 1], **lengths, **light})

    def test_locan(self):
        rows = self.export_for("locan", "locan")
        names = {"frame": 1, "position_x": 2, "position_y": 3, "psf_sigma": 4, "intensity": 5, "uncertainty": 6}
        names |= {"local_background": 9, "local_background_sigma": 10, "frames_number": 12}
        program = "import locan; data = locan.load_thunderstorm_file('events.csv').data"
        self.assert_columns(program, {name: rows[:, column] for name, column in names.items()})
