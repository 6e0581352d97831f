"""Running the built command from the tests that are written in Python."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("PCBASE_BUILD", SOURCE / "build"))

#: The perfect clear opener, with four pieces to go and with three.
OPENER = "XXX_____XX/XXX____XXX/XXX___XXXX/XXX____XXX"
OPENER_WITH_I = "XXXX____XX/XXXX___XXX/XXXX__XXXX/XXXX___XXX"


def output(*words: str | Path, **options: Any) -> str:
    return str(subprocess.check_output(words, text=True, **options))


def pcbase_json(*words: str | Path) -> Any:
    return json.loads(output(BUILD / "pcbase", *words, "--json").splitlines()[-1])


def build_rooted_tables(folder: Path, rules: str, root: str, lines: int) -> None:
    """`reach` and `chance` for the boards below `root`."""
    spec = folder / "rooted.spec"
    spec.write_text(f"kind = chance\nroot = {root}\nlines = {lines}\n")
    pcbase_json("build", spec, "--rules", rules, "--tables", folder)
