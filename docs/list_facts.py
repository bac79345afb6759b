"""Write docs/facts.md from the pages themselves: `python -m docs.list_facts`."""

from pathlib import Path

from dtlab.topics import site_map
from dtlab.topics.limits.page import EXPERIMENTS
from dtlab.topics.linked import LinkedPicture, topic_of
from dtlab.topics.predict.page import VIEWS

PATH = Path(__file__).with_name("facts.md")
INTRODUCTION = """# Panels and facts

These are the names that a [lesson](lessons.md) can use. `show=` takes a page's panels, or a
picture's name for all of its panels. `{{name}}` takes a fact. A fact that does not apply to the
picture, such as the question at a leaf, is reported as a mistake.

`python -m docs.list_facts` writes this page.
"""
# The pages that show other pictures in other views.
VIEWS_OF = {
    "impurity": ("part", ("mix", "guess", "split")),
    "predict": ("view", tuple(VIEWS)),
    "limits": ("experiment", tuple(EXPERIMENTS)),
    "boost": ("round", ("", "1")),
}


def text() -> str:
    lines = [INTRODUCTION]
    for page in site_map.PAGES:
        if (topic := topic_of(page.path)) is None:
            continue
        name, views = VIEWS_OF.get(page.path, ("", ("",)))
        lines += [f"## {page.title}\n", "| Link | Picture | Panels |", "|---|---|---|"]
        for view in views:
            link = f"/{page.path}?{name}={view}" if view else f"/{page.path}"
            for picture in LinkedPicture(topic, {name: view} if view else {}).pictures:
                panels = ", ".join(f"`{panel}`" for panel in picture.panels)
                lines.append(f"| `{link}` | `{picture.name}` | {panels} |")
        lines += ["", "| Fact | Meaning |", "|---|---|"]
        lines += [*(f"| `{fact}` | {meaning} |" for fact, meaning in topic.facts.items()), ""]
    return "\n".join(lines)


if __name__ == "__main__":
    PATH.write_text(text(), encoding="utf-8")
