"""Opening tables, and the questions that they answer at once."""

import os
import threading
from typing import Any, TypeVar

from ._native import InputError, Session, c_text, ffi, lib, opened, text_of
from ._values import PIECES, Board, Chance, bag_of, bag_text, board_of, chance_of, piece_of

Self = TypeVar("Self", bound="Lookups")
PathName = str | os.PathLike[str]

_reachable, _potential = lib.pc_reachable, lib.pc_potential
_new_tuple = tuple.__new__


def _states_in(buffer: Any) -> Any:
    size = memoryview(buffer).nbytes
    if size % ffi.sizeof("pc_state"):
        raise InputError(f"{size} bytes are not a whole number of states; see STATE_FORMAT")
    states = ffi.from_buffer("pc_state[]", buffer)
    if size and int(ffi.cast("uintptr_t", states)) % ffi.alignof("pc_state"):
        raise InputError("the states must start at a multiple of 8 bytes in memory")
    return states


class Lookups:
    def __init__(
        self,
        rules: PathName = "tetrio",
        folder: PathName | None = None,
        *,
        threads: int = 0,
        memory_bytes: int = 0,
        seconds: float = 0,
    ) -> None:
        """`rules` is a name or a kick file. `folder` None is $PCBASE_TABLES, else
        $XDG_DATA_HOME/pcbase, and "" is no tables. The limits apply to each call; 0 is every
        core, 4 GiB and no time limit."""
        names = c_text(os.fspath(rules)), c_text(None if folder is None else os.fspath(folder))
        self._open_base = opened("pc_base", lib.pc_base_open, *names, close=lib.pc_base_close)
        self._limits = {"threads": threads, "memory_bytes": memory_bytes, "seconds": seconds}
        self._local = threading.local()

    def close(self) -> None:
        """The files close once the calls under way have ended."""
        self._open_base = None
        self._local = threading.local()

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _base(self) -> Any:
        base = self._open_base
        if base is None:
            raise InputError("the tables are closed")
        return base

    def _session(self) -> Session:
        session: Session
        try:
            session = self._local.session
        except AttributeError:
            session = self._local.session = Session(self._base(), self._limits)
        return session

    @property
    def rules(self) -> str:
        base = self._base()
        return text_of(lib.pc_base_rules(base))

    @property
    def stale_tables(self) -> list[str]:
        """The files passed over so far because they were built from another definition."""
        base = self._base()
        return text_of(lib.pc_base_stale_tables(base)).splitlines()

    def preload(self) -> None:
        """Unpack the `reach` tables into memory, for millions of lookups."""
        self._session().call(lib.pc_preload)

    def is_stored(self, board: Board | str) -> bool:
        """Whether a table holds the board's counts, so that `potential` will not search."""
        session = self._session()
        session.call(lib.pc_potential_is_stored, board_of(board), session.flag)
        return bool(session.flag[0])

    # The next two spell out Session.call: they are held to a budget of microseconds.

    def reachable(
        self, board: Board | str, bag: str | None = None, held: str | None = None
    ) -> bool:
        """pcPotential: whether some deal from `bag`, then fresh bags, allows a perfect clear."""
        session = self._session()
        session.state[0] = (board_of(board), bag_of(bag), piece_of(held))
        if _reachable(session.handle, session.state, session.flag, session.error) or session.raised:
            raise session.failure()
        reachable: bool = session.flag[0]
        return reachable

    def potential(
        self, board: Board | str, bag: str | None = None, held: str | None = None
    ) -> Chance:
        """On how many deals a player who knows the whole queue can clear the board."""
        session = self._session()
        chance = session.chance
        session.state[0] = (board_of(board), bag_of(bag), piece_of(held))
        if _potential(session.handle, session.state, chance, session.error) or session.raised:
            raise session.failure()
        return _new_tuple(Chance, (chance.solved, chance.total))

    def spread(self, board: Board | str) -> dict[tuple[str, str | None], Chance]:
        """`potential` for every (bag, held)."""
        spread = ffi.new("pc_spread *")
        self._session().call(lib.pc_potential_spread, board_of(board), True, spread)
        return {
            (bag_text(bag), held): chance_of(spread.chance[piece_of(held)][bag])
            for held in (*PIECES, None)
            for bag in range(1, lib.PC_FULL_BAG + 1)
        }

    def _many(self, function: Any, buffer: Any, kind: str) -> memoryview:
        states = _states_in(buffer)
        answers = bytearray(len(states) * ffi.sizeof(kind))
        self._session().call(function, states, len(states), ffi.from_buffer(f"{kind}[]", answers))
        return memoryview(answers)

    def reachable_many(self, states: Any) -> memoryview:
        """One bool for each state of any contiguous buffer in STATE_FORMAT."""
        return self._many(lib.pc_reachable_many, states, "bool").cast("?")

    def potential_many(self, states: Any) -> memoryview:
        """Two integers, solved and total, for each state of such a buffer."""
        return self._many(lib.pc_potential_many, states, "pc_chance").cast("Q")
