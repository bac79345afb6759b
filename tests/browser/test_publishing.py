"""Writing a lesson on Teach, and taking a published one with no app."""

import re
import threading
import zipfile
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pandas as pd
import pytest
from playwright.sync_api import expect

from dtlab.commands.cli import main
from dtlab.data.paths import ROOT
from dtlab.lessons import talks
from dtlab.lessons.links import Link
from dtlab.room.folder import teacher_key
from tests.browser import reader
from tests.browser.driver import free_port, serving, settle
from tests.browser.test_shell import navigate

SEEDS = ROOT / "tests/lessons/sprouts/seeds.csv"
QUESTION = """
## My own question

::: number sprouted
How many of the seeds sprouted?

- [x] 5
- [ ] 7 -- Those are the seeds that did not.
:::
"""


def text_box(page):
    return page.get_by_label("The lesson's text")


def preview(page):
    return page.frame_locator(".dt-editor iframe:not(.loading)")


def append(page, text):
    text_box(page).press("Control+End")
    page.keyboard.insert_text(text)


def download(page, label):
    with page.expect_download() as file:
        page.get_by_role("button", name=label).click()
    return file.value


def test_a_teacher_s_table_and_question_reach_a_phone_and_come_back_marked(browser, tmp_path):
    with serving(tmp_path / "log", cwd=ROOT) as app, browser.new_context() as laptop:
        page = laptop.new_page()
        page.goto(f"{app}/teach?job=lesson")
        page.locator("input[type=file]").first.set_input_files(SEEDS)
        expect(page.get_by_role("combobox", name="Column to predict")).to_be_visible()
        page.get_by_role("button", name="Write a starter lesson").click()
        expect(preview(page).get_by_text("The 12 training rows")).to_be_visible()
        append(page, QUESTION)
        expect(preview(page).get_by_text("How many of the seeds")).to_be_visible()
        download(page, "Download the draft").save_as(tmp_path / "draft.zip")
        page.get_by_role("button", name="Publish").click()
        expect(page.get_by_text("all 12 rows")).to_be_visible()
        zipfile.ZipFile(download(page, "Download the site").path()).extractall(tmp_path / "site")

    with browser.new_context(viewport={"width": 390, "height": 844}, offline=True) as phone:
        page = phone.new_page()
        page.goto((tmp_path / "site/index.html").as_uri())
        stops = int(page.locator("[data-lesson]").get_attribute("data-stops"))
        for stop in range(1, stops):
            reader.at_stop(page, stop)
            assert page.evaluate("document.documentElement.scrollWidth") <= 390
            if stop == 2:  # 1 - (5/12)² - (7/12)²
                reader.answer(page, {"id": "root-gini", "kind": "number", "options": []}, "70/144")
            reader.onward(page)
        own = {"id": "sprouted", "kind": "number", "options": []}
        expect(reader.answer(page, own, "7")).to_contain_text("the seeds that did not")
        expect(reader.answer(page, own, "5")).to_have_attribute("data-result", "right")
        page.reload()
        expect(page.locator("[data-question]")).to_have_attribute("data-result", "right")
        reader.onward(page)
        page.locator(".hand-in input[type=text]").first.fill("Ada")
        page.locator(".hand-in input[type=text]").last.fill("S1")
        download(page, "Download my work").save_as(tmp_path / "in" / "ada.json")

    lesson, marks = str(tmp_path / "draft.zip"), str(tmp_path / "marks.csv")
    assert main(["grade", str(tmp_path / "in"), "--lesson", lesson, "-o", marks]) == 0
    (ada,) = pd.read_csv(tmp_path / "marks-gradebook.csv").to_dict("records")
    assert (ada["learner"], ada["student_id"], ada["total"], ada["out_of"]) == ("Ada", "S1", 2, 5)


def test_a_draft_outlasts_mistakes_reloads_and_another_draft(visit, tmp_path):
    page = visit("/teach?job=lesson")
    page.get_by_role("button", name="Write a starter lesson").click()
    expect(preview(page).get_by_role("heading", name="The table")).to_be_visible()
    append(page, "\n## Mine\n\nIt has {{rows}} rows.")
    expect(preview(page).get_by_text(re.compile(r"It has \d+ rows"))).to_be_visible()
    page.keyboard.insert_text(" {{rowz}}")
    text = text_box(page).input_value()
    expect(page.get_by_role("button", name=f"Line {len(text.splitlines())}")).to_be_visible()
    expect(preview(page).get_by_text(re.compile(r"It has \d+ rows"))).to_be_visible()
    page.keyboard.insert_text("!")
    page.reload()  # before the last key has been sent
    expect(text_box(page)).to_have_value(f"{text}!")
    text_box(page).fill(text := text.removesuffix(" {{rowz}}"))
    download(page, "Download the draft").save_as(tmp_path / "draft.zip")

    links = [Link.read("/grow?dataset=iris&step=1"), Link.read("/data"), Link.read("/prune")]
    page.goto(f"/teach?job=present&talk={talks.pack(links)}")
    expect(preview(page).locator("[data-stops]")).to_have_attribute("data-stops", "3")
    assert "talk=" not in page.url
    with page.context.expect_page() as tab:
        page.get_by_role("link", name="Present").click()
    reader.at_stop(tab.value, 1)
    page.get_by_role("button", name="Open").click()
    page.get_by_role("button", name=re.compile(r"\.md · ")).click()
    expect(text_box(page)).to_have_value(text)

    other = visit("/teach?job=lesson")
    expect(other.get_by_text("Start from a table")).to_be_visible()
    other.locator("input[type=file]").last.set_input_files(tmp_path / "draft.zip")
    expect(text_box(other)).to_have_value(text)


def test_a_table_from_your_data_comes_with_its_picture(visit):
    page = visit("/data")
    page.locator("input[type=file]").first.set_input_files(SEEDS)
    page.get_by_role("button", name="Use on every page").click()
    settle(page)
    navigate(page, "Growing", "Grow a tree")
    page.get_by_role("link", name="Add to my lesson").click()
    expect(preview(page).locator(".sentence")).to_contain_text("water")
    page.reload()
    expect(preview(page).locator(".sentence")).to_contain_text("water")


def test_a_small_table_travels_in_a_link_and_leaves_the_learner_s_own_alone(visit, tmp_path):
    teacher, learner = visit("/data"), visit("/data")
    (tmp_path / "mine.csv").write_text("height,tall\n1,no\n2,no\n8,yes\n9,yes\n")
    for page, table in ((teacher, SEEDS), (learner, tmp_path / "mine.csv")):
        page.locator("input[type=file]").first.set_input_files(table)
        page.get_by_role("button", name="Use on every page").click()
        settle(page)
    navigate(teacher, "Growing", "Grow a tree")
    sentence = teacher.locator(".sentence").inner_text()
    navigate(teacher, "For teachers", "Teach")
    address = teacher.locator(".st-key-dt-lesson-link code")
    expect(address).to_have_count(0)
    teacher.get_by_text("Include my table in the link").click()

    learner.goto(link := address.inner_text())
    expect(learner.locator(".sentence")).to_have_text(sentence)
    learner.get_by_text("Entropy", exact=True).click()
    settle(learner)
    navigate(learner, "Using", "Predict and explain")
    learner.reload()
    expect(learner.locator(".dt-board").first).to_contain_text("water")
    learner.get_by_role("link", name="Add to my lesson").click()
    expect(preview(learner).locator(".dt-board").first).to_contain_text("water")
    learner.goto(link[:-9])
    expect(learner.get_by_role("alert")).to_contain_text("copy the whole link")
    expect(learner.locator(".sentence")).not_to_contain_text("height")
    learner.goto("/grow?dataset=own")
    expect(learner.locator(".sentence")).to_contain_text("height")


def test_a_page_adds_the_picture_on_screen_once(visit):
    page = visit("/grow?dataset=iris&criterion=entropy")
    page.keyboard.press("PageDown")
    expect(page.locator("[data-player]")).to_have_attribute("data-step", "2")
    sentence = page.locator(".sentence").inner_text()
    page.get_by_role("link", name="Add to my lesson").click()
    expect(preview(page).locator(".sentence")).to_have_text(sentence)
    text = text_box(page).input_value()
    page.go_back()
    expect(page.locator(".sentence")).to_be_visible()
    page.go_forward()
    expect(text_box(page)).to_have_value(text)
    page.reload()
    expect(text_box(page)).to_have_value(text)


PREVIEWED = """(text) => document.querySelector('.dt-editor iframe:not(.loading)')
  ?.contentDocument.body.innerText.includes(text)"""
TYPE = """(text) => {
  const box = document.querySelector('.dt-editor textarea');
  box.focus();
  box.setSelectionRange(box.value.length, box.value.length);
  document.execCommand('insertText', false, text);
}"""


@pytest.mark.parametrize("tab", ["webkit"], indirect=True)
def test_the_editor_works_under_a_path_and_outlasts_its_server(tab, tmp_path):
    port = free_port()
    flags = ("--public-url", f"http://127.0.0.1:{port}/trees")
    with serving(tmp_path / "log", port=port, flags=flags, cwd=ROOT) as app:
        tab.open(f"{app}/trees/teach?job=lesson&key={teacher_key()}")
        tab.click("button", "Write a starter lesson")
        tab.wait_for(PREVIEWED, "The table")
        tab.run(TYPE, "\n## Typed first")
        tab.wait_for(PREVIEWED, "Typed first")
    tab.run(TYPE, ", and then with no server")
    with serving(tmp_path / "log", port=port, flags=flags, cwd=ROOT):
        tab.wait_for(PREVIEWED, "Typed first, and then with no server")


@contextmanager
def web_server(folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


LESSON = """## Choose
![](/overfit?dataset=moons&max_depth=1&show=training,depth&vary=max_depth)

See [the page](/grow).

::: choice pick
Which?

- [x] This
- [ ] That
:::
## A chart
![](/prune?dataset=moons&show=tree,errors)
"""
ADDRESSES = """() => [...performance.getEntriesByType('resource').map((each) => each.name),
  ...[...document.querySelectorAll('a[href], script[src]')].map((each) => each.href ?? each.src)]"""
RESULT = "() => document.querySelector('[data-question]')?.dataset.result"


@pytest.mark.parametrize("tab", ["chromium", "webkit"], indirect=True)
def test_sites_work_under_a_path_and_from_a_disk_and_keep_their_work_apart(tab, tmp_path):
    (tmp_path / "week-1.md").write_text(LESSON)
    for teacher in ("a", "b"):
        assert main(["publish", str(tmp_path / "week-1.md"), "-o", f"{tmp_path}/é {teacher}"]) == 0
    with web_server(tmp_path) as host:
        for root in (host, tmp_path.as_uri()):
            ours = f"{root}/%C3%A9%20a/"
            tab.open(f"{ours}index.html")
            tab.wait_for("() => !!document.querySelector('.sliders input')")
            tab.click(".offered", "This")
            assert tab.wait_for(RESULT) == "right"
            addresses = tab.run(ADDRESSES)
            tab.click(".onward")
            tab.wait_for("() => !!document.querySelector('.plot svg')")
            addresses += tab.run(ADDRESSES)
            assert all(each.startswith((ours, "data:")) for each in addresses)

            tab.open(f"{root}/%C3%A9%20b/index.html#stop=1")
            tab.wait_for("() => !!document.querySelector('.offered')")
            assert not tab.run(RESULT)
            tab.open(f"{ours}{'' if root == host else 'index.html'}#stop=1")
            assert tab.wait_for(RESULT) == "right"
