"""The offline player, from a file and from a notebook."""

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from dtlab import escape
from dtlab.lab.lab import resolve
from dtlab.lab.scene import scene_of
from dtlab.publish.offline import offline_html

CELL = """
import dtcore, dtlab, pandas as pd
rows = pd.DataFrame({"</script><b>größe": range(40), "other": [n % 7 for n in range(40)]})
model = dtcore.DecisionTreeClassifier().fit(rows, ["low"] * 25 + ["high"] * 15)
dtlab.show(model)
"""


@pytest.fixture
def open_file(browser, tmp_path):
    context, faults = browser.new_context(offline=True), []
    context.on("weberror", lambda event: faults.append(str(event.error)))
    context.on("console", lambda message: message.type == "error" and faults.append(message.text))
    context.on("request", lambda request: request.url[:4] == "http" and faults.append(request.url))

    def open_(html, suffix=""):
        (tmp_path / "tree.html").write_text(html, encoding="utf-8")
        page = context.new_page()
        page.goto((tmp_path / "tree.html").as_uri() + suffix)
        return page

    yield open_
    context.close()
    assert not faults


def test_the_file_steps_and_changes_theme_with_no_network(open_file):
    lab = resolve({"dataset": "iris", "holdout": "0"}, {}).lab
    page = open_file(offline_html(scene_of(lab), "<i>Irises</i>"), "#step=0")
    expect(page.locator("h1")).to_have_text("<i>Irises</i>")
    expect(page.locator("[data-panel=rows] canvas").first).to_be_visible()
    page.keyboard.press("PageDown")
    expect(page.locator(".dt-board")).to_have_attribute("data-step", "1")
    expect(page.locator("[data-panel=arithmetic] .answer")).to_contain_text("0.333")
    expect(page.locator("footer")).to_contain_text("150 training rows")
    page.get_by_role("button", name="Light / dark").click()
    expect(page.locator(".panel").first).to_have_css("background-color", "rgb(25, 26, 36)")


def test_a_real_kernel_shows_a_player_that_steps(open_file):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(CELL)])
    NotebookClient(notebook, timeout=120).execute()
    (output,) = notebook.cells[0].outputs
    assert len(output.data["text/plain"]) < 100
    page = open_file(f'<meta charset="utf-8">{output.data["text/html"]}')
    player = page.frame_locator("iframe")
    expect(player.locator(".sentence")).to_contain_text("</script><b>größe ≤ 24.5")
    expect(player.locator("[data-panel=rows] canvas").first).to_be_visible()
    player.get_by_role("button", name="Next", exact=True).click()
    expect(player.locator(".dt-board")).to_have_attribute("data-step", "2")
    player.get_by_role("button", name="Full screen").click()
    expect(player.locator(":fullscreen")).to_have_count(1)


def test_a_frame_that_forbids_full_screen_is_not_offered_it(open_file):
    html = offline_html(scene_of(resolve({}, {}).lab))
    page = open_file(f'<iframe sandbox="allow-scripts" srcdoc="{escape.html(html)}"></iframe>')
    player = page.frame_locator("iframe")
    expect(player.get_by_role("button", name="Zoom in")).to_have_count(1)
    expect(player.get_by_role("button", name="Full screen")).to_have_count(0)
