"""The real program on the GPUs that students have. None is at hand, so poses.h answers in their place."""

import numpy as np

from tests.cli.support import blinking, save
from tests.drivers.support import DriverTest


class LaptopsTest(DriverTest):
    def setUp(self):
        super().setUp()
        self.movie = np.tile(blinking()[:, :, :48], (5, 6, 6))
        save("movie.tif", self.movie)
        self.cli("run movie.tif --device cpu --csv cpu.csv")

    def run_on(self, device):
        """The summary of a right run, whose calls are then alone in the log."""
        self.cli(f"run movie.tif --device {device}")
        self.logged("launch")
        summary = self.json(f"run movie.tif --device {device} --csv out.csv")
        self.assert_same_bytes("out.csv", "cpu.csv")
        return summary

    def uploaded_share(self):
        return sum(map(int, self.logged("upload"))) / self.movie.nbytes

    def test_the_makers_driver_comes_before_microsofts_layer(self):
        self.install("Radeon under Windows")
        self.environment["POCL_DEVICES"] = "pthread pthread"
        for name in ["radeon", "gfx1035", "gpu", "opencl"]:
            self.assertEqual(self.json(f"run movie.tif --device {name}")["device"], "opencl:0.1")
        self.assertEqual(self.run_on("opencl:0.1")["device_name"], "AMD Radeon(TM) 680M (gfx1035)")
        launches = len(self.logged("launch"))
        self.run_on("opencl:0.0")
        self.assertEqual(len(self.logged("launch")), launches, "one compute unit must not cut the work finer")

    def test_a_ryzens_gpu_gets_no_upload_whatever_mesa_says(self):
        self.install("Radeon under Mesa")
        self.assertEqual(self.run_on("radeon")["timing_ms"]["upload"], 0)
        self.assertLess(self.uploaded_share(), 0.01)

    def test_a_graphics_card_gets_its_upload(self):
        self.install("graphics card")
        self.assertGreater(self.run_on("radeon")["timing_ms"]["upload"], 0)
        self.assertGreaterEqual(self.uploaded_share(), 1)

    def test_pocl_fits_in_vectors_though_it_states_none_on_arm64(self):
        self.install("no vectors")
        save("small.tif", blinking())
        self.cli("run small.tif --device opencl --events out.csv")
        programs = "".join(path.read_text() for path in self.notes.glob("log*.cl"))
        self.assertIn("#define ITEMS_PER_GROUP 1\n", programs)
