"""The code, its variables and its call stack, beside the table and the growing tree."""

from dtcore.tree.questions import number_text
from dtlab.player.board import Frame, Row, board, text_panel
from dtlab.player.tree_panel import tree_panel
from dtlab.topics.code.listing import listing
from dtlab.topics.code.run import CodeRun, decides, growing, question_on_show
from dtlab.topics.code.small_table import SmallTable
from dtlab.topics.code.tracing import Call, Moment
from dtlab.topics.code.words import CodeWords
from dtlab.views.markup import Markup, SlotValues, class_marker, class_name, each, el, slot, when
from dtlab.views.numbers import count_of

_LABELS = ("labels", "left", "right")
PACE = 700  # milliseconds a step


def code_board(run: CodeRun, subject: str) -> bytes:
    table, words = run.table, CodeWords(run.table)
    order: list[int] = []
    frames = []
    for moment in run.moments:
        call, node = moment[-1], run.node(moment)
        order += [node] * decides(call)
        values: dict[str, SlotValues] = {
            "code": {call.function: True, str(call.line): "step"},
            "variables": {"variables": [_variable(name, call, words) for name in call.variables]},
            "stack": {"calls": [_stacked(each, each is call) for each in moment]},
            "rows": _sides(table, moment),
        }
        frames.append(
            Frame(
                words.sentence(moment),
                {"upto": len(order), "current": node, "path": table.scene.tree.path(node)},
                {name: {"values": its} for name, its in values.items()},
            )
        )
    functions = dict.fromkeys(moment[-1].function for moment in run.moments)
    code = [when(name, listing(name)) for name in functions]
    top = [
        text_panel("code", ["The code", el(".note", "the lit line has just run")], code, 6.3),
        tree_panel(table.scene, title="The tree so far", width=3.7, order=order),
    ]
    bottom = [
        text_panel("variables", "Variables of this call", _variables(table), 4),
        text_panel("stack", ["Call stack", el(".note", "newest last")], _stack(), 2.3),
        text_panel("rows", "", _table(table), 3.7),
    ]
    return board(
        [Row(292, top), Row(220, bottom)],
        frames=frames,
        subject=subject,
        leaves=len(table.scene.tree.leaves),
        pace=PACE,
        strides=[{"name": name, "frames": stops} for name, stops in run.steps().items()],
    )


def _variable(name: str, call: Call, words: CodeWords) -> SlotValues:
    shown: dict[str, object] = {"name": name}
    if name in call.changed and call.line:
        shown["changed"] = True
    if name in _LABELS:
        return {**shown, "labels": [{f"is {k}": 1} for k in call.variables[name]]}
    return {**shown, "value": words.value(name, call)}


def _variables(table: SmallTable) -> Markup:
    marks = [
        when(f"is {k}", el("span", class_marker(k), el(".unseen", f"{name} "), title=name))
        for k, name in enumerate(table.scene.class_names)
    ]
    value = el("dd", slot("value"), each("labels", marks))
    one = el("div", el("dt", slot("name")), value, data_changed=slot("changed"))
    return el("dl.variables", each("variables", one))


def _stacked(call: Call, is_running: bool) -> SlotValues:
    held = call.variables
    given = count_of(len(held.get("labels") or held["values"]), "row")
    if call.function == "grow":
        given += f", depth {held['depth']}"
    waits = call.code.partition("_tree =")
    doing = f"waits for its {waits[0]}" if waits[1] else "waits"
    if is_running:
        doing = "returns" if call.result else "runs"
    return {"function": call.function, "given": given, "doing": doing, "top": is_running and "step"}


def _stack() -> Markup:
    call = el("span", el("b.function", slot("function")), " ", slot("given"))
    one = el("li", call, el(".note", slot("doing")), aria_current=slot("top"))
    return el("ol.calls", each("calls", one))


def _sides(table: SmallTable, moment: Moment) -> SlotValues:
    """For each row of the node, by its letter: the side that it takes, if a question is asked."""
    rows, asked = growing(moment)[-1].variables["rows"], question_on_show(moment)
    if asked is None:
        return dict.fromkeys(table.letters(rows), " ")
    column, threshold = asked
    sides = ("left" if row[column] <= threshold else "right" for row in rows)
    return {
        **dict(zip(table.letters(rows), sides, strict=True)),
        "asks": True,
        f"asks {column}": True,
    }


def _table(table: SmallTable) -> Markup:
    scene = table.scene
    names = [column.name for column in scene.tree.columns]
    head = [
        el("th", "row", scope="col"),
        *(
            el("th", n, scope="col", title=n, data_asked=slot(f"asks {j}"))
            for j, n in enumerate(names)
        ),
        el("th", scene.target, scope="col"),
        el("th", when("asks", "goes"), scope="col"),
    ]
    lines = [
        el(
            "tr",
            el("th", letter, scope="row"),
            *(el("td", number_text(v), data_asked=slot(f"asks {j}")) for j, v in enumerate(row)),
            el("td", class_name(label, scene.class_names[label])),
            el("td", slot(letter)),
            data_side=slot(letter),
        )
        for letter, row, label in zip(
            table.letters(table.rows), table.rows, table.labels, strict=True
        )
    ]
    return el("table.traced-rows", el("thead", el("tr", *head)), el("tbody", *lines))
