#!/usr/bin/env python3
"""Times `percent` beside solution-finder on the cases that take solution-finder over a second."""

import csv
from pathlib import Path
from statistics import geometric_mean, median

from percent_answers import ask_finder, ask_pcbase
from programs import CASE_COLUMNS, Programs, program_options

CASES = Path(__file__).resolve().parents[3] / "tests/cases/percent.tsv"
RUNS = 15


def main() -> None:
    programs = Programs(program_options(__doc__).parse_args())
    ratios = []
    print("id\tsolution-finder s\tpcbase ms\tratio")
    for case in csv.DictReader(CASES.read_text().splitlines(), delimiter="\t"):
        question = {name: case[name] for name in CASE_COLUMNS}
        theirs = ask_finder(programs, question, False)
        runs = [ask_pcbase(programs, question, False) for _ in range(RUNS)]
        if (runs[0].solved, runs[0].total) != (theirs.solved, theirs.total):
            raise SystemExit(f"the answers to {case['id']} differ")
        seconds = median(run.seconds for run in runs)
        ratio = theirs.seconds / seconds
        print(f"{case['id']}\t{theirs.seconds:.2f}\t{seconds * 1e3:.1f}\t{ratio:.0f}", flush=True)
        if theirs.seconds > 1:
            ratios.append(ratio)
    if ratios:
        print(f"{len(ratios)} cases over a second: geometric mean {geometric_mean(ratios):.0f}x, "
              f"least {min(ratios):.0f}x")


if __name__ == "__main__":
    main()
