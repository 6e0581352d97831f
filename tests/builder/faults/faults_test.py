"""Kills each kind of build at random moments, and fills the disk under it.

`tools/test --faults` runs this in a mount namespace of its own. Arguments such as `Reach` pick
kinds; PCBASE_SEED picks the moments.
"""

import os
import random
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from command import BUILD, pcbase_json

SEED = int(os.environ.get("PCBASE_SEED", "1"))
SEVEN_TO_GO = "root = " + "/".join(["XXX_______"] * 4)
SHAFT = "root = ________XX/____XXXXXX" + "/__XXXXXXXX" * 10
BOOK = "[a]\nshape = L__ZZ_S___/LTTTZZSSOO/LLTIIIISOO\nwith = tsd\n[b]\ngoal = pc 2\n"
PAGE = 4096


def content_hashes(folder: Path) -> dict[str, str]:
    """Of each table, after checking every byte of it."""
    tables = folder.glob("*.pcdb")
    return {path.name: pcbase_json("verify", path)["content_hash"] for path in tables}


class Faults(unittest.TestCase):
    settings = ""
    least_kills = 5
    disk_growth = 1.5
    home: Path
    clean: dict[str, str]
    seconds: float

    @classmethod
    def command(cls, folder: Path) -> list[str | Path]:
        options = "--threads 2 --checkpoint-every 0.001 --tables".split()
        return [BUILD / "pcbase", "build", cls.home / "small.spec", *options, folder]

    @classmethod
    def build(
        cls, folder: Path, *more: str, kill_after: float | None = None
    ) -> subprocess.CompletedProcess[str]:
        words = [*cls.command(folder), *more]
        return subprocess.run(words, capture_output=True, text=True, timeout=kill_after)

    @classmethod
    def setUpClass(cls) -> None:
        cls.home = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        (cls.home / "small.spec").write_text(f"kind = {cls.__name__.lower()}\n{cls.settings}\n")
        (cls.home / "small.book").write_text(BOOK)
        start = time.monotonic()
        built = cls.build(cls.home / "clean")
        cls.seconds = time.monotonic() - start
        assert built.returncode == 0, built.stderr
        cls.clean = content_hashes(cls.home / "clean")
        assert cls.clean

    def expect_whole_tables(self, folder: Path) -> None:
        self.assertLessEqual(content_hashes(folder).items(), self.clean.items())

    def expect_the_clean_result(self, folder: Path) -> None:
        self.assertEqual(sorted(os.listdir(folder)), sorted(self.clean))
        self.assertEqual(content_hashes(folder), self.clean)

    def expect_a_full_disk(self, result: subprocess.CompletedProcess[str], folder: Path) -> None:
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertRegex(result.stderr, "No space left on device|MB of disk")
        self.assertEqual(list(folder.rglob("*.partial")), [])

    def kill_until_built(self, folder: Path, moments: random.Random) -> int:
        """The window widens with each kill, so that the build ends even on a busy machine."""
        kills = 0
        while True:
            delay = moments.uniform(0, self.seconds * (2 + kills) / 8)
            try:
                result = self.build(folder, kill_after=delay)
            except subprocess.TimeoutExpired:
                kills += 1
                self.expect_whole_tables(folder)
            else:
                self.assertEqual(result.returncode, 0, result.stderr)
                return kills

    def test_a_killed_build_resumes(self) -> None:
        moments, folder, kills = random.Random(SEED), self.home / "killed", 0
        while kills < self.least_kills:
            kills += self.kill_until_built(folder, moments)
            self.expect_the_clean_result(folder)
            shutil.rmtree(folder)

    def test_a_build_resumes_as_a_full_disk_grows(self) -> None:
        disk, size = self.home / "disk", PAGE
        disk.mkdir()
        subprocess.check_call(["mount", "-t", "tmpfs", "-o", f"size={size}", "small", disk])
        self.addCleanup(subprocess.check_call, ["umount", disk])
        while (result := self.build(disk)).returncode:
            self.expect_a_full_disk(result, disk)
            self.expect_whole_tables(disk)
            size = int(size * self.disk_growth) + PAGE
            subprocess.check_call(["mount", "-o", f"remount,size={size}", "small", disk])
        self.assertGreater(size, PAGE)
        self.expect_the_clean_result(disk)

        used = shutil.disk_usage(disk).used
        subprocess.check_call(["mount", "-o", f"remount,size={used}", "small", disk])
        self.expect_a_full_disk(self.build(disk, "--force"), disk)
        self.expect_the_clean_result(disk)


class Reach(Faults):
    settings = SEVEN_TO_GO
    least_kills = 20


class Chance(Faults):
    settings = SEVEN_TO_GO


class Values(Faults):
    settings = "root = XXXX______/XXXX______/XXXX______/XXXX______"


class See7(Faults):
    settings = SHAFT
    disk_growth = 3


class Leftovers(See7):
    pass


class Book(Faults):
    settings = "book = small.book"
    disk_growth = 3


class Openers(Faults):
    settings = "root = " + "/".join(["__X____X__"] * 4)
    disk_growth = 3


class Advice(Openers):
    pass


class Gadgets(Faults):
    disk_growth = 3


class Dpc(Faults):
    @classmethod
    def command(cls, folder: Path) -> list[str | Path]:
        return [BUILD / "tests/builder/faults/build-small-dpc", folder]

    def test_the_slot_has_setups(self) -> None:
        self.assertGreater(pcbase_json("info", self.home / "clean/srs.dpc.pcdb")["setups"], 0)


del Faults  # only its kinds are run

if __name__ == "__main__":
    unittest.main(verbosity=2)
