"""Questions about queues."""

from typing import Literal, NamedTuple

from ._lookups import Lookups
from ._native import c_text, ffi, lib, opened, text_of
from ._values import (
    NO_PIECE,
    PIECES,
    Board,
    Chance,
    Move,
    board_of,
    index_of,
    known_pieces,
    move_of,
    moves_of,
    piece_of,
    queue_of,
)


class Percent(NamedTuple):
    chance: Chance  #: each distinct queue once, as solution-finder counts
    weighted: Chance  #: each queue as often as the pattern gives it: a probability
    saves: dict[str, Chance]  #: for each save expression, the queues that meet it


class Best(NamedTuple):
    move: Move | None  #: None if no move helps, or if `replies` says what to do
    replies: dict[str, Move]  #: hold into the empty hold, then play this for the piece revealed
    total: int  #: the deals of the hidden pieces; the three below are sums over them
    solved: int
    points: int
    cost: int


def _avoids(hold: bool | str) -> bool:
    """The command's word "avoid" is true in Python, so it cannot go by its truth."""
    return bool(index_of(hold, ("use", "avoid"))) if isinstance(hold, str) else not hold


class Solving(Lookups):
    def percent(
        self, board: Board | str, pattern: str, *, hold: bool | str = True, save: str | None = None
    ) -> Percent:
        """How many queues of a pattern, such as "T,*p4", can clear the board."""
        queues = opened(
            "pc_pattern", lib.pc_pattern_parse, c_text(pattern), ffi.NULL, close=lib.pc_pattern_free
        )
        saves, labels = ffi.NULL, []
        if save is not None:
            saves = opened("pc_saves", lib.pc_saves_parse, c_text(save), close=lib.pc_saves_free)
            labels = [lib.pc_saves_label(saves, i) for i in range(lib.pc_saves_count(saves))]
        asked = {
            "board": board_of(board),
            "pattern": queues,
            "saves": saves,
            "avoid_hold": _avoids(hold),
        }
        answer = ffi.new("pc_percent_answer *")
        self._session().call(lib.pc_percent, ffi.new("pc_percent_question *", asked), answer)
        total = answer.total.queues
        return Percent(
            Chance(answer.solved.queues, total),
            Chance(answer.solved.weight, answer.total.weight),
            {text_of(name): Chance(met.queues, total) for name, met in zip(labels, answer.saves)},
        )

    def solve(
        self, board: Board | str, queue: str, held: str | None = None, *, hold: bool | str = True
    ) -> tuple[Move, ...] | None:
        """One perfect clear for a known queue, or None if there is none."""
        pieces = ffi.new("pc_piece[]", queue_of(queue))
        asked = {
            "board": board_of(board),
            "held": piece_of(held),
            "queue": pieces,
            "queue_length": len(pieces),
            "avoid_hold": _avoids(hold),
        }
        solution = ffi.new("pc_solution *")
        self._session().call(lib.pc_solve, ffi.new("pc_solve_question *", asked), solution)
        return moves_of(solution) if solution.solved else None

    def best(
        self,
        board: Board | str,
        queue: str,
        held: str | None = None,
        bag: str | None = None,
        *,
        objective: Literal["chance", "score", "saves"] = "chance",
        two_line: bool = False,
    ) -> Best:
        """The optimal move for a player who sees `held` and `queue`; `bag` is what follows."""
        position = known_pieces(queue, lib.PC_MAX_SEE, held, bag) | {
            "board": board_of(board),
            "two_line": two_line,
            "objective": index_of(objective, ("chance", "score", "saves")),
        }
        choice = ffi.new("pc_choice *")
        self._session().call(lib.pc_best, ffi.new("pc_position *", position), choice)
        places = choice.move.piece != NO_PIECE
        replies = zip(PIECES, choice.replies if choice.move.hold and not places else ())
        value = choice.value
        return Best(
            move_of(choice.move) if places else None,
            {piece: move_of(reply) for piece, reply in replies if reply.piece != NO_PIECE},
            value.total,
            value.solved,
            value.points,
            value.cost,
        )
