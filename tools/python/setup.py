"""Put libpcbase, and cffi's reading of its headers, into the package.

The library is compiled with Meson, unless $PCBASE_BUILD names a build folder that already has it.
"""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from cffi import FFI
from setuptools import Distribution, setup
from setuptools.command.build_py import build_py

ROOT = Path(__file__).resolve().parents[2]
VERSION = re.findall(r"\bversion: '(.*?)'", (ROOT / "meson.build").read_text())[0]
LIBRARY = f"tools/ship/libpcbase.so.{VERSION}"


def declarations(scratch: Path) -> str:
    """The public headers after the preprocessor, without the system's, which cffi knows."""
    for name in ("stdbool.h", "stddef.h", "stdint.h"):
        (scratch / name).touch()
    source = "".join(f'#include "{header}"\n' for header in sorted(ROOT.glob("include/pcbase/*.h")))
    command = ["cc", "-E", "-P", "-nostdinc", f"-I{scratch}", f"-I{ROOT}/include"]
    return subprocess.check_output([*command, "-D__attribute__(x)=", "-"], input=source, text=True)


def built_library(scratch: Path) -> Path:
    if "PCBASE_BUILD" in os.environ:
        return Path(os.environ["PCBASE_BUILD"]) / LIBRARY
    folder = scratch / "meson"
    subprocess.check_call(["meson", "setup", "-Dtests=disabled", folder, ROOT])
    subprocess.check_call(["ninja", "-C", folder, LIBRARY])
    return folder / LIBRARY


class BuildWithLibrary(build_py):
    def run(self) -> None:
        super().run()
        package = Path(self.build_lib) / "pcbase"
        with tempfile.TemporaryDirectory() as scratch:
            shutil.copy(built_library(Path(scratch)), package / "libpcbase.so")
            ffi: Any = FFI()
            ffi.cdef(declarations(Path(scratch)))
            ffi.set_source("pcbase._declarations", None)
            ffi.emit_python_code(str(package / "_declarations.py"))


class PlatformSpecific(Distribution):
    def has_ext_modules(self) -> bool:
        return True


# Nothing is written into the checkout.
with tempfile.TemporaryDirectory() as work:
    setup(
        version=VERSION,
        cmdclass={"build_py": BuildWithLibrary},
        distclass=PlatformSpecific,
        options={"build": {"build_base": work}, "egg_info": {"egg_base": work}},
    )
