"""Compiles all kernels for an Intel and an AMD laptop GPU, with their makers' compilers and no such GPU.

It fails if one does not compile, or if one that users' jobs spend their time in keeps values in slow memory. The
teaching variants only have to compile. compilers.sh installs what it needs, and runs it.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.drivers.kernel_names import KERNELS, all_kernels, kernels_in

TEACHING = kernels_in(
    "".join((KERNELS / f"variants/{name}.cl").read_text() for name in ["plain", "vector", "local", "image"])
)


def output_of(*command: str | Path) -> str:
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace", check=False)
    if result.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))}\n{result.stdout}")
    return result.stdout


def programs_in(folder: Path, build: Path) -> list[Path]:
    """What a race and `check` build on a laptop's GPU, each with its options in the first line."""
    (folder / "stand_in.icd").write_text(f"{build / 'tests/drivers/libstand_in_driver.so'}\n")
    settings = [
        f"OCL_ICD_VENDORS={folder}",
        f"FRAMEPEAK_TEST_LOG={folder}/log",
        "FRAMEPEAK_TEST_DRIVER=Radeon under Mesa",
    ]
    # Only its programs are wanted. PoCL, behind the stand-in, cannot run the molecules' kernels in their GPU form.
    for job in "compare --frames 1:1 --laps 1", "check":
        command = ["env", *settings, str(build / "bin/framepeak-cli"), *job.split(), "--device", "gpu"]
        subprocess.run(command, cwd=folder, capture_output=True, check=False)
    return [path for path in sorted(folder.glob("*.cl")) if "// ---- kernels/" in path.read_text()]


def options_of(program: Path) -> str:
    return program.read_text().partition("\n")[0].removeprefix("// ")


def slow_bytes_on_intel(program: Path) -> dict[str, int]:
    """Iris Xe, as in the 11th generation of Core processors."""
    folder = program.with_suffix("")
    output_of(
        "ocloc",
        "compile",
        "-file",
        program,
        "-device",
        "tgllp",
        "-options",
        options_of(program),
        "--format",
        "zebin",
        "-out_dir",
        folder,
    )
    report = next(folder.glob("*.bin")).read_bytes().decode("latin-1")
    kernels = re.findall(
        r"^  - name: +(\w+)\n(    (?:user_attributes|execution_env):.*\n(?:    .*\n)*)", report, re.MULTILINE
    )
    return {name: sum(map(int, re.findall(r"usage: +\w+\n +size: +(\d+)", text))) for name, text in kernels}


def slow_bytes_on_amd(program: Path) -> dict[str, int]:
    """Radeon 680M, as in Ryzen 6000 processors."""
    libraries = next(Path("/usr/lib").glob("*/amdgcn/bitcode"))
    target = ["-target", "amdgcn-amd-amdhsa", "-mcpu=gfx1035", f"--rocm-device-lib-path={libraries}"]
    report = output_of("clang-15", "-cl-std=CL1.2", *target, "-O3", *options_of(program).split(), "-S", "-o-", program)
    return {
        name: int(size) for name, size in re.findall(r"\.name: +(\w+)\n +\.private_segment_fixed_size: +(\d+)", report)
    }


def main() -> None:
    compilers = {"intel-gpu": slow_bytes_on_intel, "amd-gpu": slow_bytes_on_amd}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compiler", choices=compilers)
    parser.add_argument("build", type=Path, help="the build folder")
    arguments = parser.parse_args()

    faults = []
    compiled: set[str] = set()
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        programs = programs_in(Path(folder), arguments.build.resolve())
        for program, slow_bytes in zip(programs, pool.map(compilers[arguments.compiler], programs), strict=True):
            compiled |= slow_bytes.keys()
            faults += [
                f"{name} keeps {size} bytes in slow memory, with {options_of(program)}"
                for name, size in slow_bytes.items()
                if size > 0 and name not in TEACHING
            ]
    faults += [f"{name} was not compiled" for name in all_kernels() - compiled]
    print(f"{len(compiled)} kernels in {len(programs)} programs")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
