"""One tab's work, kept in step with the browser's storage. The server's disk is never used.

The browser keeps one hand-in for each learner. A tab writes only over the text that it last
read; if another tab wrote first, the two are merged and written again.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from dtlab.exercises import handin
from dtlab.exercises.handin import MOST_ANSWERS, MOST_ATTEMPTS, HandInError, Submission
from dtlab.exercises.marking import Attempt, TaskId, mark_answer, mark_attempt, task_of


@dataclass
class ProgressStore:
    work: Submission = field(default_factory=Submission)
    stored: dict[str, str] = field(default_factory=dict)  # by id, as last read from the browser
    heard: bool = False
    can_store: bool = True
    removing: str = ""  # an id that the browser is yet to delete
    remark: str = ""  # on the last thing done, such as an answer that could not be read

    def answer(self, key: TaskId, text: str) -> None:
        text, attempt = " ".join(text.split()), self.work.attempt(key)
        if mark_attempt(key, attempt).result.finished:
            return
        if not (marked := mark_answer(task_of(key), text)).readable:
            self.remark = str(marked.feedback)
            return
        # A repeat is not a new try. It moves to the end, so that its diagnosis shows.
        others = [each for each in attempt.answers if each != text]
        if len(others) < MOST_ANSWERS:
            self._record(key, replace(attempt, answers=(*others, text)))
        else:
            self.remark = f"That is {MOST_ANSWERS} tries. Have a look at the solution."

    def show_hint(self, key: TaskId) -> None:
        if not mark_attempt(key, self.work.attempt(key)).result.finished:
            self._record(key, replace(self.work.attempt(key), hint=True))

    def show_solution(self, key: TaskId) -> None:
        if not mark_attempt(key, self.work.attempt(key)).result.finished:
            self._record(key, replace(self.work.attempt(key), solution=True))

    def another(self, key: TaskId) -> None:
        self._record(key._replace(variant=min(key.variant + 1, MOST_ATTEMPTS)), Attempt())

    def _record(self, key: TaskId, attempt: Attempt) -> None:
        if key in self.work.attempts or len(self.work.attempts) < MOST_ATTEMPTS:
            self.work = self.work.with_attempt(key, attempt)
        else:
            self.remark = (
                f"A hand-in holds {MOST_ATTEMPTS} questions. Download it and start afresh."
            )

    def rename(self, name: str) -> None:
        self.work = replace(self.work, name=handin.tidy_name(name))

    def load(self, content: bytes) -> None:
        """Take up a hand-in. Raises `HandInError`, and then nothing has changed."""
        loaded = handin.load(content)
        kept = self.saved().get(loaded.id)
        if loaded.id == self.work.id:
            kept = self.work
        self.work = kept.merged(loaded) if kept else loaded
        if self.removing == loaded.id:
            self.removing = ""

    def resume(self, work_id: str) -> None:
        self.work = self.saved().get(work_id, self.work)

    def start_afresh(self) -> None:
        self.work = Submission()

    def remove(self) -> None:
        self.removing, self.work = self.work.id, Submission()

    def saved(self) -> dict[str, Submission]:
        """What the browser holds. A damaged entry is passed over, and never overwritten."""
        works = {}
        for work_id, text in self.stored.items():
            with suppress(HandInError):
                if (work := handin.load(text)).id == work_id != self.removing:
                    works[work_id] = work
        return works

    def others(self) -> list[Submission]:
        return [work for work in self.saved().values() if work.id != self.work.id]

    def hear(self, report: Mapping[str, Any]) -> None:
        """Take in the browser's report: its `stored` texts, and the id that this `tab` last had."""
        texts = report.get("stored")
        self.can_store = isinstance(texts, dict)
        before, first = self.saved(), not self.heard
        self.stored = (
            {k: v for k, v in texts.items() if isinstance(v, str)}
            if isinstance(texts, dict)
            else {}
        )
        self.heard, saved, mine = True, self.saved(), self.work
        if self.removing not in self.stored:
            self.removing = ""
        if first and (tab := str(report.get("tab"))) in saved:
            self.work = saved[tab].merged(mine)
        elif mine.id in saved:
            theirs = saved[mine.id]
            if theirs != before.get(mine.id):
                renamed_here = mine.id in before and theirs.name == before[mine.id].name
                self.work = replace(
                    theirs.merged(mine), name=mine.name if renamed_here else theirs.name
                )
        elif mine.id in self.stored:  # damaged, so carry on beside it
            self.work = replace(mine, id=Submission().id)
        elif mine.id in before and self.can_store:  # removed in another tab
            self.work = Submission()

    def orders(self) -> dict[str, Any]:
        """What the browser is to do: write `text` under `id`, if `base` is still there."""
        work, base = self.work, self.stored.get(self.work.id)
        text = None if work.is_empty and base is None else handin.dump(work)
        return {
            "heard": self.heard,
            "id": work.id,
            "text": text,
            "base": base,
            "remove": self.removing,
        }
