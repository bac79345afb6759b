"""A course as a SCORM 1.2 package: its site, inside a page that holds the session with the LMS."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import TypedDict, cast
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from dtlab import escape
from dtlab.exercises.answer_key import AnswerKey
from dtlab.exercises.fingerprints import short_hash
from dtlab.lessons.compiled import SHOWN, LessonQuestion
from dtlab.lessons.compiler import Compiled, questions_of
from dtlab.lessons.course import Course
from dtlab.publish import site

MANIFEST = "imsmanifest.xml"
LAUNCH = "launch.html"
MOST_SUSPEND_DATA = 4096  # characters, by the standard
LONGEST_TITLE = 200  # by the schema
INTO_AN_LMS = (
    "Upload the zip, as it is, to your LMS as a SCORM 1.2 package. It reports each learner's "
    "score and completion, and keeps their place."
)
_SCRIPT = "scorm.js"
_WORDS = ("feedback", "label", "mistake", "otherwise", "unreadable")

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="{assets}player.css">
<link rel="stylesheet" href="{assets}learn.css">
<style>
body.dt-reader {{ display: flex; flex-direction: column; height: 100dvh; margin: 0 }}
iframe {{ flex: 1; width: 100%; min-height: 0; border: 0 }}
</style>
<body class="dt-reader">
<noscript>These lessons need JavaScript.</noscript>
<script type="application/json" id="scorm-plan">{plan}</script>
<script src="{assets}{script}"></script>
</html>
"""


class ScormTurn(TypedDict):
    """One asking of a question: in its lesson, or again in the review."""

    id: str
    key: AnswerKey  # with no words
    answer: str  # a right one
    options: dict[str, str]  # by code; none if the answer is typed


class ScormQuestion(TypedDict):
    code: str
    fingerprint: str
    guess: bool
    turns: list[ScormTurn]


class ScormLesson(TypedDict):
    code: str
    fingerprint: str
    slug: str
    questions: list[ScormQuestion]


class ScormPlan(TypedDict):
    """What the launch page needs to score the whole course, and to write its progress briefly."""

    title: str
    reader: str  # the page to frame
    lessons: list[ScormLesson]
    shown: str  # SHOWN
    most: int  # MOST_SUSPEND_DATA


def files(course: Course) -> dict[str, bytes]:
    """By path in the zip. An LMS has no address bar, so lessons off the map are left out."""
    page = _PAGE.format(
        title=escape.html(course.title),
        assets=site.ASSETS,
        plan=escape.json_in_script(plan(course)),
        script=_SCRIPT,
    )
    contents = {LAUNCH: page.encode(), **site.files(on_the_map(course), _SCRIPT)}
    return {MANIFEST: _manifest(course, contents), **contents}


def on_the_map(course: Course) -> Course:
    return Course(course.title, course.lessons)


def plan(course: Course) -> ScormPlan:
    """Raises ValueError if some learner's progress might not fit in `suspend_data`."""
    slugs = _by_code((source.slug for source in course.lessons), 3)
    fingerprints = {entry["slug"]: entry["fingerprint"] for entry in course.index["lessons"]}
    lessons = [
        _lesson(code, fingerprints[slug], course.compiled(slug)) for code, slug in slugs.items()
    ]
    if (needed := characters_needed(lessons)) > MOST_SUSPEND_DATA:
        raise ValueError(
            f"These lessons have too many questions for one SCORM package. A learner's progress "
            f"could take {needed:,} characters, and an LMS keeps {MOST_SUSPEND_DATA:,}. Publish "
            "them as several packages."
        )
    return {
        "title": course.title,
        "reader": site.INDEX,
        "lessons": lessons,
        "shown": SHOWN,
        "most": MOST_SUSPEND_DATA,
    }


def characters_needed(lessons: Iterable[ScormLesson]) -> int:
    """The most that web/scorm/suspend-data.js writes, once it has cut every answer short."""

    def for_question(question: ScormQuestion) -> int:
        turns = ("W,-oo" if turn["options"] else "W,R" for turn in question["turns"])
        return len(";qqqffff" + ":".join(turns))

    return len("dtlab1") + sum(
        len("|lllffff60.60.1") + sum(map(for_question, lesson["questions"])) for lesson in lessons
    )


def _lesson(code: str, fingerprint: str, compiled: Compiled) -> ScormLesson:
    turns = {question["id"]: [question] for question in compiled.questions}
    for item in compiled.review:
        turns[item["question"]] += [each for stop in item["again"] for each in questions_of(stop)]
    questions: list[ScormQuestion] = [
        {
            "code": short,
            "fingerprint": turns[name][0]["solution"]["fingerprint"],
            "guess": turns[name][0]["guess"],
            "turns": list(map(_turn, turns[name])),
        }
        for short, name in _by_code(turns, 3).items()
    ]
    slug = compiled.lesson["slug"]
    return {"code": code, "fingerprint": fingerprint, "slug": slug, "questions": questions}


def _turn(question: LessonQuestion) -> ScormTurn:
    key = question["solution"]["key"]
    options = [entry["option"] for entry in key["entries"]] if key["form"] == "choice" else []
    return {
        "id": question["id"],
        "key": cast(AnswerKey, _without_words(key)),
        "answer": question["solution"]["answer"],
        "options": _by_code(options, 2),
    }


def _without_words(part: object) -> object:
    if isinstance(part, dict):
        return {name: "" if name in _WORDS else _without_words(part[name]) for name in part}
    return list(map(_without_words, part)) if isinstance(part, list) else part


def _by_code(names: Iterable[str], length: int) -> dict[str, str]:
    """A code comes from its name and not its place, so progress outlasts a new edition."""
    found: dict[str, str] = {}
    for name in sorted(set(names)):
        found[next(code for code in _codes(name, length) if code not in found)] = name
    return found


def _codes(name: str, length: int) -> Iterator[str]:
    return (short_hash(f"{attempt}:{name}", length) for attempt in count())


def _manifest(course: Course, names: Iterable[str]) -> bytes:
    """Its item keeps one identifier, by which an LMS carries progress over to a new edition."""
    title = "".join(filter(str.isprintable, " ".join(course.title.split())))[:LONGEST_TITLE]
    slugs = " ".join(source.slug for source in course.lessons)
    root = Element(
        "manifest",
        {
            "identifier": f"dtlab-{next(_codes(slugs, 12))}",
            "version": "1",
            "xmlns": "http://www.imsproject.org/xsd/imscp_rootv1p1p2",
            "xmlns:adlcp": "http://www.adlnet.org/xsd/adlcp_rootv1p2",
        },
    )
    metadata = SubElement(root, "metadata")
    SubElement(metadata, "schema").text = "ADL SCORM"
    SubElement(metadata, "schemaversion").text = "1.2"
    organizations = SubElement(root, "organizations", default="course")
    organization = SubElement(organizations, "organization", identifier="course")
    SubElement(organization, "title").text = title
    item = SubElement(organization, "item", identifier="lessons", identifierref="reader")
    SubElement(item, "title").text = title
    resource = SubElement(
        SubElement(root, "resources"),
        "resource",
        {"identifier": "reader", "type": "webcontent", "adlcp:scormtype": "sco", "href": LAUNCH},
    )
    for name in names:
        SubElement(resource, "file", href=quote(name))
    indent(root)
    return cast(bytes, tostring(root, "UTF-8", xml_declaration=True)) + b"\n"
