"""Where the files that are not Python modules live."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]

# Holds app.py, pages/ and datasets/: the package itself in a wheel, its parent in a checkout.
ROOT = _PACKAGE if (_PACKAGE / "datasets").is_dir() else _PACKAGE.parent
