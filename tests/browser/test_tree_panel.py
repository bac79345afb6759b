"""The tree panel on its own, with no server and a clock that the test turns."""

import json

import pytest
from playwright.sync_api import expect

from dtlab import escape
from dtlab.data.catalogue import load
from dtlab.lab.lab import Lab
from dtlab.lab.scene import scene_of
from dtlab.player import bundles
from dtlab.player.board import Frame, Row, board
from dtlab.player.falling_rows import falling_panel
from dtlab.player.tree_panel import tree_panel

CROPPED = """(ids) => {
  const stage = document.querySelector('.stage').getBoundingClientRect();
  return ids.filter((id) => {
    const card = document.querySelector(`.card[data-node="${id}"]`).getBoundingClientRect();
    return card.left < stage.left || card.right > stage.right
      || card.top < stage.top || card.bottom > stage.bottom;
  });
}"""


@pytest.fixture
def show(browser):
    contexts, faults = [], []

    def open_(rows, frames=(), width=820, still=False):
        spec = escape.json_in_script(json.loads(board(rows, frames=frames)))
        motion = "reduce" if still else "no-preference"
        context = browser.new_context(
            viewport={"width": width, "height": 720}, reduced_motion=motion
        )
        contexts.append(context)
        context.clock.install(time=0)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.clock.pause_at(3600)
        page.set_content(
            f"<!doctype html><style>{bundles.text('player.css')}</style><i id=theme></i>"
            f"<main></main><script type=application/json id=board>{spec}</script>"
            f"<script>{bundles.text('offline.js')}</script>"
        )
        expect(page.locator(".card").first).to_be_visible()
        return page

    yield open_
    for context in contexts:
        context.close()
    assert not faults


def lab_of(name, depth):
    return Lab(load(name), settings={"max_depth": depth}, holdout=0.3)


def growing(scene):
    nodes = scene.tree.nodes.tolist()
    steps = [Frame("", {"upto": turn + 1, "current": node}) for turn, node in enumerate(nodes)]
    return [Row(330, [tree_panel(scene)])], [Frame("", {"upto": 0}), *steps]


def test_rows_fall_and_are_counted_and_can_fall_again(show):
    lab = lab_of("penguins", 2)
    scene, rows = scene_of(lab), lab.split.validation
    right = int((scene.predict(rows) == scene.truth(rows)).sum())
    panels = [Row(520, [falling_panel(scene, rows)])]

    def counts(page):
        return [int(text.split()[-1]) for text in page.locator(".shelf").all_inner_texts()]

    page = show(panels)
    for _ in range(2):
        page.get_by_role("button", name="Replay").click()
        assert counts(page) == [0, 0]
        page.clock.run_for(4000)
        assert 0 < sum(counts(page)) < len(rows)
        expect(page.locator(".fallen [role=status]")).to_be_hidden()
        page.clock.run_for(4000)
        assert counts(page) == [right, len(rows) - right]
    page = show(panels, still=True)
    expect(page.locator(".fallen [role=status]")).to_be_visible()
    assert counts(page) == [right, len(rows) - right]


def test_rows_travel_after_a_split_is_drawn_and_never_on_the_way_back(show):
    page = show(*growing(scene_of(lab_of("iris", 2))))
    moving = page.locator("canvas.moving")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".card")).to_have_count(3)
    expect(moving).to_be_hidden()
    page.clock.run_for(600)
    expect(moving).to_be_visible()
    page.keyboard.press("ArrowLeft")
    page.clock.run_for(100)
    expect(moving).to_be_hidden()


def test_on_a_phone_each_split_is_whole_and_reduced_motion_moves_nothing(show):
    scene = scene_of(lab_of("titanic", 4))
    page = show(*growing(scene), width=386, still=True)
    for node in scene.tree.nodes.tolist():
        page.keyboard.press("ArrowRight")
        assert page.evaluate(CROPPED, [node, *scene.tree.children(node)]) == []
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    page.clock.run_for(600)
    expect(page.locator("canvas.moving")).to_be_hidden()
