"""The independent reader against the command, on every form of record."""

import json
import random
import sys
import tempfile
import unittest
from pathlib import Path

from command import BUILD, OPENER, SOURCE, build_rooted_tables, output, pcbase_json

sys.path.insert(0, str(SOURCE / "tools/reader"))

import pcdb  # noqa: E402

SEVEN_TO_GO = "X________X/X________X/XX______XX/XX______XX"
EIGHT_LINES = "/".join(["XXXXXXXX__"] * 8)


class ReaderTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def expect_agreement(self, root: str, lines: int, to_go: int) -> None:
        build_rooted_tables(self.folder, "tetrio", root, lines)
        paths = {pcdb.Table(str(path)).kind: path for path in self.folder.glob("*.pcdb")}
        tables = [pcdb.Table(str(paths[kind])) for kind in ("reach", "chance")]
        for table in tables:
            table.verify()
            about = pcbase_json("info", paths[table.kind])
            self.assertEqual(f"{table.content_hash:016x}", about["content_hash"])
            self.assertEqual(table.facts["boards"], about["boards"])
        export = [str(BUILD / "pcbase"), "export", "jsonl", str(paths["reach"])]
        chooser, questions = random.Random(1), ["field\tbag\theld"]
        for layer in range(1, to_go + 1):
            rows = output(*export, "--bag", "I", "--held", "I", "--to-go", str(layer)).splitlines()
            for row in chooser.choices(rows, k=12):
                bag = "".join(chooser.sample(pcdb.PIECES, chooser.randint(1, 7)))
                questions += [f"{json.loads(row)['field']}\t{bag}\t{chooser.choice('IJLOSTZ-')}"]
        # With no tables, the command's answers owe nothing to the files under test.
        options = ["--batch", "-", "--json", "--lines", str(lines), "--tables", ""]
        answers = output(BUILD / "pcbase", "potential", *options, input="\n".join(questions))
        self.assertEqual(len(answers.splitlines()), 12 * to_go)
        for question, answer in zip(questions[1:], map(json.loads, answers.splitlines())):
            for table in tables:
                read = pcdb.look_up(table, *question.split("\t"))
                self.assertEqual(read, {key: answer[key] for key in read}, question)

    def test_orders_forks_and_counts(self) -> None:
        self.expect_agreement(SEVEN_TO_GO, 4, 7)

    def test_wide_keys(self) -> None:
        self.expect_agreement(EIGHT_LINES, 8, 4)

    def test_an_absent_board_and_a_damaged_file_are_errors(self) -> None:
        build_rooted_tables(self.folder, "srs", OPENER, 4)
        path = next(self.folder.glob("*.chance*.pcdb"))
        table = pcdb.Table(str(path))
        self.assertEqual(pcdb.look_up(table, OPENER, "-", "I"), {"solved": 711, "total": 840})
        self.assertRaises(KeyError, pcdb.look_up, table, "/".join(["____XXXXXX"] * 4), "-", "I")
        whole, damaged = path.read_bytes(), self.folder / "damaged"
        for contents in b"", whole[:-1], whole[4096:], bytes([whole[0] ^ 1]) + whole[1:]:
            damaged.write_bytes(contents)
            self.assertRaises(pcdb.Damaged, pcdb.Table, str(damaged))


if __name__ == "__main__":
    unittest.main()
