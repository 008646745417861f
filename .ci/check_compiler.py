"""Before installing: say if PyBullet will compile and how long that takes, or stop if it cannot."""

import platform
import shutil
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

OTHER_WAY = "conda-forge has it ready built: see Installing in docs/command-line.md."

has_wheel = sys.version_info[:2] == (3, 11) and (sys.platform, platform.machine()) == ("linux", "x86_64")
has_compiler = any(shutil.which(name) for name in ("c++", "g++", "clang++"))
has_headers = Path(sysconfig.get_paths()["include"], "Python.h").exists()
no_wheel = f"PyBullet has no wheel for Python {platform.python_version()} on {sys.platform} {platform.machine()}"

if not (has_wheel or find_spec("pybullet")):
    if not (has_compiler and has_headers):
        sys.exit(
            f"{no_wheel}, so it must compile, and {'Python.h' if has_compiler else 'a C++ compiler'} is missing.\n"
            "  Debian, Ubuntu: sudo apt-get install build-essential python3-dev\n"
            "  Fedora:         sudo dnf install gcc-c++ python3-devel\n"
            f"  macOS:          xcode-select --install\n{OTHER_WAY}"
        )
    print(f"{no_wheel}, so it compiles now, silently. That takes about 8 minutes on 2 cores, once. {OTHER_WAY}")
