"""Runs the real program on stand_in_driver.cpp."""

import os
import tempfile
from pathlib import Path

from tests.cli.support import CliTest

POCL = "/etc/OpenCL/vendors/pocl.icd"


class DriverTest(CliTest):
    """No driver is installed at first."""

    def setUp(self):
        super().setUp()
        if not Path(POCL).exists():
            self.skipTest("The stand-in drivers are made from PoCL.")
        Path("vendors").mkdir()
        self.environment = {
            **os.environ,
            "OCL_ICD_VENDORS": os.path.abspath("vendors"),
            "POCL_CACHE_DIR": os.environ["XDG_CACHE_HOME"] + "/pocl/kcache",
        }
        self.notes = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def cli(self, words, *more, **options):
        return super().cli(words, *more, env=self.environment, timeout=1500, **options)

    def install(self, driver):
        """Framepeak then remembers nothing of earlier drivers, while PoCL keeps what it has compiled."""
        Path("vendors/stand_in.icd").write_text(os.environ["FRAMEPEAK_STAND_IN_DRIVER"] + "\n")
        self.environment["FRAMEPEAK_TEST_DRIVER"] = driver
        self.environment["FRAMEPEAK_TEST_LOG"] = str(self.notes / "log")
        self.environment["XDG_CACHE_HOME"] = tempfile.mkdtemp(dir=self.notes)

    def logged(self, what):
        """What follows `what` in the driver's log, which is then emptied."""
        log = self.notes / "log"
        lines = [line.partition(" ") for line in log.read_text().splitlines()] if log.exists() else []
        log.write_text("")
        return [rest for first, _, rest in lines if first == what]
