"""Seeded questions for each query verb, as maps from option names to values."""

import random
from collections.abc import Callable
from typing import NamedTuple

import pcbase

PIECES = "IJLOSTZ"
Question = dict[str, str]


class Dealer:
    def __init__(self, tables: pcbase.Tables, seed: str) -> None:
        self.tables = tables
        self.random = random.Random(seed)

    def some(self, count: int) -> str:
        return "".join(self.random.sample(PIECES, count))

    def bags(self, count: int) -> str:
        return "".join(self.some(7) for _ in range(count // 7 + 1))[:count]

    def picture(self, placed: int) -> str:
        """The first pieces of the perfect clear of a random queue."""
        moves = None
        while not moves:
            moves = self.tables.solve("-", self.bags(11))
        rows = [["_"] * 10 for _ in range(4)]
        for move in moves[:placed]:
            standing = [row for row in rows if "_" in row]
            for x, y in move.cells:
                standing[y][x] = move.piece
        return "/".join("".join(row) for row in reversed(rows))

    def state(self, to_go: int) -> Question:
        bag = self.some(self.random.randint(1, 7))
        return {"field": self.picture(10 - to_go), "held": self.some(1), "bag": bag}

    def pattern(self, to_go: int) -> Question:
        """A fresh bag after a held piece, or after what is left of the last bag."""
        early = f"[{self.some(4)}]p{to_go - 6}" if to_go > 7 else self.some(1)
        return {"field": self.picture(10 - to_go), "pattern": f"{early},*p{min(to_go, 7)}"}

    def best(self, to_go: int) -> Question:
        start = self.random.randrange(7)
        deal, end = self.bags(28), start + min(to_go - 1, 7)
        return {
            "field": self.picture(10 - to_go),
            "held": deal[start],
            "queue": deal[start + 1:end],
            "bag": deal[end:end + 7 - end % 7],
        }

    def solve(self, to_go: int) -> Question:
        return {"field": self.picture(10 - to_go), "held": self.some(1), "queue": self.bags(to_go)}

    def cover(self, placed: int) -> Question:
        return {"fumen": self.picture(placed), "pattern": "*p7" + ",*" * (placed - 6)}

    def setups(self, placed: int) -> Question:
        return {"pattern": f"[{self.some(4)}]!,*p7", "pieces": str(placed)}

    def opener(self, _: int) -> Question:
        bag = self.some(7)
        return {"goal": "dpc", "held": self.some(1), "queue": bag[:6], "bag": bag[6]}

    def plan(self, pieces: int) -> Question:
        return {"queue": self.bags(pieces)}

    def construct(self, height: int) -> Question:
        """An even number of cells, and no full or empty row, can always be built."""
        counts = (self.random.choice((2, 4, 6, 8)) for _ in range(height))
        rows = ("".join(self.random.sample("X" * n + "_" * (10 - n), 10)) for n in counts)
        return {"field": "/".join(rows)}


class Size(NamedTuple):
    size: int
    questions: int


class Verb(NamedTuple):
    figure: str  #: the key of the answer on which all interfaces must agree
    make: Callable[[Dealer, int], Question]
    unit: str
    small: Size
    large: Size
    tenfold: Size


VERBS = {
    "potential": Verb("solved", Dealer.state, "to go", Size(4, 200), Size(7, 20), Size(6, 2000)),
    "percent": Verb("solved", Dealer.pattern, "to go", Size(4, 50), Size(7, 10), Size(8, 5)),
    "saves": Verb("solved", Dealer.pattern, "to go", Size(4, 50), Size(7, 10), Size(8, 5)),
    "solve": Verb("solved", Dealer.solve, "to go", Size(4, 100), Size(10, 50), Size(10, 1000)),
    "paths": Verb("unique", Dealer.pattern, "to go", Size(4, 50), Size(6, 10), Size(8, 2)),
    "cover": Verb("covered", Dealer.cover, "pieces", Size(4, 50), Size(7, 20), Size(9, 10)),
    "best": Verb("solved", Dealer.best, "to go", Size(4, 50), Size(8, 20), Size(10, 20)),
    "values": Verb("solved", Dealer.state, "to go", Size(4, 50), Size(6, 10), Size(8, 1)),
    "setups": Verb("boards", Dealer.setups, "pieces", Size(2, 10), Size(4, 2), Size(5, 1)),
    "opener": Verb("solved", Dealer.opener, "known", Size(7, 50), Size(7, 0), Size(7, 1000)),
    "plan": Verb("score", Dealer.plan, "pieces", Size(5, 3), Size(15, 1), Size(150, 1)),
    "construct": Verb("pieces", Dealer.construct, "rows", Size(4, 20), Size(20, 20), Size(200, 20)),
}
