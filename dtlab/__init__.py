"""Decision Tree Lab: read a table, and watch a tree grow on it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from dtlab.data.errors import DataError
    from dtlab.data.reading import read_table
    from dtlab.exercises.checker import check
    from dtlab.publish.offline import show

__all__ = ["DataError", "check", "read_table", "show"]

# Imported on first use, so that `import dtlab` does not wait for pandas.
_HOMES = {
    "DataError": "dtlab.data.errors",
    "check": "dtlab.exercises.checker",
    "read_table": "dtlab.data.reading",
    "show": "dtlab.publish.offline",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'dtlab' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
