"""libpcbase itself: its errors, and one thread's session."""

from importlib import import_module
from pathlib import Path
from types import TracebackType
from typing import Any

# setup.py writes this module from the headers.
ffi: Any = import_module("pcbase._declarations").ffi
lib: Any = ffi.dlopen(str(Path(__file__).with_name("libpcbase.so")))


class Error(Exception):
    """A failure of the library. "No perfect clear" is an answer, never an error."""


class InputError(Error, ValueError):
    """Malformed or contradictory input."""


class LimitError(InputError):
    """Valid input past a documented limit."""


class NoTableError(Error):
    """Out of reach without a table; the message names the build."""


class CorruptError(Error):
    """A damaged, foreign or newer table file."""


class OutOfMemoryError(Error, MemoryError):
    """The memory cap, or the machine's memory, ran out."""


class StoppedError(Error, TimeoutError):
    """The time limit passed: no answer is known."""


_ERRORS: dict[int, type[Error]] = {
    lib.PC_ERR_INPUT: InputError,
    lib.PC_ERR_LIMIT: LimitError,
    lib.PC_ERR_NO_TABLE: NoTableError,
    lib.PC_ERR_CORRUPT: CorruptError,
    lib.PC_ERR_MEMORY: OutOfMemoryError,
    lib.PC_ERR_STOPPED: StoppedError,
}


def text_of(characters: Any) -> str:
    return str(ffi.string(characters), "utf-8", "replace")


def c_text(text: str | None) -> Any:
    if text is None:
        return ffi.NULL
    if not isinstance(text, str):
        raise TypeError(f"expected text, not {type(text).__name__}")
    if "\0" in text:
        raise InputError("the text holds a NUL character")
    return text.encode("utf-8", "surrogateescape")


def failure(error: Any) -> Error:
    return _ERRORS.get(error.status, Error)(text_of(error.message))


def call(function: Any, *arguments: Any) -> None:
    """Call a function whose last parameter is a pc_error."""
    error = ffi.new("pc_error *")
    if function(*arguments, error):
        raise failure(error)


def opened(kind: str, function: Any, *arguments: Any, close: Any) -> Any:
    """The handle that `function` writes, closed when nothing refers to it any more."""
    handle = ffi.new(f"{kind} **")
    call(function, *arguments, handle)
    return ffi.gc(handle[0], close)


class _Interruption:
    """Python runs signal handlers only between bytecodes, so the progress callback runs some."""

    def __init__(self) -> None:
        self.cancel = cancel = ffi.new("int *")
        raised: list[BaseException] = []
        self.raised = raised

        def stop(_: type, exception: BaseException, __: TracebackType) -> None:
            raised.append(exception)
            cancel[0] = 1

        signature = "void(void *, const char *, uint64_t, uint64_t)"
        self.progress = ffi.callback(signature, lambda *_: None, onerror=stop)


class Session:
    """One thread's pc_session, with buffers that spare the lookups any allocation."""

    def __init__(self, base: Any, limits: dict[str, float]) -> None:
        self.interruption = watch = _Interruption()
        self.raised = watch.raised
        hooks = {"cancel": watch.cancel, "progress": watch.progress}

        def close(session: Any, _outlives_it: Any = base) -> None:
            lib.pc_session_close(session)

        self.handle = opened(
            "pc_session",
            lib.pc_session_open,
            base,
            ffi.new("pc_limits *", limits | hooks),
            close=close,
        )
        self.error = ffi.new("pc_error *")
        self.state = ffi.new("pc_state *")
        self.flag = ffi.new("bool *")
        self.chance = ffi.new("pc_chance *")

    def failure(self) -> BaseException:
        """What to raise after a call that failed or was interrupted."""
        if not self.raised:
            return failure(self.error)
        self.interruption.cancel[0] = 0
        first = self.raised[0]
        self.raised.clear()
        return first

    def call(self, function: Any, *arguments: Any) -> None:
        if function(self.handle, *arguments, self.error) or self.raised:
            raise self.failure()
