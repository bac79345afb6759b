"""The wording of many candidates at once. Most share a wording, and differ only in threshold."""

import numpy as np

from dtcore.kernels.arrays import Ints
from dtcore.kernels.bits import child_keys
from dtcore.record.replay import CandidateTable
from dtlab.lab.scene import Scene
from dtlab.player.growth_spec import CandidateWording
from dtlab.views import labels
from dtlab.views.markup import slot

MOST_CATEGORIES = 60  # past this, a cut through the categories is named by how many go left


class CandidateWords:
    def __init__(self, scene: Scene, found: CandidateTable) -> None:
        self.found = found
        self.threshold = labels.shown_thresholds(scene, found.column, found.threshold)
        identity = self._identities(scene)
        _, self.examples, self.wording = np.unique(identity, return_index=True, return_inverse=True)

    def text(self, index: int) -> str:
        question = self.found.question(index)
        shown = labels.threshold_text(question, self.threshold[index])
        return "".join(labels.words(question, shown).test)

    def wordings(self) -> list[CandidateWording]:
        return [self._wording(index) for index in self.examples.tolist()]

    def _wording(self, index: int) -> CandidateWording:
        question = self.found.question(index)
        if question.groups and np.isfinite(self.threshold[index]):
            some = [slot("threshold"), " categories"]
            or_missing = [
                " or missing" * (question.missing_branch == branch) for branch in range(2)
            ]
            test = [f"{question.column.name} in ", some, or_missing[0]]
            return {"test": test, "branches": [[some, or_missing[0]], ["the rest", or_missing[1]]]}
        words = labels.words(question, slot("threshold"))
        return {
            "test": words.test,
            "branches": list(words.branches),
            "groups": question.groups,
            "missingBranch": question.missing_branch,
        }

    def _identities(self, scene: Scene) -> Ints:
        """A number that two candidates share when they read alike."""
        found = self.found
        kind = (found.missing_branch + 2) * 2 + np.isinf(found.threshold)
        identity = child_keys(child_keys(found.column.astype(np.uint64), kind), kind)
        named = scene.fitted.problem.features.is_category[found.column]
        for number, batch in enumerate(found.batches):
            mine = (named & (found.origin[:, 0] == number)).nonzero()[0]
            place, pair = found.origin[mine, 1:].T
            n_runs = batch.n_runs[pair]
            n_left = batch.number(place, pair) + 1
            wide = (n_runs > MOST_CATEGORIES) & (batch.branches is None) & (n_left < n_runs)
            self.threshold[mine[wide]] = n_left[wide]
            if not wide.all():
                runs, codes, branch = batch.branch_of_runs(place[~wide], pair[~wide])
                routes = child_keys(child_keys(codes.astype(np.uint64), branch), branch)
                identity[mine[~wide]] += runs.sum(routes)
        return identity
