"""The pages, in course order. Navigation, headings and "next page" all read this list."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from dtlab.data.paths import ROOT


@dataclass(frozen=True)
class Page:
    path: str  # in the URL, without the slash
    title: str
    question: str
    blurb: str
    group: str  # "" stands alone in the navigation
    lesson: str = ""  # the slug of the lesson that teaches it

    @property
    def file(self) -> Path:
        return ROOT / "pages" / f"{self.path or 'home'}.py"


PAGES = [
    Page(
        "",
        "Start",
        "What is a decision tree?",
        "Answer an everyday tree and learn the names of its parts.",
        "",
    ),
    Page(
        "impurity",
        "Impurity",
        "How mixed is a group?",
        "Put a number on disorder, then lower it with a split.",
        "Growing",
        "measuring-a-mix",
    ),
    Page(
        "grow",
        "Grow a tree",
        "Which question splits best?",
        "Step through every question that the algorithm tries.",
        "Growing",
        "the-best-question",
    ),
    Page(
        "build",
        "Build your own",
        "Can you beat the algorithm?",
        "Choose each split yourself, then see how it ranked.",
        "Growing",
        "growing-a-tree",
    ),
    Page(
        "overfit",
        "Overfit",
        "When does a tree start memorising?",
        "Deepen a tree and watch how it does on rows it has not seen.",
        "Tuning",
        "overfitting",
    ),
    Page(
        "prune",
        "Prune",
        "Which branches should be cut?",
        "Cut a grown tree back, weakest branch first.",
        "Tuning",
        "pruning",
    ),
    Page(
        "regression",
        "Regression",
        "How does a tree predict a number?",
        "Build a staircase through noisy points, a step at a time.",
        "Using",
        "regression",
    ),
    Page(
        "predict",
        "Predict and explain",
        "Why did the tree say that?",
        "Follow one row to its leaf, read the rules and take them with you.",
        "Using",
        "judging-a-tree",
    ),
    Page(
        "limits",
        "Strengths and limits",
        "Where do trees go wrong?",
        "Short experiments on what a tree ignores and what fools it.",
        "Using",
        "judging-a-tree",
    ),
    Page(
        "forest",
        "Forests",
        "Why do many trees beat one?",
        "Grow trees on different samples and let them vote.",
        "Many trees",
        "forests",
    ),
    Page(
        "boost",
        "Boosting",
        "Can trees correct each other?",
        "Add small trees one at a time, each fixing what the others got wrong.",
        "Many trees",
        "boosting",
    ),
    Page(
        "ensembles",
        "Compare ensembles",
        "Which ensemble predicts best?",
        "Set a tree, bagging, a forest and boosting side by side, and look inside them.",
        "Many trees",
    ),
    Page(
        "code",
        "Write it yourself",
        "What does the code do?",
        "Run the algorithm a line at a time, then write your own.",
        "Practice",
        "write-it-yourself",
    ),
    Page(
        "exercises",
        "Exercises",
        "Can you work it out yourself?",
        "Pencil-and-paper questions that tell you where you slipped.",
        "Practice",
    ),
    Page(
        "data",
        "Your data",
        "What would a tree find in your table?",
        "Bring a CSV file or a spreadsheet and use it on every page.",
        "Practice",
    ),
    Page(
        "teach",
        "Teach",
        "What does your class need?",
        "Lesson links, worksheets, marking and a player for your slides.",
        "For teachers",
    ),
]
# In the menu too, but the reader shows it, with no Streamlit around it.
LEARN = Page("learn", "Learn", "", "", "")


def page(path: str) -> Page:
    """The page at "grow" or "/grow"; the first is "", "/" or "home"."""
    return {each.path or "home": each for each in PAGES}[path.strip("/") or "home"]


def after(path: str) -> Page | None:
    """A learner's course leaves out Teach, and ends at the map on the first page."""
    course = [each for each in PAGES if each.path != "teach"]
    return dict(pairwise([*course, course[0]])).get(page(path))


def groups() -> dict[str, list[Page]]:
    """A learner's pages after the first, by group."""
    pages = [each for each in PAGES if each.group and each.path != "teach"]
    return {each.group: [p for p in pages if p.group == each.group] for each in pages}
