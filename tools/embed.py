"""Write NAME.c, whose NAME_files holds the files of a folder: embed.py OUTPUT FOLDER FILE..."""

import sys
from pathlib import Path


def c_literal(data: bytes) -> str:
    plain = frozenset(range(32, 127)) - frozenset(b'"\\?')
    lines = (
        "".join(chr(byte) if byte in plain else f"\\{byte:03o}" for byte in line)
        for line in data.splitlines(keepends=True)
    )
    return "\n".join(f'"{line}"' for line in lines) or '""'


def main(output: Path, tables: Path, files: list[Path]) -> None:
    entries = "".join(
        f'{{"{file.resolve().relative_to(tables.resolve())}",\n{c_literal(file.read_bytes())}}},\n'
        for file in files
    )
    output.write_text(
        '#include "game/shipped.h"\n\n'
        f"const shipped_file {output.stem}_files[] = {{\n{entries}{{NULL, NULL}}}};\n"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), [Path(name) for name in sys.argv[3:]])
