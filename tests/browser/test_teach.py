"""Making a lesson link, presenting with a clicker, and serving a room."""

import re
import sys
import zipfile
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from dtlab.data.paths import ROOT
from dtlab.room.folder import teacher_key
from tests.browser.driver import serving, settle
from tests.browser.reader import SMALLEST_TYPE

FITS = "document.querySelector('.dt-board').getBoundingClientRect().bottom < innerHeight - 20"


def go_to_teach(page):
    page.get_by_role("button", name="For teachers").click()
    page.locator("a[href$=teach]:visible").click()


def press(page, key, step):
    page.keyboard.press(key)
    expect(page.locator(".dt-board[data-player]")).to_have_attribute("data-step", str(step))


def test_a_control_whose_script_comes_late_still_shows_its_value(visit):
    page, held = visit("/teach").context.new_page(), []
    page.route("**/ButtonGroup.*.js", lambda route, _request: held.append(route))
    page.goto("/teach?job=lesson")
    expect(page.get_by_text("Start from a table")).to_be_visible()  # that took a second run
    for route in held:
        route.continue_()
    assert held
    expect(page.get_by_role("radio", name="Write a lesson")).to_be_checked()


def test_a_link_reopens_what_was_on_screen(visit):
    teacher = visit("/grow?dataset=loans&criterion=entropy")
    teacher.get_by_role("button", name="feature", exact=True).click()
    press(teacher, "PageDown", 2)
    sentence = teacher.locator(".sentence").inner_text()
    go_to_teach(teacher)
    teacher.get_by_label("A task, shown").fill("Is <b>this</b> & *that* best?")
    teacher.keyboard.press("Enter")
    address = teacher.locator(".st-key-dt-lesson-link code")
    expect(address).to_contain_text("task=")
    teacher.get_by_role("combobox", name="Controls to hide").click()
    teacher.get_by_role("option", name="Score splits by").click()
    expect(address).to_contain_text("hide=criterion")
    expect(teacher.get_by_text("opens only on a computer that is running")).to_be_visible()

    learner = visit(address.inner_text())
    expect(learner.locator(".sentence")).to_have_text(sentence)
    expect(learner.locator(".dt-task")).to_contain_text("Is <b>this</b> & *that* best?")
    expect(learner.locator(".st-key-dt-max_depth")).to_be_visible()
    expect(learner.locator(".st-key-dt-criterion")).to_have_count(0)


def test_a_presented_page_shows_a_row_of_panels_at_a_time_and_any_that_asks(visit):
    page = visit("/grow?dataset=wine&guess=1&step=0&present=1", width=1024, height=768)
    tree, ranking, arithmetic = (
        page.locator(f"[data-panel={name}]") for name in ("tree", "ranking", "arithmetic")
    )
    expect(arithmetic).to_be_hidden()
    expect(ranking.locator(".guesses button").last).to_be_in_viewport(ratio=1)
    page.keyboard.press("1")
    expect(page.locator(".sentence [data-result]")).to_be_visible()
    expect(ranking).to_be_hidden()
    page.wait_for_function(f"({SMALLEST_TYPE})('.dt-board') >= 17.9 && {FITS}")
    page.keyboard.press("ArrowDown")
    expect(tree).to_be_hidden()
    expect(arithmetic).to_be_in_viewport(ratio=1)
    page.locator(".dt-row-turner").click()
    page.keyboard.press("End")
    expect(tree).to_be_visible()
    page.keyboard.press("PageDown")  # a clicker has no other key
    expect(arithmetic).to_be_visible()
    page.get_by_role("button", name="Stop presenting").click()
    expect(tree).to_be_visible()
    expect(page.locator(".dt-row-turner")).to_be_hidden()

    page.goto("/grow?by=candidate&step=2&present=1")
    expect(tree).to_have_count(1)
    expect(tree).to_be_hidden()
    page.goto("/grow?step=1&show=tree,ranking&present=1")
    expect(tree).to_be_in_viewport(ratio=1)
    expect(ranking).to_be_in_viewport(ratio=1)


def link_on(page):
    return page.locator(".st-key-dt-lesson-link code")


def test_the_link_follows_the_axes_and_a_return_by_back_and_can_be_copied(visit):
    page = visit("/grow?dataset=iris")
    page.get_by_label("Horizontal axis").select_option(index=1)
    plot = page.locator("[data-panel=rows] canvas")
    go_to_teach(page)
    expect(link_on(page)).to_contain_text("axes=1,")
    page.get_by_role("link", name="Open it here").click()
    expect(page.get_by_label("Horizontal axis")).to_have_value("1")
    settle(page)
    plot.click()
    page.locator(".sentence").click()
    step = int(page.locator("[data-player]").get_attribute("data-step")) + 1
    press(page, "PageDown", step)
    page.go_back()
    expect(link_on(page)).to_contain_text(f"step={step}")
    settle(page)

    page.evaluate("addEventListener('copy', () => window.copied = String(getSelection()))")
    page.get_by_label("A task, shown").press_sequentially("Look")
    page.get_by_role("button", name="Copy the link").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert page.evaluate("window.copied") == link_on(page).inner_text()
    assert "task=Look" in page.evaluate("window.copied")

    page.get_by_test_id("stHeader").get_by_role("link", name="Start").locator(
        "visible=true"
    ).click()
    expect(page.locator(".prompt")).to_be_visible()
    go_to_teach(page)
    expect(link_on(page)).to_contain_text("/?v=1")


def test_marked_hand_ins_outlast_a_look_at_another_tab(visit):
    page = visit("/teach?job=grade")
    page.locator("input[type=file]").first.set_input_files(ROOT / "tests/exercises/hand-in-v1.json")
    marks = page.get_by_role("button", name="Download the marks")
    expect(marks).to_be_visible()
    page.get_by_role("radio", name="Share a link").click()
    expect(link_on(page)).to_be_visible()
    settle(page)
    page.get_by_role("radio", name="Mark hand-ins").click()
    expect(marks).to_be_visible()
    page.get_by_role("button", name="Remove the 1 hand-in").click()
    expect(marks).to_have_count(0)


def test_the_sheets_and_the_player_download(visit):
    page = visit("/teach?job=worksheets&dataset=iris")
    with page.expect_download() as sheets:
        page.get_by_role("button", name="Download the sheets and keys").click()
    assert zipfile.ZipFile(sheets.value.path()).read("keys.html").count(b"Worked key") == 24
    for seed, delay in ((5, 0), (6, 1500)):  # the slow press outlasts the button that it began on
        page.get_by_role("spinbutton", name="Seed").fill("")
        page.keyboard.type(str(seed))
        with page.expect_download() as sheets:
            page.get_by_role("button", name="Download the sheets and keys").click(delay=delay)
        assert sheets.value.suggested_filename == f"worksheets-seed-{seed}.zip"
    page.get_by_text("Player for slides").click()
    with page.expect_download() as player:
        page.get_by_role("button", name="Download the player").click()
    assert b"values from the 90 training rows" in player.value.path().read_bytes()


def test_a_download_waits_for_a_typed_value_however_slow_the_network(visit):
    page = visit("/teach")
    page.add_init_script("""const send = WebSocket.prototype.send;
      WebSocket.prototype.send = function (message) {
        setTimeout(() => send.call(this, message), window.lag ?? 0);
        window.lag = 0;
      };""")
    page.goto("/teach?job=worksheets")
    settle(page)
    page.get_by_role("spinbutton", name="Seed").fill("5")
    page.evaluate("window.lag = 4000")
    with page.expect_download() as sheets:
        page.get_by_role("button", name="Download the sheets and keys").click()
    assert sheets.value.suggested_filename == "worksheets-seed-5.zip"


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address")
def test_a_room_gets_its_own_address_and_each_visitor_their_own_app(browser, tmp_path):
    log = tmp_path / "log"
    with serving(log, ("-m", "dtlab", "--host", "127.0.0.2"), cwd=ROOT) as local:
        room = f"http://127.0.0.2:{urlsplit(local).port}"
        teacher, learner = browser.new_page(), browser.new_page()
        for page in (teacher, learner):
            page.goto(f"{room}/teach?key={teacher_key()}")
            page.goto(f"{room}/grow?dataset=weather")
            expect(page.locator(".sentence")).to_contain_text("Gini")
        assert f"Link to share: {room}" in log.read_text()
        before = learner.locator(".dt-board").inner_text()

        teacher.get_by_text("Entropy", exact=True).click()
        expect(teacher.locator(".sentence")).to_contain_text(re.compile("entropy", re.IGNORECASE))
        press(teacher, "PageDown", 2)
        go_to_teach(teacher)
        expect(teacher.locator(".st-key-dt-lesson-link code")).to_contain_text(f"{room}/grow?v=1")
        expect(teacher.get_by_alt_text("QR code of the link")).to_be_visible()
        teacher.get_by_role("button", name="Add to my lesson").click()
        expect(teacher.get_by_label("The lesson's text")).to_have_value(re.compile("weather"))

        assert learner.locator(".dt-board").inner_text() == before
        go_to_teach(learner)
        expect(learner.locator(".st-key-dt-lesson-link code")).to_contain_text("criterion=gini")
        learner.get_by_text("Write a lesson", exact=True).click()
        expect(learner.get_by_text("Start from a table")).to_be_visible()
        teacher.close()
        learner.close()


def test_teach_opens_on_a_link_and_keeps_each_page_s_own(visit):
    page = visit("/teach")
    address = page.locator(".st-key-dt-lesson-link code")
    expect(address).to_contain_text("/grow?v=1&dataset=penguins")
    page.get_by_label("A task, shown").fill("Look")
    page.keyboard.press("Enter")
    expect(address).to_contain_text("task=Look")
    page.get_by_role("radio", name="Forests").click()
    expect(address).to_contain_text("/forest?v=1&dataset=moons")
    page.get_by_role("radio", name="Grow a tree").click()
    expect(address).to_contain_text("task=Look")


def test_a_roster_gives_a_gradebook_and_a_lesson_gives_a_quiz(visit):
    page = visit("/teach?job=grade")
    hand_ins, roster = (page.locator("input[type=file]").nth(at) for at in (0, 1))
    hand_ins.set_input_files(ROOT / "tests/exercises/hand-in-v2.json")
    expect(page.get_by_role("button", name="Gradebook for Moodle")).to_be_visible()
    listed = b"Name,ID number\nLearner Two,7123\nLearner Three,8456\n"
    roster.set_input_files({"name": "class.csv", "mimeType": "text/csv", "buffer": listed})
    expect(page.get_by_text("No hand-in from: Learner Three")).to_be_visible()
    settle(page)
    with page.expect_download() as gradebook:
        page.get_by_role("button", name="Gradebook for Moodle").click()
    assert gradebook.value.path().read_text().splitlines()[1] == '"7123","Learner Two",1,50'
    page.get_by_role("radio", name="LMS quiz").click()
    page.get_by_role("combobox", name="Take the questions from").click()
    page.get_by_role("option", name="What a tree is").click()
    expect(page.get_by_text("The rest stay as they are")).to_be_visible()
    settle(page)
    with page.expect_download() as quiz:
        page.get_by_role("button", name="Download for Moodle").click()
    assert b"Choose a node by its letter" in quiz.value.path().read_bytes()
    page.get_by_role("radio", name="Mark hand-ins").click()
    expect(page.get_by_text("No hand-in from: Learner Three")).to_be_visible()


def test_a_draft_becomes_a_quiz_and_worksheets(visit):
    page = visit("/teach?job=lesson")
    page.get_by_role("button", name="Write a starter lesson").click()
    page.get_by_role("button", name="Publish").click()
    for outlet, label, inside in (
        ("LMS quiz", "Download for Canvas", "imsmanifest.xml"),
        ("Worksheets", "Download the sheets and keys", "keys.html"),
    ):
        page.get_by_role("radiogroup", name="Publish as").get_by_text(outlet).click()
        expect(page.get_by_role("button", name=label)).to_be_visible()
        settle(page)
        with page.expect_download() as download:
            page.get_by_role("button", name=label).click()
        assert inside in zipfile.ZipFile(download.value.path()).namelist()
