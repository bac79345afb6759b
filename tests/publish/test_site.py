"""A site's size, and what its files give away."""

import gzip
import json
import re

import numpy as np
import pandas as pd
import pytest

from dtlab.lab.lab import resolve
from dtlab.lessons.course import built_in, of_lessons
from dtlab.lessons.draft import LessonDraft
from dtlab.lessons.starter import starter
from dtlab.publish import site


@pytest.fixture(scope="module")
def files():
    return site.files(built_in())


def first_load(files, course, slug):
    """The gzipped bytes that are needed to show the lesson's first picture."""
    page = re.findall(r'(?:src|href)="(assets/.*?)"', files[site.INDEX].decode())
    passages = (p for stop in course.compiled(slug).lesson["stops"] for p in stop["passages"])
    picture = next(p["picture"]["file"] for p in passages if p["picture"])
    has_chart = b'"kind":"chart"' in course.file(picture)
    plotly = ["assets/plotly.min.js"] * has_chart
    needed = [site.INDEX, *page, f"lessons/{slug}.js", f"lessons/{picture}.js", *plotly]
    return sum(len(gzip.compress(files[name], 6)) for name in needed)


@pytest.mark.parametrize("slug", built_in().sources)
def test_a_first_picture_costs_at_most_150_kb(files, slug):
    assert first_load(files, built_in(), slug) <= 150_000


@pytest.mark.parametrize("name", ["weather", "titanic", "breast_cancer", "diabetes"])
def test_so_does_that_of_a_starter_lesson(name):
    source = starter(name).source()
    course = of_lessons([source])
    assert first_load(site.files(course), course, source.slug) <= 150_000


def test_the_course_zips_to_under_5_mb(files):
    assert len(site.zipped(files)) < 5_000_000


def test_nothing_names_the_app(files):
    told = re.search(rb'id="reader-page">(.*?)</script>', files[site.INDEX])[1]
    assert json.loads(told)["app"] is None
    for slug in built_in().sources:
        for content in built_in().compiled(slug).files.values():
            assert not re.findall(rb'"href":"(?!https?:|data:|mailto:|#stop=)[^"]*"', content)


def table(task):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"a": rng.random(80).round(3), "b": rng.choice(list("pqr"), 80)})
    y = frame["a"] + rng.normal(0, 0.3, 80)
    return frame.assign(y=np.where(y > 0.5, "high", "low") if task == "classes" else y.round(3))


def course_on(frame, body):
    csv = {"t.csv": frame.to_csv(index=False).encode()}
    return of_lessons([LessonDraft("a.md", f"---\ntable: t.csv\n---\n## A\n{body}", csv).source()])


@pytest.mark.parametrize("task", ["classes", "numbers"])
def test_rows_that_are_said_to_be_left_out_leave_no_trace(task):
    body = "![](/grow)\n## B\n![](/grow?show=table,scatter)\n::: exercise e kind=route\n:::"
    frame = table(task)
    course = course_on(frame, body)
    assert re.search("48 training rows.* leave out the 32", site.contents(course)[0])
    own = course.compiled("a").table
    held_out = frame.index.difference(resolve(own.values, {}, own.own).lab.split.train)
    # Each value moves to another held-out row, so the axes stay as they were.
    frame.loc[held_out, "a"] = np.roll(frame.loc[held_out, "a"], 1)
    frame.loc[held_out, "b"] = np.roll(frame.loc[held_out, "b"], 2)
    inner = held_out.difference([frame["a"].idxmin(), frame["a"].idxmax()])
    frame.loc[inner, "a"] = 0.4321
    assert without_digests(course_on(frame, body)) == without_digests(course)


def without_digests(course):
    files = site.files(course).values()
    digest = rb'(own:|"a\.)[0-9a-f]+|fingerprint\W+\w{4}'
    return [re.sub(digest, b"", content) for content in files]


def test_a_starter_on_a_large_table_opens_as_lightly():
    course = of_lessons([starter("titanic").source()])
    picture = course.compiled("titanic").lesson["stops"][0]["passages"][0]["picture"]
    assert len(gzip.compress(course.file(picture["file"]))) < 5000


def test_a_linked_file_is_named():
    assert '"t.csv"' in site.contents(course_on(table("classes"), "[All rows](t.csv)"))[1]


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("![](/overfit?show=validation)", "all 80 rows.*held-out"),
        ("![](/grow?holdout=0)", "all 80 rows.*held-out"),
        ("![](/grow)\n## B\n![](/grow?seed=1)", "the [5-7]. training rows"),
        ("![](/grow?dataset=iris)\n## B\n![](/impurity)", "no table of your own"),
    ],
)
def test_it_says_which_rows_it_holds(body, said):
    rows, answers = site.contents(course_on(table("classes"), body))
    assert re.search(said, rows)
    assert "answers" in answers


def test_a_lesson_that_opens_on_a_chart_is_told_its_weight():
    chart, tree = "![](/prune?show=errors)", "![](/grow?show=tree)"
    for body, told in ((f"{chart}\n## B\n{tree}", True), (f"{tree}\n## B\n{chart}", False)):
        assert (" MB" in site.contents(course_on(table("classes"), body))[-1]) == told
