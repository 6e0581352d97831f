"""Boards, pieces and moves, between Python and C."""

import struct
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ._native import InputError, c_text, call, ffi, lib

PIECES = "IJLOSTZ"
NO_PIECE: int = lib.PC_NO_PIECE

#: One pc_state, for the struct module: cells 0-63, cells 64-119, lines, bag, held.
STATE_FORMAT = "<QQi4xBB6x"

Cell = tuple[int, int]


class Board(NamedTuple):
    """Cell (x, y), with y = 0 at the floor, is bit x + 10y of the 128-bit number high:low."""

    low: int
    high: int
    lines: int

    @staticmethod
    def parse(text: str = "-", lines: int = 0) -> "Board":
        """From rows, a fumen, a link or a field file's text. `lines` 0 picks the height."""
        board = ffi.new("pc_board *")
        call(lib.pc_parse_board, c_text(text), lines, board)
        return Board(board.low, board.high, board.lines)

    @property
    def to_go(self) -> int:
        return (10 * self.lines - self.low.bit_count() - self.high.bit_count()) // 4


class Chance(NamedTuple):
    solved: int
    total: int

    @property
    def share(self) -> float:
        """0 if there are no deals, as for an opener that no perfect clear follows."""
        return self.solved / self.total if self.total else 0.0


class Move(NamedTuple):
    """A locked piece, on the board as it then stands: rows cleared earlier are gone."""

    piece: str
    hold: bool
    cells: tuple[Cell, ...]
    spin: str = "none"


@lru_cache(maxsize=1024)
def _parsed_board(text: str) -> Board:
    return Board.parse(text)


def board_of(board: Board | str) -> Board:
    return _parsed_board(board) if isinstance(board, str) else board


@lru_cache(maxsize=1024)
def bag_of(text: str | None) -> int:
    bag = ffi.new("pc_bag *")
    call(lib.pc_parse_bag, c_text(text), bag)
    return int(bag[0])


@lru_cache(maxsize=32)
def piece_of(text: str | None) -> int:
    piece = ffi.new("pc_piece *")
    call(lib.pc_parse_piece, c_text(text), piece)
    return int(piece[0])


def queue_of(text: str, capacity: int | None = None) -> list[int]:
    room = len(text) if capacity is None else capacity
    pieces, count = ffi.new("pc_piece[]", room), ffi.new("size_t *")
    call(lib.pc_parse_queue, c_text(text), pieces, room, count)
    return list(pieces[0:count[0]])


def known_pieces(queue: str, capacity: int, held: str | None, bag: str | None) -> dict[str, Any]:
    """The fields that pc_position and pc_opener_query share."""
    pieces = queue_of(queue, capacity)
    return {
        "held": piece_of(held),
        "queue": pieces,
        "queue_length": len(pieces),
        "bag": bag_of(bag),
    }


def index_of(word: str, choices: Sequence[str]) -> int:
    """`choices` is in the order of a C enumeration."""
    if word.lower() not in choices:
        raise InputError(f"{word!r} is not one of {', '.join(choices)}")
    return choices.index(word.lower())


def bag_text(bag: int) -> str:
    return "".join(letter for bit, letter in enumerate(PIECES) if bag >> bit & 1)


def cells_of(cells: Any) -> tuple[Cell, ...]:
    return tuple((cell.x, cell.y) for cell in cells)


def move_of(move: Any) -> Move:
    cells = ffi.new("pc_cell[4]")
    lib.pc_move_cells(move, cells)
    return Move(PIECES[move.piece], move.hold, cells_of(cells), ("none", "mini", "full")[move.spin])


def moves_of(holder: Any) -> tuple[Move, ...]:
    return tuple(move_of(move) for move in holder.moves[0:holder.move_count])


def chance_of(chance: Any) -> Chance:
    return Chance(chance.solved, chance.total)


def pack_states(states: Iterable[tuple[Board | str, str | None, str | None]]) -> bytes:
    """(board, bag, held) triples as a buffer for the bulk lookups."""
    pack = struct.Struct(STATE_FORMAT).pack
    return b"".join(
        pack(*board_of(board), bag_of(bag), piece_of(held)) for board, bag, held in states
    )
