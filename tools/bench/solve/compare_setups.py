#!/usr/bin/env python3
"""Times `setups` for every leftover beside one solution-finder `percent` with six to go, and
`opener` beside `potential`. Both programs have every core; --tables needs every opener table."""

from itertools import combinations
from statistics import mean, median

from programs import Programs, program_options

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
    programs = Programs(program_options(__doc__).parse_args(), one_thread=False)

    def ours(question: str) -> float:
        verb, *options = question.split()
        programs.ours(verb, {}, *options)
        return programs.seconds

    def theirs() -> float:
        programs.theirs("percent", {"rules": "jstris", "field": FIELD, "pattern": "Z,*p6"})
        return programs.seconds

    print(f"solution-finder: {median(theirs() for _ in range(5)):.2f} s")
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
