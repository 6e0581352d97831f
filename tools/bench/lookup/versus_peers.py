#!/usr/bin/env python3
"""Times the builds and lookups of `reach` and `chance` beside their peers, in one run.

Needs GNU time, and `ninja -C build pcbase tools/bench/lookup/bench-lookups` first.
"""

import json
import statistics
import subprocess
import tempfile
import time
from argparse import ArgumentParser, Namespace
from pathlib import Path

# Six to go, a fresh bag and a T held: the same 5,040 deals for both programs.
FIELD = "XXXX______/XXXX______/XXXX______/XXXX______"
PATTERN = "T,*p6"


def run(command: list[str], folder: Path) -> tuple[str, float]:
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, check=True, capture_output=True, encoding="utf-8")
    return done.stdout, time.perf_counter() - start


def run_with_memory(command: list[str], folder: Path) -> tuple[str, float, float]:
    """Also gives the peak resident megabytes."""
    text, seconds = run(["/usr/bin/time", "-o", "peak", "-f", "%M", *command], folder)
    return text, seconds, int((folder / "peak").read_text()) * 1024 / 1e6


def pcbase(options: Namespace, rules: str, *arguments: str) -> list[str]:
    return [str(options.build / "pcbase"), *arguments, "--rules", rules, "--json",
            "--tables", str(options.tables)]


def time_builds(options: Namespace, rules: str, peer: float, folder: Path) -> None:
    for kind in options.kinds.split():
        text, seconds, peak = run_with_memory(pcbase(options, rules, "build", kind, "--force"),
                                              folder)
        table = json.loads(text)
        if "boards" in table["stages"]:
            listing = table["stages"]["boards"]
            print(f"{rules}: list the boards {listing:.1f} s, {peer / listing:.1f}x faster")
        print(f"{rules}: build {kind} {seconds:.1f} s, {seconds / peer:.2f} of the peer's time, "
              f"{peak:.0f} MB, file {table['bytes'] / 1e6:.1f} MB", flush=True)


def time_lookups(options: Namespace, rules: str, folder: Path) -> None:
    program = options.build / "tools/bench/lookup/bench-lookups"
    figures = json.loads(run([str(program), rules, str(options.tables), "plain.mdb"], folder)[0])
    for name in ["lmdb_get", "indicator", "counts", "preloaded", "preloaded_batch"]:
        print(f"{rules}: {name} {figures[name]} ns, "
              f"{figures[name] / figures['lmdb_get']:.3f} of a plain get")
    print(f"{rules}: preloading {figures['preload_seconds']} s", flush=True)


def time_finder(options: Namespace, folder: Path) -> float:
    (folder / "field.txt").write_text("\n".join(["4", *FIELD.split("/"), ""]))
    command = [str(options.finder), "percent", "-fp", "field.txt", "-p", PATTERN,
               "-K", str(options.jstris), "-d", "180"]
    return statistics.median(run(command, folder)[1] for _ in range(3))


def time_process(options: Namespace, rules: str, peer: float, folder: Path) -> None:
    command = pcbase(options, rules, "potential", "--field", FIELD, "--bag", "-", "--held", "T")
    seconds = statistics.median(run(command, folder)[1] for _ in range(201))
    print(f"{rules}: one process {seconds * 1e3:.2f} ms, {peer / seconds:.0f}x faster, "
          f"{run_with_memory(command, folder)[2]:.1f} MB", flush=True)


def absolute(text: str) -> Path:
    return Path(text).resolve()


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("legal_boards", type=absolute, help="tetra-tools' legal-boards program")
    parser.add_argument("finder", type=absolute, help="a program that runs solution-finder")
    parser.add_argument("jstris", type=absolute, help="solution-finder's jstris180.properties")
    parser.add_argument("--build", type=absolute, default="build")
    parser.add_argument("--tables", type=absolute, default="build/full-tables",
                        help="where the tables are built, replacing any that are there")
    parser.add_argument("--rules", default="jstris tetrio")
    parser.add_argument("--kinds", default="reach chance", help="the tables to build")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _, listing, peak = run_with_memory([str(options.legal_boards)], folder)
        finder = time_finder(options, folder)
        print(f"legal-boards {listing:.1f} s, {peak:.0f} MB; solution-finder {finder:.2f} s",
              flush=True)
        for rules in options.rules.split():
            time_builds(options, rules, listing, folder)
            time_lookups(options, rules, folder)
            time_process(options, rules, finder, folder)


if __name__ == "__main__":
    main()
