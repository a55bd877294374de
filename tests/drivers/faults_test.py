"""The real program on computers whose OpenCL driver is missing or faulty."""

import json
import os
import shutil
from pathlib import Path

import numpy as np

from tests.cli.support import CliTest, blinking, save

POCL = "/etc/OpenCL/vendors/pocl.icd"


class FaultsTest(CliTest):
    def setUp(self):
        super().setUp()
        if not Path(POCL).exists():
            self.skipTest("The faulty drivers are made from PoCL.")
        Path("vendors").mkdir()
        self.environment = {**os.environ, "OCL_ICD_VENDORS": os.path.abspath("vendors")}

    def cli(self, words, *more, **options):
        return super().cli(words, *more, env=self.environment, **options)

    def install(self, fault):
        Path("vendors/faulty.icd").write_text(os.environ["FRAMEPEAK_FAULTY_DRIVER"] + "\n")
        self.environment["FRAMEPEAK_TEST_FAULT"] = fault

    def problems(self):
        """Of each OpenCL device; empty where it is usable."""
        return [device["problem"] or "" for device in self.json("devices")["devices"][1:]]

    def assert_the_cpu_works(self):
        self.assertEqual(self.json("run spots.tif")["device"], "cpu")

    def test_no_driver(self):
        self.assertIn("No OpenCL driver is installed", self.cli("devices").stdout)
        self.assertTrue(self.json("check")["passed"])

    def test_a_platform_without_devices(self):
        self.install("no devices")
        self.assertEqual(self.problems(), [])
        self.assert_refused("run spots.tif --device opencl", 1, "has no device")
        self.assert_the_cpu_works()

    def test_an_unusable_device_is_listed_with_its_reason(self):
        for fault, reason in {
            "crash": "crashed",
            "build": "cannot compile",
            "no memory": "ran out of memory",
            "wrong results": "wrong results",
        }.items():
            with self.subTest(fault):
                self.install(fault)
                [problem] = self.problems()
                self.assertRegex(problem, reason + ".* Install the newest driver")
                self.assert_refused("run spots.tif --csv out.csv --device opencl", 1, reason)
                self.assert_the_cpu_works()

    def test_a_kernel_that_hangs_in_the_self_test(self):
        self.install("hanging kernel")
        self.assertIn("did not answer within 10 s", self.problems()[0])

    def test_check_fails_on_wrong_results(self):
        self.install("wrong results")
        result = json.loads(self.cli("check --json", status=1).stdout)
        self.assertEqual([device["verdict"] for device in result["devices"]], ["passed", "failed"])

    def test_a_bad_driver_does_not_hide_a_good_one(self):
        shutil.copy(POCL, "vendors")
        for fault, reason in {"crash": "crashed", "hang": "did not answer within 10 s"}.items():
            with self.subTest(fault):
                self.install(fault)
                good, bad = self.problems()
                self.assertEqual(good, "")
                self.assertIn(reason, bad)
                self.assertEqual(self.json("run spots.tif --device opencl")["device"], "opencl:0.0")

    def test_the_cpu_touches_no_driver(self):
        self.install("hang")
        for flags in ["--device cpu", "--no-opencl", ""]:
            self.cli(f"run spots.tif {flags}", timeout=9)

    def test_a_run_goes_on_with_little_memory(self):
        self.install("little memory")
        save("long.tif", np.tile(blinking(), (100, 1, 1)))
        self.assertIn("short of memory", self.cli("run long.tif --device opencl --csv tight.csv").stderr)
        self.cli("run long.tif --device cpu --csv roomy.csv")
        self.assert_same_bytes("tight.csv", "roomy.csv")

    def test_a_failure_in_mid_run_keeps_the_earlier_export(self):
        self.install("mid-run")
        save("movie.tif", blinking(40))
        Path("out.csv").write_text("earlier")
        self.assert_refused("run movie.tif --device opencl --csv out.csv --difference out.tif", 1, "built-in CPU")
