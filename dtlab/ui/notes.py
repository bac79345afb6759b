"""Lines of plain text around a board: notices, reports and small print."""

from collections.abc import Iterable

import streamlit as st

from dtlab import escape


def block(paragraphs: Iterable[str]) -> None:
    """Takes HTML. Always one element, so that later ones keep their places and are not rebuilt."""
    st.html(f'<div class="dt-notes">{"".join(paragraphs)}</div>')


def alert_html(content: str) -> str:
    return f'<p class="dt-notice" role="alert">{content}</p>'


def notice(text: str, heading: str = "") -> None:
    lead = f"<b>{escape.html(heading)}</b> " if heading else ""
    block([alert_html(lead + escape.html(text))] if text else [])


def tell(lines: Iterable[str], *, alert: bool) -> None:
    paragraph = alert_html if alert else '<p role="status">{}</p>'.format
    block(paragraph(escape.html(line)) for line in lines)


def quiet(*lines: str) -> None:
    st.html(f'<p class="dt-quiet">{"<br>".join(map(escape.html, lines))}</p>')
