"""Runs Framepeak's programs."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Answer = dict[str, Any]


@dataclass
class Framepeak:
    programs: Path

    @property
    def cli(self) -> Path:
        return self.programs / "framepeak-cli"

    def devices(self) -> list[Answer]:
        listing = subprocess.run([self.cli, "devices", "--json"], check=True, stdout=subprocess.PIPE).stdout
        return [device for device in json.loads(listing)["devices"] if device["usable"]]

    def measure(self, movie: Path, tasks: dict[str, Answer]) -> dict[str, Answer]:
        """Times each task on the movie in memory. bench.cpp reads a task's keys."""
        request = json.dumps({"movie": str(movie), "tasks": list(tasks.values())})
        answers = subprocess.run(
            [self.programs / "framepeak-bench"], input=request, text=True, check=True, stdout=subprocess.PIPE
        ).stdout
        return dict(zip(tasks, json.loads(answers), strict=True))

    def run_to_csv(self, movie: Path, settings: Answer) -> None:
        flags = [f"--{name}={value}" for name, value in settings.items()]
        output = movie.with_suffix(".csv")
        subprocess.run(
            [self.cli, "run", movie, "--device=cpu", "--csv", output, *flags], check=True, capture_output=True
        )
