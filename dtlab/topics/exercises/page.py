"""What Exercises shows for a link."""

from dataclasses import dataclass

from dtlab.exercises.grading import marks_of
from dtlab.exercises.handin import LAST_SEED, MOST_ATTEMPTS, Submission
from dtlab.exercises.kinds import FIRST_KINDS, FURTHER_KINDS, KINDS, listed_with
from dtlab.exercises.marking import TITLES, TaskId, task_of
from dtlab.exercises.progress_store import ProgressStore
from dtlab.exercises.projects import GOALS, PROJECTS, project_of
from dtlab.exercises.projects.trials import STOPS, Knobs
from dtlab.exercises.question import Exercise
from dtlab.lab import settings
from dtlab.lab.lab import Lab
from dtlab.player.board import Row, board, text_panel
from dtlab.topics.exercises import task_panels as parts
from dtlab.topics.exercises.project_board import goal_picture, project_board
from dtlab.topics.exercises.question_board import question_board, question_panel
from dtlab.topics.topic import Picture, Read, Topic
from dtlab.views.markup import Markup, button, el
from dtlab.views.numbers import count_of

QUESTION = settings.choice("question", None, TITLES)
# Not the shared `seed` and `max_depth`: a choice made on another page must not change a question.
SET = settings.integer("set", None, 0, LAST_SEED)
VARIANT = settings.integer("variant", None, 0, MOST_ATTEMPTS)  # else the one that was reached
KNOBS = {
    name: settings.choice(
        short, settings.to_text(STOPS[name][0]), map(settings.to_text, STOPS[name])
    )
    for name, short in zip(STOPS, ("depth", "leaf", "weight"), strict=True)
}
SHOW = settings.names("show")
PARTS = {"questions": ("Questions", FIRST_KINDS), "more": ("More questions", FURTHER_KINDS)} | {
    name: (project.title, [goal.name for goal in project.goals])
    for name, project in PROJECTS.items()
}
_OFFERED = 3  # saved learners, or sets, named above the question


@dataclass(frozen=True)
class Choices:
    task: TaskId
    seed: int  # kept while a project is open
    knobs: Knobs


def choices(read: Read, work: Submission) -> Choices:
    """The menu's bare link resumes the latest set. Any other link gives everyone the same one."""
    question, seed, variant = read(QUESTION), read(SET), read(VARIANT)
    words = {name: read(param) for name, param in KNOBS.items()}
    if seed is None:
        seed = next(iter(work.sets), 0) if question is None else 0
    task = work.latest(question or next(iter(KINDS)), seed)
    if variant is not None and task.question in KINDS:
        task = task._replace(variant=variant)
    used = project_of(task.question).knobs if task.question in GOALS else STOPS
    return Choices(task, seed, Knobs.read(" ".join(f"{name}={words[name]}" for name in used)))


def part_of(question: str) -> str:
    return next(part for part, (_, names) in PARTS.items() if question in names)


def first_unfinished(part: str, work: Submission, seed: int) -> str:
    names, marks = PARTS[part][1], marks_of(work, seed)
    return next((n for n in names if n not in marks or not marks[n].result.finished), names[0])


def board_of(store: ProgressStore, chosen: Choices) -> bytes:
    task, offer = chosen.task, _saved_work(store) or _other_sets(store.work, chosen)
    if task.question in KINDS:
        return question_board(store.work, task, store.remark, offer)
    return project_board(store.work, task.question, chosen.knobs, store.remark, offer)


def describe(work: Submission) -> str:
    answered = {task.question for task, attempt in work.attempts.items() if attempt.answers}
    in_lessons = sum(len(lesson.answers) for lesson in work.lessons.values())
    return f"{work.name or 'No name'}, {count_of(len(answered) + in_lessons, 'question')} answered"


def _saved_work(store: ProgressStore) -> Markup:
    """A new tab never opens saved work by itself: on a shared computer it may be someone else's."""
    if not store.work.is_empty or not (others := store.others()):
        return ""
    buttons = [button(describe(each), "resume", each.id) for each in others[:_OFFERED]]
    more = " More are under “Saved work”." if len(others) > _OFFERED else ""
    return el(
        ".ex-saved", "Start below, or carry on with work saved in this browser:", *buttons, more
    )


def _other_sets(work: Submission, chosen: Choices) -> Markup:
    if chosen.task.question in GOALS or not work.sets or chosen.seed in work.sets:
        return ""
    names = listed_with(chosen.task.question)
    buttons = [
        button(f"Set {seed}, {parts.tally(names, marks_of(work, seed))}", "set", seed)
        for seed in work.sets[:_OFFERED]
    ]
    lead = f"These are the numbers of set {chosen.seed}. Start below, or go back to:"
    return el(".ex-saved", lead, *buttons)


def pictures(_lab: Lab, read: Read) -> list[Picture]:
    """For a lesson: the exercise as it is posed. Only `show=solution` brings its solution."""
    chosen, worked = choices(read, Submission()), "solution" in read(SHOW)
    name = chosen.task.question

    def drawn() -> bytes:
        asked = task_of(chosen.task)
        panels = [
            question_panel(chosen.task) if name in KINDS else goal_picture(name, chosen.knobs)
        ]
        if worked and isinstance(asked, Exercise):
            solution = el("div.ex-answer.ex-solution", asked.solution)
            panels.append(text_panel("solution", "Solution", solution, 1.85))
        return board([Row(parts.HEIGHT, panels)])

    def facts(_step: int) -> dict[str, str]:
        asked = task_of(chosen.task)
        return {"answer": asked.answer_text} if isinstance(asked, Exercise) else {}

    return [Picture("exercise", ("question", "tree", "solution"), drawn, facts)]


TOPIC = Topic(lambda _read: {}, pictures, {"answer": "The exercise's right answer"})
