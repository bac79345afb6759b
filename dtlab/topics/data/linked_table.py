"""A small table inside a link: its features, its target and any given split, and nothing else."""

import base64
import json
import zlib
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from dtlab import escape
from dtlab.data.dataset import Dataset
from dtlab.data.reading import Table
from dtlab.lab import settings
from dtlab.lab.cache import cached
from dtlab.topics.data.preparation import Preparation
from dtlab.topics.data.table_draft import WRITTEN_BY_US, TableDraft

VERSION = 1
LONGEST = 4000  # characters; servers refuse an address, or a Referer, of about twice that
MOST_BYTES = 200_000  # unpacked
MOST_CELLS = 20_000  # a larger table is not even tried


class LinkedTable(NamedTuple):
    text: str  # as the link has it
    table: TableDraft


@cached
def packed(dataset: Dataset) -> str | None:
    """None if the table is too large, or would not open as exactly this one."""
    if dataset.features.size > MOST_CELLS:
        return None
    cells = pd.concat([dataset.features, dataset.target], axis="columns")
    split = None
    if dataset.parts is not None:
        split = "part" + "_" * max(map(len, cells.columns)) if "part" in cells else "part"
        cells[split] = dataset.parts
    types = Table.of(cells).types.values()
    document = {
        "version": VERSION,
        "name": dataset.name,
        "csv": escape.csv_text(cells),
        "types": [kind if kind in ("number", "date") else "text" for kind in types],
        "columns": list(cells.columns),
        "target": dataset.target.name,
        "task": dataset.task,
        "orders": [
            [name, list(column.cat.categories)]
            for name, column in dataset.features.select_dtypes("category").items()
            if column.cat.ordered
        ],
        "split": split,
    }
    content = json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()
    text = base64.urlsafe_b64encode(zlib.compress(content, 9)).decode().rstrip("=")
    try:
        again = opened(text).table.dataset
    except ValueError:
        return None
    return text if again and _as_text(again) == _as_text(dataset) else None


def opened(text: str) -> LinkedTable:
    """Raises ValueError if it is damaged, too large or from a newer release."""
    if len(text) > LONGEST:
        raise ValueError("it is too long")
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(base64.urlsafe_b64decode(text + "=="), MOST_BYTES)
        document = json.loads(content)
        if not unpacker.eof or document["version"] != VERSION:
            raise ValueError("it is cut short, or of another version")
        columns, split = list(map(str, document["columns"])), document["split"]
        options = replace(
            WRITTEN_BY_US,
            types=dict(zip(columns, document["types"], strict=True)),
        )
        table = TableDraft(
            str(document["name"]),
            document["csv"].encode(),
            options,
            str(document["target"]),
            "regression" if document["task"] == "regression" else "classification",
            {name: name != split for name in columns},
            Preparation(
                orders={name: tuple(order) for name, order in document["orders"]},
                split=None if split is None else (str(split), "train"),
            ),
        ).read()
    except (zlib.error, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError("it is damaged") from error
    if table.dataset is None:
        raise ValueError(str(table.error))
    return LinkedTable(text, table)


def _as_text(dataset: Dataset) -> str:
    return pd.concat([dataset.features, dataset.target, dataset.parts], axis="columns").to_csv(
        header=False
    )


TABLE: settings.Param[LinkedTable | None] = settings.Param(
    "table", None, "a table as Teach wrote it, so copy the whole link again", opened
)
