"""A SCORM package inside scorm-again, an independent runtime that checks every call."""

import json
import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from dtlab.exercises import handin
from dtlab.lessons.course import of_paths
from dtlab.publish import scorm, site
from tests import npm
from tests.browser.test_publishing import web_server
from tests.publish.test_scorm import LESSON

SECOND = """## A picture
![The root](/grow?dataset=iris&step=1&show=tree)

::: number leaves
How many leaves?

- [x] 2
:::
"""
# `stored` is what a server would hold: only what was committed.
LMS = """<!doctype html><meta name="viewport" content="width=device-width">
<link rel="icon" href="data:,"><body style="margin: 0"><script src="scorm12.min.js"></script>
<script>
const runtime = new Scorm12API({ autocommit: false, logLevel: 5 });
const query = new URLSearchParams(location.search);
runtime.loadFromJSON(JSON.parse(query.get("cmi")));
Object.assign(window, { calls: [], refused: [], down: query.get("down"), stored: null, API: {} });
for (const name of ["Initialize", "GetValue", "SetValue", "Commit", "Finish", "GetLastError"]) {
  API[`LMS${name}`] = (...values) => {
    calls.push(name);
    if (name === down) throw new Error("no network");
    const result = runtime[`LMS${name}`](...values);
    if (runtime.LMSGetLastError() !== "0") refused.push([name, ...values]);
    if (name === "Commit") stored = runtime.renderCMIToJSONObject().cmi;
    return result;
  };
}
</script>
<button onclick="window.open('course/launch.html')" hidden>Open</button>
<script>
if (query.has("popup")) document.querySelector("button").hidden = false;
else document.write(`<iframe src="course/launch.html"
  style="display: block; border: 0; width: 100%; height: 100vh"></iframe>`);
</script>
"""


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lms")
    shutil.copy(npm.package("scorm-again") / "dist/scorm12.min.js", folder)
    (folder / "lms.html").write_text(LMS)
    (folder / "1-first.md").write_text(LESSON)
    (folder / "2-second.md").write_text(SECOND)
    (folder / "course.zip").write_bytes(site.zipped(scorm.files(of_paths([folder]))))
    zipfile.ZipFile(folder / "course.zip").extractall(folder / "course")
    with web_server(folder) as address:
        yield address


@pytest.fixture
def computer(browser, host):
    contexts, errors = [], []

    def new(width=1280, height=720):
        context = browser.new_context(base_url=host, viewport={"width": width, "height": height})
        context.on("weberror", lambda event: errors.append(event.error))
        contexts.append(context)
        return context.new_page()

    yield new
    for context in contexts:
        context.close()
    assert not errors


def launch(page, student="ada", suspended="", more=""):
    """The launch page, and the reader inside it."""
    cmi = {"core": {"student_id": student, "student_name": student}, "suspend_data": suspended}
    page.goto(f"/lms.html?cmi={json.dumps(cmi)}{more}")
    outer = page.frame_locator("iframe")
    return outer, outer.frame_locator("iframe")


def type_in(reader, text):
    reader.get_by_role("textbox").fill(text)
    reader.get_by_role("textbox").press("Enter")


def stored(page):
    cmi = page.evaluate("stored")
    return cmi["core"]["score"]["raw"], cmi["core"]["lesson_status"]


def test_one_session_spans_the_pages_and_another_computer_resumes_it(computer):
    page = computer()
    outer, reader = launch(page)
    reader.get_by_role("link", name="Begin").click()
    assert stored(page) == ("", "incomplete")
    type_in(reader, "0.5")
    assert stored(page) == ("0", "incomplete")
    reader.get_by_role("button", name="Show me the answer").click()
    reader.get_by_role("button", name="It is pure").click()
    assert stored(page) == ("33.33", "incomplete")
    reader.locator(".onward").click()
    reader.get_by_role("link", name="Next").click()
    expect(reader.locator("[data-lesson=second]")).to_be_visible()
    type_in(reader, "3")
    reader.get_by_role("link", name="Course map").click()
    expect(reader.locator(".hand-in")).to_contain_text("1 of 3")
    page.evaluate("history.back()")
    expect(reader.get_by_role("textbox")).to_have_value("3")
    expect(outer.get_by_role("alert")).to_be_hidden()
    assert "Finish" not in page.evaluate("calls")
    page.evaluate("document.querySelector('iframe').src = 'about:blank'")
    page.wait_for_function("calls.includes('Finish')")
    calls, cmi = page.evaluate("[calls, stored]")
    assert (calls.count("Initialize"), calls.count("Finish"), calls[-1]) == (1, 1, "Finish")
    assert cmi["core"]["exit"] == "suspend"
    assert page.evaluate("[refused, localStorage.length, sessionStorage.length]") == [[], 0, 0]

    _, reader = launch(page, "bob")  # in the very same tab
    expect(reader.locator("[data-state=new]")).to_have_count(2)
    assert page.evaluate("stored.suspend_data") == "dtlab1"

    phone = computer(390, 844)
    _, reader = launch(phone, suspended=cmi["suspend_data"])
    expect(reader.locator("[data-question=leaves]")).to_have_attribute("data-result", "wrong")
    type_in(reader, "2")
    reader.locator(".onward").click()
    assert stored(phone) == ("66.67", "completed")
    reader.get_by_role("link", name="Take the review").click()
    expect(reader.locator("[data-question='gini~1']")).to_be_visible()
    type_in(reader, "3/8")
    assert stored(phone) == ("100", "completed")
    assert phone.evaluate("refused") == []


def test_a_popup_finds_its_opener_and_makes_up_for_a_failed_commit(computer):
    page = computer()
    launch(page, more="&popup")
    with page.expect_popup() as opened:
        page.get_by_role("button").click()
    popup = opened.value
    reader = popup.frame_locator("iframe")
    reader.get_by_role("link", name="Begin").click()
    page.evaluate("down = 'Commit'")
    type_in(reader, "3/8")
    expect(popup.get_by_role("alert")).to_have_attribute("data-trouble", "not-committed")
    assert stored(page) == ("", "incomplete")
    page.evaluate("down = null")
    popup.get_by_role("button", name="Try again").click()
    expect(popup.get_by_role("alert")).to_be_hidden()
    assert stored(page) == ("33.33", "incomplete")


def test_progress_that_could_not_be_read_is_not_overwritten(computer):
    page = computer()
    outer, reader = launch(page, more="&down=GetValue")
    expect(outer.get_by_role("alert")).to_have_attribute("data-trouble", "not-begun")
    reader.get_by_role("link", name="Begin").click()
    type_in(reader, "3/8")
    assert "SetValue" not in page.evaluate("calls")


def test_with_no_lms_it_says_so_and_the_work_can_be_downloaded(computer):
    page = computer()
    page.goto("/course/launch.html")
    expect(page.get_by_role("alert")).to_have_attribute("data-trouble", "no-lms")
    reader = page.frame_locator("iframe")
    reader.get_by_role("link", name="Begin").click()
    type_in(reader, "3/8")
    with page.expect_download() as file:
        page.get_by_role("button", name="Download my work").click()
    assert handin.load(file.value.path().read_text()).tries("first", "gini") == ("3/8",)
    page.goto("/course/index.html")  # a link of the reader's, opened in a new tab
    expect(page.get_by_role("alert")).to_be_visible()
    expect(page.get_by_role("link")).to_have_count(0)
