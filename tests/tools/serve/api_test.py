import json
import subprocess
import time
import unittest
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlencode, urlsplit

from command import BUILD, OPENER, OPENER_WITH_I, SOURCE, pcbase_json
from served import Served


class ApiTest(Served):
    def send(self, path: str, method: str = "GET", **headers: str) -> HTTPConnection:
        connection = HTTPConnection(urlsplit(self.url).netloc, timeout=60)
        self.addCleanup(connection.close)
        connection.request(
            method, path, headers={k.replace("_", "-"): v for k, v in headers.items()}
        )
        return connection

    def ask(self, route: str, expected: int = 200, **parameters: str) -> Any:
        response = self.send(f"/api/{route}?{urlencode(parameters)}").getresponse()
        answer = json.load(response)
        self.assertEqual(response.status, expected, answer)
        return answer

    def wait_for_searches(self, count: int) -> None:
        deadline = time.monotonic() + 60
        while self.ask("status")["searches"] != count:
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def test_chances_are_solution_finders_with_and_without_a_table(self) -> None:
        for rules, solved in ("srs", 711), ("jstris", 717), ("hard", 365):
            self.assertEqual(
                self.ask("potential", field=OPENER, held="I", rules=rules),
                {"rules": rules, "lines": 4, "reachable": True, "solved": solved, "total": 840},
            )

    def test_parameters_are_spelled_as_options_may_be(self) -> None:
        answer = self.ask("potential", field=OPENER, held="i", rules="SRS", lines="4.0")
        self.assertEqual((answer["rules"], answer["solved"]), ("srs", 711))
        self.assertEqual(self.send("/api/field?&lines=4&&page=1").getresponse().status, 200)

    def test_the_spread_has_every_state(self) -> None:
        states = self.ask("spread", field=OPENER)["states"]
        self.assertEqual(len({(state["bag"], state["held"]) for state in states}), 127 * 8)
        self.assertIn({"bag": "IJLOSTZ", "held": "I", "solved": 711, "total": 840}, states)

    def test_a_moves_value_is_the_chance_of_where_it_leads(self) -> None:
        for held in "I-":
            moves = self.ask("moves", field=OPENER, held=held, next="T")["moves"]
            self.assertEqual({move["hold"] for move in moves}, {False, True})
            values = [move["solved"] for move in moves]
            self.assertEqual(values, sorted(values, reverse=True))
            for move in moves:
                after = self.ask("potential", **move["after"])
                self.assertEqual((after["solved"], after["total"]), (move["solved"], move["total"]))

    def test_the_last_move_leads_to_the_empty_board(self) -> None:
        move = self.ask("moves", field="XXXXXX____", lines="1", next="I")["moves"][0]
        self.assertEqual(self.ask("field", **move["after"])["to_go"], 10)

    def test_with_previews_the_first_move_is_that_of_best(self) -> None:
        first = self.ask("moves", field=OPENER, held="I", next="TO")["moves"][0]
        options = f"--field {OPENER} --held I --queue TO --bag IJLSZ --rules srs --tables".split()
        best = pcbase_json("best", *options, self.folder)
        self.assertEqual((first["solved"], first["total"]), (best["solved"], best["total"]))

    def test_solutions(self) -> None:
        answer = self.ask("solutions", field=OPENER_WITH_I)
        self.assertEqual((answer["unique"], answer["solved"]), (18, 514))
        self.assertNotIn("_", "".join(solution["field"] for solution in answer["solutions"]))
        whole = self.ask("solutions", field="XXXXXX____/XXXXXX____", next="IJLOSTZTJ")
        self.assertEqual(len(whole["solutions"][0]["moves"]), 7)
        self.assertIn("give the next 11", self.ask("solutions", 400)["error"])

    def test_a_plus_in_a_fumen_is_data(self) -> None:
        response = self.send("/api/field?field=v115@9gF8DeF8CeG8BeH8CeA8JeAgWEAa+VWC").getresponse()
        self.assertEqual(
            json.load(response)["field"], "XXXXXX____/XXXXXX___X/XXXXXX__XX/XXXXXX___X"
        )

    def test_bad_input_is_named_and_no_file_is_opened(self) -> None:
        field = self.folder / "field.txt"
        field.write_text(OPENER)
        kicks = SOURCE / "tables/rules/srs.properties"
        self.ask("potential", 400, field=str(field))
        self.assertIn("no rules named", self.ask("potential", 400, rules=str(kicks))["error"])
        self.assertIn("'hold'", self.ask("potential", 400, hold="T")["error"])
        self.assertIn("cannot deal T", self.ask("moves", 400, bag="IJ", next="T")["error"])
        self.assertIn("3 filled", self.ask("field", field="XXX_______")["problem"])
        self.assertEqual(self.send("/../meson.build").getresponse().status, 404)

    def test_only_plain_requests_for_this_host_are_answered(self) -> None:
        for host, status in {
            "localhost:1": 200,
            "[::1]": 200,
            "MINE.test": 200,
            "x.test": 403,
        }.items():
            self.assertEqual(self.send("/", Host=host).getresponse().status, status, host)
        foreign = self.send("/api/status", Sec_Fetch_Site="cross-site")
        self.assertEqual(foreign.getresponse().status, 403)
        self.assertEqual(self.send("/api/status", "POST").getresponse().status, 405)
        self.assertEqual(self.send("/api/field?field=" + "_" * 40000).getresponse().status, 414)

    def test_searches_leave_lookups_alone_and_end_with_their_clients(self) -> None:
        searches = [self.send("/api/potential?field=-") for _ in range(5)]
        self.wait_for_searches(4)
        self.assertEqual(self.ask("potential", field=OPENER, held="I")["solved"], 711)
        self.assertEqual(self.ask("status")["searches"], 4)
        for connection in searches:
            connection.close()
        self.wait_for_searches(0)

    def test_a_port_in_use_is_reported(self) -> None:
        command = [str(BUILD / "pcbase"), "serve", "--port", str(urlsplit(self.url).port)]
        second = subprocess.run(command, capture_output=True, text=True, timeout=60)
        self.assertEqual(second.returncode, 1)
        self.assertIn("try another --port", second.stderr)


if __name__ == "__main__":
    unittest.main()
