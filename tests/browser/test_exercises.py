from pathlib import Path

from playwright.sync_api import expect

from dtlab.exercises.handin import load
from dtlab.exercises.kinds import question
from tests.browser.driver import settle
from tests.browser.test_shell import navigate
from tests.exercises.javascript import WEB


def answer(page, text):
    page.get_by_role("textbox", name="Your answer").fill(text)
    page.keyboard.press("Enter")
    settle(page)


def upload(page, name, content):
    file = {"name": name, "mimeType": "application/json", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)
    settle(page)


def test_work_is_diagnosed_kept_shared_between_tabs_and_handed_in(visit):
    page = visit("/exercises")
    verdict, menu = page.locator(".ex-verdict"), page.locator("[data-panel=menu]")
    answer(page, "0.44")
    expect(verdict).to_contain_text("sum of the squared shares")
    answer(page, "14/25")
    expect(page.locator(".ex-solution")).to_contain_text("= 0.56")
    page.get_by_role("button", name="Hand in").click()
    expect(page.get_by_role("button", name="Download")).to_be_disabled()
    page.get_by_label("Your name").fill("<b>Zoë</b>")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Download")).to_be_enabled()
    page.keyboard.press("Escape")
    settle(page)

    page.get_by_role("link", name="See it at work").click()
    page.wait_for_url("**/impurity*")
    expect(menu).to_have_count(0)
    page.go_back()
    expect(menu).to_contain_text("1 of 15 solved")
    page.reload()
    expect(menu).to_contain_text("1 of 15 solved")

    other = page.context.new_page()
    other.goto("/exercises?question=ads-exact&depth=3")
    offer = other.get_by_role("button", name="<b>Zoë</b>, 1 question answered")
    expect(other.locator(".ex-goals")).to_contain_text("0 of 4 solved")
    offer.click()
    expect(offer).to_have_count(0)
    other.get_by_role("button", name="Submit this tree").click()
    expect(other.locator(".ex-verdict")).to_contain_text("Right")
    other.close()

    page.get_by_role("radio", name="Recover a policy").click()
    expect(page.locator(".ex-goals")).to_contain_text("1 of 4 solved")
    page.get_by_role("button", name="Hand in").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    content = Path(download.value.path()).read_bytes()
    assert {key.question for key in load(content).attempts} == {"gini", "ads-exact"}
    assert load(content).name == "<b>Zoë</b>"
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Saved work").click()
    upload(page, "cut.json", content[:90])
    expect(page.get_by_text("cut.json is cut short")).to_be_visible()
    expect(page.locator(".ex-goals")).to_contain_text("1 of 4 solved")
    page.get_by_text("Remove my work from this browser").click()
    page.get_by_role("button", name="Remove it for good").click()
    page.wait_for_function("!Object.keys(localStorage).some((key) => key.startsWith('dtlab-work'))")
    expect(page.locator(".ex-goals")).to_contain_text("0 of 4 solved")
    upload(page, "whole.json", content)
    expect(page.locator(".ex-goals")).to_contain_text("1 of 4 solved")


def in_a_lesson(page, script):
    """Run a line as a lesson's reader would in this tab, with its `work`."""
    page.route("**/core/*.js", lambda to: to.fulfill(path=WEB / "core" / Path(to.request.url).name))
    return page.evaluate(
        f"import('./core/saved-work.js').then((m) => {{ let work = new m.SavedWork(); {script} }})"
    )


def test_a_set_is_resumed_and_handed_in_together_with_a_lesson(visit):
    page = visit("/exercises?set=7")
    menu, prompt = page.locator("[data-panel=menu]"), page.get_by_text("not handed in")
    answer(page, question("gini", 7).answer_text)
    expect(prompt).to_be_visible()
    page.get_by_role("link", name="See it at work").click()
    expect(menu).to_have_count(0)
    in_a_lesson(page, "work.answer('seeds', 'why', 'b'); work.rename('Zoë', '007')")
    navigate(page, "Practice", "Exercises")
    expect(menu).to_contain_text("1 of 15")
    assert "set=" not in page.url

    page.get_by_role("button", name="Hand in").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    work = load(Path(download.value.path()).read_bytes())
    assert (work.student_id, work.sets, work.n_answers) == ("007", [7], 2)
    expect(prompt).to_have_count(0)
    settle(page)
    assert in_a_lesson(page, "return work.needsDownload") is False

    page.goto("/exercises?question=gini")
    page.get_by_role("button", name="Set 7").click()
    expect(menu).to_contain_text("1 of 15")
    for _ in range(2):  # a rehearsal leaves no solution showing
        page.goto("/exercises?question=gini&set=7&present=1")
        page.locator("[data-action=hint]").click()
        page.locator("[data-action=solution]").click()
        expect(page.locator(".ex-solution")).to_be_visible()


FILL_STORAGE = """() => {
  for (let size = 2 ** 22, n = 0; size >= 1;) {
    try { localStorage.setItem(n++, "x".repeat(size)); } catch { size /= 2; }
  }
}"""


def test_with_storage_full_work_carries_on_and_the_tab_comes_to_rest(visit):
    page = visit("/exercises")
    page.evaluate(FILL_STORAGE)
    answer(page, "0.56")  # it waits for the reruns to end
    expect(page.get_by_text("not saving your work")).to_be_visible()
    expect(page.locator("[data-panel=menu]")).to_contain_text("1 of 15")
    page.evaluate("localStorage.clear()")
    page.locator("[data-action=another]").click()
    expect(page.get_by_text("not saving your work")).to_have_count(0)
    assert page.evaluate("localStorage.length") == 1
