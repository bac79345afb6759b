"""Every file that a tree can leave as. The Predict page and `dtlab export` share this table."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from dtcore.explain.export import export_python, export_sql, export_text
from dtcore.explain.export.outline import asked_columns
from dtcore.tree.structure import Tree
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene
from dtlab.publish import drawing, offline, sklearn_script


@dataclass(frozen=True)
class Format:
    label: str
    file_name: str
    mime: str
    about: str
    make: Callable[[Lab, Scene], bytes]
    rows: Callable[[Lab, Scene], str] = lambda lab, scene: ""  # the table's rows in it, if any
    refusal: Callable[[Scene], str] = lambda scene: ""  # why this tree cannot take this form


def _picture(name: str, about: str) -> Format:
    def make(_lab: Lab, scene: Scene) -> bytes:
        return drawing.draw(scene, name)

    return Format(name.upper(), f"tree.{name}", drawing.FORMATS[name], about, make)


def _spelled_cells(_lab: Lab, scene: Scene) -> str:
    listed = [column.name for column in asked_columns(scene.tree) if column.has_respelled_values]
    if not listed:
        return ""
    return f"This file lists the values of {', '.join(listed)}, as your table writes them."


def _with_blanks(scene: Scene) -> Tree:
    """The tree, told of empty cells that only held-out rows may have."""
    columns = (
        replace(column, spellings={"": None, **column.spellings}) if has_missing else column
        for column, has_missing in zip(scene.tree.columns, scene.has_missing, strict=True)
    )
    return replace(scene.tree, columns=tuple(columns))


def _no_sql(scene: Scene) -> str:
    if not scene.tree.shares_missing:
        return ""
    return (
        "This tree shares a row with a missing value among its branches, which one SQL expression "
        "cannot say. Take the Python function, or send missing values to one side."
    )


FORMATS = {
    "svg": _picture("svg", "A drawing that stays sharp at any size."),
    "png": _picture("png", "A picture for slides and documents."),
    "pdf": _picture("pdf", "One page, to print."),
    "dot": _picture("dot", "The drawing's Graphviz source, to restyle."),
    "rules": Format(
        "Rules",
        "tree.txt",
        "text/plain",
        "The questions and answers as an indented outline.",
        lambda lab, scene: export_text(scene.tree).encode(),
    ),
    "python": Format(
        "Python",
        "tree.py",
        "text/x-python",
        "A function that predicts as this tree does, with no library.",
        lambda lab, scene: export_python(scene.tree).encode(),
        _spelled_cells,
    ),
    "sql": Format(
        "SQL",
        "tree.sql",
        "application/sql",
        "One expression that predicts as this tree does, in SQLite, PostgreSQL or DuckDB.",
        lambda lab, scene: export_sql(_with_blanks(scene)).encode(),
        _spelled_cells,
        _no_sql,
    ),
    "mysql": Format(
        "MySQL",
        "tree_mysql.sql",
        "application/sql",
        "The same expression for MySQL and MariaDB, which quote names in their own way.",
        lambda lab, scene: export_sql(_with_blanks(scene), "mysql").encode(),
        _spelled_cells,
        _no_sql,
    ),
    "sklearn": Format(
        "scikit-learn",
        "tree_sklearn.py",
        "text/x-python",
        "A script that grows the tree again in scikit-learn and compares the answers.",
        lambda lab, scene: sklearn_script.script(lab, scene).encode(),
        rows=lambda lab, scene: sklearn_script.contents(lab),
    ),
    "html": Format(
        "Offline player",
        "tree.html",
        "text/html",
        "The Grow player as one file, which needs no server or network.",
        lambda lab, scene: offline.offline_html(scene, f"A tree for {lab.dataset.name}").encode(),
        rows=lambda lab, scene: offline.contents(scene),
    ),
}
