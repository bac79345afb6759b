"""Every page of the site map, in Safari's engine and in Firefox."""

import pytest

from dtlab.topics import site_map
from dtlab.ui.failure import UNEXPECTED

DRAWN = """() => [...document.querySelectorAll(".stBidiComponent .dt-board")]
  .every((board) => board.querySelector(".panel")?.offsetHeight > 0)
  && [...document.querySelectorAll("[data-kind=chart]")]
    .every((chart) => chart.querySelector("svg") || !chart.checkVisibility())"""
WATCH = """() => {
  const note = (event) => document.body.append(`Uncaught ${event.message ?? event.reason}`);
  for (const type of ["error", "unhandledrejection"]) addEventListener(type, note);
}"""
PLAYER = "() => ({ ...document.querySelector('.dt-board[data-player]')?.dataset })"
AT_STEP = "(step) => document.querySelector('.dt-board[data-player]').dataset.step == step"
FAULTS = ("BidiComponent Error", "Traceback", "Uncaught", UNEXPECTED)


def step_there_and_back(tab, player):
    step = int(player["step"])
    keys = [("PageDown", step + 1), ("PageUp", step)]
    if step == int(player["steps"]):
        keys = [("PageUp", step - 1), ("PageDown", step)]
    for key, reached in keys:
        tab.press(key)
        tab.wait_for(AT_STEP, reached)


@pytest.mark.parametrize("tab", ["webkit", "firefox"], indirect=True)
def test_every_page_draws_and_steps(server, tab):
    stepped = set()
    for page in site_map.PAGES:
        tab.open(f"{server}/{page.path}")  # a whole load each, since loading is what goes wrong
        tab.run(WATCH)
        tab.settle()
        tab.wait_for(DRAWN)
        if int((player := tab.run(PLAYER)).get("steps", 0)):
            step_there_and_back(tab, player)
            stepped.add(page.path)
        shown = tab.run("() => document.body.innerText")
        assert page.title in tab.run("() => document.title")
        assert not [fault for fault in FAULTS if fault in shown], shown
    assert {"grow", "prune", "regression"} <= stepped


@pytest.mark.parametrize("tab", ["webkit", "firefox"], indirect=True)
def test_the_axis_menus_stay_clear_of_the_plot(server, tab):
    tab.open(f"{server}/grow?dataset=iris")
    thickness = """() => [...document.querySelectorAll(".pickers select")]
      .map((menu) => menu.offsetHeight / parseFloat(getComputedStyle(menu).fontSize))"""
    tab.wait_for("() => document.querySelector('.pickers select')?.offsetHeight")
    assert max(tab.run(thickness)) < 1.6  # lines of text; WebKit's own menus take over two


@pytest.mark.parametrize("tab", ["webkit", "firefox"], indirect=True)
def test_a_lesson_is_read_answered_and_resumed(server, tab):
    result = "() => document.querySelector('[data-question=doubled]')?.dataset.result === 'right'"
    tab.open(f"{server}/learn?lesson=measuring-a-mix#stop=4")
    tab.wait_for("() => document.querySelector('math mfrac')?.getBoundingClientRect().height > 20")
    for stop in (5, 6):
        tab.click(".onward")
        tab.wait_for("(stop) => document.querySelector('[data-lesson]').dataset.stop == stop", stop)
    tab.click(".offered", "just as high")
    tab.wait_for(result)
    tab.wait_for("() => document.querySelectorAll('.lesson-stage .item').length === 16")
    tab.reload()
    tab.wait_for(result)
    assert tab.run("() => document.documentElement.scrollWidth <= innerWidth")
