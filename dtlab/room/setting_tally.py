"""Each learner's setting, with its validation score and then its test score."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from dtlab.exercises.answer_key import ChoiceKey
from dtlab.player.board import Row, board, text_panel
from dtlab.room.lesson import SettingScores
from dtlab.room.tallies import Rounds, summary
from dtlab.views import palette
from dtlab.views.dot_plot import DotLane, dot_plot
from dtlab.views.markup import Markup, bold, el
from dtlab.views.numbers import percent, performance_name, squared_error_text

ROOMY_CELLS = 36  # up to this many, each cell has room for its scores


def setting_tally(table: SettingScores, key: ChoiceKey, rounds: Rounds, revealed: bool) -> bytes:
    options = [entry["option"] for entry in key["entries"]]
    *earlier, chosen = ([options.index(text) for text in texts] for texts in rounds)
    scores = dict(list(table["scores"].items())[: 2 if revealed else 1])

    def written(score: float) -> str:
        return squared_error_text(score) if table["regression"] else percent(score)

    def lane(name: str, colour: str, positions: Sequence[int], when: str = "") -> DotLane:
        own = [scores[name][at] for at in positions]
        return DotLane(f"{name.capitalize()}{when}: mean {written(fmean(own))}", colour, own)

    first = next(iter(scores))
    lanes = [lane(first, palette.QUIET, before, ", before") for before in earlier if before]
    colours = (palette.VALIDATION, palette.TEST)
    lanes += [
        lane(name, colour, chosen) for name, colour in zip(scores, colours, strict=False) if chosen
    ]
    notes = {
        at: [
            el("small", written(its[at]), style={"color": c})
            for its, c in zip(scores.values(), colours, strict=False)
        ]
        for at in chosen
    }
    right = {at for at in chosen if revealed and key["entries"][at]["right"]}
    measure = performance_name(table["regression"])
    panels = [
        text_panel(
            "settings",
            "How many chose each setting",
            _grid(table, Counter(chosen), notes, right),
            1.7,
        ),
        text_panel("scores", f"Each learner's {measure}", dot_plot(lanes, table["regression"])),
    ]
    said: list[Markup] = [summary(key, rounds, revealed) if len(rounds) > 1 or not revealed else ""]
    if chosen:
        best = (min if table["regression"] else max)(sorted(chosen), key=scores[first].__getitem__)
        said += [f"The best choice on the {first} rows: ", bold(key["entries"][best]["label"])]
        named = "a mean squared error of " if table["regression"] else ""
        said.append(f", with {named}{written(scores[first][best])}. ")
        said += [
            f"On the {name} rows it {'has' if named else 'scores'} {written(its[best])}."
            for name, its in list(scores.items())[1:]
        ]
    return board([Row(400, panels)], said)


def _grid(
    table: SettingScores, counts: Counter[int], notes: dict[int, list[Markup]], right: set[int]
) -> Markup:
    """The first slider runs across. Only the values that someone chose get a line."""
    across, *down = table["sliders"]
    depth = len(down[0]["values"]) if down else 1
    columns, lines = (sorted({divmod(at, depth)[axis] for at in counts}) for axis in (0, 1))
    roomy, most = len(columns) * len(lines) <= ROOMY_CELLS, max(counts.values(), default=1)

    def cell(at: int) -> Markup:
        if not counts[at]:
            return el("td")
        tick = el("b.good", " ✓") if at in right else ""
        scores = el("span", notes[at]) if roomy else ""
        shade = {"--share": f"{counts[at] / most:.2f}"}
        return el("td", bold(f"{counts[at]:,}"), tick, scores, style=shade, data_count=counts[at])

    def head(line: int) -> Markup:
        return el("th", down[0]["values"][line], scope="row") if down else ""

    corner = el("th.corner", down[0]["name"], scope="col") if down else ""
    heads = [el("th", across["values"][column], scope="col") for column in columns]
    body = [
        el("tr", head(line), [cell(column * depth + line) for column in columns]) for line in lines
    ]
    caption = el("caption", across["name"])
    return el(
        "table.chosen-settings" + ".bars" * (not down),
        caption,
        el("thead", el("tr", corner, heads)),
        el("tbody", body),
    )
