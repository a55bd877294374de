"""Each way of testing a device launches every kernel. A new kernel fails here until a test's job reaches it."""

import os
import subprocess

from tests.drivers.kernel_names import all_kernels
from tests.drivers.support import DriverTest


class CoverageTest(DriverTest):
    def setUp(self):
        super().setUp()
        self.install("none")

    def never_launched(self):
        self.assertIn("searchSmoothed", all_kernels())
        return all_kernels() - set(self.logged("launch"))

    def test_the_self_tests_and_the_check(self):
        variants = {row["variant"] for row in self.json("compare --frames 1:1 --laps 1")["rows"]}
        self.logged("launch")
        for kernels in [*variants, "molecules"]:
            self.assertIn('"right":true', self.cli(f"probe --self-test opencl:0.0 --of {kernels},1,1").stdout)
        self.assertEqual(self.never_launched(), set())

        self.cli("check --device opencl")  # After this, no self-test adds its launches to the log.
        self.logged("launch")
        self.cli("check --device opencl")
        self.assertEqual(self.never_launched(), {"copy"}, "the timed copy alone has no result to check")

    def test_the_part_of_conformance_that_oclgrind_runs(self):
        command = [os.environ["FRAMEPEAK_CONFORMANCE"], "everyKernelOnATinyMovie", "theMoleculesKernelsOnATinyMovie"]
        subprocess.run(command, env={**self.environment, "FRAMEPEAK_TEST_SUBJECTS": "^opencl"}, check=True)
        self.assertEqual(self.never_launched(), set())
