"""`devices`, `compare` and `--device`."""

import csv
import os
from pathlib import Path

from tests.cli.support import CliTest, blinking, save


class DevicesTest(CliTest):
    def setUp(self):
        super().setUp()
        save("movie.tif", blinking())

    def opencl_device(self):
        found = [device for device in self.json("devices")["devices"] if device["usable"] and device["id"] != "cpu"]
        return found[0] if found else self.skipTest("There is no OpenCL device.")

    def test_without_opencl(self):
        Path("vendors").mkdir()
        no_driver = {"env": {**os.environ, "OCL_ICD_VENDORS": os.path.abspath("vendors")}}
        for flag, options in [("--no-opencl", {}), ("", no_driver)]:
            listing = self.cli(f"devices --json {flag}", **options).stdout
            self.assertIn('"id": "cpu"', listing)
            self.assertNotIn('"id": "opencl', listing)
            self.assertIn("Device: cpu", self.cli(f"run spots.tif {flag}", **options).stdout)
            for device in ["opencl", "gpu"]:
                self.assert_refused(f"run spots.tif --csv out.csv --device {device} {flag}", 1, **options)

    def test_unknown_names(self):
        for command in ["run", "compare"]:
            self.assert_refused(f"{command} spots.tif --device abacus", 2, "abacus")
            self.assert_refused(f"{command} spots.tif --variant abacus", 2, "abacus")

    def test_devices_write_the_same_files(self):
        device = self.opencl_device()
        self.assertIn(device["name"], self.cli("devices").stdout)
        for name, wanted in [("cpu", "cpu"), ("other", device["id"])]:
            outputs = f"--csv {name}.csv --stats {name}.stats --difference {name}.tif --sum {name}.png --zoom 3"
            self.assertEqual(self.json(f"run movie.tif --device {wanted} {outputs}")["device"], wanted)
            self.cli(f"filter movie.tif --mask gauss3 --device {wanted} -o {name}.filtered.tif")
        for ending in ["csv", "stats", "tif", "png", "filtered.tif"]:
            self.assert_same_bytes(f"cpu.{ending}", f"other.{ending}")

    def test_compare(self):
        device = self.opencl_device()
        rows = self.json("compare movie.tif --mask none --threshold 100 --laps 1 --csv race.csv")["rows"]
        self.assertLessEqual({"cpu", device["id"]}, {row["device"] for row in rows})
        self.assertGreater(len({row["variant"] for row in rows}), 2)
        for row in rows:
            self.assertIs(row["matches"], True)
            self.assertGreater(row["timing_ms"]["kernel"], 0)
        self.assertEqual(len(list(csv.DictReader(Path("race.csv").read_text().splitlines()))), len(rows))
