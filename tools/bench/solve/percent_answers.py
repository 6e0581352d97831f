"""Both programs' answers to one `percent` question."""

import json
import re
from dataclasses import dataclass

from programs import Programs


@dataclass(frozen=True)
class Answer:
    solved: int
    total: int
    failing: frozenset[str]
    seconds: float


def ask_pcbase(programs: Programs, question: dict[str, str], all_failing: bool) -> Answer:
    text = programs.ours("percent", question, "--json", "--failing",
                         "all" if all_failing else "100")
    answer = json.loads(text)
    return Answer(answer["solved"], answer["total"], frozenset(answer["failing"]), programs.seconds)


def ask_finder(programs: Programs, question: dict[str, str], all_failing: bool) -> Answer:
    text = programs.theirs("percent", question, "-fc", "-1" if all_failing else "100")
    rate = re.search(r"success = .*\((\d+)/(\d+)\)", text)
    if not rate:
        raise SystemExit(f"solution-finder gave no rate for {question}")
    listed = re.findall(r"^\[([TILJSZO, ]+)\]$", text.partition("Fail pattern")[2], re.MULTILINE)
    failing = frozenset(queue.replace(", ", "") for queue in listed)
    return Answer(int(rate[1]), int(rate[2]), failing, programs.seconds)
