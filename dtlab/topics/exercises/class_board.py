"""A class's marks at a glance."""

from dtlab.exercises.marking import Result
from dtlab.exercises.report import Report
from dtlab.player.board import Row, board, text_panel
from dtlab.topics.exercises.task_panels import badge
from dtlab.views.markup import Markup, bold, el, gauge
from dtlab.views.numbers import count_of

MISTAKES_LISTED = 8


def class_board(report: Report) -> bytes:
    summary = [
        text_panel("rates", "Success rates, worst first", _rates(report), 1.6),
        text_panel("mistakes", "Commonest mistakes", _mistakes(report)),
    ]
    sentence = f"Marked {count_of(len(report.learners), 'learner')} again, from their answers."
    return board(
        [Row(None, summary), Row(None, [text_panel("marks", "Marks", _grid(report))])], sentence
    )


def _short_name(report: Report, name: str) -> str:
    question = report.marked[name]
    return name.partition("/")[2] if question.lesson else question.title


def _rates(report: Report) -> Markup:
    def share(count: int) -> Markup:
        part = count / len(report.learners)
        return el("td.whole", f"{part:.0%}", gauge(part))

    rows = [
        el(
            "tr",
            el("th", rate.title, el("div.note", report.marked[rate.question].lesson), scope="row"),
            share(rate.solved),
            share(rate.first_time),
        )
        for rate in report.success_rates()
    ]
    head = [el("th.whole", each, scope="col") for each in ("question", "solved", "first try")]
    return el(
        "div.ex-rates", el("table", el("thead", el("tr", *head)), el("tbody", *rows)), tabindex=0
    )


def _grid(report: Report) -> Markup:
    questions = report.questions
    titles = [
        el("th.ex-upright", el("span", _short_name(report, name)), scope="col")
        for name in questions
    ]
    rows = [
        el(
            "tr",
            el("th", learner.name, scope="row"),
            el("td.whole", bold(str(report.total(learner))), f" of {len(questions)}"),
            *(
                el("td", badge(learner.marks[name].result) if name in learner.marks else "")
                for name in questions
            ),
        )
        for learner in report.learners
    ]
    head = el("tr", el("th", "learner", scope="col"), el("th", "total", scope="col"), *titles)
    key = [el(".whole", badge(each, spoken=False), f" {each}") for each in list(Result)[:0:-1]]
    table = el("table.ex-marks", el("thead", head), el("tbody", *rows))
    return [table, el("p.ex-key.note", *key)]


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
