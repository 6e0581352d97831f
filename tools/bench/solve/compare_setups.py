#!/usr/bin/env python3
"""Times `setups` for every leftover beside one solution-finder `percent` with six to go, and
`opener` beside `potential`. Both programs have every core; --tables needs every opener table."""

import tempfile
from itertools import combinations
from pathlib import Path
from statistics import mean, median

from finder import program_options, timed

FIELD = "XXXX______/XXXX______/XXXX______/XXXX______"
# The size of its leftover tells which perfect clear it is.
CLEARS = {"1st": 7, "2nd": 4, "3rd": 1, "4th": 5, "5th": 2, "6th": 6, "7th": 3}
QUESTIONS = [
    f"potential --field {FIELD} --held Z --bag -",
    "opener --queue TILJSZO",
    "opener --held I --queue LJTO --bag ISZ",
    "opener --goal dpc --held O --queue TILJSZ",
    "opener --goal score --queue TILJSZO",
    "opener --goal score --held T --queue ILJSZO --bag T",
    "opener --name Hachispin",
]


def main() -> None:
    programs = program_options(__doc__).parse_args()

    def ours(question: str) -> float:
        return timed([str(programs.pcbase), *question.split(), "--tables", programs.tables])[1]

    command = [str(programs.finder.resolve()), "percent", "-fp", "field.txt", "-p", "Z,*p6",
               "-K", str(programs.jstris.resolve()), "-d", "180"]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "field.txt").write_text("\n".join(["4", *FIELD.split("/"), ""]))
        print(f"solution-finder: {median(timed(command, folder)[1] for _ in range(5)):.2f} s")
    for name, size in CLEARS.items():
        times = {bag: ours(f"setups --rules jstris --bag {bag}")
                 for bag in map("".join, combinations("TILJSZO", size))}
        slowest = max(times, key=times.__getitem__)
        print(f"{name} PC, {len(times)} leftovers: mean {mean(times.values()):.2f} s, "
              f"slowest {times[slowest]:.2f} s ({slowest})", flush=True)
    for question in QUESTIONS:
        print(f"{question}: {median(ours(question) for _ in range(101)) * 1e3:.1f} ms")


if __name__ == "__main__":
    main()
