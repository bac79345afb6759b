"""One tab's work, kept in step with the browser's storage. The server's disk is never used.

The browser keeps one hand-in for each learner. A tab writes only over the text that it last
read; if another tab or a lesson wrote first, the two are merged and written again.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TypedDict

from dtlab.exercises import handin
from dtlab.exercises.handin import MOST_ANSWERS, MOST_ATTEMPTS, HandInError, Submission
from dtlab.exercises.kinds import question
from dtlab.exercises.marking import Attempt, TaskId, mark_answer, mark_attempt, task_of

_RECENT = 6  # variants that the next must differ from; a kind has only so many sets of numbers


class Orders(TypedDict):
    """What the browser is to do: write `text` under `id`, if `base` is still there."""

    switched: str | None  # as last reported; if the tab has switched since, it does nothing
    id: str
    text: str | None
    base: str | None
    remove: str


@dataclass
class ProgressStore:
    work: Submission = field(default_factory=Submission)
    stored: dict[str, str] = field(default_factory=dict)  # by id, as last read from the browser
    switched: str | None = None  # changes when a lesson gives this tab other work
    can_store: bool = True
    removing: str = ""  # an id that the browser is yet to delete
    remark: str = ""  # on the last thing done, such as an answer that could not be read

    def answer(self, key: TaskId, text: str) -> None:
        text, attempt = handin.tidy_answer(text), self.work.attempt(key)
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

    def another(self, key: TaskId) -> TaskId:
        """Move on to the next variant that is unlike those the learner has just met."""
        met = sorted({key, *(each for each in self.work.attempts if each[:2] == key[:2])})
        gists = {question(*each).gist for each in (key, *met[-_RECENT:])}
        later = (key._replace(variant=n) for n in range(met[-1].variant + 1, MOST_ATTEMPTS + 1))
        chosen = next((each for each in later if question(*each).gist not in gists), key)
        self._record(chosen, self.work.attempt(chosen))
        return chosen

    def _record(self, key: TaskId, attempt: Attempt) -> None:
        if key in self.work.attempts or len(self.work.attempts) < MOST_ATTEMPTS:
            self.work = self.work.with_attempt(key, attempt)
        else:
            self.remark = (
                f"A hand-in holds {MOST_ATTEMPTS} questions. Download it and start afresh."
            )

    def rename(self, name: str, student_id: str = "") -> None:
        self.work = self.work.named(name, student_id)

    def note_download(self) -> None:
        self.work = self.work.as_downloaded()

    def load(self, content: bytes) -> None:
        """Take up a hand-in. Raises `HandInError`, and then nothing has changed."""
        loaded = handin.load(content).as_downloaded()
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

    def hear(self, report: Mapping[str, object]) -> None:
        """Take in the browser's report: its `stored` texts, and the id that this `tab` has."""
        texts, before, mine = report.get("stored"), self.saved(), self.work
        self.can_store = isinstance(texts, dict) and not report.get("full")
        if not isinstance(texts, dict):  # storage is blocked
            return
        self.stored = {k: v for k, v in texts.items() if isinstance(v, str)}
        if self.removing not in self.stored:
            self.removing = ""
        saved, switched = self.saved(), str(report.get("switched", ""))
        if switched != self.switched and (tab := str(report.get("tab"))) != mine.id:
            # A reload, or a lesson opened other work. Answers that were never saved come along.
            unsaved = Submission() if mine.id in before or mine.id in saved else mine
            self.work = saved[tab].merged(unsaved) if tab in saved else unsaved
        elif mine.id in saved:
            if saved[mine.id] != before.get(mine.id):
                self.work = saved[mine.id].merged(mine)
        elif mine.id in self.stored:  # damaged, so carry on beside it
            self.work = replace(mine, id=Submission().id)
        elif mine.id in before:  # removed in another tab
            self.work = Submission()
        self.switched = switched

    def orders(self) -> Orders:
        work, base = self.work, self.stored.get(self.work.id)
        # Equal work is never written again, or two writers that space it differently would race.
        unchanged = work.is_empty if base is None else work == self.saved().get(work.id)
        return {
            "switched": self.switched,
            "id": work.id,
            "text": base if unchanged else handin.dump(work),
            "base": base,
            "remove": self.removing,
        }
