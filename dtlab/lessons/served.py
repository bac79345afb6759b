"""The lessons that this server shows: the course, a teacher's files, and previews of drafts."""

import hashlib
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from weakref import WeakValueDictionary

from dtlab.lessons.compiler import Compiled, mistakes_in
from dtlab.lessons.course import Course, built_in
from dtlab.lessons.source import LessonSource, from_path

GROUP = "From your teacher"


@dataclass
class _Edition:
    """A lesson as it was compiled."""

    source: LessonSource
    digests: dict[str, bytes]  # of the files that it read

    @classmethod
    def of(cls, source: LessonSource) -> "_Edition":
        digests: dict[str, bytes] = {}

        def read(name: str) -> bytes:
            content = source.read(name)
            digests[name] = hashlib.sha256(content).digest()
            return content

        return cls(replace(source, read=read), digests)

    def is_still(self, now: LessonSource) -> bool:
        try:
            digests = {name: hashlib.sha256(now.file(name)).digest() for name in [*self.digests]}
        except ValueError:
            return False
        return now.text == self.source.text and digests == self.digests


class ServedLessons:
    """The built-in course, and after it the lessons at these paths as they last were sound."""

    def __init__(self, paths: Sequence[Path] = ()) -> None:
        self.paths = paths
        self.course = built_in()
        self._editions: dict[str, _Edition] = {}
        self._lock = threading.Lock()

    def refresh(self) -> dict[str, list[str]]:
        """Read the files again, and return their mistakes by slug. Those under "" stop them all."""
        with self._lock:
            try:
                return self._take_up([each for path in self.paths for each in from_path(path)])
            except (ValueError, OSError) as error:
                return {"": [str(error)]}

    def _take_up(self, sources: Sequence[LessonSource]) -> dict[str, list[str]]:
        mistakes: dict[str, list[str]] = {}
        editions: list[_Edition] = []
        for source in sources:
            edition = self._editions.get(source.slug)
            if not (edition and edition.is_still(source)):
                new = _Edition.of(source)
                if found := mistakes_in(new.source):
                    mistakes[source.slug] = [str(each) for each in found]
                else:
                    edition = new
            editions += [edition] if edition else []
        if editions != list(self._editions.values()):
            self.course = _beside_the_course([each.source for each in editions])
            self._editions = {each.source.slug: each for each in editions}
        return mistakes


def _beside_the_course(sources: Sequence[LessonSource]) -> Course:
    ours = built_in()
    course = Course(ours.title, [*ours.lessons, *sources], ours.unlisted)
    taken = {"", *(entry["group"] for entry in ours.index["lessons"])}
    for entry in course.index["lessons"][len(ours.lessons) :]:
        entry["group"] = GROUP if entry["group"] in taken else entry["group"]
    return course


@dataclass(frozen=True, eq=False)
class Preview:
    """A draft as it last compiled. It can be opened while its visitor's session holds it."""

    # The draft's edition, which no one else can guess. It outlasts the session, so a lesson that is
    # being presented works again as soon as Teach has reconnected.
    key: str
    course: Course
    compiled: Compiled

    def __post_init__(self) -> None:
        previews[self.key] = self


lessons = ServedLessons()  # `dtlab --lessons` puts its own here
previews: WeakValueDictionary[str, Preview] = WeakValueDictionary()
