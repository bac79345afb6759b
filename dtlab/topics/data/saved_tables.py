"""A visitor's tables as a document for their browser to keep: the bytes, and every choice."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from dtlab.data.reading import ReadOptions
from dtlab.topics.data.drawing import Drawing, Point
from dtlab.topics.data.preparation import HeldOutFile, Preparation
from dtlab.topics.data.table_draft import TableDraft
from dtlab.topics.data.user_tables import SOURCES, UserTables

FORMAT, VERSION = "dtlab-tables", 1
DAMAGED = "The table that this browser kept is damaged, and cannot be opened."
NEWER = "The table that this browser kept was saved by a newer release, and cannot be opened."


class SavedTablesError(ValueError):
    """The message is for the visitor."""


def dump(tables: UserTables) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "source": tables.source,
        "tables": {source: _dump_draft(work) for source, work in tables.works.items()},
        "unfinished": {
            source: _dump_draft(work) for source, work in tables.stuck.items() if source != "edit"
        },
        "edits": [_dump_draft(work) for work in tables.edits.values()],
        "own": _dump_draft(tables.own) if tables.own else None,
        "pasted": tables.pasted.encode("utf-8", "replace"),
        "points": [list(point) for point in tables.drawing.points],
    }


def load(document: Mapping[str, Any]) -> UserTables:
    """Reads every table again. One that no longer reads comes back with its error."""
    try:
        if document["format"] != FORMAT or document["source"] not in SOURCES:
            raise SavedTablesError(DAMAGED)
        if document["version"] > VERSION:
            raise SavedTablesError(NEWER)
        return _load(document)
    except SavedTablesError:
        raise
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        raise SavedTablesError(DAMAGED) from error


def _load(document: Mapping[str, Any]) -> UserTables:
    points = tuple(Point(float(x), float(y), str(label)) for x, y, label in document["points"])
    tables = UserTables(
        document["source"], pasted=document["pasted"].decode(), drawing=Drawing(points)
    )
    done: list[tuple[object, TableDraft]] = []

    def read(saved: Mapping[str, Any]) -> TableDraft:
        """The table in use is usually one of the others, and a large one is slow to read."""
        work = next((work for each, work in done if each == saved), None)
        done.append((saved, work or _load_draft(saved).read()))
        return done[-1][1]

    for source, saved in (*document["tables"].items(), *document["unfinished"].items()):
        tables.bring(source, read(saved))
    tables.edits = {work.name: work for work in map(read, document["edits"]) if work.dataset}
    if document["own"] and (own := read(document["own"])).dataset:
        tables.own = own
    return tables


def _dump_draft(work: TableDraft) -> dict[str, Any]:
    # Column names are never keys, so that none can be taken for a part of the format.
    return {
        "name": work.name,
        "data": work.data,
        "options": _dump_options(work.options),
        "target": work.target,
        "task": work.task,
        "ticks": list(work.ticks.items()),
        "preparation": _dump_preparation(work.preparation),
        "other_sheets": [_dump_draft(sheet) for sheet in work.other_sheets],
    }


def _load_draft(saved: Mapping[str, Any]) -> TableDraft:
    return TableDraft(
        str(saved["name"]),
        saved["data"],
        ReadOptions(**saved["options"]),
        target=saved["target"],
        task=saved["task"],
        ticks=dict(saved["ticks"]),
        preparation=_load_preparation(saved["preparation"]),
        other_sheets=tuple(map(_load_draft, saved["other_sheets"])),
    )


def _dump_options(options: ReadOptions) -> dict[str, Any]:
    return {name: value for name, value in asdict(options).items() if value not in (None, ())}


def _dump_preparation(chosen: Preparation) -> dict[str, Any]:
    test = chosen.test
    return {
        "cuts": chosen.cuts,
        "classes": chosen.classes,
        "orders": list(chosen.orders.items()),
        "split": chosen.split,
        "test": test and vars(test) | {"options": _dump_options(test.options)},
    }


def _load_preparation(saved: Mapping[str, Any]) -> Preparation:
    test, split = saved["test"], saved["split"]
    return Preparation(
        tuple(map(float, saved["cuts"])),
        tuple(saved["classes"]),
        {column: tuple(order) for column, order in saved["orders"]},
        (split[0], split[1]) if split else None,
        HeldOutFile(test["name"], test["data"], ReadOptions(**test["options"])) if test else None,
    )
