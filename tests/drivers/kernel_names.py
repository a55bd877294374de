"""The kernels that a user's job can launch in Framepeak's own process."""

import re
from pathlib import Path

KERNELS = Path(__file__).parents[2] / "kernels"
# These run only beside a student's kernel, in a child process, and tests/lab tries each.
OF_THE_LAB = {"lab", "lessons"}


def kernels_in(source: str) -> set[str]:
    code = re.sub(r"//.*", "", source)
    return set(re.findall(r"\b(?:__)?kernel\b[^;{]*?\bvoid\s+(\w+)\s*\(", code))


def all_kernels() -> set[str]:
    files = [path for path in KERNELS.rglob("*.cl") if path.relative_to(KERNELS).parts[0] not in OF_THE_LAB]
    return {name for path in files for name in kernels_in(path.read_text())}
