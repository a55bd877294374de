"""The build's check of layers and class names refuses what it should."""

import subprocess
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "core/layers.cmake"


def complaints(sources):
    with tempfile.TemporaryDirectory() as root:
        for name, text in sources.items():
            Path(root, name).parent.mkdir(parents=True, exist_ok=True)
            Path(root, name).write_text(text)
        result = subprocess.run(["cmake", f"-DROOT={root}", "-P", SCRIPT], capture_output=True, text=True)
    return " ".join(result.stderr.split()) if result.returncode else ""


class LayersTest(unittest.TestCase):
    def test_includes(self):
        for source, header, is_allowed in [
            ("core/engine/a.cpp", "core/model/b.h", True),
            ("app/a.cpp", "core/backends/cpu/b.h", True),
            ("core/input/tiff/dialects/a.cpp", "core/input/tiff/b.h", True),
            ("core/input/names/a.cpp", "core/input/tiff/b.h", False),
            ("app/a.cpp", "core/input/tiff/b.h", False),
            ("core/model/a.h", "core/engine/b.h", False),
            ("core/input/a.cpp", "core/backends/b.h", False),
            ("core/engine/a.cpp", "core/backends/opencl/b.h", False),
            ("core/base/a.cpp", "../engine/b.h", False),
        ]:
            found = complaints({source: f'#include "{header}"\n'})
            self.assertEqual(found, "") if is_allowed else self.assertIn(f"{source} may not include {header}", found)

    def test_class_names(self):
        shared = "\nclass Series final : public Base {\n};\n"
        private = "\nnamespace {\n\nstruct Series {\n};\n\n}  // namespace\n"
        self.assertIn("Series is defined in both", complaints({"core/input/a.h": shared, "ui/b.cpp": shared}))
        self.assertEqual(complaints({"core/input/a.h": shared, "ui/b.cpp": private, "ui/c.h": "\nclass Series;\n"}), "")
