"""Print the manual page or the bash completion from the verbs: describe.py KIND PCBASE"""

import json
import re
import subprocess
import sys
from typing import Any

Json = dict[str, Any]

MANUAL_END = """\
.SH EXIT STATUS
0 for any answer, "no perfect clear" included; 2 for bad input; 1 for any other failure.
.SH ENVIRONMENT
.TP
.B PCBASE_TABLES
The folder of tables. Without it, $XDG_DATA_HOME/pcbase.
.SH SEE ALSO
The pages in share/doc/pcbase, starting with commands.md."""

COMPLETION = """\
# bash completion for pcbase. In zsh, run bashcompinit first.
_pcbase() {
    local word=${COMP_WORDS[COMP_CWORD]} choices=
    case $COMP_CWORD:${COMP_WORDS[1]}:${COMP_WORDS[COMP_CWORD - 1]} in
%s
    esac
    COMPREPLY=($(compgen -W "$choices" -- "$word"))
}
complete -o default -F _pcbase pcbase"""


def roff(text: str) -> str:
    return "\\&" + text.replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq")


def manual(command: Json) -> str:
    lines = [
        f'.TH PCBASE 1 "" "pcbase {command["version"]}"',
        ".SH NAME\npcbase \\- tablebases for Tetris perfect clears",
        ".SH SYNOPSIS\n.B pcbase\n.I VERB\n[options]",
        ".SH VERBS",
    ]
    for verb in command["verbs"]:
        lines += [f".SS {roff(verb['name'])} {roff(verb['operands'] or '')}", roff(verb["summary"])]
        for option in verb["options"]:
            short = f"-{option['letter']}, " if option["letter"] else ""
            name = roff(f"{short}--{option['name']}")
            lines += [
                ".TP",
                f"\\fB{name}\\fR {roff(option['argument'] or '')}",
                roff(option["help"]),
            ]
        lines += [".PP\nExample:\n.IP\n.EX", roff(verb["example"]), ".EE"]
    return "\n".join([*lines, MANUAL_END])


def values_of(option: Json) -> str:
    """The words that an option takes. With none, the shell offers file names."""
    if option["name"] == "rules":
        return "tetrio jstris srs hard"
    listed = re.fullmatch(r"[a-z0-9-]+(\|[a-z0-9-]+)+", option["argument"])
    return listed[0].replace("|", " ") if listed else ""


def completion(command: Json) -> str:
    cases = {"1:*": " ".join(verb["name"] for verb in command["verbs"]) + " --help --version"}
    for verb in command["verbs"]:
        for option in verb["options"]:
            if option["argument"]:
                cases[f"*:{verb['name']}:--{option['name']}"] = values_of(option)
        cases[f"*:{verb['name']}:*"] = " ".join(f"--{option['name']}" for option in verb["options"])
    return COMPLETION % "\n".join(
        f"    {case}) choices='{words}' ;;" for case, words in cases.items()
    )


if __name__ == "__main__":
    described = json.loads(subprocess.check_output([sys.argv[2], "--help", "--json"]))
    print({"manual": manual, "completion": completion}[sys.argv[1]](described))
