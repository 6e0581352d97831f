"""Time the Python package against C, or the server under load, on random states of a full table.

    measure.py python|server RULES BOARDS [BUILD]

BOARDS comes from `pcbase export tetra-tools`. $PCBASE_TABLES holds `chance`.
"""

import json
import random
import re
import socket
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator
from itertools import accumulate
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import urlopen

import pcbase

STATES = 100_000
PIECES = "IJLOSTZ"
State = tuple[pcbase.Board, str, str]


def leb128_numbers(data: bytes) -> Iterator[int]:
    value = shift = 0
    for byte in data:
        value, shift = value | (byte & 127) << shift, shift + 7
        if byte < 128:
            yield value
            value = shift = 0


def random_states(board_list: Path) -> list[State]:
    values = leb128_numbers(board_list.read_bytes())
    chooser = random.Random(1)
    # The last board is the full one, which asks nothing.
    chosen = set(chooser.sample(range(next(values) - 1), STATES))
    boards = [board for index, board in enumerate(accumulate(values)) if index in chosen]
    chooser.shuffle(boards)
    bags = ["".join(p for i, p in enumerate(PIECES) if bag >> i & 1) for bag in range(1, 128)]
    return [
        (pcbase.Board(board, 0, 4), chooser.choice(bags), chooser.choice(PIECES + "-"))
        for board in boards
    ]


def time_python(rules: str, states: list[State], build: Path, scratch: Path) -> None:
    packed = pcbase.pack_states(states)
    (scratch / "states").write_bytes(packed)
    timed = subprocess.check_output(
        [build / "tools/bench/ship/bench-bulk", rules, scratch / "states"]
    )
    tables = pcbase.Tables(rules)
    calls: dict[str, Callable[[], object]] = {
        "reachable_many": lambda: tables.reachable_many(packed),
        "potential_many": lambda: tables.potential_many(packed),
        "reachable": lambda: [tables.reachable(board, bag, held) for board, bag, held in states],
        "potential": lambda: [tables.potential(board, bag, held) for board, bag, held in states],
    }
    for name, in_c in map(json.loads, timed.splitlines()):
        if name.startswith("preloaded"):
            tables.preload()
        in_python = min(timeit.repeat(calls[name.split()[-1]], number=1, repeat=3)) * 1e9 / STATES
        print(f"{name:25} C {in_c:7.0f} ns  Python {in_python:7.0f} ns  {in_python / in_c:5.2f}x")


def path_of(state: State) -> str:
    board, bag, held = state
    rows = ("".join("_X"[board.low >> (10 * y + x) & 1] for x in range(10)) for y in (3, 2, 1, 0))
    return f"/api/potential?field={'/'.join(rows)}&lines=4&bag={bag}&held={held}"


def load(url: str, paths: Path, seconds: int, server_id: int) -> None:
    script = Path(__file__).with_name("requests.lua")
    options = ["--threads=1", "--connections=8", f"--duration={seconds}", "--latency"]
    with subprocess.Popen(["wrk", *options, f"--script={script}", url, "--", paths]) as wrk:
        heaps = []
        while wrk.poll() is None:
            time.sleep(seconds / 6)
            heaps += re.findall(r"RssAnon:\s*(\d+)", Path(f"/proc/{server_id}/status").read_text())
    print("kB resident, mapped tables aside:", *heaps, flush=True)


def time_server(rules: str, states: list[State], build: Path, scratch: Path) -> None:
    paths = scratch / "paths"
    paths.write_text("\n".join(map(path_of, states)))
    options = f"serve --rules {rules} --port 0 --time-limit 100 --json".split()
    with subprocess.Popen([build / "pcbase", *options], stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            url = json.loads(server.stdout.readline())["url"]
            load(url, paths, 60, server.pid)
            print("Beside a slow search:", flush=True)
            with socket.create_connection(("127.0.0.1", urlsplit(url).port or 0)) as slow:
                slow.sendall(b"GET /api/moves?next=TI HTTP/1.1\r\nHost: localhost\r\n\r\n")
                load(url, paths, 6, server.pid)
                print("searches still running:", json.load(urlopen(f"{url}api/status"))["searches"])
        finally:
            server.terminate()


if __name__ == "__main__":
    if len(sys.argv) not in (4, 5):
        sys.exit(__doc__)
    measure = {"python": time_python, "server": time_server}[sys.argv[1]]
    sample = random_states(Path(sys.argv[3]))
    with tempfile.TemporaryDirectory() as folder:
        measure(sys.argv[2], sample, Path(sys.argv[4] if sys.argv[4:] else "build"), Path(folder))
