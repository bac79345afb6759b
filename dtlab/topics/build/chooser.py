"""Choosing a question for a leaf. Nothing here shows a gain."""

from collections.abc import Sequence

import numpy as np

from dtcore.inputs.features import MISSING, Kind
from dtcore.kernels.arrays import Floats
from dtcore.tree.questions import number_text, value_text
from dtlab.player.board import Panel, text_panel
from dtlab.player.rows_panel import sample
from dtlab.player.specs import ChooserControl, ChooserSpec
from dtlab.topics.build import strip
from dtlab.topics.build.manual_tree import Spot, View
from dtlab.topics.build.moves import ASK_MISSING, EACH, place_text
from dtlab.views import palette
from dtlab.views.markup import Markup, button, class_bar, class_name, el
from dtlab.views.numbers import count_of

LAST_HINT = 2
MOST_CATEGORIES = 60
MOST_ROWS_LISTED = 30
MOST_COLUMNS_LISTED = 12
BUTTON_CHARACTERS = 62  # features are buttons while they fit on a line, and then a menu
_MISSING_RULES = {
    "learn": "will take whichever side gains more",
    "majority": "will take the larger side",
    "fractional": "will be shared between the sides",
}


def column_in(spot: Spot, view: View) -> int:
    """The feature that the learner chose, or else the first that varies in this leaf."""
    names = [column.name for column in spot.scene.tree.columns]
    if view.feature in names:
        return names.index(view.feature)
    return next((c for c in range(len(names)) if np.unique(spot.values(c)).size > 1), 0)


def in_hand(spot: Spot, column: int) -> str:
    """Follows the verb of an action, so that a click on a picture since replaced is not obeyed."""
    return f"{place_text(spot.place)} {column}"


def panel(spot: Spot, view: View) -> Panel:
    scene, column = spot.scene, column_in(spot, view)
    about, settings = scene.tree.columns[column], scene.fitted.problem.settings
    known = strip.known_values(spot, column)
    n_missing, varies = len(spot.y) - len(known), len(np.unique(known)) > 1
    buttons: list[Markup] = []
    notes: list[str] = []
    control: ChooserControl = {}
    commit = f"commit {in_hand(spot, column)}"
    if not varies:
        control["body"] = el("p.plain", f"No two rows here have different values of {about.name}.")
    elif about.kind is Kind.CATEGORY:
        control["body"], ready = _categories(spot, column, view.left, notes)
        look = {"class": "primary"} if ready else {"disabled": ""}
        buttons.append(button("Commit", commit, "categories", **look))
        if settings.categorical == "multiway":
            buttons.append(button("Commit to a branch each", commit, EACH))
    else:
        control = _along(spot, column, view.cut)
        notes.append("Every cut in the shade gives the same two groups.")
        if len(known) > strip.MOST_POINTS:
            notes.append(f"{strip.MOST_POINTS} rows are drawn; all are counted.")
    if n_missing and varies:
        notes.append(
            f"{count_of(n_missing, 'row')} with no value {_MISSING_RULES[settings.missing]}."
        )
    if n_missing and len(known) and settings.missing == "learn":
        buttons.append(button("Ask “is it missing?”", commit, ASK_MISSING))
    if view.hint < LAST_HINT and spot.best is not None:
        buttons.append(button("Another hint" if view.hint else "Hint", "hint"))
    if spot.place and spot.work.can_finish(spot.place):
        buttons.append(button("Finish this branch for me", "finish", "here"))
    names = [each.name for each in scene.tree.columns]
    menu = sum(len(name) + 3 for name in names) > BUTTON_CHARACTERS
    chips = [button(name, "feature", name, aria_pressed=name == about.name) for name in names]
    spec: ChooserSpec = {
        **control,
        "kind": "chooser",
        "about": in_hand(spot, column),
        "subject": f"{scene.tree.n_rows[spot.node]} {spot.place} {about.name}",
        "features": names,
        "column": column,
        "menu": menu,
        "featureButtons": [] if menu else chips,
        "buttons": buttons,
        "colours": [palette.class_colour(k) for k in range(len(scene.class_names))],
    }
    return Panel("chooser", "Ask about", spec, 1.1, " ".join(notes))


def _along(spot: Spot, column: int, typed: str) -> ChooserControl:
    try:
        cut, refusal = strip.read_cut(spot, column, typed) if typed else None, ""
    except ValueError as error:
        cut, refusal = None, str(error)
    return {"strip": strip.strip(spot, column, cut), "typed": typed, "refusal": refusal}


def _categories(
    spot: Spot, column: int, left: tuple[int, ...], notes: list[str]
) -> tuple[Markup, bool]:
    """A switch for each category, and whether both sides have rows."""
    about = spot.scene.tree.columns[column]
    codes, group = np.unique(spot.values(column), return_inverse=True)
    sums = spot.sums(group, len(codes))[codes != MISSING]
    codes = codes[codes != MISSING].astype(np.intp)
    sizes = sums.sum(axis=1) if spot.scene.class_names else sums[:, 0]
    goes_left = np.isin(codes, left)
    listed = np.sort(np.argsort(-sizes, kind="stable")[:MOST_CATEGORIES])
    if len(listed) < len(codes):
        notes.append(f"The {len(listed)} commonest are listed; the others go right.")
    switches, toggle = [], f"toggle {in_hand(spot, column)}"
    for at in listed.tolist():
        words, parts = strip.held(spot, sums[at])
        bar = class_bar(parts) if parts else el(".bar.rows")
        label = [
            el(".way", "← left" if goes_left[at] else "right →", aria_hidden="true"),
            el("b.test", value_text(about, codes[at])),
            el(".length", el("div", bar, style={"width": f"{sizes[at] / sizes.max():.1%}"})),
            el(".note", words),
        ]
        pressed = bool(goes_left[at])
        switches.append(button(label, toggle, int(codes[at]), aria_pressed=pressed))
    sides = [
        _side(spot, name, sums[mine].sum(axis=0))
        for name, mine in (("left", goes_left), ("right", ~goes_left))
    ]
    body = [
        el("div.switches", switches, role="group", aria_label="Send left"),
        el("div.sides", sides),
    ]
    return body, bool(goes_left.any() and not goes_left.all())


def _side(spot: Spot, name: str, sums: Floats) -> Markup:
    words, parts = strip.held(spot, sums)
    return el("div", el("b", name), class_bar(parts), el("span", words))


def rows_table(spot: Spot, column: int | None) -> Panel:
    """The leaf's rows, in the order of the feature in hand."""
    scene, columns = spot.scene, spot.scene.tree.columns
    rows = sample(np.arange(len(spot.y)), MOST_ROWS_LISTED)
    listed = list(range(min(len(columns), MOST_COLUMNS_LISTED)))
    if column is not None:
        rows = rows[spot.values(column)[rows].argsort(kind="stable")]
        listed[-1] = max(listed[-1], column)
    names = scene.class_names
    cells: list[Sequence[Markup]] = [
        [class_name(k, names[k]) if names else number_text(k) for k in spot.y[rows].tolist()],
        *(
            [
                "–" if v == MISSING else value_text(columns[c], v)
                for v in spot.values(c)[rows].tolist()
            ]
            for c in listed
        ),
    ]
    looks = ["", *(".asked" * (c == column) for c in listed)]
    heads = [scene.target, *(columns[c].name for c in listed)]
    head = [el(f"th{look}", text, scope="col") for look, text in zip(looks, heads, strict=True)]
    lines = [
        el("tr", [el(f"td{look}", cell) for look, cell in zip(looks, line, strict=True)])
        for line in zip(*cells, strict=True)
    ]
    title = "The rows in this leaf"
    if len(rows) < len(spot.y):
        title = f"A random {len(rows)} of the {len(spot.y):,} rows in this leaf"
    table = el("table.blackboard", el("thead", el("tr", head)), el("tbody", lines))
    return text_panel("rows", title, table, 2.1)
