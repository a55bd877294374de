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
        save("long.tif", np.tile(blinking(), (100, 1, 1)))
        self.cli("run long.tif --device cpu --csv roomy.csv")
        for fault in ["little memory", "little memory at the launch"]:
            with self.subTest(fault):
                self.install(fault)
                self.assertIn("short of memory", self.cli("run long.tif --device opencl --csv tight.csv").stderr)
                self.assert_same_bytes("tight.csv", "roomy.csv")

    def test_a_device_with_nothing_above_opencl_1_2(self):
        self.install("only 1.2")
        self.assertEqual(self.problems(), [""])
        self.cli("run spots.tif --device cpu --threshold 5 --csv cpu.csv")
        for variant in ["plain", "vector", "local", "image", "tuned"]:
            self.cli(f"run spots.tif --device opencl --threshold 5 --csv opencl.csv --variant {variant}")
            self.assert_same_bytes("opencl.csv", "cpu.csv")

    def test_a_good_listing_is_remembered_until_something_changes(self):
        def loads():
            Path("loads").write_text("")
            self.cli("run spots.tif --device opencl")
            return len(Path("loads").read_text())

        self.install("none")
        self.environment["FRAMEPEAK_TEST_LOADS"] = "loads"
        self.environment["XDG_CACHE_HOME"] += "/listing"  # Other tests would replace the entry.
        self.assertGreater(loads(), 1)
        self.assertEqual(loads(), 1)
        self.environment["FRAMEPEAK_TEST_FAULT"] = "crash"
        self.assertIn("crashed", self.cli("run spots.tif --device opencl", status=1).stderr)

    def test_a_failure_in_mid_run_keeps_the_earlier_export(self):
        self.install("mid-run")
        save("movie.tif", blinking(30))
        self.cli("run spots.tif --csv out.csv")
        self.assert_refused("run movie.tif --device opencl --csv out.csv --difference out.tif", 1, "built-in CPU")
