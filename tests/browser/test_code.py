from playwright.sync_api import expect

from dtlab.data.paths import ROOT
from dtlab.lessons import course
from dtlab.publish import site

COURSE = ROOT / "course"


def test_stepping_by_call_and_then_by_line_keeps_the_place(visit):
    page = visit("/code?by=call&step=3")
    calls, lit = page.locator(".calls li"), page.locator(".listing [aria-current=step]")
    expect(calls).to_have_count(2)
    page.get_by_role("button", name="Next", exact=True).click()
    expect(calls).to_have_count(3)
    expect(page.locator(".traced-rows tbody tr:not([data-side=false])")).to_have_count(3)
    page.get_by_role("button", name="line", exact=True).click()
    expect(lit).to_contain_text("def grow")
    page.keyboard.press("ArrowRight")
    expect(lit).to_contain_text("if len(set(labels))")
    expect(calls).to_have_count(3)
    page.wait_for_url("**by=line*")
    page.reload()
    expect(lit).to_contain_text("if len(set(labels))")
    expect(calls).to_have_count(3)


def test_the_notebook_downloads_from_a_site_with_no_server(browser, tmp_path):
    lesson = course.of_paths([COURSE / "12-write-it-yourself.md"])
    for name, content in site.files(lesson).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{(tmp_path / site.INDEX).as_uri()}#stop=8")
        with page.expect_download() as download:
            page.get_by_role("link", name="the notebook").click()
        assert download.value.suggested_filename == "tree.ipynb"
        assert download.value.path().read_bytes() == (COURSE / "tree.ipynb").read_bytes()
