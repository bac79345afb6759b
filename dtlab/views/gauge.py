"""A share of a whole as a bar."""

from dtlab.views.markup import Markup, el


def gauge(share: float) -> Markup:
    return el(".level", el("i", style={"width": f"{100 * min(1.0, max(0.0, share)):.1f}%"}))
