"""The screen of one seeded question."""

from dtlab.exercises.grading import marks_of
from dtlab.exercises.handin import Submission
from dtlab.exercises.kinds import KINDS, listed_with, question
from dtlab.exercises.kinds.ideas import IDEAS
from dtlab.exercises.marking import TaskId, mark_attempt
from dtlab.player.board import Panel, Row, board, text_panel
from dtlab.topics.exercises import task_panels as parts
from dtlab.views.markup import Markup, button, el


def question_board(work: Submission, key: TaskId, remark: str = "", sentence: Markup = "") -> bytes:
    asked, attempt, marks = question(*key), work.attempt(key), marks_of(work, key.seed)
    marked, names = mark_attempt(key, attempt), listed_with(key.question)
    topics: dict[str, list[str]] = {}
    for name in names:
        topics.setdefault(KINDS[name].topic, []).append(name)

    onward: list[Markup] = []
    if marked.result.finished:
        again = "Another like this", "another", parts.token(key)
        if not marked.result.solved:
            onward = [parts.primary(*again)]
        elif following := parts.following(names, key.question, marks):
            onward = [parts.primary("Next question", "open", following), button(*again)]
        else:
            onward = [
                parts.primary("All solved: on to the projects", "open", "loans-baseline"),
                button(*again),
            ]
    ask = parts.answer_box(key, asked, attempt, marked)
    below = parts.help_or_solution(key, marked, asked.hint, asked.solution)
    if not (marked.result.finished or marked.hinted):
        below = [below, el("div.ex-idea", el("p.note", "The idea"), el("p", IDEAS[key.question]))]
    verdict = parts.feedback(marked, remark)
    panels = [
        text_panel(
            "menu", parts.tally(names, marks), parts.menu(topics, marks, key.question), 0.82
        ),
        question_panel(key),
        parts.answer_panel("Your answer", key, ask, verdict, below, onward, 1.85),
    ]
    return board([Row(parts.HEIGHT, panels)], sentence)


def question_panel(key: TaskId) -> Panel:
    asked, title = question(*key), KINDS[key.question].title
    title += f", set {key.seed}" if key.seed else ""
    title += f", variant {key.variant + 1}" if key.variant else ""
    posed = el(
        "div.ex-posed",
        el("p.ex-prompt", asked.prompt),
        el("div.ex-figure", asked.figure),
        data_exercise=key.question,
    )
    return text_panel("question", title, posed, 2.15)
