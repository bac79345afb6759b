"""The values that fill the template in `arithmetic`, for groups that are in no record."""

from collections.abc import Sequence

from dtlab.views import palette
from dtlab.views.markup import Markup
from dtlab.views.numbers import amount, fixed

Values = dict[str, object]


def class_group(
    label: Markup, counts: Sequence[float], impurity: float, decimals: int = 3
) -> Values:
    sizes = [count for count in counts if count]
    terms: list[Values] = [
        {"colour": palette.class_colour(position), "size": count, "count": amount(count)}
        for position, count in enumerate(counts)
        if count
    ]
    return {
        "label": label,
        "terms": terms,
        "commonest": [terms[sizes.index(max(sizes))]],
        "weight": amount(sum(counts)),
        "impurity": fixed(impurity, decimals),
    }


def number_group(
    label: Markup, weight: float, mean: float, variance: float, decimals: int
) -> Values:
    return {
        "label": label,
        "weight": amount(weight),
        "lessMean": f"{'+' if mean < 0 else '−'} {fixed(abs(mean), decimals)}",
        "squares": fixed(variance * weight, decimals),
        "impurity": fixed(variance, decimals),
    }


def split(parted: Values, branches: list[Values], gain: str) -> Values:
    return {
        "groups": [parted, *branches],
        "branches": branches,
        "parts": branches,
        "before": parted["impurity"],
        "parted": parted["weight"],
        "total": parted["weight"],
        "gain": gain,
    }
