"""One run of the code: its moments, and what each means for the table and the tree."""

from dataclasses import dataclass

from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.topics.code.small_table import SmallTable, small_table
from dtlab.topics.code.tracing import Call, Moment, trace


@dataclass(frozen=True, eq=False)
class CodeRun:
    table: SmallTable
    moments: list[Moment]

    def node(self, moment: Moment) -> int:
        """The node that the innermost call of `grow` is making."""
        node = 0
        for waiting in growing(moment)[:-1]:
            node = self.table.scene.tree.children(node)[waiting.code.startswith("right")]
        return node

    def steps(self) -> dict[str, list[int]]:
        """For each size of step, the moments at which it stops. The first is the default."""
        calls = {at for at, moment in enumerate(self.moments) if _marks_a_call(moment[-1])}
        candidates = {at for at, moment in enumerate(self.moments) if ends_a_candidate(moment[-1])}
        return {
            "line": list(range(len(self.moments))),
            "candidate": sorted(calls | candidates),
            "call": sorted(calls),
        }


@cached
def run_of(lab: Lab) -> CodeRun:
    table = small_table(lab)
    return CodeRun(table, trace(table.grow))


def growing(moment: Moment) -> list[Call]:
    return [call for call in moment if call.function == "grow"]


def decides(call: Call) -> bool:
    """Whether this line settles what its node is."""
    if call.function != "grow":
        return False
    has_question = call.code.startswith("best =") and call.variables["best"] is not None
    return has_question or call.code.startswith("return Leaf")


def ends_a_candidate(call: Call) -> bool:
    if call.function != "best_split" or "threshold" not in call.variables:
        return False
    return call.code.startswith(("continue", "best,")) or (
        call.code.startswith("if new_gain") and call.jumped
    )


def question_on_show(moment: Moment) -> tuple[int, float] | None:
    """The candidate being tried, or else the one that the node asks."""
    for call in reversed(moment):
        held = call.variables
        if call.function == "grow" or (call.function == "best_split" and call.result):
            best: tuple[int, float] | None = held.get("best")
            return best
        if call.function == "best_split":
            # Until the inner loop moves on, `threshold` is still the last column's.
            listing = call.code.startswith("for") and (
                call is not moment[-1] or "column in range" in call.code
            )
            return (
                None if listing or "threshold" not in held else (held["column"], held["threshold"])
            )
    return None


def _marks_a_call(call: Call) -> bool:
    return call.function == "grow" and (not call.line or bool(call.result) or decides(call))
