"""What Impurity shows for a link: the part that is open."""

from dtlab.lab.settings import to_text
from dtlab.topics.impurity import groups
from dtlab.topics.impurity.board import impurity_board
from dtlab.topics.impurity.groups import Counts, ImpurityState, Split, impurity
from dtlab.topics.topic import OpenedLink, Picture, Read, Slider, Topic
from dtlab.views.numbers import fixed, percent

_PICTURES = {
    "mix": ("mix", ("group", "curves", *groups.MEASURES)),
    "guess": ("compare", ("split-a", "split-b", "guess", "area-a", "area-b")),
    "split": ("split", ("sides", "area", "arithmetic", "averages")),
}
_OF_A_SPLIT = {
    **{
        f"{side}_{name}": f"{meaning} on the {side}"
        for side in ("left", "right")
        for name, meaning in (
            ("items", "How many items are"),
            ("counts", "The items of each colour"),
            ("impurity", "The impurity"),
        )
    },
    "weighted_impurity": "The sides' impurities, averaged by their sizes",
    "plain_average": "The sides' impurities, averaged without weights",
    "gain": "The gain",
    "mistakes": "The items named wrongly if each side guesses its commonest colour",
}
MEANINGS = {
    "items": "How many items the group holds.",
    "counts": "Its items of each colour, such as “6 orange, 2 blue”.",
    **{colour: f"How many are {colour}." for colour in groups.COLOURS},
    **{f"{colour}_share": f"The share that is {colour}." for colour in groups.COLOURS},
    **{name: f"The group's {groups.MEASURES[name].impurity_name}." for name in groups.MEASURES},
    **{f"{c}_moved": f"How many {c} items are on the right." for c in groups.COLOURS},
    "measure": "The name of the chosen measure.",
    "impurity": "The group's impurity by that measure.",
    **{name: f"{meaning}, in part `split`." for name, meaning in _OF_A_SPLIT.items()},
    **{
        f"{rival.lower()}_{name}": f"{meaning}, for split {rival} in part `guess`."
        for rival in groups.RIVALS
        for name, meaning in _OF_A_SPLIT.items()
    },
}


def asked(read: Read) -> ImpurityState:
    items = read(groups.ITEMS)
    moved = read(groups.moved_param(items))
    return ImpurityState(
        read(groups.PART), items, moved, read(groups.MEASURE), groups.GUESS.made(read)
    )


def picture(shown: ImpurityState) -> Picture:
    name, panels = _PICTURES[shown.part]
    return Picture(
        name, panels, lambda: impurity_board(shown), lambda _step: _facts(shown), (groups.GUESS,)
    )


def _facts(shown: ImpurityState) -> dict[str, str]:
    items = groups.RIVALS["A"].whole if shown.part == "guess" else shown.items
    facts = {
        "items": str(sum(items)),
        "counts": _counts(items),
        "measure": groups.MEASURES[shown.measure].impurity_name,
        "impurity": fixed(impurity(shown.measure, items)),
        **{measure: fixed(impurity(measure, items)) for measure in groups.MEASURES},
    }
    for colour, count in zip(groups.COLOURS, items, strict=True):
        facts |= {colour: str(count), f"{colour}_share": percent(count / sum(items))}
    facts |= {
        f"{colour}_moved": str(n) for colour, n in zip(groups.COLOURS, shown.moved, strict=True)
    }
    if shown.part == "guess":
        for rival, split in groups.RIVALS.items():
            its = _of_split(split, shown.measure)
            facts |= {f"{rival.lower()}_{name}": text for name, text in its.items()}
    elif shown.part == "split" and all(map(sum, shown.split)):
        facts |= _of_split(shown.split, shown.measure)
        decimals = shown.split.decimals(shown.measure)
        facts["impurity"] = fixed(impurity(shown.measure, items), decimals)
    return facts


def _of_split(split: Split, measure: str) -> dict[str, str]:
    decimals = split.decimals(measure)
    facts = {
        "weighted_impurity": fixed(split.weighted(measure), decimals),
        "plain_average": fixed(split.plain(measure), decimals),
        "gain": fixed(split.gain(measure), decimals),
        "mistakes": str(sum(map(groups.mistakes, split))),
    }
    for side, counts in split._asdict().items():
        facts[f"{side}_items"] = str(sum(counts))
        facts[f"{side}_counts"] = _counts(counts)
        facts[f"{side}_impurity"] = fixed(impurity(measure, counts), decimals)
    return facts


def _counts(counts: Counts) -> str:
    return ", ".join(f"{n} {name}" for n, name in zip(counts, groups.COLOURS, strict=True) if n)


def _sliders(link: OpenedLink) -> dict[str, Slider]:
    """Orange takes blue's place in the group, or goes over to the right side."""
    shown = asked(link.read)
    (orange, blue, *others), (_, *moved) = shown.items, shown.moved
    both, most = orange + blue, groups.MOST_OF_A_COLOUR
    mixes = {
        to_text((count, both - count, *others)): f"{count} orange, {both - count} blue"
        for count in range(max(0, both - most), min(both, most) + 1)
    }
    moves = {to_text((count, *moved)): str(count) for count in range(orange + 1)}
    if shown.part == "split":
        return {"moved": Slider("Orange items on the right", moves, to_text(shown.moved))}
    return {"items": Slider("The mix", mixes, to_text(shown.items))}


TOPIC = Topic(lambda _read: {}, lambda _lab, read: [picture(asked(read))], MEANINGS, _sliders)
