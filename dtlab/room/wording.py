"""Markup and mistakes in plain words."""

import html
import re

from dtlab.exercises.mistakes import MISTAKES
from dtlab.views.markup import Markup
from dtlab.views.static import to_html


def label_of(mistake: str) -> str:
    return MISTAKES[mistake].label if mistake in MISTAKES else mistake


def to_text(markup: Markup) -> str:
    return html.unescape(re.sub("<.*?>", "", to_html(markup).replace("</p>", " ")))
