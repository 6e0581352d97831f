"""What to build on the empty board."""

from typing import Literal, NamedTuple

from ._lookups import Lookups
from ._native import ffi, lib, opened, text_of
from ._values import Chance, Move, chance_of, index_of, known_pieces, moves_of


class Opener(NamedTuple):
    moves: tuple[Move, ...]
    clear: Chance  #: deals that then end in the perfect clear; 0 of 0 if none follows
    mean_score: float  #: Blitz points at level 1, without drops
    name: str  #: of the entry in the opener book, or ""
    mirrored: bool


class Openers(Lookups):
    def opener(
        self,
        queue: str,
        held: str | None,
        bag: str | None,
        *,
        goal: Literal["pc", "score", "dpc"] = "pc",
    ) -> Opener | None:
        """The best setup for the first pieces, or None if they build none. `bag` follows them."""
        query = known_pieces(queue, lib.PC_MAX_OPENER_QUEUE, held, bag)
        query["goal"] = index_of(goal, ("pc", "score", "dpc"))
        if goal == "score":
            query["book"] = opened("pc_book", lib.pc_book_open, ffi.NULL, close=lib.pc_book_close)
        advice = ffi.new("pc_opener_advice *")
        self._session().call(lib.pc_opener, ffi.new("pc_opener_query *", query), advice)
        setup = advice.setup
        if not setup.move_count:
            return None
        name = text_of(advice.name)
        return Opener(
            moves_of(setup), chance_of(setup.clear), setup.mean_score, name, advice.mirrored
        )
