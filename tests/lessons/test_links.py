"""Lesson links and talks. stored_links.json stands for links already handed out: only add to it."""

import json
import re
import zlib
from base64 import urlsafe_b64encode
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtlab.data.paths import ROOT
from dtlab.lab import settings
from dtlab.lab.lab import resolve
from dtlab.lessons import talks
from dtlab.lessons.links import Link, qr_png, spelled_out
from dtlab.topics import site_map
from dtlab.topics.overfit.page import OPENED
from dtlab.ui.teach import link as lesson

STORED = json.loads(Path(__file__).with_name("stored_links.json").read_text(encoding="utf-8"))
GUIDE = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
IN_GUIDE = re.findall(r"http://localhost:8501(/(?!learn)[^\s)>]*)", GUIDE)


def html_of(page):
    return "".join(element.proto.body for element in page.get("html"))


def opened(open_page, address):
    """The page's own account of what it shows, once it is known to have no complaint."""
    link = Link.read(address)
    page = open_page(link.page, **link.query)
    visit = page.session_state["dt-visit"]
    assert not visit.problems
    assert not page.error
    assert not page.warning
    assert not [button for button in page.button if button.label.startswith("Use ")]
    assert link.query.keys() <= {*visit.params, *settings.SHARED}, "a parameter went unread"
    return page, visit


@pytest.mark.parametrize("stored", STORED["links"], ids=lambda each: each["link"][:36])
def test_a_stored_link_opens_as_it_did(open_page, stored):
    link = Link.read(stored["link"])
    _, visit = opened(open_page, stored["link"])
    again = spelled_out(link.page, visit.query, visit.resolved, visit.params.values())
    assert link.query.items() <= again.query.items()
    if visit.resolved is None:  # a page with no table
        return
    lab, train = visit.resolved.lab, visit.resolved.lab.split.train
    model = lab.estimator().fit(lab.dataset.features.iloc[train], lab.dataset.target.iloc[train])
    assert [len(train), int(train.sum())] == stored["training rows: count and sum"]
    assert model.get_n_leaves() == stored["leaves"]
    assert re.findall(r"\d[\d.]*", model.export_text())[:6] == stored["first numbers of its rules"]


def test_a_stored_talk_holds_the_same_stops():
    stops = [Link.read(each["link"]) for each in STORED["links"][:3]]
    assert talks.stops_of(STORED["talk of the first three"]) == stops


@pytest.mark.parametrize("address", dict.fromkeys(IN_GUIDE), ids=lambda address: address[:50])
def test_every_link_in_the_guide_opens(open_page, address):
    opened(open_page, address)


@pytest.mark.parametrize("table", ["moons", "loans", "auto_mpg"])
def test_no_default_can_alter_a_link(table):
    before = resolve({}, {"dataset": table})
    link = Link.read(str(spelled_out("grow", {}, before, [settings.integer("trees", 25, 1, 99)])))
    others = {"seed": 9, "size": 50, "noise": 0.9, "holdout": 0.1, "max_depth": 7, "ccp_alpha": 0.1}
    after = resolve(link.query, others | {"dataset": table, "features": ("x",)})
    assert not after.problems
    assert after.lab.dataset.key == before.lab.dataset.key
    assert after.lab.settings == before.lab.settings
    assert after.lab.split.train.tolist() == before.lab.split.train.tolist()
    assert link.query["trees"] == "25"
    assert link.query.keys() >= settings.SHARED.keys() - {"size", "noise", "held_as"}


@given(st.lists(st.text(min_size=1), min_size=1, max_size=5))
def test_any_task_survives_a_talk(tasks):
    stops = [Link("grow", {"task": task}) for task in tasks]
    assert talks.stops_of(talks.pack(stops)) == stops


def test_a_damaged_or_oversized_talk_is_refused():
    huge = urlsafe_b64encode(zlib.compress(b"a" * 10**6)).decode()
    for talk in (STORED["talk of the first three"][:-9], "é", "x", huge):
        with pytest.raises(ValueError, match="copied whole"):
            talks.TALK.parse(talk)


@pytest.mark.parametrize("path", [page.path for page in site_map.PAGES if page.path != "teach"])
def test_every_page_shows_a_task_hides_controls_and_can_be_linked(open_page, path):
    hidden = ",".join(lesson.HIDEABLE)
    page, visit = opened(open_page, str(Link(path, {"task": "<i>Try</i>", "hide": hidden})))
    assert "&lt;i&gt;Try&lt;/i&gt;" in html_of(page)
    assert not [name for name in lesson.HIDEABLE if f"dt-{name}" in page.session_state]
    made = spelled_out(path, visit.query, visit.resolved, visit.params.values())
    _, again = opened(open_page, str(made))
    assert spelled_out(path, again.query, again.resolved, again.params.values()) == made


@pytest.mark.parametrize(("look", "kept"), [("0a1b2c3d.4e5f6a7b", None), ("1", "1")])
def test_a_teacher_s_own_look_at_the_test_rows_stays_out_of_the_link(look, kept):
    link = spelled_out("overfit", {"opened": look}, None, [OPENED])
    assert link.query.get("opened") == kept


def test_a_link_from_a_newer_release_says_so(open_page):
    assert "a newer release made this link" in html_of(open_page("/grow", v=2))


def test_an_own_table_that_is_not_loaded_gets_no_link(open_page):
    page = open_page("/teach", link="/grow?dataset=own")
    assert "Your data" in page.warning[0].value
    assert not page.code


def test_a_link_too_long_for_a_qr_code_gets_none():
    assert qr_png("http://localhost/").startswith(b"\x89PNG")
    assert qr_png(str(Link("grow", {"task": "木" * 500}))) is None


def test_a_teacher_at_the_server_is_given_the_room_s_address(monkeypatch):
    options = {"server.address": "0.0.0.0", "server.port": 8600}
    monkeypatch.setattr(lesson.st, "get_option", options.get)
    monkeypatch.setattr(lesson.hosts, "shared_hosts", lambda host: ["192.0.2.7"])
    assert lesson.origin() == ("http://192.0.2.7:8600", True)


@pytest.mark.parametrize("link", lesson.STARTERS.values(), ids=lambda link: link.page)
def test_a_ready_made_link_opens_and_leaves_no_shared_value_to_a_default(open_page, link):
    _, visit = opened(open_page, str(link))
    assert spelled_out(link.page, {}, visit.resolved, []).query.items() <= link.query.items()


def test_a_learner_is_led_back_to_the_start_and_never_to_teach():
    paths = [""]
    while path := site_map.after(paths[-1]).path:
        paths.append(path)
    assert paths == [page.path for page in site_map.PAGES if page.path != "teach"]


def test_a_link_opens_an_exercise_s_variant_and_hands_it_on(open_page):
    test = open_page("/exercises", question="gini", variant=3)
    assert any(b"variant 4" in each.proto.bytes for each in test.get("bidi_component"))
    assert test.session_state["dt-visit"].shown["variant"] == "3"
