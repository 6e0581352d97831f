#!/usr/bin/env python3
"""Times `pcbase paths` beside solution-finder's `path`, as whole processes that write HTML."""

import csv
import statistics
from pathlib import Path

from programs import CASE_COLUMNS, Programs, program_options

CASES = Path(__file__).resolve().parents[3] / "tests/cases/path.tsv"


def our_seconds(programs: Programs, question: dict[str, str]) -> float:
    programs.ours("paths", question, "--output=paths.html")
    return programs.seconds


def main() -> None:
    parser = program_options(__doc__)
    parser.add_argument("--cases", type=Path, default=CASES)
    options = parser.parse_args()
    programs = Programs(options)
    ratios = []
    with options.cases.open() as cases:
        for case in csv.DictReader(cases, delimiter="\t"):
            asked = {name: case[name] for name in CASE_COLUMNS}
            programs.theirs("path", asked)
            theirs = programs.seconds
            ours = statistics.median(our_seconds(programs, asked) for _ in range(5))
            print(f"{case['id']:28}{theirs:8.2f} s{1000 * ours:9.1f} ms{theirs / ours:8.0f}x")
            if theirs > 1:
                ratios.append(theirs / ours)
    print(f"{len(ratios)} cases over a second: {statistics.geometric_mean(ratios):.0f}x in "
          f"geometric mean, {min(ratios):.0f}x at least")


if __name__ == "__main__":
    main()
