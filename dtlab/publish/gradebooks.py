"""One row a learner: for the teacher to read, and for Moodle and Canvas to import."""

import re
from collections.abc import Callable
from dataclasses import replace

import pandas as pd

from dtlab import escape
from dtlab.exercises.report import Learner, Report
from dtlab.exercises.roster import RosterEntry

_MOODLE_IDS = {"ID number": "student_id", "Username": "username", "Email address": "email"}


def writers(stem: str = "marks") -> dict[str, Callable[[Report], bytes]]:
    """By file name."""
    return {
        f"{stem}.csv": Report.csv,
        f"{stem}-gradebook.csv": gradebook,
        f"{stem}-moodle.csv": for_moodle,
        f"{stem}-canvas.csv": for_canvas,
    }


def files(report: Report, stem: str = "marks") -> dict[str, bytes]:
    return {name: write(report) for name, write in writers(stem).items()}


def gradebook(report: Report) -> bytes:
    """Everyone who handed in or is on the roster, with a column for each question."""
    out_of = len(report.questions)
    rows: list[list[object]] = [
        [
            *(each.name, each.student_id, report.total(each), out_of, _percent(report, each)),
            each.doubt if each.entry or not each.doubt else f"not matched: {each.doubt}",
            *(int(report.earns(each, question)) for question in report.questions),
        ]
        for each in report.learners
    ]
    rows += [
        [each.name, each.student_id, None, out_of, None, "no hand-in", *[None] * out_of]
        for each in report.absent
    ]
    head = ["learner", "student_id", "total", "out_of", "percent", "note", *report.questions]
    return _csv(rows, head, "utf-8-sig")


def for_moodle(report: Report) -> bytes:
    """Moodle cancels an import at an unknown learner, so every row has every ID that is listed."""
    best, known = _known_to_moodle(report)
    ids = {
        head: field
        for head, field in _MOODLE_IDS.items()
        if field == best or (known and all(getattr(entry, field) for _, entry in known))
    }
    rows: list[list[object]] = [
        [
            *(getattr(entry, field) for field in ids.values()),
            *(entry.name, report.total(learner), _percent(report, learner)),
        ]
        for learner, entry in known
    ]
    totals = [f"{report.title} (out of {len(report.questions)})", f"{report.title} (%)"]
    return _csv(rows, [*ids, "Full name", *totals])


def for_canvas(report: Report) -> bytes:
    """Canvas makes an assignment of every further column, so there is only the total."""
    rows: list[list[object]] = [["Points Possible", "", "", "", "", len(report.questions)]]
    rows += [
        [e.name, e.canvas_id, e.student_id, e.username or e.email, e.section, report.total(learner)]
        for learner, e in _known(report)
    ]
    title = re.sub(r"\((\d+)\)$", r"[\1]", report.title)  # or it names another assignment's id
    return _csv(rows, ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title])


def left_out(report: Report) -> list[str]:
    """A sentence on those whom Moodle could not tell, besides those who were not matched."""
    kept = _known_to_moodle(report)[1]
    names = "; ".join(each[0].name for each in _known(report) if each not in kept)
    if not names:
        return []
    if not kept:
        return ["Moodle's file is empty, since no learner has an ID. A roster would supply them."]
    return [f"Left out of Moodle's file, for lack of an ID: {names}."]


def _known_to_moodle(report: Report) -> tuple[str, list[tuple[Learner, RosterEntry]]]:
    """The kind of ID that the most learners have, and those learners."""
    known = _known(report)
    having = ((f, [each for each in known if getattr(each[1], f)]) for f in _MOODLE_IDS.values())
    return max(having, key=lambda each: len(each[1]))


def _known(report: Report) -> list[tuple[Learner, RosterEntry]]:
    """Those with no hand-in are left out, since an empty cell would erase a mark given before."""

    def entry(learner: Learner) -> RosterEntry:
        if learner.entry and learner.entry.ids:
            return learner.entry
        typed, bare = learner.work.student_id, learner.entry or RosterEntry(learner.work.name)
        bare = replace(bare, name=bare.name or learner.name)
        return replace(bare, email=typed) if "@" in typed else replace(bare, student_id=typed)

    return [(each, entry(each)) for each in report.learners if each.entry or not each.doubt]


def _percent(report: Report, learner: Learner) -> float:
    return round(100 * report.total(learner) / max(1, len(report.questions)), 1)


def _csv(rows: list[list[object]], head: list[str], encoding: str = "utf-8") -> bytes:
    """Excel needs a byte order mark, but Canvas cannot read one before a quotation mark."""
    table = pd.DataFrame(rows, columns=head).convert_dtypes()
    return escape.csv_text(table).encode(encoding, errors="replace")
