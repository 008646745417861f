"""Where the files that are not Python live: beside the package in a checkout, and inside it in the wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE if (_PACKAGE / "static").is_dir() else _PACKAGE.parent

STATIC = _ROOT / "static"
THEME_FILE = _ROOT / ".streamlit" / "config.toml"
