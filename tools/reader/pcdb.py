"""A reader of pcbase's tables, written from docs/format.md alone. It shares no code with pcbase.

    pcdb.py TABLE                  check every block, and print the kind, content hash and facts
    pcdb.py TABLE ROWS BAG HELD    look a state up in a `reach` or `chance` table
"""

import json
import mmap
import struct
import sys
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, islice

import lmdb
import zstandard
from xxhash import xxh3_64, xxh3_64_intdigest

PIECES = "IJLOSTZ"
FRESH_BAG, FULL_ROW, U64 = 127, 1023, 2**64
FOOTER = struct.Struct("<16sIi16s8QII8s")
Order = tuple[int, ...]


class Damaged(Exception):
    pass


def require(condition: bool, problem: str) -> None:
    if not condition:
        raise Damaged(problem)


def xxh3(data: bytes, seed: int = 0) -> int:
    return int(xxh3_64_intdigest(data, seed % U64))


def name_of(padded: bytes) -> str:
    return padded.rstrip(b"\0").decode()


def varint(stream: Iterator[int]) -> int:
    value = shift = 0
    while (byte := next(stream)) >= 128:
        value |= (byte & 127) << shift
        shift += 7
    return value | byte << shift


def bits(mask: int) -> list[int]:
    return [bit for bit in range(7) if mask >> bit & 1]


class Table:
    """The container that every kind shares."""

    def __init__(self, path: str) -> None:
        with open(path, "rb") as file:
            require(file.seek(0, 2) >= FOOTER.size, "too short to be a table")
            with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as whole:
                self._read_footer(whole)
        self._store = lmdb.open(path, subdir=False, readonly=True, lock=False).begin(buffers=True)
        sections = struct.iter_unpack("<32sII24x", self._value("sections"))
        self.block_counts = {name_of(name): blocks for name, blocks, _ in sections}
        facts = struct.iter_unpack("<32sQ", self._value("facts"))
        self.facts = {name_of(name): value for name, value in facts}

    def _read_footer(self, whole: mmap.mmap) -> None:
        start = len(whole) - FOOTER.size
        footer = whole[start:]
        kind, self.revision, self.lines, _, _, _, self.content_hash, *rest = FOOTER.unpack(footer)
        body_size, _, skeleton_hash, span_count, footer_hash, self.key_width, version, magic = rest
        require(magic == b"pcbase\r\n" and version == 1, "not a table of format 1")
        require(xxh3(footer[:96]) == footer_hash, "the footer fails its checksum")
        require(body_size + 16 * span_count == start, "the file has the wrong size")
        self.kind, self._definition = name_of(kind), footer[:56]
        spans, skeleton, at = whole[body_size:start], xxh3_64(), 0
        for offset, size in struct.iter_unpack("<QQ", spans):
            skeleton.update(whole[at:offset])
            at = offset + size
        skeleton.update(whole[at:body_size] + spans)
        require(skeleton.intdigest() == skeleton_hash, "the skeleton fails its checksum")

    def _value(self, key: str) -> memoryview:
        value = self._store.get(key.encode())
        require(value is not None, f"{key} is missing")
        return memoryview(value)

    def block(self, section: str, number: int) -> bytes:
        starts = [
            start for start, in struct.iter_unpack("<I", self._value(f"section/{section}/starts"))
        ]
        index = bisect_right(starts, number) - 1
        chunk = self._value(f"section/{section}/chunk/{index:08}")
        first, end = struct.unpack_from("<II", chunk, 4 * (number - starts[index]))
        stored = bytes(chunk[first:end])
        seed = xxh3(section.encode().ljust(32, b"\0")) + number
        intact = stored[:8] == struct.pack("<Q", xxh3(stored[8:], seed))
        require(intact, f"block {number} of {section} fails its checksum")
        words = bytes(self._value(f"section/{section}/dictionary"))
        dictionary = zstandard.ZstdCompressionDict(words) if words else None
        return bytes(zstandard.ZstdDecompressor(dict_data=dictionary).decompress(stored[8:]))

    def verify(self) -> None:
        total = xxh3(self._definition)
        for key, value in self._store.cursor():
            folder, _, name = bytes(key).partition(b"/")
            if folder == b"note" and name != b"rules-name":
                total += xxh3(name, xxh3(value))
        for section, count in self.block_counts.items():
            hashes = (xxh3(self.block(section, number)) for number in range(count))
            total += xxh3(section.encode(), xxh3(struct.pack(f"<{count}Q", *hashes)))
        require(total % U64 == self.content_hash, "the content does not have its hash")

    def record(self, section: str, number: int) -> bytes:
        _, per_block = struct.unpack("<II", self._value(f"note/{section}"))
        stream = iter(self.block(section, number // per_block))
        for _ in range(number % per_block + 1):
            record = bytes(islice(stream, varint(stream)))
        return record

    def record_number(self, board: int, to_go: int) -> int:
        """KeyError if the board is outside the table."""
        if f"boards/{to_go}" not in self.block_counts:
            raise KeyError(board)
        note = self._value(f"note/boards/{to_go}")
        keys = struct.iter_unpack(f"{self.key_width}s", note[4:])
        firsts = [int.from_bytes(key, "little") for key, in keys]
        index = bisect_right(firsts, board) - 1
        if index < 0:
            raise KeyError(board)
        count = min(256, struct.unpack_from("<I", note)[0] - 256 * index)
        stream = iter(self.block(f"boards/{to_go}", index))
        unused, _, last = varint(stream), varint(stream), 0
        for offset in list(accumulate(varint(stream) for _ in range(count))):
            code = varint(stream)
            last += code // 2 if code % 2 else -(code // 2)
            if firsts[index] + offset == board:
                return last if code else unused
            unused += code == 0
        raise KeyError(board)


def after(bag: int, piece: int) -> int:
    return bag & ~(1 << piece) or FRESH_BAG


def deal_count(bag: int, length: int) -> int:
    return len(bits(bag)) * deal_count(after(bag, bits(bag)[0]), length - 1) if length else 1


def winning_orders(record: bytes, to_go: int) -> Iterator[Order]:
    stream = iter(record)
    for group, words in enumerate(stream):
        for word in bits(words):
            start = tuple((7 * group + word) // 7**i % 7 for i in reversed(range(to_go - 2)))
            for a in bits(next(stream)):
                yield from ((*start, a, b)[-to_go:] for b in bits(next(stream)))


def solved_deals(starts: set[Order], ways: set[tuple[Order, int]], bag: int, left: int) -> int:
    """`ways` has the (order so far, held piece) pairs that can still become a winning order."""
    if not ways or not left:
        return int(bool(ways))
    solved = 0
    for dealt in bits(bag):
        steps = {((*order, dealt), held) for order, held in ways}
        steps |= {((*order, held), dealt) for order, held in ways}
        alive = {step for step in steps if step[0] in starts}
        solved += solved_deals(starts, alive, after(bag, dealt), left - 1)
    return solved


class Position:
    """A board of a `reach` or `chance` table. `held` is a piece's number, or None."""

    def __init__(self, table: Table, rows: str) -> None:
        require(table.kind in ("reach", "chance") and table.revision == 1, "no lookup table")
        floor_up = [
            sum(1 << x for x, cell in enumerate(row) if cell not in "_.-")
            for row in reversed(rows.split("/"))
        ]
        floor_up.sort(key=lambda row: row != FULL_ROW)
        board = sum(row << 10 * y for y, row in enumerate(floor_up))
        self.table, self.to_go = table, (10 * table.lines - board.bit_count()) // 4
        self.record = table.record(f"records/{self.to_go}", table.record_number(board, self.to_go))

    def reachable(self, bag: int, held: int | None) -> bool:
        if held is None or not bag >> held & 1:
            bit = bag if held is None else bag | 1 << held
        else:
            bit = 128 + 64 * held + (bag >> (held + 1) << held | bag & (2**held - 1))
        return bool(int.from_bytes(self.record, "little") >> bit & 1)

    def _orders(self) -> Iterator[Order]:
        if self.to_go < 6:
            yield from winning_orders(self.record, self.to_go)
            return
        stream = iter(self.record[7:])
        for piece, count in enumerate(self.record[:7]):
            for number in accumulate(varint(stream) for _ in range(count)):
                rests = winning_orders(self.table.record("records/5", number), 5)
                yield from ((piece, *rest) for rest in rests)

    def chance(self, bag: int, held: int | None) -> tuple[int, int]:
        if held is None:
            parts = [self.chance(after(bag, piece), piece) for piece in bits(bag)]
            return sum(solved for solved, _ in parts), sum(total for _, total in parts)
        total = deal_count(bag, self.to_go)
        if self.to_go < 7:
            starts = {order[:end] for order in self._orders() for end in range(1, self.to_go + 1)}
            return solved_deals(starts, {((), held)}, bag, self.to_go), total
        stream = iter(self.record)
        value = [varint(stream) for _ in range(889)][7 * (bag - 1) + held]
        return total - value // 2 if value % 2 else value // 2, total


def look_up(table: Table, rows: str, bag_letters: str, held_letter: str) -> dict[str, int]:
    position = Position(table, rows)
    bag = sum(1 << PIECES.index(letter) for letter in set(bag_letters.upper()) - {"-"}) or FRESH_BAG
    held = None if held_letter == "-" else PIECES.index(held_letter.upper())
    if table.kind == "reach":
        return {"reachable": position.reachable(bag, held)}
    solved, total = position.chance(bag, held)
    return {"solved": solved, "total": total}


def main(path: str, *state: str) -> None:
    table = Table(path)
    if state:
        print(json.dumps(look_up(table, *state)))
    else:
        table.verify()
        print(
            json.dumps(
                {"kind": table.kind, "content_hash": f"{table.content_hash:016x}"} | table.facts
            )
        )


if __name__ == "__main__":
    if len(sys.argv) not in (2, 5):
        sys.exit(__doc__)
    try:
        main(*sys.argv[1:])
    except KeyError:
        sys.exit("the board is outside the table")
    except (Damaged, OSError, ValueError) as problem:
        sys.exit(f"{sys.argv[1]}: {problem}")
