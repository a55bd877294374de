"""The real program on computers whose OpenCL driver is missing or faulty."""

import json
import shutil

import numpy as np

from tests.cli.support import blinking, save
from tests.drivers.support import POCL, DriverTest


class FaultsTest(DriverTest):
    def problems(self):
        """Of each OpenCL device; empty where it is usable."""
        return [device["problem"] or "" for device in self.json("devices")["devices"][1:]]

    def problems_with_a_hang(self, is_settled):
        """A sound driver may miss a short limit on a busy computer, so the limit doubles until `is_settled`."""
        for seconds in [2**n for n in range(1, 8)]:
            self.environment["FRAMEPEAK_DRIVER_SECONDS"] = str(seconds)
            if is_settled(problems := self.problems()):
                break
        return problems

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
        [problem] = self.problems_with_a_hang(lambda problems: "self-test" in problems[0])
        self.assertIn("self-test did not answer within", problem)

    def test_a_kernel_that_crashes_the_driver_takes_only_a_child_down(self):
        self.install("crash in the molecules")
        save("movie.tif", blinking())
        self.cli("run movie.tif --device opencl")
        self.assert_refused("run movie.tif --device opencl --events out.csv", 1, "crashed", "built-in CPU")
        self.assertIn("crashed in the self-test of the molecules", self.cli("check", status=1).stdout)
        self.assertIn("crashed in the self-test of the molecules", self.problems()[0])

    def test_a_compiler_that_is_too_slow_for_the_molecules_still_serves_the_maxima(self):
        self.install("endless compile of the molecules")
        self.assertEqual(self.problems_with_a_hang(lambda _: self.logged("stuck")), [""])
        self.assertEqual(self.json("run spots.tif --device opencl")["device"], "opencl:0.0")

    def test_without_timers_the_race_takes_the_wall_clock(self):
        self.install("no timers")
        self.cli("lessons -o lab")
        race = self.json("compare --device opencl --frames 1:8 --laps 1 --kernel lab/5_early_exit.cl")
        self.assertEqual(len(race["rows"]), 2)
        for row in race["rows"]:
            self.assertTrue(0 < row["resident"]["timing_ms"]["kernel"] <= row["resident"]["timing_ms"]["total"])
            self.assertLess(row["bandwidth_gb_s"], 10_000)
        self.assertIn("wall clock", " ".join(race["notes"]))

    def test_check_fails_on_wrong_results(self):
        self.install("wrong results")
        result = json.loads(self.cli("check --json", status=1).stdout)
        self.assertEqual([device["verdict"] for device in result["devices"]], ["passed", "failed"])

    def test_a_bad_driver_does_not_hide_a_good_one(self):
        shutil.copy(POCL, "vendors")
        for fault, reason in {"crash": "crashed", "hang": "did not answer within"}.items():
            with self.subTest(fault):
                self.install(fault)
                good, bad = self.problems_with_a_hang(lambda found, why=reason: found[0] == "" and why in found[-1])
                self.assertEqual(good, "")
                self.assertIn(reason, bad)
                self.assertEqual(self.json("run spots.tif --device opencl")["device"], "opencl:0.0")

    def test_the_cpu_touches_no_driver(self):
        self.install("none")
        for flags in ["--device cpu", "--no-opencl", ""]:
            self.cli(f"run spots.tif {flags}")
        self.assertEqual(self.logged("load"), [])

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
            self.cli("run spots.tif --device opencl")
            return len(self.logged("load"))

        self.install("none")
        self.assertGreater(loads(), 1)
        self.assertEqual(loads(), 1)
        self.environment["FRAMEPEAK_TEST_DRIVER"] = "crash"
        self.assertIn("crashed", self.cli("run spots.tif --device opencl", status=1).stderr)

    def test_a_failure_in_mid_run_keeps_the_earlier_export(self):
        self.install("mid-run")
        save("movie.tif", blinking(30))
        self.cli("run spots.tif --csv out.csv")
        self.assert_refused("run movie.tif --device opencl --csv out.csv --difference out.tif", 1, "built-in CPU")
