"""A test case with its own server, on a free loopback port."""

import json
import subprocess
import tempfile
import unittest
from pathlib import Path

from command import BUILD, OPENER, build_rooted_tables


class Served(unittest.TestCase):
    url: str
    folder: Path
    server: "subprocess.Popen[bytes]"

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        build_rooted_tables(cls.folder, "srs", OPENER, 4)
        options = "--rules srs --port 0 --threads 1 --host mine.test --json --tables".split()
        cls.server = subprocess.Popen(
            [BUILD / "pcbase", "serve", *options, cls.folder], stdout=subprocess.PIPE
        )
        cls.addClassCleanup(cls.stop_server)
        assert cls.server.stdout
        cls.url = json.loads(cls.server.stdout.readline())["url"]

    @classmethod
    def stop_server(cls) -> None:
        cls.server.terminate()
        cls.server.communicate(timeout=30)
        assert cls.server.returncode == 0, cls.server.returncode
