"""Runs pcbase and solution-finder on one question, each on one thread."""

import argparse
import subprocess
import tempfile
from pathlib import Path

SECONDS_ALLOWED = 120


class Programs:
    """A question maps pcbase's option names to their values."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.pcbase = str(options.pcbase.resolve())
        self.sfinder = str(options.finder.resolve())
        self.tables = options.tables
        self.rules = {"srs": ["-K", "srs"], "hard": ["-d", "harddrop"],
                      "jstris": ["-K", str(options.jstris.resolve()), "-d", "180"]}
        self.scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self.scratch.name)

    def run(self, command: list[str]) -> str:
        return subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8",
                              check=True, timeout=SECONDS_ALLOWED).stdout

    def ours(self, verb: str, question: dict[str, str], *more: str) -> str:
        options = [f"--{name}={value}" for name, value in question.items()]
        return self.run([self.pcbase, verb, "--threads=1", "--tables", self.tables, *options,
                         *more])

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
        return self.run([*command, *(["-th", "1"] if verb == "path" else []), *more])

    def written(self, name: str) -> str:
        return (self.folder / "output" / name).read_text(encoding="utf-8")
