"""The real shell around pages that only print their state. `python -m` serves it."""

import shutil
from pathlib import Path

PAGE = """
import streamlit as st
from dtlab.lab import settings
from dtlab.ui import chrome, state

def body():
    lab = state.current(**{defaults!r})
    trees = state.local(settings.integer("trees", 25, 1, 200))
    chrome.header({name!r}, lab)
    st.text(f"{name}: {{lab.dataset.name}} to depth {{lab.settings['max_depth']}}")
    st.session_state["seen"] = lab, trees
    tries = [
        ("Try XOR", "grow", dict(dataset="xor", step=2)),
        ("Try depth 7", "overfit", dict(max_depth=7)),
    ]
    chrome.footer({name!r}, tries, "A take-away.")

st.fragment(body)() if {name!r} == "overfit" else body()
"""
DEFAULTS = {"home": {}, "grow": {}, "overfit": {"dataset": "moons", "size": 300, "max_depth": 5}}


def write_pages(folder):
    (folder / "pages").mkdir()
    for file in ("home", "grow", "overfit", *_other_pages()):
        source = PAGE.format(name=file, defaults=DEFAULTS.get(file, {}))
        (folder / "pages" / f"{file}.py").write_text(source)


def _other_pages():
    return [file.stem for file in (Path(__file__).parents[2] / "pages").glob("*.py")]


if __name__ == "__main__":
    from dtlab.commands import cli
    from dtlab.data import (
        catalogue,  # noqa: F401  (finds the tables before ROOT moves)
        paths,
    )

    site = Path.cwd()
    write_pages(site)
    shutil.copy(paths.ROOT / "app.py", site)
    shutil.copytree(paths.ROOT / ".streamlit", site / ".streamlit")
    paths.ROOT = site
    raise SystemExit(cli.main())
