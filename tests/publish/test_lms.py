"""Moodle XML and Canvas QTI, read back and marked by each importer's own rules."""

import base64
import io
import random
import re
import zipfile
from functools import cache
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import pandas as pd
import pytest

from dtlab.commands.cli import main
from dtlab.exercises.answer_key import mark
from dtlab.exercises.kinds import KINDS
from dtlab.lessons.compiler import compile_lesson
from dtlab.lessons.course import built_in
from dtlab.lessons.source import from_memory, from_path
from dtlab.publish import lms, moodle, qti, question_bank, worksheets
from dtlab.views.static import to_html, to_text

SPROUTS = Path(__file__).parents[1] / "lessons" / "sprouts"


@cache
def sprouts():
    return compile_lesson(from_path(SPROUTS)[0])


@cache
def sets():
    slugs = "what-a-tree-is", "measuring-a-mix", "categories", "pruning"
    lessons = [sprouts(), *map(built_in().compiled, slugs)]
    return [*question_bank.of_lessons(lessons, 2, 0), question_bank.of_kinds(list(KINDS), 3, 5)]


def posed_in(found):
    return [posed for each in found for pool in each.pools for posed in lms.variants_of(pool)]


def moodle_questions(found):
    return [q for q in ElementTree.fromstring(moodle.xml(found)) if q.get("type") != "category"]


def moodle_answer(question, value):
    """The first that matches."""
    return next(
        answer
        for answer in question.findall("answer")
        if (text := answer.findtext("text")) == "*"
        or abs(value - float(text)) <= float(answer.findtext("tolerance")) + 1e-14
    )


def canvas_items(found):
    package = zipfile.ZipFile(io.BytesIO(qti.package(found)))
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    listed = {each.get("href") for each in manifest.iterfind(".//{*}file")}
    assert listed == set(package.namelist()) - {"imsmanifest.xml"}
    quizzes = manifest.iterfind(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file")
    roots = [ElementTree.fromstring(package.read(each.get("href"))) for each in quizzes]
    return package, [item for root in roots for item in root.iterfind(".//{*}item")]


def canvas_accepts(item, value):
    """Every number that is listed earns full marks, whatever its score says."""
    ranges = (each for each in item.iterfind(".//{*}conditionvar") if each[0].tag.endswith("gte"))
    return any(float(low.text) <= value <= float(high.text) for low, high in ranges)


def test_both_mark_every_question_as_its_key_does():
    dice, (_, items) = random.Random(0), canvas_items(sets())
    for posed, question, item in zip(
        posed_in(sets()), moodle_questions(sets()), items, strict=True
    ):
        entries, answers = posed.key["entries"], question.findall("answer")
        assert question.findtext("name/text")
        assert {answer.get("fraction") for answer in answers} == {"0", "100"}
        if posed.key["form"] == "choice":
            assert [a.get("fraction") == "100" for a in answers] == [e["right"] for e in entries]
            (scored,) = item.findall(".//{*}setvar/../{*}conditionvar/{*}varequal")
            labels = {each.get("ident"): each for each in item.iterfind(".//{*}response_label")}
            best = next(a for a in answers if a.get("fraction") == "100")
            assert labels[scored.text].findtext(".//{*}mattext") == best.findtext("text")
            continue
        assert answers[-1].findtext("text") == "*"
        assert mark(posed.key, answers[0].findtext("text")).right
        near = (round(e["value"] + dice.gauss(0, 0.01), 2) for e in entries for _ in range(5))
        for value in near:
            is_right = any(e["right"] and e["low"] <= value <= e["high"] for e in entries)
            assert (moodle_answer(question, value).get("fraction") == "100") == is_right
            assert canvas_accepts(item, value) == is_right


def test_every_figure_travels_with_its_question():
    for question in moodle_questions(sets()):
        for field in question.iterfind(".//text/.."):
            cited = set(re.findall(r'src="@@PLUGINFILE@@/([^"]+)"', field.findtext("text")))
            files = {
                each.get("name"): base64.b64decode(each.text) for each in field.findall("file")
            }
            assert cited == files.keys()
            assert "<svg" not in field.findtext("text")
            assert all(ElementTree.fromstring(f).tag.endswith("}svg") for f in files.values())
    package, items = canvas_items(sets())
    texts = "".join(each.text or "" for item in items for each in item.iterfind(".//{*}mattext"))
    cited = {unquote(each).partition("$/")[2] for each in re.findall(r'src="([^"]+)"', texts)}
    assert cited == {name for name in package.namelist() if name.startswith("images/")} != set()


def test_a_named_mistake_is_told_and_earns_nothing():
    found = [question_bank.of_lesson(sprouts(), 1, 0)]
    answer = moodle_answer(moodle_questions(found)[0], 0.81)
    assert answer.get("fraction") == "0"
    assert "entropy" in answer.findtext("feedback/text")
    item = canvas_items(found)[1][0]
    assert [canvas_accepts(item, v) for v in (0.37, 0.38, 0.381, 0.811)] == [1, 1, 0, 0]
    assert "entropy" in item.findtext("{*}itemfeedback[@ident='general_incorrect_fb']//{*}mattext")


def test_questions_in_the_picture_take_a_form_that_an_lms_can_mark():
    found = question_bank.of_lesson(sprouts(), 1, 0)
    pools = {pool.name: pool.variants[0] for pool in found.pools}
    assert list(pools) == ["gini-1", "why", "soil-gain", "where", "leaf", "depth"]
    drawn = to_html(pools["leaf"].figure)
    assert all(f"({entry['label'][-1]})" in drawn for entry in pools["leaf"].key["entries"])
    offered = pools["depth"].key["entries"]
    assert [entry["label"] for entry in offered if entry["right"]] == ["max_depth 3"]
    assert to_html(pools["depth"].figure).count("<svg") == 2 * len(offered)

    water = sorted(pd.read_csv(SPROUTS / "seeds.csv")["water"])
    assert re.findall(r'"row">([\d.]+)<', to_html(pools["where"].figure)) == [
        f"{w:g}" for w in water
    ]
    cut, item = moodle_questions([found])[3], canvas_items([found])[1][3]
    for value in (each + shift for each in water for shift in (-0.01, 0, 0.01)):
        is_right = mark(pools["where"].key, f"{value:.3f}").right
        assert (moodle_answer(cut, value).get("fraction") == "100") == is_right
        assert canvas_accepts(item, value) == is_right


def lesson_of(body):
    return question_bank.of_lesson(compile_lesson(from_memory("a.md", f"## A\n{body}", {})), 1, 0)


def test_whoever_rounds_as_the_question_says_is_right_and_a_named_slip_never_is():
    answers = [
        "123.456",
        "12.345",
        "0.0123",
        "0.3751 ± 0.0005",
        "0.0485 ± 0.002\n- [ ] 0.054",
        "0.004",
        "3",
    ]
    body = "".join(f"::: number q{n}\nQ\n\n- [x] {a}\n:::\n\n" for n, a in enumerate(answers))
    found = [lesson_of(body), *sets()]
    for posed, question in zip(posed_in(found), moodle_questions(found), strict=True):
        if places := re.search(r"at least (\d+) decimal", question.findtext("questiontext/text")):
            best, *others = posed.key["entries"]
            slips = [e["value"] for e in others if not e["right"] and e["mistake"] != "rounding"]
            tried = [round(best["value"], int(places[1])), *slips]
            fractions = [moodle_answer(question, value).get("fraction") for value in tried]
            assert fractions == ["100", *["0"] * len(slips)], posed.answer
        else:
            assert posed.key["form"] == "choice" or "threshold" in to_html(posed.prompt)


def test_games_are_left_out_and_every_choice_has_two_options_that_can_be_seen():
    found = lesson_of(
        """![Wine](/grow?dataset=wine&step=0&show=rows)

::: tree ours splits=1 hold
Grow it.
:::

::: forest theirs splits=1
Grow it.
:::

::: number after
How many?

- [x] 3
:::

## B
![One column](/grow?features=age&step=0&show=table)

::: column only
Which?
:::

## C
![The root](/grow?dataset=iris&step=1&show=tree)

::: node root
Which?

- [x] r
:::

## D
![Any depth](/grow?step=99&show=tree&vary=max_depth)

::: setting any
Which?

- [x] other
:::
"""
    )
    pools = {pool.name: pool.variants[0] for pool in found.pools}
    assert list(pools) == ["after", "root", "any"]
    assert "<svg" in to_html(pools["after"].figure)
    assert len(pools["root"].key["entries"]) == 3
    assert all(len(question.findall("answer")) >= 2 for question in moodle_questions([found]))
    assert len(canvas_items([found])[1]) == 3


def test_canvas_is_given_all_feedback_as_html():
    """It takes text with no element, or in one with no attribute, as plain, and drops entities."""
    body = "::: number q\nQ\n\n- [x] 1 -- 1 < 2\n- [ ] 2 -- It's > 1\n:::\n"
    (item,) = canvas_items([lesson_of(body)])[1]
    said = [each.text for each in item.iterfind("{*}itemfeedback//{*}mattext")]
    assert [ElementTree.fromstring(each).attrib for each in said] == [{"dir": "auto"}] * 2


def test_users_text_stays_text():
    table = "<b>x</b>,y\n" + "".join(f"{n},{'<i>&' if n < 4 else ']]>'}\n" for n in range(8))
    text = (
        "---\ntitle: A/B <u>\ntable: t.csv\n---\n## <script>\n![t](/grow?step=1)\n\n"
        "::: choice q\n<script>?\n\n- [x] <img src=x>\n- [ ] b -- <u>\n:::\n"
    )
    lesson = compile_lesson(from_memory("t.md", text, {"t.csv": table.encode()}))
    found = question_bank.of_lessons([lesson], 1, 0)
    root = ElementTree.fromstring(moodle.xml(found))
    assert root.findtext("question/category/text").replace("//", "").count("/") == 3
    shown = [each.text or "" for each in root.iter("text")]
    shown += [base64.b64decode(each.text).decode() for each in root.iter("file")]
    shown += [each.text for each in canvas_items(found)[1][0].iterfind(".//{*}mattext")]
    shown += [
        each.decode() for each in worksheets.files(worksheets.Batch(lessons=(lesson,))).values()
    ]
    assert not re.search("<(script|u|b>x|i>&|img src=x)", re.sub("<ul", "", "".join(shown)))


def test_the_commands(tmp_path, capsys):
    def publish(name, *more):
        return main(["publish", "-o", str(tmp_path / name), *more])

    for name in ("a.zip", "b.zip"):
        assert publish(name, str(SPROUTS), "--as", "qti", "--variants", "3") == 0
    assert (tmp_path / "a.zip").read_bytes() == (tmp_path / "b.zip").read_bytes()
    assert publish("k.xml", "--as", "moodle", "--kinds", "gini,route", "--variants", "4") == 0
    kinds = [q.get("type") for q in ElementTree.parse(tmp_path / "k.xml").getroot()]
    assert kinds == ["category", *["numerical"] * 4, "category", *["multichoice"] * 4]
    assert publish("c.zip", "--as", "moodle") == publish("site", "--kinds", "gini") == 2
    assert publish("c.xml", "--as", "moodle", "--variants", "0") == 2


@pytest.mark.parametrize(("more", "count"), [([], 1), (["--variants", "3"], 3)])
def test_a_lesson_prints_with_its_key(tmp_path, more, count):
    assert main(["worksheet", "-o", str(tmp_path), "--lesson", str(SPROUTS), *more]) == 0
    sheets, keys = ((tmp_path / f"{n}.html").read_text("utf-8") for n in ("sheets", "keys"))
    assert sheets.count("<article") == keys.count("<article") == 6 * count
    assert "That is its entropy" in keys
    assert "That is its entropy" not in sheets
    assert keys.count('"answer">0.375<') >= count


def test_a_still_asks_for_no_press_and_each_view_says_what_it_shows():
    (pool,) = lesson_of(
        """![Rounds](/boost?until=3&step=1)

Stumps vote. Press **›** to add one, or **▶** to play. Then choose File › Save.

Press **›** again.

::: number say
How many?

- [x] 3
:::
"""
    ).pools
    (posed,) = pool.variants
    assert to_text(posed.prompt).startswith("Stumps vote. Then choose File › Save. How many?")
    assert re.findall(r"Tree (\d) asks", to_text(posed.figure)) == ["1", "3"]
