"""A room's marks, with one row a learner."""

import pandas as pd

from dtlab import escape
from dtlab.room.room import Room


def files(room: Room) -> dict[str, bytes]:
    """An answer that was given after the right one had been revealed does not count."""
    marked, rows = [item["question"] for item in room.lesson.review], []
    for learner in sorted(room.present, key=lambda each: each.name.casefold()):
        given = (learner.answers.get(name, ()) for name in marked)
        earned = [int(any(g.counts and g.mark.right for g in each)) for each in given]
        percent = round(100 * sum(earned) / max(1, len(marked)), 1)
        rows.append([learner.name, learner.student_id, sum(earned), len(marked), percent, *earned])
    questions = [f"{room.entry.slug}/{name}" for name in marked]
    head = ["learner", "student_id", "total", "out_of", "percent", *questions]
    table = escape.csv_text(pd.DataFrame(rows, columns=head))
    return {"marks-gradebook.csv": table.encode("utf-8-sig")}
