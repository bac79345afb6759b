"""Forests: the bootstrap sample, the rows that it leaves out, and the vote."""

import math
from statistics import fmean

from dtlab.exercises.figures import table
from dtlab.exercises.kinds.common import STORIES, equals, if_apart, number_question, share, step
from dtlab.exercises.question import Exercise, short
from dtlab.exercises.stable_random import StableRandom
from dtlab.views.markup import Markup, bold, el, fraction
from dtlab.views.numbers import count_of


def bootstrap(dice: StableRandom) -> Exercise | None:
    story, n = dice.pick(STORIES), dice.between(7, 12)
    draws = dice.several(n, 1, n)
    times = {row: draws.count(row) for row in range(1, n + 1)}
    missed = [row for row in times if not times[row]]
    if not missed:
        return None
    asked = number_question(
        [
            (
                f"A table has {n} {story.rows}, in rows 1 to {n}. One tree's bootstrap sample drew "
                "the rows below. What share of the table's rows is "
            ),
            bold("out-of-bag"),
            " for this tree?",
        ],
        table([], [["rows drawn", ", ".join(map(str, draws))]]),
        len(missed) / n,
        {
            "in-bag": 1 - len(missed) / n,
            "usual-share": 1 / math.e,
            "repeated-rows": sum(count > 1 for count in times.values()) / n,
        },
        f"Go through the numbers from 1 to {n}, and count those that were never drawn.",
        [
            step(f"Never drawn: {', '.join(f'row {row}' for row in missed)}."),
            step("out-of-bag share = ", share(len(missed), n), equals(len(missed) / n)),
            step("Over many samples of a large table, the share averages about 0.368."),
        ],
    )
    return if_apart(asked)


def left_out(dice: StableRandom) -> Exercise | None:
    story, n, asks_missed = dice.pick(STORIES), dice.between(3, 6), dice.pick((True, False))
    one_miss = (n - 1) / n
    missed = one_miss**n

    def as_asked(chance_missed: float) -> float:
        return chance_missed if asks_missed else 1 - chance_missed

    working = [
        step("One draw misses the row with a chance of ", share(n - 1, n), "."),
        step(f"All {n} miss it: (", share(n - 1, n), ")", el("sup", n), equals(missed)),
    ]
    if not asks_missed:
        working.append(step(f"drawn at least once = 1 − {short(missed)}", equals(1 - missed)))
    asked = number_question(
        [
            (
                f"A table has {n} {story.rows}, so a bootstrap sample of it makes {n} draws. "
                "What is the chance that row 1 is "
            ),
            bold("never drawn" if asks_missed else "drawn at least once"),
            "?",
        ],
        "",
        as_asked(missed),
        {
            "one-draw": as_asked(one_miss),
            "no-replacement": as_asked(0),
            "usual-share": as_asked(1 / math.e),
            "opposite-chance": 1 - as_asked(missed),
        },
        "Find the chance that one draw misses the row. The row is put back each time, so every "
        "draw has that same chance, and the chances multiply.",
        [*working, step("As the table grows, the chance of being missed nears 1/e ≈ 0.368.")],
    )
    return if_apart(asked)


def vote(dice: StableRandom) -> Exercise | None:
    story, count, averaged = dice.pick(STORIES), dice.pick((5, 7)), dice.pick((True, False))
    chances = [dice.pick((1, 2, 3, 4, 6, 7, 8, 9)) / 10 for _ in range(count)]
    name, votes, mean = story.classes[0], sum(p > 0.5 for p in chances), fmean(chances)
    by_votes, by_mean = (story.classes[each < 0.5] for each in (votes / count, mean))
    if by_votes == by_mean:
        return None  # the question is there to show that the two can disagree
    question: Markup
    if averaged:
        question = ["What ", bold("probability"), " does the forest give that class, by averaging?"]
        right, mistakes = mean, {"votes-counted": votes / count}
        hint = "Every tree counts equally, and one that is sure pulls the average further."
    else:
        question = [
            "In a ",
            bold("majority vote"),
            ", what share of the votes does that class get?",
        ]
        right, mistakes = votes / count, {"votes-averaged": mean}
        hint = "Each tree casts one whole vote, for the class that it finds more likely."
    total = fraction(" + ".join(map(short, chances)), str(count))
    asked = number_question(
        [f"For one new row, each of {count} trees gives a probability of “{name}”. ", question],
        table(
            ["tree", ["probability of ", story.label(0)]],
            [[str(at), short(p)] for at, p in enumerate(chances, 1)],
        ),
        right,
        mistakes | {"other-class": 1 - right},
        hint,
        [
            step(
                "Trees above 0.5, which vote for it: ", share(votes, count), equals(votes / count)
            ),
            step("average probability = ", total, equals(mean)),
            step(f"So a majority vote says “{by_votes}”, but averaging says “{by_mean}”."),
        ],
    )
    return if_apart(asked)


def out_of_bag(dice: StableRandom) -> Exercise | None:
    story, count = dice.pick(STORIES), dice.between(8, 10)
    times, said = [dice.pick((0, 0, 1, 1, 2, 3)) for _ in range(count)], dice.several(count, 0, 1)
    judges = [at for at in range(count) if not times[at]]
    others = [said[at] == 0 for at in range(count) if times[at]]
    if not 3 <= len(judges) <= 5:
        return None
    name, votes = story.classes[0], sum(said[at] == 0 for at in judges)
    right = votes / len(judges)
    asked = number_question(
        [
            "Each tree of a forest has voted on the same training row. What share of that row's ",
            bold("out-of-bag vote"),
            f" goes to “{name}”?",
        ],
        table(
            ["tree", "times it drew the row", "its vote"],
            [[str(at + 1), str(times[at]), story.label(said[at])] for at in range(count)],
        ),
        right,
        {
            "every-tree": said.count(0) / count,
            "in-bag-trees": fmean(others),
            "other-class": 1 - right,
        },
        "A tree that drew the row has already seen its answer, so its vote is no test.",
        [
            step(f"Trees {', '.join(str(at + 1) for at in judges)} never drew the row."),
            step(f"They give “{name}” {count_of(votes, 'vote')}."),
            step("share = ", share(votes, len(judges)), equals(right)),
        ],
    )
    return if_apart(asked)
