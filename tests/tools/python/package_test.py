"""The Python package, installed by pip, against reference figures and the command."""

import os
import signal
import sys
import tempfile
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from command import BUILD, OPENER, OPENER_WITH_I, SOURCE, build_rooted_tables, output, pcbase_json

SCRATCH = tempfile.TemporaryDirectory()
FOLDER = Path(SCRATCH.name)
PIP = (
    "-m pip install --quiet --no-compile --no-index --no-deps --no-build-isolation --target".split()
)
output(
    sys.executable,
    *PIP,
    FOLDER,
    SOURCE / "tools/python",
    env=os.environ | {"PCBASE_BUILD": str(BUILD)},
)
sys.path.insert(0, SCRATCH.name)

import pcbase  # noqa: E402


class PackageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        build_rooted_tables(FOLDER, "srs", OPENER, 4)
        cls.addClassCleanup(SCRATCH.cleanup)

    def setUp(self) -> None:
        self.tables = self.enterContext(pcbase.Tables("srs", FOLDER))

    def command(self, line: str) -> dict[str, object]:
        return dict(pcbase_json(*line.split(), "--rules", "srs", "--tables", FOLDER))

    def test_lookups_with_and_without_tables(self) -> None:
        self.assertTrue((FOLDER / "pcbase/py.typed").exists())
        self.assertEqual(pcbase.Board.parse(OPENER).to_go, 4)
        for tables, stored in (self.tables, True), (pcbase.Tables("srs", ""), False):
            self.assertEqual(tables.is_stored(OPENER), stored)
            self.assertEqual(tables.potential(OPENER, held="I"), (711, 840))
            self.assertTrue(tables.reachable(OPENER, "IJLOSTZ", "I"))
            self.assertEqual((tables.rules, tables.stale_tables), ("srs", []))

    def test_bulk_lookups_equal_single_ones_from_any_thread(self) -> None:
        spread = self.tables.spread(OPENER_WITH_I)
        states = pcbase.pack_states((OPENER_WITH_I, bag, held) for bag, held in spread)
        self.tables.preload()
        with ThreadPoolExecutor(4) as pool:
            for counts in pool.map(self.tables.potential_many, [states] * 8):
                self.assertEqual(list(counts), [part for pair in spread.values() for part in pair])
        expected = [chance.solved > 0 for chance in spread.values()]
        self.assertEqual(set(expected), {False, True})
        self.assertEqual(list(self.tables.reachable_many(bytearray(states))), expected)
        self.assertEqual(len(self.tables.reachable_many(b"")), 0)
        for broken in states[:-1], memoryview(states)[1:33], b"\xff" * 32:
            self.assertRaises(pcbase.InputError, self.tables.reachable_many, broken)

    def test_percent_and_solve(self) -> None:
        self.assertEqual(self.tables.percent(OPENER_WITH_I, "*p3", hold=False).chance, (36, 210))
        self.assertEqual(self.tables.percent(OPENER_WITH_I, "*p3", hold="Avoid").chance, (36, 210))
        self.assertRaises(pcbase.InputError, self.tables.solve, OPENER, "TIJL", hold="T")
        self.assertRaisesRegex(TypeError, "not list", self.tables.percent, OPENER, ["*p4"])
        saved = self.command(f"percent --field {OPENER} --pattern I,*p4 --save T")["saved"]
        self.assertEqual(self.tables.percent(OPENER, "I,*p4", save="T,O").saves["T"], (saved, 840))
        self.assertIsNone(self.tables.solve(OPENER_WITH_I, "OOOO"))
        moves = self.tables.solve(pcbase.Board.parse("XXXXXX____/XXXXXX____", 2), "IO", "I")
        row = ((6, 0), (7, 0), (8, 0), (9, 0))
        self.assertEqual(moves, (pcbase.Move("I", False, row), pcbase.Move("I", True, row)))

    def test_best_agrees_with_the_command(self) -> None:
        best = self.tables.best(OPENER, "TO", "I", "IJLSZ")
        expected = self.command(f"best --field {OPENER} --queue TO --held I --bag IJLSZ")
        self.assertEqual((best.solved, best.total), (expected["solved"], expected["total"]))
        self.assertIsNotNone(best.move)
        self.assertTrue(self.tables.best(OPENER_WITH_I, "TI").replies)

    def test_plan_agrees_with_the_command(self) -> None:
        queue = pcbase.deal(7, 14)
        plan = self.tables.plan(queue, strategy="quad", beam=20, weights={"pc_potential": 0})
        line = f"plan --queue {queue} --strategy quad --beam 20 --weights pc_potential=0"
        self.assertEqual(plan.score, self.command(line)["score"])
        self.assertEqual([step.keys[-1] for step in plan.moves], ["hard"] * 14)
        self.assertRaises(pcbase.NoTableError, self.tables.plan, queue)

    def test_an_opener_names_the_build_that_it_needs(self) -> None:
        with self.assertRaisesRegex(pcbase.NoTableError, "build dpc"):
            self.tables.opener("TILJSZ", "O", "O", goal="dpc")

    @unittest.skipUnless("PCBASE_FULL_TABLES" in os.environ, "needs the full tables")
    def test_an_opener_agrees_with_the_command(self) -> None:
        folder = os.environ["PCBASE_FULL_TABLES"]
        try:
            opener = pcbase.Tables("tetrio", folder).opener("TILJSZ", "O", "O", goal="dpc")
        except pcbase.NoTableError as missing:
            self.skipTest(str(missing))
        line = "opener --queue TILJSZ --held O --bag O --goal dpc --tables"
        expected = pcbase_json(*line.split(), folder)
        assert opener
        self.assertEqual(
            [[list(cell) for cell in move.cells] for move in opener.moves],
            [move["cells"] for move in expected["moves"]],
        )

    def test_a_chance_of_no_deals_has_a_share(self) -> None:
        self.assertEqual((pcbase.Chance(1, 4).share, pcbase.Chance(0, 0).share), (0.25, 0))

    def test_construct(self) -> None:
        built = self.tables.construct(["X____X____", "X_X__X_X__"])
        self.assertEqual(4 * len(built.moves or ()), 6 + 10 * built.cleared)
        refused = self.tables.construct("XXXX")
        self.assertTrue(refused.moves is None and "full" in refused.reason)

    def test_errors_name_their_cause(self) -> None:
        with self.assertRaisesRegex(pcbase.InputError, "'Q' is not a piece"):
            self.tables.potential(OPENER, "Q")
        with self.assertRaises(pcbase.StoppedError):
            pcbase.Tables(folder="", seconds=0.01).potential("-")
        self.tables.close()
        self.assertRaisesRegex(pcbase.InputError, "closed", self.tables.potential, OPENER)

    def test_a_search_releases_the_gil_and_stops_on_ctrl_c(self) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
        self.assertRaises(KeyboardInterrupt, self.tables.potential, "-")
        self.assertEqual(self.tables.percent(OPENER, "I,*p4").chance, (711, 840))

    def test_a_ctrl_c_as_a_search_ends_is_not_left_for_a_later_call(self) -> None:
        for lookup in self.tables.reachable, self.tables.potential:
            self.tables._session().raised.append(KeyboardInterrupt())
            self.assertRaises(KeyboardInterrupt, lookup, OPENER)
            self.assertEqual(self.tables.percent(OPENER, "I,*p4").chance, (711, 840))


if __name__ == "__main__":
    unittest.main()
