#!/usr/bin/env python3
"""Asks pcbase and solution-finder the same random path, cover and setup questions."""

import csv
import io
import json
import random
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator

from agree import random_field, random_pattern
from programs import Programs, program_options

RULES = ["srs", "jstris", "hard"]
MODES = ["normal", "tetris", "tetris-end", "tsm", "tss", "tsd", "b2b", "2L", "2L-or-pc", "3L-or-pc"]

# What each program answered, and the question.
Outcome = tuple[object, object, list[str]]


def picture_of(fumen: str) -> str:
    """The fumen up to its comment, which may be any playable order."""
    return fumen.split("@")[1].replace("?", "").rsplit("AgW", 1)[0]


def csv_rows(text: str) -> Counter[object]:
    """The rows, in no order and with each cell's list in no order."""
    return Counter(
        tuple(tuple(sorted(picture_of(item) if "@" in item else item for item in cell.split(";")))
              for cell in row)
        for row in csv.reader(io.StringIO(text)))


def within_pattern(solution_csv: str, pattern_csv: str) -> str:
    """Drops the queues outside the pattern, which solution-finder lists as served too."""
    queues = {line.split(",")[0] for line in pattern_csv.splitlines()}
    header, *rows = csv.reader(io.StringIO(solution_csv))
    for row in rows:
        served = [queue for queue in row[7].split(";") if queue in queues]
        row[4], row[7] = str(len(served)), ";".join(served)
    return "\n".join(",".join(row) for row in [header, *rows])


def solvable_question(programs: Programs, dice: random.Random) -> dict[str, str]:
    """Nearly always one with a solution, as the others test little."""
    while True:
        lines = dice.choice([2, 3, 4, 4, 4, 4, 5])
        to_go = dice.randint(2, 5 if lines < 5 else 4)
        hold = dice.choice(["use", "use", "use", "avoid"])
        field = random_field(dice, lines, to_go)
        question = {"rules": dice.choice(RULES), "hold": hold,
                    "lines": str(field.count("/") + 1), "field": field,
                    "pattern": random_pattern(dice, to_go + dice.choice([0, 1, 1, 1, 2]))}
        answer = json.loads(programs.ours("paths", question, "--json", "--top", "1"))
        if answer["csv_rows"] <= 20000 and (answer["unique"] or dice.random() < 0.02):
            return question


def compare_paths(programs: Programs, dice: random.Random) -> Outcome:
    question = solvable_question(programs, dice)
    key = dice.choice(["", "pattern", "solution"])
    asked = [*question.values(), key]
    if key:
        programs.theirs("path", question, "-f", "csv", "-k", key)
        theirs = programs.written("path.csv")
        if key == "solution":
            theirs = within_pattern(theirs, programs.ours("paths", question, "-k", "pattern"))
        return csv_rows(programs.ours("paths", question, "-k", key)), csv_rows(theirs), asked
    answer = json.loads(programs.ours("paths", question, "--json", "--top", "1"))
    found = re.findall(r"Found path \[\w+\] = (\d+)", programs.theirs("path", question))
    return [answer["unique"], answer["minimal"]], list(map(int, found)), asked


def compare_cover(programs: Programs, dice: random.Random) -> Outcome:
    mode = dice.choice(MODES)
    for _ in range(50):  # looks for setups that the mode leaves some queues
        board = solvable_question(programs, dice)
        fumens = programs.ours("paths", board, "--format", "fumens", "--split").split()
        fumens = dice.sample(fumens, min(len(fumens), 3))
        question = {name: board[name] for name in ("rules", "hold", "pattern")} | {"mode": mode}
        if fumens and json.loads(programs.ours("cover", question, "--json", *fumens))["covered"]:
            break
    if question["rules"] == "srs" and dice.random() < 0.6:
        question["drop"] = dice.choice(["harddrop", "t-softdrop", "tsz", "tsm", "tss", "tsd"])
        question["last-sd"] = str(dice.randint(0, 2))
    if mode.startswith("ts") and dice.random() < 0.3:
        question["starting-b2b"] = "1"
    if (mode == "normal" or "L" in mode) and dice.random() < 0.6:
        question[dice.choice(["max-softdrop", "max-clearline"])] = str(dice.randint(0, 2))
    flags = [flag for flag in ("--mirror", "--priority") if dice.random() < 0.4]
    ours = programs.ours("cover", question, "--format", "csv", *flags, *fumens)
    programs.theirs("cover", question, *[word for flag in flags for word in (flag, "yes")],
                    "-t", *fumens)
    return (ours.splitlines()[1:], programs.written("cover.csv").splitlines()[1:],
            [*map(str, question.items()), *flags, *fumens])


def random_outline(dice: random.Random, lines: int, pieces: int) -> str:
    """A pit to fill, with some of it as margin, beside some open floor."""
    rows = random_field(dice, lines, pieces).split("/")
    margin, opened = dice.choice([0, 0.2, 0.4]), dice.choice([None, 0, 9])
    return "/".join(
        "".join("*."[dice.random() < margin] if cell == "_" else "X_"[x == opened]
                for x, cell in enumerate(row))
        for row in rows)


def compare_setup(programs: Programs, dice: random.Random) -> Outcome:
    while True:
        pieces = dice.randint(2, 5)
        question = {"rules": dice.choice(RULES), "hold": dice.choice(["use", "use", "avoid"]),
                    "field": random_outline(dice, dice.randint(2, 4), pieces),
                    "pattern": random_pattern(dice, pieces + dice.randint(-1, 1)),
                    "exclude": dice.choice(["none", "none", "holes", "strict-holes"])}
        any_order = dice.random() < 0.3
        try:
            answer = json.loads(programs.ours("setups", question, "--json", "--top", "1",
                                              *["--any-order"] * any_order))
        except subprocess.CalledProcessError:  # nothing to fill, or too few pieces
            continue
        if answer["builds"] or dice.random() < 0.02:
            break
    log = programs.theirs("setup", question, "-c", "yes" if any_order else "no")
    found = re.findall(r"Found solutions = (\d+)", log)
    return [answer["shapes"]], list(map(int, found)), [*question.values(), str(any_order)]


COMPARISONS: dict[str, Callable[[Programs, random.Random], Outcome]] = {
    "path": compare_paths, "cover": compare_cover, "setup": compare_setup}


def verdicts(programs: Programs, kind: str, seeds: range) -> Iterator[str]:
    for seed in seeds:
        try:
            ours, theirs, question = COMPARISONS[kind](programs, random.Random(seed))
        except subprocess.SubprocessError as failure:
            print(f"seed {seed}: {failure}", flush=True)
            yield "unanswered"
            continue
        if ours != theirs:
            print(f"seed {seed} differs: {' '.join(question)}: {ours!s:.60} {theirs!s:.60}",
                  flush=True)
        yield "equal" if ours == theirs else "different"


def main() -> int:
    parser = program_options(__doc__)
    parser.add_argument("kind", choices=COMPARISONS)
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.count)
    tally = Counter(verdicts(Programs(options), options.kind, seeds))
    print(f"seed {options.seed}: {dict(tally)}")
    return 1 if tally["different"] else 0


if __name__ == "__main__":
    sys.exit(main())
