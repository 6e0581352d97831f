#!/usr/bin/env python3
"""Times `pcbase paths` beside solution-finder's `path`, as whole processes that write HTML."""

import csv
import statistics
import time
from collections.abc import Callable
from pathlib import Path

from finder import program_options
from programs import Programs

CASES = Path(__file__).resolve().parents[3] / "tests/cases/path.tsv"


def seconds_of(run: Callable[[], object]) -> float:
    start = time.perf_counter()
    run()
    return time.perf_counter() - start


def main() -> None:
    parser = program_options(__doc__)
    parser.add_argument("--cases", type=Path, default=CASES)
    options = parser.parse_args()
    programs = Programs(options)
    ratios = []
    with options.cases.open() as cases:
        for case in csv.DictReader(cases, delimiter="\t"):
            asked = {name: case[name] for name in ("rules", "hold", "lines", "field", "pattern")}
            theirs = seconds_of(lambda: programs.theirs("path", asked))
            ours = statistics.median(
                seconds_of(lambda: programs.ours("paths", asked, "--output=paths.html"))
                for _ in range(5))
            print(f"{case['id']:28}{theirs:8.2f} s{1000 * ours:9.1f} ms{theirs / ours:8.0f}x")
            if theirs > 1:
                ratios.append(theirs / ours)
    print(f"{len(ratios)} cases over a second: {statistics.geometric_mean(ratios):.0f}x in "
          f"geometric mean, {min(ratios):.0f}x at least")


if __name__ == "__main__":
    main()
