"""A class's marks at a glance."""

from dtlab.exercises.grading import Report
from dtlab.exercises.marking import TITLES, Result
from dtlab.player.board import Row, board, text_panel
from dtlab.topics.exercises.task_panels import badge
from dtlab.views.markup import Markup, bold, el
from dtlab.views.numbers import count_of

MISTAKES_LISTED = 8


def class_board(report: Report) -> bytes:
    panels = [
        text_panel("marks", "Marks", _grid(report), 2.4),
        text_panel("mistakes", "Commonest mistakes", _mistakes(report)),
    ]
    sentence = f"Marked {count_of(len(report.learners), 'learner')} again, from their answers."
    return board([Row(None, panels)], sentence)


def _grid(report: Report) -> Markup:
    questions = report.questions
    titles = [el("th.ex-upright", el("span", TITLES[name]), scope="col") for name in questions]
    rows = [
        el(
            "tr",
            el("th", learner.name, scope="row"),
            el("td.whole", bold(str(learner.solved)), f" of {len(questions)}"),
            *(
                el("td", badge(learner.marks[name].result) if name in learner.marks else "")
                for name in questions
            ),
        )
        for learner in report.learners
    ]
    head = el("tr", el("th", "learner", scope="col"), el("th", "solved", scope="col"), *titles)
    key = [el(".whole", badge(each, spoken=False), f" {each}") for each in list(Result)[:0:-1]]
    table = el("table.ex-marks", el("thead", head), el("tbody", *rows))
    return [table, el("p.ex-key.note", *key), *(el("p.note", each) for each in report.renamed)]


def _mistakes(report: Report) -> Markup:
    lines = [
        el(
            "p.ex-common",
            bold(mistake),
            f": {count_of(learners, 'learner')}",
            el("div.note", ", ".join(questions)),
        )
        for mistake, learners, questions in report.commonest()[:MISTAKES_LISTED]
    ]
    return lines or el("p.note", "No answer matched a known mistake.")
