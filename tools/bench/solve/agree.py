#!/usr/bin/env python3
"""Checks `percent` against solution-finder on random boards and patterns, queue by queue."""

from random import Random

from percent_answers import ask_finder, ask_pcbase
from programs import Programs, program_options

PIECES = "TILJSZO"
WIDTH = 10


def random_field(random: Random, lines: int, to_go: int) -> str:
    """Grows a hole from the top, mostly where nothing covers it."""
    empty = {(random.randrange(WIDTH), lines - 1)}
    while len(empty) < 4 * to_go:
        x, y = random.choice(sorted(empty))
        dx, dy = random.choice([(1, 0), (-1, 0), (0, 1), (0, -1), (0, -1)])
        x, y = x + dx, y + dy
        covered = y + 1 < lines and (x, y + 1) not in empty
        if 0 <= x < WIDTH and 0 <= y < lines and (not covered or random.random() < 0.1):
            empty.add((x, y))
    rows = ["".join("_" if (x, y) in empty else "X" for x in range(WIDTH)) for y in range(lines)]
    if random.random() < 0.15:
        rows.insert(random.randrange(lines), "X" * WIDTH)
    return "/".join(reversed(rows))


def random_pattern(random: Random, length: int) -> str:
    elements = []
    while length:
        members = "".join(random.sample(PIECES, random.randint(1, len(PIECES))))
        drawn = random.randint(1, min(len(members), length))
        elements.append(f"[{members}]p{drawn}")
        length -= drawn
    return ",".join(elements)


def random_question(random: Random) -> dict[str, str]:
    lines = random.choice([2, 3, 4, 4, 4, 5, 6, 8])
    to_go = random.randint(2, 4 if lines == 2 else 6)
    field = random_field(random, lines, to_go)
    length = to_go + random.choice([0, 1, 1, 1, 2 if to_go < 5 else 1])
    pattern = ";".join(random_pattern(random, length) for _ in range(random.choice([1, 1, 2])))
    return {"rules": random.choice(["srs", "srs", "jstris", "jstris", "hard"]),
            "hold": random.choice(["use", "use", "use", "avoid"]),
            "lines": str(field.count("/") + 1), "field": field, "pattern": pattern}


def main() -> None:
    parser = program_options(__doc__)
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    programs = Programs(options)
    random = Random(options.seed)
    agreed = mixed = queues = 0
    for _ in range(options.count):
        question = random_question(random)
        ours, theirs = ask_pcbase(programs, question, True), ask_finder(programs, question, True)
        if (ours.total, ours.failing) == (theirs.total, theirs.failing):
            agreed += 1
        else:
            print(f"{question}: pcbase {ours.solved}/{ours.total}, "
                  f"solution-finder {theirs.solved}/{theirs.total}", flush=True)
        mixed += 0 < ours.solved < ours.total
        queues += ours.total
    print(f"{agreed} of {options.count} agree, over {queues} queues; "
          f"{mixed} have both solved and failing queues")
    raise SystemExit(agreed != options.count)


if __name__ == "__main__":
    main()
