"""Time each query verb through every interface, and check that their answers agree.

The tables folder must hold the `tetrio` tables reach, chance and dpc. See docs/performance.md.
"""

import argparse
import csv
import json
import os
import resource
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

import pcbase
from questions import PIECES, VERBS, Dealer, Question, Size

SECONDS, TENFOLD_SECONDS, TENFOLD_MEMORY = 3, 10, "256M"
KINDS = ("reach", "chance", "dpc")
CALL_COLUMNS = ("field", "held", "bag", "queue", "pattern", "fumen", "pieces")


def dpc_rate(tables: pcbase.Tables, question: Question) -> int:
    found = tables.opener(question["queue"], question["held"], question["bag"], goal="dpc")
    return found.clear.solved if found else 0


PYTHON: dict[str, Callable[[pcbase.Tables, Question], int]] = {
    "potential": lambda t, q: t.potential(q["field"], q["bag"], q["held"]).solved,
    "percent": lambda t, q: t.percent(q["field"], q["pattern"]).chance.solved,
    "saves": lambda t, q: t.percent(q["field"], q["pattern"], save=",".join(PIECES)).chance.solved,
    "solve": lambda t, q: t.solve(q["field"], q["queue"], q["held"]) is not None,
    "best": lambda t, q: t.best(q["field"], q["queue"], q["held"], q["bag"]).solved,
    "opener": dpc_rate,
    "plan": lambda t, q: t.plan(q["queue"]).score,
    "construct": lambda t, q: len(t.construct(q["field"]).moves or ()),
}

ROUTES: dict[str, tuple[str, Callable[[Question], Question], Callable[[Any], int]]] = {
    "potential": ("potential", lambda q: q, lambda a: int(a["solved"])),
    "solve": (
        "solutions",
        lambda q: {"field": q["field"], "held": q["held"], "next": q["queue"]},
        lambda a: bool(a["solutions"]),
    ),
    "paths": (
        "solutions",
        lambda q: {"field": q["field"], "held": q["pattern"][0]},
        lambda a: int(a["unique"]),
    ),
    "best": (
        "moves",
        lambda q: dict(field=q["field"], held=q["held"], next=q["queue"], bag=bag_before(q)),
        lambda a: max((move["solved"] for move in a["moves"]), default=0),
    ),
}


def bag_before(question: Question) -> str:
    bag = question["bag"]
    for piece in reversed(question["queue"]):
        bag = piece if len(bag) == 7 else bag + piece
    return bag


def cpu_seconds(who: int) -> float:
    usage = resource.getrusage(who)
    return usage.ru_utime + usage.ru_stime


@dataclass
class Trial:
    """Each answer is the verb's figure, or the reason why there is none."""

    answers: list[int | str] = field(default_factory=list)
    wall: float = 0
    cpu: float = 0

    @contextmanager
    def timed(self, who: int = resource.RUSAGE_CHILDREN) -> Iterator[None]:
        wall, cpu = time.perf_counter(), cpu_seconds(who)
        yield
        self.wall += time.perf_counter() - wall
        self.cpu += cpu_seconds(who) - cpu

    def run(self, command: list[str], text: str = "") -> tuple[str, str]:
        with self.timed():
            done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
        return done.stdout, done.stderr

    def __str__(self) -> str:
        reasons = [answer for answer in self.answers if isinstance(answer, str)]
        if "needs a table" in reasons:
            return "needs a table"
        times = (1e3 * seconds / len(self.answers) for seconds in (self.wall, self.cpu))
        text = " / ".join(f"{float(f'{ms:.2g}'):,g}" for ms in times)
        return text + (f" ({len(reasons)} {reasons[0]})" if reasons else "")


def reason_in(message: str) -> str:
    for sign, reason in ("memory", "refused"), ("stopped", "stopped"), ("build", "needs a table"):
        if sign in message:
            return reason
    raise RuntimeError(message)


class Row:
    """One verb and one size."""

    def __init__(self, options: argparse.Namespace, verb: str, size: Size) -> None:
        self.build, self.tables, self.verb = options.build, str(options.tables), verb
        self.figure = VERBS[verb].figure
        self.title = f"`{verb}` | {size.size} {VERBS[verb].unit} | {size.questions}"
        with pcbase.Tables(folder=self.tables) as tables:
            dealer = Dealer(tables, f"{options.seed} {verb} {size.size}")
            self.questions = [VERBS[verb].make(dealer, size.size) for _ in range(size.questions)]

    def line(self, verb: str, tables: str, seconds: int = SECONDS) -> list[str]:
        reads_tables = [] if verb == "construct" else [f"--tables={tables}"]
        return [str(self.build / "pcbase"), verb, *reads_tables, f"--time-limit={seconds}"]

    def command(self, tables: str, before_each: Callable[[], None] = lambda: None) -> Trial:
        trial = Trial()
        for question in self.questions:
            before_each()
            options = [f"--{name}={value}" for name, value in question.items()]
            out, error = trial.run([*self.line(self.verb, tables), "--json", *options])
            trial.answers += [json.loads(out).get(self.figure, 0) if out else reason_in(error)]
        return trial

    def batch(self, command: list[str]) -> tuple[Trial, str]:
        rows = [self.questions[0].keys(), *(question.values() for question in self.questions)]
        trial = Trial()
        out, error = trial.run([*command, "--batch=-"], "\n".join(map("\t".join, rows)))
        if not out:
            raise RuntimeError(error)
        header, *answers = csv_rows(out)
        for answer in (dict(zip(header, cells)) for cells in answers):
            figure = json.loads(answer[self.figure] or "0")
            trial.answers += [reason_in(answer["error"]) if answer["error"] else figure]
        return trial, error

    def library(self) -> Trial:
        rows = ("\t".join(q.get(name, "") for name in CALL_COLUMNS) + "\n" for q in self.questions)
        program = str(self.build / "tools/bench/interfaces/bench-calls")
        trial = Trial()
        out, error = trial.run([program, self.verb, self.tables, str(SECONDS)], "".join(rows))
        if error:
            raise RuntimeError(error)
        trial.answers = [int(word) if word.isdigit() else word for word in out.split()]
        return trial

    def python(self) -> Trial:
        trial = Trial()
        with trial.timed(resource.RUSAGE_SELF):
            with pcbase.Tables(folder=self.tables, seconds=SECONDS) as tables:
                for question in self.questions:
                    try:
                        trial.answers += [PYTHON[self.verb](tables, question)]
                    except pcbase.StoppedError:
                        trial.answers += ["stopped"]
        return trial

    def server(self) -> Trial:
        route, parameters, figure = ROUTES[self.verb]
        trial, cpu = Trial(), cpu_seconds(resource.RUSAGE_CHILDREN)
        command = [*self.line("serve", self.tables), "--port=0", "--json"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout
                url = json.loads(server.stdout.readline())["url"]
                client = HTTPConnection(urlsplit(url).netloc)
                for question in self.questions:
                    with trial.timed():
                        client.request("GET", f"/api/{route}?{urlencode(parameters(question))}")
                        answer = json.load(client.getresponse())
                    error = answer.get("error")
                    trial.answers += [reason_in(error) if error else figure(answer)]
            finally:
                server.terminate()
        trial.cpu = cpu_seconds(resource.RUSAGE_CHILDREN) - cpu
        return trial


def csv_rows(text: str) -> list[list[str]]:
    separator = "\t" if "\t" in text else ","
    return list(csv.reader(text.splitlines(), delimiter=separator))


def evict(folder: Path) -> None:
    for path in folder.glob("*.pcdb"):
        with path.open() as file:
            os.fsync(file.fileno())
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def compare(row: Row, copy: Path) -> str:
    trials = [
        row.command(row.tables),
        row.batch(row.line(row.verb, row.tables))[0],
        row.library(),
        row.python() if row.verb in PYTHON else None,
        row.server() if row.verb in ROUTES else None,
        row.command(str(copy), lambda: evict(copy)),
        row.command(str(copy / "none")),
    ]
    for question, *answers in zip(row.questions, *(trial.answers for trial in trials if trial)):
        if len({answer for answer in answers if not isinstance(answer, str)}) > 1:
            raise RuntimeError(f"{row.verb} {question} has the answers {answers}")
    return " | ".join(str(trial or "") for trial in trials)


def tenfold(row: Row) -> str:
    command = [*row.line(row.verb, row.tables, TENFOLD_SECONDS), f"--memory={TENFOLD_MEMORY}"]
    trial, error = row.batch(["time", "--format=%M", *command])
    return f"{trial} | {int(error.split()[-1]) // 1024}"


def print_tables(options: argparse.Namespace, cold: Path) -> None:
    print("| Verb | Size | Asked | Command | `--batch` | C | Python | Server | Cold | No tables |")
    print("|---" * 10 + "|")
    for verb in options.verbs:
        for size in VERBS[verb].small, VERBS[verb].large:
            if size.questions:
                row = Row(options, verb, size)
                print(f"| {row.title} | {compare(row, cold)} |", flush=True)
    print("\n| Verb | Size | Asked | `--batch` | Peak MiB |\n" + "|---" * 5 + "|")
    for verb in options.verbs:
        row = Row(options, verb, VERBS[verb].tenfold)
        print(f"| {row.title} | {tenfold(row)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("tables", type=Path)
    parser.add_argument("verbs", nargs="*", default=list(VERBS))
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    # In the build folder, because a /tmp in memory cannot go cold.
    with tempfile.TemporaryDirectory(dir=options.build) as scratch:
        warm, cold = Path(scratch, "warm"), Path(scratch, "cold")
        warm.mkdir()
        cold.mkdir()
        for kind in KINDS:
            table = options.tables.resolve() / f"tetrio.{kind}.pcdb"
            (warm / table.name).symlink_to(table)
            shutil.copy(table, cold)
        options.tables = warm
        print_tables(options, cold)
    spent = cpu_seconds(resource.RUSAGE_SELF) + cpu_seconds(resource.RUSAGE_CHILDREN)
    print(f"\nThe run took {spent:.0f} CPU seconds.")


if __name__ == "__main__":
    main()
