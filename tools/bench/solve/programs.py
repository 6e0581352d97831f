"""Runs pcbase and solution-finder on one question, and times each process."""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path

SECONDS_ALLOWED = 120
CASE_COLUMNS = ("rules", "hold", "lines", "field", "pattern")


def program_options(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("pcbase", type=Path)
    parser.add_argument("finder", type=Path, help="a program that runs solution-finder")
    parser.add_argument("jstris", type=Path, help="solution-finder's jstris180.properties")
    parser.add_argument("--tables", default="", help="pcbase's tables (default: none)")
    return parser


class Programs:
    """A question maps pcbase's option names to their values."""

    def __init__(self, options: argparse.Namespace, one_thread: bool = True) -> None:
        self.one_thread = one_thread
        self.seconds = 0.0  # of the last process
        self.pcbase = str(options.pcbase.resolve())
        self.sfinder = str(options.finder.resolve())
        self.tables = options.tables and str(Path(options.tables).resolve())
        self.rules = {"srs": ["-K", "srs"], "hard": ["-d", "harddrop"],
                      "jstris": ["-K", str(options.jstris.resolve()), "-d", "180"]}
        self.scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self.scratch.name)

    def run(self, command: list[str]) -> str:
        start = time.perf_counter()
        done = subprocess.run(command, cwd=self.folder, capture_output=True, check=True,
                              timeout=SECONDS_ALLOWED)
        self.seconds = time.perf_counter() - start
        return done.stdout.decode(errors="replace")

    def ours(self, verb: str, question: dict[str, str], *more: str) -> str:
        options = [f"--{name}={value}" for name, value in question.items()]
        options += ["--threads=1"] * self.one_thread
        return self.run([self.pcbase, verb, "--tables", self.tables, *options, *more])

    def theirs(self, verb: str, question: dict[str, str], *more: str) -> str:
        command = [self.sfinder, verb, *self.rules[question["rules"]], "-p", question["pattern"]]
        for name, value in question.items():
            if name not in ("rules", "pattern", "field", "lines"):
                command += [f"--{name}", value]
        if "field" in question:
            rows = question["field"].replace("-", "_" * 10).split("/")
            lines = question.get("lines", str(len(rows)))
            (self.folder / "field.txt").write_text("\n".join([lines, *rows]))
            command += ["-fp", "field.txt"]
        command += ["-th", "1"] * (self.one_thread and verb in ("path", "percent"))
        return self.run([*command, *more])

    def written(self, name: str) -> str:
        return (self.folder / "output" / name).read_text(encoding="utf-8")
