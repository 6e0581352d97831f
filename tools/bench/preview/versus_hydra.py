#!/usr/bin/env python3
"""Compare `pcbase best` with Hydra: the same seeded questions, answers, times and memory.

`ask` prints a table of questions with Hydra's answers and times, and `check` reads one and puts
each row to pcbase. Hydra's folder holds its program, weights.txt and the graph.bin that
`pcbase export hydra --rules jstris` writes.
"""

import argparse
import csv
import json
import random
import resource
import subprocess
import sys
import time
from pathlib import Path

PIECES = "IJLOSTZ"
FULL_ROW = "X" * 10
ASKED = ["field", "held", "queue", "bag"]
BEST = ["best", "--rules", "jstris", "--lines", "4", "--json"]
NOTICEABLE_MS = 10

Row = dict[str, str]


class Program:
    """A child that answers each line of its input with one line."""

    def __init__(self, command: list[str], folder: Path | None = None) -> None:
        self.child = subprocess.Popen(command, cwd=folder, text=True, stdin=subprocess.PIPE,
                                      stdout=subprocess.PIPE,
                                      stderr=subprocess.DEVNULL if folder else None)

    def ask(self, text: str) -> tuple[str, float]:
        """The answer, and how many milliseconds it took."""
        assert self.child.stdin and self.child.stdout
        start = time.perf_counter()
        print(text, file=self.child.stdin, flush=True)
        answer = self.child.stdout.readline()
        if not answer:
            sys.exit(f"no answer to: {text}")
        return answer.strip(), 1000 * (time.perf_counter() - start)

    def finish(self) -> None:
        assert self.child.stdin
        self.child.stdin.close()
        self.child.wait()


def peak_megabytes() -> float:
    """Of the largest child that has finished."""
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6


class Pcbase(Program):
    def __init__(self, path: str, options: list[str]) -> None:
        super().__init__([path, *BEST, "--batch", "-", *options])
        print("\t".join(ASKED), file=self.child.stdin)

    def ask_row(self, row: Row) -> tuple[str, float]:
        return self.ask("\t".join(row[name] for name in ASKED))


def deal(chance: random.Random, see: int) -> Row:
    """Any held piece, and a queue from any place in a run of bags."""
    run = [piece for _ in range(4) for piece in chance.sample(PIECES, 7)]
    start = chance.randrange(7)
    end = start + see - 1
    return {"held": chance.choice(PIECES), "queue": "".join(run[start:end]),
            "bag": "".join(sorted(run[end:end + 7 - end % 7]))}


def with_piece(rows: list[str], cells: list[list[int]]) -> list[str]:
    """Rows are listed from the floor, with the cleared ones first."""
    rows = list(rows)
    cleared = rows.count(FULL_ROW)
    for x, y in cells:
        rows[cleared + y] = rows[cleared + y][:x] + "X" + rows[cleared + y][x + 1:]
    return sorted(rows, key=lambda row: row != FULL_ROW)


def part_built(chance: random.Random, solver: Pcbase, placed: int) -> str:
    """A board of random moves, each of which some random queue can go on to clear."""
    rows = ["_" * 10] * 4
    while placed:
        answer, _ = solver.ask_row({"field": "/".join(reversed(rows)), **deal(chance, 11)})
        moves = [entry["move"] for entry in json.loads(answer)["moves"] if entry["solved"]]
        if moves:
            rows = with_piece(rows, chance.choice(moves)["cells"])
            placed -= 1
    return "/".join(reversed(rows))


def hydra_question(row: Row) -> str:
    bits = row["field"].translate(str.maketrans("X_", "10", "/"))
    seen = row["held"] + row["queue"]
    return f"-f {int(bits, 2)} -s {len(seen)} {seen} {row['bag']}"


def make_questions(given: argparse.Namespace) -> list[Row]:
    chance = random.Random(given.seed)
    solver = Pcbase(given.pcbase, ["--all"])
    questions = [{"field": part_built(chance, solver, placed),
                  **deal(chance, min(see, 11 - placed))}
                 for _ in range(given.each) for placed in given.placed for see in given.see]
    solver.finish()
    return questions


def ask_hydra(given: argparse.Namespace) -> None:
    questions = make_questions(given)
    modes = ["-w"] * given.weighted + ["-t"] * given.two_line
    hydra = Program([str(given.hydra.resolve()), "-o", "-m", str(given.threads), *modes],
                    given.hydra.parent)
    hydra.ask("-s 11 IJLOSTZIJLO STZ")  # Waits for the graph to load.
    print(*ASKED, "answer", "hydra_ms", sep="\t")
    for row in questions:
        answer, ms = hydra.ask(hydra_question(row))
        print(*(row[name] for name in ASKED), answer, f"{ms:.1f}", sep="\t", flush=True)
    hydra.finish()
    print(f"Hydra's peak memory: {peak_megabytes():.0f} MB", file=sys.stderr)


def print_times(name: str, times: list[tuple[float, float]]) -> None:
    theirs, ours = (sum(column) for column in zip(*times))
    slower = sum(mine > hydra > NOTICEABLE_MS for hydra, mine in times)
    noticed = sum(hydra > NOTICEABLE_MS for hydra, _ in times)
    print(f"{name:18} {len(times):4} questions  Hydra {theirs:9.0f} ms  pcbase {ours:8.0f} ms  "
          f"{theirs / ours:6.1f}x  slower on {slower} of {noticed} over {NOTICEABLE_MS} ms")


def ask_alone(path: str, options: list[str], row: Row) -> tuple[str, float]:
    """As Pcbase.ask_row, but the time is that of a whole process."""
    asked = [word for name in ASKED for word in (f"--{name}", row[name])]
    start = time.perf_counter()
    answer = subprocess.check_output([path, *BEST, *options, *asked], text=True)
    return answer, 1000 * (time.perf_counter() - start)


def check_pcbase(given: argparse.Namespace) -> None:
    modes = ["--two-line"] * given.two_line
    if given.weighted:
        modes += ["--weights", str(given.hydra.parent / "weights.txt")]
    options = ["--threads", str(given.threads), *modes]
    solver = None if given.alone else Pcbase(given.pcbase, options)
    groups: dict[str, list[tuple[float, float]]] = {}
    wrong = 0
    for row in csv.DictReader(sys.stdin, delimiter="\t"):
        answer, ms = solver.ask_row(row) if solver else ask_alone(given.pcbase, options, row)
        if json.loads(answer).get("cost" if given.weighted else "solved") != int(row["answer"]):
            print("differs:", row, answer)
            wrong += 1
        board = "part-built" if "X" in row["field"] else "empty"
        for name in (f"see {len(row['queue']) + 1}, {board}", "total"):
            groups.setdefault(name, []).append((float(row["hydra_ms"]), ms))
    for name in sorted(groups):
        print_times(name, groups[name])
    if solver:
        solver.finish()
    print(f"{wrong} answers differ; pcbase's peak memory: {peak_megabytes():.0f} MB")
    sys.exit(wrong > 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["ask", "check"])
    parser.add_argument("hydra", type=Path, help="Hydra's program")
    parser.add_argument("--pcbase", default="build/pcbase")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--weighted", action="store_true")
    parser.add_argument("--two-line", action="store_true")
    parser.add_argument("--alone", action="store_true", help="check with a process per question")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--see", type=int, nargs="+", default=[5, 6, 7, 8])
    parser.add_argument("--placed", type=int, nargs="+", default=[0, 1, 2, 3],
                        help="how many pieces are on the boards")
    parser.add_argument("--each", type=int, default=1, help="questions for each see and placed")
    given = parser.parse_args()
    (ask_hydra if given.action == "ask" else check_pcbase)(given)


if __name__ == "__main__":
    main()
