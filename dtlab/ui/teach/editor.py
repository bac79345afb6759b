"""The draft's text beside its preview, which is the real reader in a frame."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

import streamlit as st

from dtlab.lessons.draft import LessonDraft
from dtlab.lessons.errors import LessonError
from dtlab.lessons.linked_stops import free_id
from dtlab.lessons.served import Preview
from dtlab.lessons.source import MOST_TEXT_BYTES
from dtlab.lessons.starter import TEMPLATES
from dtlab.ui import triggers
from dtlab.ui.teach.draft import DraftsSession

MOST_TYPED = 5 * MOST_TEXT_BYTES  # a long paste is kept, and told of as a mistake
_KEY = "dt-lesson-editor"
_SCRIPT, _STYLE = (Path(__file__).with_suffix(end).read_text("utf-8") for end in (".js", ".css"))


def address(preview: Preview) -> str:
    return f"./learn?draft={quote(preview.key, safe='')}"


def show(kept: DraftsSession, draft: LessonDraft, mistakes: Sequence[LessonError]) -> None:
    def hear() -> None:
        match triggers.heard(_KEY, "typed"):
            case {"edition": str(edition), "text": str(text)} if len(text) <= 2 * MOST_TYPED:
                kept.typed(edition, text)

    preview, question = kept.preview, free_id(draft.text)
    shown = preview and {
        "address": address(preview),
        "revision": hashlib.sha256(repr(preview.compiled.lesson).encode()).hexdigest(),
        "stopLines": [stop.line for stop in preview.compiled.outline.stops],
    }
    data = {
        "edition": draft.edition,
        "text": draft.text,
        "longest": MOST_TYPED,
        "openingLine": kept.opening_line,
        "mistakes": [{"line": each.line, "reason": each.reason} for each in mistakes],
        "templates": {label: text.format(id=question) for label, text in TEMPLATES.items()},
        "preview": shown,
    }
    component = st.components.v2.component(
        "dtlab_lesson_editor", js=_SCRIPT, css=_STYLE, isolate_styles=False
    )
    component(key=_KEY, data=data, on_typed_change=hear)
