"""A teacher and three learners take the workshop, through a restart of the server."""

import csv
import re
from contextlib import ExitStack

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from dtlab.data.paths import ROOT
from dtlab.lessons import course
from dtlab.room import folder
from dtlab.room.live import load
from dtlab.room.opening import open_room
from dtlab.room.store import stored_rooms
from dtlab.views.static import to_text
from tests.browser.driver import free_port, serving, settle
from tests.browser.reader import a_wrong_answer, at_stop, onward, picture_up
from tests.browser.test_publishing import SEEDS
from tests.room.classroom import SOURCE

NAMES = ("Ada <img src=x onerror=alert(1)>", "=Bo", "Cy")
PHONE, PROJECTOR = {"width": 390, "height": 844}, {"width": 1280, "height": 720}
SHOWS = "(selector, text) => document.querySelector(selector)?.textContent.includes(text)"
WAKE = """() => {
  let opened = 0;
  window.WebSocket = class extends WebSocket { count = opened++; };
  document.dispatchEvent(new Event("visibilitychange"));
  return opened;
}"""


def give(phone, question, text):
    element = phone.locator(f'[data-question="{question["id"]}"]')
    expect(element).to_be_visible()
    picture_up(phone)
    if question["kind"] == "setting":
        at = [entry["option"] for entry in question["solution"]["key"]["entries"]].index(text)
        for slider in reversed(phone.locator(".sliders input").all()):
            at, value = divmod(at, int(slider.get_attribute("max")) + 1)
            slider.fill(str(value))
        element.locator("form button").click()
    elif question["options"]:
        element.locator(".offered").nth(
            [o["value"] for o in question["options"]].index(text)
        ).click()
    else:
        element.get_by_role("textbox").fill(text)
        element.get_by_role("textbox").press("Enter")
    return element


def choose(page, choices):
    page.locator(f'.split-offers button[data-value="{choices}"]').click()


def press(projector, times=1):
    for _ in range(times):
        projector.keyboard.press("PageDown")


def test_the_workshop_through_a_restart_ends_in_the_right_gradebook(browser, tmp_path, monkeypatch):
    monkeypatch.setenv(folder.VARIABLE, str(tmp_path / "data"))
    asked = {each["id"]: each for each in course.built_in().compiled("workshop").questions}
    port, log, faults = free_port(), tmp_path / "log", []
    launcher = ("-m", "dtlab", "room", "workshop", "--ask-id")
    expected = {f"s{number}": set() for number in range(3)}

    def says(learner, name, right):
        question = asked[name]
        if right and not question["guess"]:
            expected[f"s{learner}"].add(f"workshop/{name}")
        text = question["solution"]["answer"] if right else a_wrong_answer(question)
        return give(phones[learner], question, text)

    def ask(name, *rights):
        for learner, right in enumerate(rights):
            expect(says(learner, name, right)).to_contain_text("is saved")
        expect(projector.locator(".up .awaiting")).to_contain_text(f"{len(rights)} of 3")

    with ExitStack() as stack:
        first = stack.enter_context(ExitStack())
        first.enter_context(serving(log, launcher, port, cwd=ROOT))
        join, teach = re.findall("^(?:Learners|Teacher): (.*)", log.read_text(), re.MULTILINE)
        contexts = [
            stack.enter_context(browser.new_context(viewport=size))
            for size in (PROJECTOR, *[PHONE] * 3)
        ]
        for context in contexts:
            context.on("weberror", lambda event: faults.append(event.error))
            context.on("dialog", lambda dialog: faults.append(dialog.message))
        teacher, *phones = (context.new_page() for context in contexts)
        teacher.goto(teach)
        with contexts[0].expect_page() as opened:
            teacher.get_by_role("link", name="Open the projector").click()
        projector = opened.value
        for number, phone in enumerate(phones):
            phone.goto(join.partition("?")[0])
            phone.get_by_role("textbox").fill(join[-6:].lower())
            phone.keyboard.press("Enter")
            phone.get_by_label("Your name").fill(NAMES[number])
            phone.get_by_label("ID").last.fill(f"s{number}")
            phone.keyboard.press("Enter")
        expect(projector.locator(".joined")).to_contain_text("3 learners")
        expect(teacher.locator("[data-learner] bdi")).to_have_text(sorted(NAMES))

        projector.set_viewport_size({"width": 1024, "height": 768})
        expect(projector.get_by_alt_text("QR code")).to_be_in_viewport(ratio=1)
        projector.set_viewport_size(PROJECTOR)

        projector.get_by_role("button", name="To the lesson").click()
        teacher.get_by_role("button", name="2. Measure a mix").click()
        ask("gini", True, False, False)
        press(projector)
        expect(projector.locator(".tally [data-count]").first).to_have_attribute("data-count", "2")
        expect(phones[0].locator("[data-result]")).to_have_count(0)
        projector.get_by_role("button", name="Ask again").click()
        expect(phones[1].locator(".awaiting")).to_contain_text("again")
        ask("gini", True, True, False)
        press(projector, 2)
        expect(phones[1].locator("[data-question=gini]")).to_have_attribute("data-result", "right")
        expect(phones[2].locator("[data-question=gini] .said.wrong")).to_be_visible()
        press(projector)  # what the answer held back has a slider, which the clicker sweeps
        slider = projector.locator(".sliders input")
        start = int(slider.input_value())
        for position in range(start - 1, -1, -1):
            press(projector)
            expect(slider).to_have_value(str(position))
        press(projector)
        ask("first-column", True, False, True)
        press(projector, 2)
        right = [e for e in asked["first-column"]["solution"]["key"]["entries"] if e["right"]]
        expect(phones[1].locator("[data-standing=right]")).to_have_count(len(right))
        expect(phones[1].locator(".feedback")).to_contain_text(to_text(right[0]["feedback"]))
        press(projector, 2)
        ask("best-cut", False, True)

        first.close()  # the server is killed, and Cy answers while it is down
        expect(says(2, "best-cut", True)).to_contain_text("Sending")
        stack.enter_context(serving(log, launcher, port, cwd=ROOT))
        assert join in log.read_text()
        expect(projector.locator(".up .awaiting")).to_contain_text("3 of 3")
        phones[1].reload()
        expect(phones[1].locator("[data-question=best-cut]")).to_contain_text("is saved")
        press(projector, 2)
        expect(projector.locator(".gains i")).to_have_count(3)
        press(projector, 2)
        at_stop(phones[0], 5)

        teacher.get_by_role("button", name="Run free").click()
        expect(phones[2].locator(".onward")).to_be_visible()
        expect(says(2, "gain", False)).to_have_attribute("data-result", "wrong")
        give(phones[2], asked["gain"], "0.987")
        expect(teacher.locator("[data-section=stuck]")).to_contain_text("Cy")
        for name in ("gain", "thresholds", "best-split"):
            expect(says(0, name, True)).to_have_attribute("data-result", "right")
            onward(phones[0])
        teacher.get_by_role("button", name="Phones follow me").click()

        teacher.get_by_role("button", name="8. Grow a tree").click()
        for choices in ("r1", "r10", "r102"):
            choose(phones[0], choices)
            expect(projector.locator(".up .awaiting")).to_contain_text("1 of 3")
            press(projector, 2)
        expect(phones[2].locator("[data-panel=rival]")).to_be_visible()
        teacher.get_by_role("button", name="Next").click()
        ask("depth", True, False, True)
        press(projector, 2)  # no sweep here, where it would give the answer away
        expect(projector.locator(".score-lane i")).to_have_count(6)
        teacher.get_by_role("button", name="12. Be a forest").click()
        for phone in phones:
            choose(phone, "r1")
            choose(phone, "r12")
        expect(projector.locator(".up .awaiting")).to_contain_text("3 of 3")
        press(projector, 2)
        expect(projector.locator(".score-lane i")).to_have_count(4)

        for screen in (teacher, projector, phones[0]):
            found = Axe().run(screen).response["violations"]
            assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []
        shown = projector.url + projector.content()
        assert not any(secret in shown for secret in (folder.teacher_key(), "Ada", "=Bo"))
        assert folder.teacher_key() not in teacher.url
        teacher.get_by_role("button", name="Close the room").click()
        expect(phones[0].locator(".room-notice")).to_contain_text("closed")
        with teacher.expect_download() as download:
            teacher.get_by_role("link", name="Gradebook").click()
        rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    earned = {r["student_id"]: {q for q in r if "/" in q and r[q] == "1"} for r in rows}
    assert earned == expected
    assert {r["student_id"]: int(r["total"]) for r in rows} == {"s0": 5, "s1": 2, "s2": 2}
    assert not any(row["learner"].startswith("=") for row in rows)
    assert not faults


@pytest.mark.parametrize("tab", ["webkit", "firefox"], indirect=True)
def test_a_phone_joins_answers_and_is_back_in_its_place_after_a_reload(server, tab):
    def send(text):
        tab.wait_for("() => document.querySelector('form input')")
        fill = "(text) => { const i = document.querySelector('form input'); i.value = text; }"
        tab.run(fill, text)
        tab.click("form button")

    tab.open(f"{server}/room?code={open_room(SOURCE)}")
    send("Ada")
    tab.wait_for(SHOWS, ".own-name", "Ada")
    send("0.375")
    tab.wait_for(SHOWS, ".awaiting", "is saved")
    tab.reload()
    tab.wait_for(SHOWS, ".awaiting", "is saved")
    assert tab.run("() => document.querySelector('form input').value") == "0.375"


def test_a_phone_that_wakes_with_a_dead_socket_catches_up_and_loses_no_answer(server, browser):
    code, sockets, dead = open_room(SOURCE), [], []

    def relay(near):
        far = near.connect_to_server()
        sockets.append(near)
        near.on_message(lambda text: near in dead or far.send(text))
        far.on_message(lambda text: near in dead or near.send(text))

    with browser.new_context(viewport=PHONE) as context:
        phone, teacher = context.new_page(), context.new_page()
        phone.route_web_socket(re.compile(""), relay)
        phone.goto(f"{server}/room?code={code}")
        phone.get_by_role("textbox").fill("Ada")
        phone.keyboard.press("Enter")
        teacher.goto(f"{server}/room-teacher?code={code}&key={folder.teacher_key()}")
        expect(phone.locator("[data-question=gini]")).to_be_visible()

        dead += sockets
        gini = give(phone, {"id": "gini", "kind": "number", "options": []}, "0.375")
        expect(gini).to_contain_text("Sending")
        teacher.get_by_role("button", name="2. Stop").click()
        expect(teacher.locator("[aria-current=step]")).to_contain_text("2. Stop")
        assert phone.evaluate(WAKE) == 1  # at once, and not after waiting for a reply
        at_stop(phone, 2)
        expect(teacher.locator("[data-learner]")).to_contain_text("1 of 3")
    assert len(load(code).learners[0].answers["gini"]) == 1


def test_with_no_room_a_learner_grows_both_trees_and_keeps_them(visit):
    page = visit("/learn?lesson=workshop#stop=8", **PHONE)
    choose(page, "r0")
    page.get_by_role("button", name="Undo").click()
    for choices in ("r1", "r10", "r102"):
        choose(page, choices)
    expect(page.locator("[data-panel=rival]")).to_be_visible()
    said = page.locator(".sentence").inner_text()
    page.reload()
    expect(page.locator(".sentence")).to_have_text(said)
    page.goto("/learn?lesson=workshop#stop=12")
    choose(page, "r2")
    choose(page, "r20")
    expect(page.locator(".score-lane i")).to_have_count(1 + 25 + 1)


def test_with_no_room_the_clicker_grows_the_demo_s_forest_and_goes_on(visit):
    page = visit("/learn?lesson=demo&present=1#stop=11")
    at_stop(page, 11)
    page.keyboard.press("2")
    press(page)
    expect(page.locator(".dot-plot")).to_be_visible()
    press(page)
    expect(page.locator("[data-panel=sample]")).to_be_visible()


def test_each_screen_passes_axe_and_a_deleted_room_says_so(server, browser):
    code, faults = open_room(SOURCE), []

    def check(page, shown):
        expect(page.locator(shown).first).to_be_visible()
        page.evaluate(AXE_SCRIPT)
        found = page.evaluate("async () => (await axe.run()).violations")
        serious = (each for each in found if each["impact"] in ("serious", "critical"))
        faults.extend(f"{shown}: {each['id']} {each['nodes'][0]['html'][:90]}" for each in serious)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    with browser.new_context(viewport=PHONE, color_scheme="dark") as context:
        phone, teacher, projector = (context.new_page() for _ in range(3))
        projector.set_viewport_size(PROJECTOR)
        teacher.goto(f"{server}/room-teacher?code={code}")
        teacher.get_by_label("key").fill(folder.teacher_key())
        teacher.keyboard.press("Enter")
        phone.goto(f"{server}/room?code={code}")
        check(phone, "form")
        phone.get_by_role("textbox").fill("Ada")
        phone.keyboard.press("Enter")
        give(phone, {"id": "gini", "kind": "number", "options": []}, "0.811")
        check(phone, ".awaiting")
        check(teacher, "[data-learner]")
        projector.goto(f"{server}/room-projector?code={code}")
        check(projector, ".room-code")
        press(projector, 3)
        check(projector, ".tally .good")
        teacher.once("dialog", lambda dialog: dialog.accept())
        teacher.get_by_role("button", name="Delete the room").click()
        expect(phone.locator(".room-door")).to_contain_text("deleted")
    assert not faults
    assert code not in [room.code for room in stored_rooms()]


def test_a_draft_on_the_teacher_s_own_table_opens_as_a_room(visit):
    teach = visit("/teach?job=lesson")
    teach.locator("input[type=file]").first.set_input_files(SEEDS)
    expect(teach.get_by_role("combobox", name="Column to predict")).to_be_visible()
    teach.get_by_role("button", name="Write a starter lesson").click()
    teach.get_by_role("button", name="Publish").click()
    teach.get_by_text("A room", exact=True).click()
    teach.get_by_role("button", name="Open a room").click()
    link = teach.get_by_role("link", name="Projector").get_attribute("href")
    settle(teach)
    teach.goto(link)
    teach.get_by_role("button", name="To the lesson").click()
    expect(teach.locator(".lesson-stage")).to_contain_text("sprouted")
