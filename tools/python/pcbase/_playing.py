"""Whole games: Blitz plans, and building a given configuration."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from ._lookups import Lookups
from ._native import InputError, c_text, call, ffi, lib, text_of
from ._values import PIECES, Move, bag_of, cells_of, index_of, move_of, piece_of, queue_of


class PlannedMove(NamedTuple):
    move: Move
    keys: tuple[str, ...]
    seconds: float  #: at the lock
    score: int  #: so far


class Plan(NamedTuple):
    moves: tuple[PlannedMove, ...]
    score: int
    lines: int
    all_clears: int
    ending: str  #: "time", "pieces" or "top-out"


class Construction(NamedTuple):
    moves: tuple[Move, ...] | None  #: None if nothing builds the configuration
    reason: str  #: why not
    cleared: int  #: rows, over all moves
    least_pieces: int  #: no sequence is shorter


def deal(seed: int, count: int) -> str:
    """The first pieces that TETR.IO deals from a seed."""
    pieces = ffi.new("pc_piece[]", count)
    lib.pc_blitz_deal(seed, False, pieces, count)
    return "".join(PIECES[piece] for piece in pieces)


def _planned(step: Any) -> PlannedMove:
    keys = tuple(text_of(lib.pc_key_name(key)) for key in step.keys[0:step.key_count])
    seconds = step.tick / lib.PC_BLITZ_TICKS_PER_SECOND
    return PlannedMove(move_of(step.move), keys, seconds, step.score)


def _row_bits(row: str) -> int:
    if row.upper().strip("_.X#" + PIECES):
        raise InputError(f"the row {row!r} must use _ or . for empty cells, and X for filled ones")
    return sum(1 << x for x, cell in enumerate(row) if cell not in "_.")


class Playing(Lookups):
    def plan(
        self,
        queue: str,
        field: str = "-",
        held: str | None = None,
        bag: str | None = None,
        *,
        strategy: Literal["best", "greedy", "quad", "pc", "exact"] = "best",
        profile: Literal["bot", "human"] = "bot",
        see: int = 0,
        pieces: int = 0,
        beam: int | None = None,
        horizon: int | None = None,
        weights: Mapping[str, float] | None = None,
    ) -> Plan:
        """Plan a Blitz game. `bag` is the one that `queue` starts from; `see` 0 knows all of the
        queue; `pieces` ends the game early; `weights` changes some of pc_blitz_weights."""
        model = ffi.new(
            "pc_blitz_model *", lib.pc_blitz_profile(index_of(profile, ("bot", "human")))
        )
        model.pieces = pieces
        dealt = ffi.new("pc_piece[]", queue_of(queue))
        start = ffi.new("pc_blitz_start *", lib.pc_blitz_new_game())
        call(lib.pc_parse_field, c_text(field), ffi.addressof(start, "field"))
        start.held, start.bag = piece_of(held), bag_of(bag)
        start.queue, start.queue_count = dealt, len(dealt)
        chosen = index_of(strategy, ("best", "greedy", "quad", "pc", "exact"))
        options = ffi.new("pc_blitz_options *", lib.pc_blitz_strategy(chosen, see))
        options.beam = options.beam if beam is None else beam
        options.horizon = options.horizon if horizon is None else horizon
        for name, weight in (weights or {}).items():
            index_of(name, dir(options.weights))
            setattr(options.weights, name, weight)
        game = ffi.new("pc_blitz_game *")
        session = self._session()
        try:
            session.call(lib.pc_blitz_plan, model, start, options, game)
            totals = game.totals
            moves = tuple(_planned(game.moves[i]) for i in range(totals.pieces))
            ending = ("time", "pieces", "top-out")[totals.ending]
            return Plan(moves, totals.score, totals.lines, totals.all_clears, ending)
        finally:
            lib.pc_blitz_game_free(game)

    def construct(
        self, rows: Sequence[str] | str, method: Literal["thin", "paper", "shortest"] = "thin"
    ) -> Construction:
        """Straight drops that build `rows` (top first, or joined by /) from the empty board."""
        rows = rows.split("/") if isinstance(rows, str) else rows
        if len({len(row) for row in rows}) != 1 or len(rows[0]) > lib.PC_CONSTRUCT_MAX_WIDTH:
            raise InputError(f"the rows must have one width, at most {lib.PC_CONSTRUCT_MAX_WIDTH}")
        bits = ffi.new("uint64_t[]", [_row_bits(row) for row in reversed(rows)])
        target = ffi.new("pc_configuration *", (len(rows[0]), len(rows), bits))
        chosen = index_of(method, ("thin", "paper", "shortest"))
        result = ffi.new("pc_construction *")
        session = self._session()
        try:
            session.call(lib.pc_construct, target, chosen, result)
            drops = (result.moves[i] for i in range(result.pieces))
            moves = tuple(
                Move(PIECES[drop.piece], drop.hold, cells_of(drop.cells)) for drop in drops
            )
            built = result.verdict == lib.PC_CONSTRUCTED
            reason = text_of(result.reason)
            return Construction(
                moves if built else None, reason, result.cleared, result.least_pieces
            )
        finally:
            lib.pc_construction_free(result)
