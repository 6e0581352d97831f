"""Tablebases for Tetris perfect clears. docs/python.md is the manual."""

from ._native import (
    CorruptError,
    Error,
    InputError,
    LimitError,
    NoTableError,
    OutOfMemoryError,
    StoppedError,
)
from ._openers import Opener, Openers
from ._playing import Construction, Plan, PlannedMove, Playing, deal
from ._solving import Best, Percent, Solving
from ._values import STATE_FORMAT, Board, Chance, Move, pack_states


class Tables(Solving, Openers, Playing):
    """A rule set with its tables. Threads may share one, and every call releases the GIL."""


__all__ = [
    "STATE_FORMAT",
    "Best",
    "Board",
    "Chance",
    "Construction",
    "CorruptError",
    "Error",
    "InputError",
    "LimitError",
    "Move",
    "NoTableError",
    "Opener",
    "OutOfMemoryError",
    "Percent",
    "Plan",
    "PlannedMove",
    "StoppedError",
    "Tables",
    "deal",
    "pack_states",
]
