"""Stop before installing if PyBullet would have to compile and cannot."""

import platform
import shutil
import sys
import sysconfig
from pathlib import Path

has_wheel = sys.version_info[:2] == (3, 11) and (sys.platform, platform.machine()) == ("linux", "x86_64")
has_compiler = any(shutil.which(name) for name in ("c++", "g++", "clang++"))
has_headers = Path(sysconfig.get_paths()["include"], "Python.h").exists()

if not has_wheel and not (has_compiler and has_headers):
    sys.exit(
        f"PyBullet has no wheel for Python {platform.python_version()} on {sys.platform} {platform.machine()}, "
        f"so it must compile, and {'Python.h' if has_compiler else 'a C++ compiler'} is missing.\n"
        "  Debian, Ubuntu: sudo apt-get install build-essential python3-dev\n"
        "  Fedora:         sudo dnf install gcc-c++ python3-devel\n"
        "  macOS:          xcode-select --install"
    )
