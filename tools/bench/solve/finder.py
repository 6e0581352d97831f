"""Asks one `percent` question of pcbase and of solution-finder, and times both processes."""

import json
import re
import subprocess
import tempfile
import time
from argparse import ArgumentParser, Namespace
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Question:
    rules: str
    hold: str
    lines: str
    field: str
    pattern: str


@dataclass(frozen=True)
class Answer:
    solved: int
    total: int
    failing: frozenset[str]
    seconds: float


def program_options(description: str | None) -> ArgumentParser:
    parser = ArgumentParser(description=description)
    parser.add_argument("pcbase", type=Path)
    parser.add_argument("finder", type=Path, help="a program that runs solution-finder")
    parser.add_argument("jstris", type=Path, help="solution-finder's jstris180.properties")
    parser.add_argument("--tables", default="", help="pcbase's tables (default: none)")
    return parser


def timed(command: list[str], folder: str | None = None) -> tuple[str, float]:
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE)
    seconds = time.perf_counter() - start
    return done.stdout.decode(errors="replace"), seconds


def ask_pcbase(programs: Namespace, question: Question, all_failing: bool) -> Answer:
    command = [str(programs.pcbase.resolve()), "percent", "--json", "--threads=1"]
    command += ["--tables", programs.tables, "--failing", "all" if all_failing else "100"]
    command += [f"--{name}={value}" for name, value in vars(question).items()]
    text, seconds = timed(command)
    answer = json.loads(text)
    failing = frozenset(answer["failing"])
    return Answer(answer["solved"], answer["total"], failing, seconds)


def ask_finder(programs: Namespace, question: Question, all_failing: bool) -> Answer:
    jstris = ["-K", str(programs.jstris.resolve()), "-d", "180"]
    rules = {"srs": ["-K", "srs"], "jstris": jstris, "hard": ["-d", "harddrop"]}[question.rules]
    rows = ["_" * 10] if question.field == "-" else question.field.split("/")
    command = [str(programs.finder.resolve()), "percent", "-th", "1", "-fp", "field.txt", *rules]
    command += ["-H", question.hold, "-p", question.pattern, "-fc", "-1" if all_failing else "100"]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "field.txt").write_text("\n".join([question.lines, *rows, ""]))
        text, seconds = timed(command, folder)
    rate = re.search(r"success = .*\((\d+)/(\d+)\)", text)
    if not rate:
        raise SystemExit(f"solution-finder gave no rate for {question}")
    listed = re.findall(r"^\[([TILJSZO, ]+)\]$", text.partition("Fail pattern")[2], re.MULTILINE)
    failing = frozenset(queue.replace(", ", "") for queue in listed)
    return Answer(int(rate[1]), int(rate[2]), failing, seconds)
