"""Read a table as people really save it: CSV, TSV, Excel, ARFF, Orange or pasted cells."""

from dtlab.data.reading.options import COLUMN_TYPES, ReadOptions
from dtlab.data.reading.table import Table, read_bytes, read_path, read_table, read_text

__all__ = [
    "COLUMN_TYPES",
    "ReadOptions",
    "Table",
    "read_bytes",
    "read_path",
    "read_table",
    "read_text",
]
