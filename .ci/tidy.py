#!/usr/bin/env python3
"""Runs clang-tidy on C++ files, and skips those that have passed before.

Most of clang-tidy's time goes to the libraries' headers, so files of one folder are checked together.

A pass leaves a stamp named by a hash of the source, the project headers that it includes, the configuration and
clang-tidy's version. No path of the checkout enters the hash, so all clones share their stamps.
"""

import argparse
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

BUILD = Path("build")
INCLUDE = re.compile(r'^\s*#\s*(?:include|define\s+HWY_TARGET_INCLUDE)\s+"([^"]+)"', re.MULTILINE)
# The flags that change what code means. The others are GCC's own, and clang refuses some of them.
MEANINGFUL_FLAGS = ("-D", "-I", "-isystem", "-std=", "-fPIC")
WINDOWS_FLAGS = ["--target=x86_64-w64-mingw32", "-std=c++20", "-isystem", "/usr/x86_64-w64-mingw32/include"]


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@cache
def project_files() -> list[Path]:
    names = output_of("git", "ls-files", "--cached", "--others", "--exclude-standard", "*.h", "*.cpp").splitlines()
    return sorted(path for path in map(Path, names) if path.exists())


@cache
def included_by(file: Path) -> list[Path]:
    endings = tuple("/" + name for name in INCLUDE.findall(file.read_text()))
    return [path for path in project_files() if f"/{path}".endswith(endings)]


def with_headers(source: Path) -> list[Path]:
    """The source and every project header that it reaches."""
    files = [source]
    for file in files:
        files += [header for header in included_by(file) if header not in files]
    return files


def sources_for(files: list[Path]) -> list[Path]:
    """The sources among the files, and one more for each header that none of them includes."""
    sources = [file for file in files if file.suffix == ".cpp"]
    for header in files:
        if not any(header in with_headers(source) for source in sources):
            users = [file for file in project_files() if file.suffix == ".cpp" and header in with_headers(file)]
            sources += sorted(users, key=lambda user: user.stem != header.stem)[:1]
    return sources


@cache
def compile_commands() -> dict[Path, str]:
    entries = json.loads((BUILD / "compile_commands.json").read_text())
    return {Path(entry["file"]).resolve(): entry["command"] for entry in entries}


def flags_for(source: Path) -> list[str] | None:
    if source.parent == Path("installer/windows"):
        return WINDOWS_FLAGS
    command = compile_commands().get(source.resolve())
    if command is None:
        return None
    return [flag for flag in shlex.split(command.replace("-isystem ", "-isystem")) if flag.startswith(MEANINGFUL_FLAGS)]


@cache
def tool_and_configuration() -> bytes:
    version = re.findall(r"version \S+", output_of("clang-tidy", "--version"))[0]
    return str(version).encode() + Path(".clang-tidy").read_bytes()


@cache
def stamp_name(source: Path) -> str:
    digest = hashlib.sha256(tool_and_configuration())
    for file in with_headers(source):
        digest.update(str(file).encode() + file.read_bytes())
    return digest.hexdigest()


def groups_of(sources: list[Path]) -> list[list[Path]]:
    """Files that can be compiled as one, longest group first. Highway includes a file once for each target."""
    alike: dict[object, list[Path]] = {}
    for source in sources:
        is_alone = "HWY_TARGET_INCLUDE" in source.read_text()
        alike.setdefault(source if is_alone else (source.parent, tuple(flags_for(source) or ())), []).append(source)
    return sorted(alike.values(), key=len, reverse=True)


def passes(sources: list[Path], stamps: Path) -> bool:
    flags = flags_for(sources[0])
    if flags is None:
        print(f"Not part of the build in {BUILD}/:", *sources, flush=True)
        return False
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as joined:
        joined.writelines(f'#include "{source.resolve()}"\n' for source in sources)
        joined.flush()
        checked = joined.name if len(sources) > 1 else str(sources[0])
        # Library templates that nobody uses stay unparsed, which saves about a quarter of the time.
        command = ["clang-tidy", "--quiet", "--config-file=.clang-tidy", checked, "--", "-fdelayed-template-parsing"]
        result = subprocess.run([*command, *flags], capture_output=True, text=True)
    if len(sources) > 1 and "clang-diagnostic-error" in result.stdout:  # Two files have a private name in common.
        half = len(sources) // 2
        return passes(sources[:half], stamps) & passes(sources[half:], stamps)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
        return False
    for source in sources:
        (stamps / stamp_name(source)).touch()
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stamps", type=Path, required=True, help="the folder that remembers what has passed")
    parser.add_argument("files", type=Path, nargs="+", help="sources and headers, relative to the project's root")
    arguments = parser.parse_args()
    arguments.stamps.mkdir(parents=True, exist_ok=True)
    due = [source for source in sources_for(arguments.files) if not (arguments.stamps / stamp_name(source)).exists()]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda group: passes(group, arguments.stamps), groups_of(due)))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
