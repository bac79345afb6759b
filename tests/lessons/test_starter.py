"""The starter lesson, and adding a page's picture to a draft."""

import pytest

from dtlab.data import catalogue
from dtlab.data.reading import ReadOptions
from dtlab.exercises.answer_key import mark
from dtlab.lab.lab import resolve
from dtlab.lessons.compiler import compile_lesson, mistakes_in
from dtlab.lessons.draft import LessonDraft
from dtlab.lessons.linked_stops import free_id, with_stop
from dtlab.lessons.links import Link, spelled_out, starters
from dtlab.lessons.starter import TEMPLATES, blank, starter
from dtlab.topics import site_map
from dtlab.topics.data.table_draft import TableDraft
from tests import awkward

MITCHELL = b"a1,a2,class\nT,T,+\nT,T,+\nT,F,-\nF,F,+\nF,T,-\nF,T,-\n"


def questions(draft):
    return {each["id"]: each for each in compile_lesson(draft.source()).questions}


@pytest.mark.parametrize("name", catalogue.ENTRIES)
def test_every_bundled_table_has_a_starter_with_gains_to_work_out(name):
    asked = questions(starter(name))
    assert "gain-1" in asked
    assert all(mark(q["solution"]["key"], q["solution"]["answer"]).right for q in asked.values())
    rows = len(catalogue.load(name).target)
    assert ("which-score" in asked) == (rows >= 75)


@pytest.mark.parametrize("name", [name for name in awkward.files() if name != "one class"])
def test_so_has_an_awkward_one(name):
    table = TableDraft(name, awkward.files()[name]).read()
    compiled = compile_lesson(starter(table).source())
    assert compiled.table.own.features.equals(table.dataset.features)
    assert compiled.table.own.target.equals(table.dataset.target)
    assert "gain-1" in [each["id"] for each in compiled.questions]


def table_of(row, count=20):
    text = "a,b,y\n" + "".join(row.format(n=n, odd=n % 2) + "\n" for n in range(count))
    return TableDraft("t.csv", text.encode()).read()


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("{n},{odd},yes", "in every row"),
        ("{n},{odd},3.5", "in every row"),
        ("{odd},{odd},name {n}", "different in every row"),
        ("1,x,class {odd}", "no feature varies"),
        ("a remark {n},a name {n},class {odd}", "different text"),
    ],
)
def test_a_table_with_nothing_to_learn_is_refused_with_the_cause(row, cause):
    with pytest.raises(ValueError, match=cause):
        starter(table_of(row))


def test_free_text_is_no_feature():
    compiled = compile_lesson(starter(table_of("{odd},a remark {n},class {odd}")).source())
    assert list(compiled.table.own.features.columns) == ["a"]


def test_the_gains_are_those_worked_by_hand():
    asked = questions(starter(TableDraft("six.csv", MITCHELL).read()))
    assert mark(asked["root-gini"]["solution"]["key"], "0.5").right
    assert mark(asked["gain-1"]["solution"]["key"], "1/2 - 4/9").right
    assert mark(asked["gain-1"]["solution"]["key"], "4/9").mistake


def test_every_choice_made_on_a_table_reaches_the_lesson():
    rows = [f"{n % 3};{'SML'[n % 3]};{n},5;{n % 7};{n % 11}\n" for n in range(40)]
    options = ReadOptions(header_row=0, names=("yes", "a: b", "x, #y", "left out", "sales"))
    table = (
        TableDraft("shop: 2", "".join(rows[:30]).encode(), options)
        .read()
        .with_type("yes", "category")
        .with_tick("left out", False)
        .with_tick("x, #y", True)
        .with_order("a: b", ("S", "M", "L"))
        .with_cuts((4.0,))
        .with_classes(("no", "1"))
        .with_test("test.csv", "".join(rows[30:]).encode())
    )
    own = compile_lesson(starter(table).source()).table.own
    assert list(own.features.columns) == ["yes", "a: b", "x, #y"]
    for part in ("features", "target", "parts"):
        assert getattr(own, part).equals(getattr(table.dataset, part))


@pytest.mark.parametrize("table", ["loans", "moons", None])
def test_the_editor_s_templates_compile(table):
    text = blank(table).text
    for template in TEMPLATES.values():
        text += f"\n{template.format(id=free_id(text))}\n"
    assert not mistakes_in(LessonDraft("a.md", text).source())


def on_screen(page, own=None, **query):
    link = spelled_out(page, query, resolve(query, {}, own), ())
    return link.but(step=query.get("step"))


def test_an_added_picture_keeps_only_what_differs_from_the_lesson():
    draft = starter("weather")
    assert "categorical: multiway" in draft.text
    longer = with_stop(
        draft, on_screen("grow", dataset="weather", criterion="entropy", step="2"), None
    )
    assert longer.text.startswith(draft.text)
    added = Link.read(longer.text.rpartition("](")[2].rstrip(")\n")).query
    added.pop("max_depth", None)
    assert added == {"criterion": "entropy", "categorical": "binary", "step": "2"}
    assert longer.edition != draft.edition


def test_teach_can_link_to_every_page_that_a_learner_explores():
    assert set(starters()) == {page.path for page in site_map.PAGES} - {"data", "teach"}


def test_every_page_can_be_added():
    draft = blank(None)
    for link in starters().values():
        draft = with_stop(draft, link, None)
    stops = compile_lesson(draft.source()).lesson["stops"]
    assert len(stops) > len(starters())
    assert "show=alpha" in draft.text
    assert "press Back" not in draft.text


def test_a_picture_of_an_own_table_brings_it_and_never_stands_for_another():
    table = TableDraft("six.csv", MITCHELL).read()
    link = on_screen("grow", table.dataset, dataset="own")
    draft = with_stop(LessonDraft("a.md", "## One\n\nWords.\n"), link, table)
    assert compile_lesson(draft.source()).table.own.target.equals(table.dataset.target)
    assert with_stop(draft, link, table).text.count("/grow") == 2
    other = TableDraft("six.csv", MITCHELL + b"F,F,-\n").read()
    for lesson in (draft, starter("loans")):
        with pytest.raises(ValueError, match="another table"):
            with_stop(lesson, link, other)
