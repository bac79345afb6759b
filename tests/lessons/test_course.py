"""The built-in lessons keep to the course's own rules."""

import json
import re
from collections import Counter

import pytest

from docs import list_facts
from dtlab.exercises.answer_key import mark
from dtlab.lab.scene import scene_of
from dtlab.lessons import course, talks
from dtlab.lessons.compiler import questions_of
from dtlab.lessons.links import Link
from dtlab.player.focus import controls_of
from dtlab.topics import site_map
from dtlab.topics.linked import LinkedPicture, topic_of
from dtlab.views.static import to_html
from tests.lessons.test_links import STORED

COURSE = course.built_in()
LISTED = [source.slug for source in COURSE.lessons]


@pytest.mark.parametrize("slug", LISTED)
def test_a_lesson_is_short_asks_often_and_ends_with_a_recap(slug):
    compiled = COURSE.compiled(slug)
    stops, marked = compiled.lesson["stops"], [q for q in compiled.questions if not q["guess"]]
    blocks = [b for stop in stops for passage in stop["passages"] for b in passage["blocks"]]
    read = [[b["prose"], b["question"] and b["question"]["prompt"]] for b in blocks]
    assert 600 <= len(re.sub("<math.*?</math>|<.*?>", " ", to_html(read)).split()) <= 1050
    assert 6 <= len(stops) <= 12
    assert len(marked) >= 4
    assert to_html(stops[-1]["heading"]) == "Recap"


@pytest.mark.parametrize("slug", COURSE.sources)
def test_every_question_can_be_got_right_and_names_a_mistake(slug):
    compiled = COURSE.compiled(slug)
    again = [q for item in compiled.review for stop in item["again"] for q in questions_of(stop)]
    for question in (*compiled.questions, *again):
        solution = question["solution"]
        assert mark(solution["key"], solution["answer"]).right, question["id"]
        named = [entry for entry in solution["key"]["entries"] if entry["mistake"]]
        assert named or question["guess"] or "~" in question["id"], question["id"]


@pytest.mark.parametrize("slug", LISTED)
def test_a_typed_answer_comes_back_with_new_numbers(slug):
    for block in COURSE.compiled(slug).outline.questions:
        assert block.kind not in ("number", "cut") or block.guess or "again" in block.settings


@pytest.mark.parametrize("slug", COURSE.sources)
def test_no_picture_has_a_control_that_needs_the_server(slug):
    for name, content in COURSE.compiled(slug).files.items():
        found = json.loads(content)
        if isinstance(found, dict) and "boards" in found and b'"chooser"' not in content:
            answered = {(guess["action"], guess["value"]) for guess in found["guesses"]}
            assert set(controls_of(found)) <= answered, name


def test_each_page_s_lesson_exists_and_the_menu_is_grouped_as_the_course_is():
    groups = {each["slug"]: each["group"] for each in COURSE.index["lessons"]}
    taught = [page for page in site_map.PAGES if page.lesson]
    assert {page.path: groups[page.lesson] for page in taught} == {p.path: p.group for p in taught}


def test_the_list_of_facts_is_current():
    assert list_facts.PATH.read_text(encoding="utf-8") == list_facts.text(), list_facts.__doc__


def test_the_demo_still_has_the_twelve_stops_that_links_name():
    assert len(COURSE.compiled(talks.DEMO).lesson["stops"]) == 12


def test_a_stored_talk_is_a_lesson_with_every_one_of_its_stops():
    links = [Link.read(each["link"]) for each in STORED["links"]]
    odd = ["/data", "/teach?job=grade", "/grow?max_depth=deep", "/gone", "/grow?dataset=own"]
    odd.append("/grow?task=%7B%7Bx%7D%7D+%3Cb%3E+![a](b)+$1$+%23")
    stops = (
        talks.as_course(talks.pack([*links, *map(Link.read, odd)])).compiled("talk").lesson["stops"]
    )
    assert len(stops) == len(links) + len(odd)
    for link, stop in zip(links, stops, strict=False):
        picture = stop["passages"][0]["picture"]
        assert picture["page"] == link.page
        assert picture["first"] == int(link.query.get("step", picture["first"]))
    assert to_html(stops[-1]["heading"]) == "{{x}} &lt;b&gt; ![a](b) $1$ #"
    assert 'data-page="data?present=1"' in to_html(
        stops[len(links)]["passages"][0]["blocks"][0]["prose"]
    )


def test_a_talk_leaves_out_panels_that_only_wait_for_a_press():
    links = ["/build", "/overfit?hide=max_depth,min_samples_leaf"]
    compiled = talks.as_course(talks.pack([*map(Link.read, links)])).compiled("talk")
    pictures = (stop["passages"][0]["picture"]["file"] for stop in compiled.lesson["stops"])
    named = r'"name":"([a-z]+)","title"'
    build, overfit = (set(re.findall(named, compiled.files[name].decode())) for name in pictures)
    assert build == {"tree", "chooser", "rows"}
    assert {"training", "depth"} <= overfit
    assert "test" not in overfit


def test_the_price_slider_passes_every_pruned_tree_once():
    picture = next(
        stop["passages"][-1]["picture"]
        for stop in COURSE.compiled("pruning").lesson["stops"]
        if any(each["id"] == "raise-alpha" for each in questions_of(stop))
    )
    (slider,) = json.loads(COURSE.file(picture["file"]))["sliders"]
    lab = LinkedPicture(topic_of("prune"), {}).lab
    leaves = [len(scene_of(lab.but(ccp_alpha=float(at))).tree.leaves) for at in slider["stops"]]
    assert leaves == sorted(set(leaves), reverse=True)
    assert (leaves[0], leaves[-1]) == (len(scene_of(lab).tree.leaves), 1)


def test_a_setting_is_named_as_its_slider_shows_it():
    asked = {q["id"]: q for slug in LISTED for q in COURSE.compiled(slug).questions}
    labels = (
        to_html(asked[name]["solution"]["label"]) for name in ("highest-gini", "three-classes")
    )
    assert list(labels) == ["5 orange, 5 blue", "max_depth 2"]


def test_no_habit_of_picking_options_does_much_better_than_chance():
    asked = [q for slug in LISTED for q in COURSE.compiled(slug).questions if q["kind"] == "choice"]
    won = Counter()
    for question in asked:
        options = {
            o["value"]: len(re.sub("<.*?>", "", to_html(o["label"]))) for o in question["options"]
        }
        right = question["solution"]["answer"]
        won[list(options).index(right)] += 1
        length = options.pop(right)
        won["longest"] += length > max(options.values())
        won["shortest"] += length < min(options.values())
        assert length <= 1.6 * max(options.values()), question["id"]
    assert max(won.values()) <= 0.45 * len(asked), won


def test_most_answers_to_a_question_about_settings_are_wrong():
    shown = course.built_in()
    asked = [each for slug in shown.sources for each in shown.compiled(slug).questions]
    keys = {each["id"]: each["solution"]["key"] for each in asked if each["kind"] == "setting"}
    assert keys
    for name, key in keys.items():
        assert sum(entry["right"] for entry in key["entries"]) < len(key["entries"]) / 2, name
