import re

from playwright.sync_api import expect

from dtlab.data.catalogue import load
from dtlab.lab.lab import Lab
from tests.browser.driver import settle
from tests.browser.test_shell import navigate


def test_sliders_map_and_sealed_test(visit):
    page = visit("/overfit")
    verdict, training = page.locator("[data-verdict]"), page.locator("[data-panel=training] h2")
    expect(verdict).to_have_text("Too simple")
    page.get_by_role("button", name="Worse than a smaller tree").click()
    expect(page.locator("[data-panel=guess] [data-result=right]")).to_be_visible()
    depth = page.locator(".st-key-dt-max_depth").get_by_role("slider")
    depth.press("End")
    expect(verdict).to_have_text("Memorising")
    expect(training).to_have_text("Training: 100%")
    expect(page.locator("[data-panel=tree]")).to_contain_text("leaves rest on just one or two rows")

    heat = page.locator("[data-panel=map] canvas")
    expect(heat).to_be_hidden()
    page.get_by_text("Show the effect of leaf size").click()
    heat.scroll_into_view_if_needed()
    area = heat.bounding_box()
    page.mouse.click(area["x"] + 60 + (area["width"] - 68) * 1.5 / 23, area["y"] + 8)
    expect(verdict).to_have_text("Too simple")
    expect(page.locator("[data-panel=tree] h2")).to_have_text("2 leaves")
    assert "max_depth=1" in page.url

    lab = Lab(load("moons"), settings={"max_depth": 1})
    X, y, split = lab.dataset.features, lab.dataset.target, lab.split
    model = lab.estimator().fit(X.iloc[split.train], y.iloc[split.train])
    said = f"{model.score(X.iloc[split.test], y.iloc[split.test]):.0%} on the 100 test rows"
    expect(page.get_by_text("100 test rows are sealed")).to_be_visible()
    page.get_by_role("button", name="Commit to this setting").click()
    expect(page.locator("[data-panel=test]")).to_contain_text(said)
    settle(page)
    page.reload()
    expect(page.locator("[data-panel=test]")).to_contain_text(said)
    settle(page)
    navigate(page, "Practice", "Exercises")
    expect(verdict).to_have_count(0)
    navigate(page, "Tuning", "Overfit")
    expect(page).to_have_url(re.compile("overfit.*opened="))  # so a reload remembers too
    settle(page)
    depth.press("ArrowRight")
    expect(page.locator("[data-panel=test]")).to_contain_text("already looked")


def slider(page, name):
    return page.locator(f".st-key-dt-{name}").get_by_role("slider")


def drag(page, name, stop):
    """Take hold of a slider and move it, without letting go."""
    track = slider(page, name)
    box, last = track.bounding_box(), int(track.get_attribute("max"))
    for at in (int(track.input_value()), stop):
        page.mouse.move(box["x"] + 8 + (box["width"] - 16) * at / last, box["y"] + 16, steps=3)
        if at != stop:
            page.mouse.down()


def leaves_of(table="moons", **settings):
    lab = Lab(load(table), settings=settings)
    X, y, rows = lab.dataset.features, lab.dataset.target, lab.split.train
    return str(lab.estimator().fit(X.iloc[rows], y.iloc[rows]).get_n_leaves())


def test_the_picture_follows_a_drag_and_each_line_is_sent_once(visit):
    page = visit("/overfit?guess=skip")
    board, lines = page.locator(".dt-board"), []

    def note(frame):
        lines.extend(re.findall(rb'"along":"(\w+)"', frame))

    page.on("websocket", lambda socket: socket.on("framereceived", note))
    page.reload()
    settle(page)
    assert not lines

    drag(page, "max_depth", 7)
    expect(board).to_have_attribute("data-leaves", leaves_of(max_depth=7))
    settle(page)
    assert "max_depth" not in page.url
    page.mouse.up()
    expect(page).to_have_url(re.compile("max_depth=7"))
    drag(page, "max_depth", 9)
    page.mouse.up()
    drag(page, "min_samples_leaf", 4)
    expect(board).to_have_attribute("data-leaves", leaves_of(max_depth=9, min_samples_leaf=5))
    page.mouse.up()
    expect(page).to_have_url(re.compile("min_samples_leaf=5"))
    settle(page)
    assert lines == [b"max_depth", b"min_samples_leaf"]

    page.go_back()
    expect(slider(page, "min_samples_leaf")).to_have_value("0")
    expect(board).to_have_attribute("data-leaves", leaves_of(max_depth=9))


def test_a_touch_screen_has_the_pictures_before_a_finger_arrives(server, browser):
    with browser.new_context(has_touch=True, is_mobile=True) as phone:
        page = phone.new_page()
        with page.expect_websocket() as opened:
            page.goto(f"{server}/overfit?guess=skip&max_depth=6", wait_until="commit")
        opened.value.wait_for_event("framereceived", lambda frame: b'"along":"min_s' in frame)
        settle(page)
        shown = slider(page, "min_samples_leaf").evaluate("""(slider) => {
          slider.value = 4;
          slider.dispatchEvent(new Event("input", { bubbles: true }));
          return new Promise((resolve) => requestAnimationFrame(
            () => resolve(document.querySelector(".dt-board").dataset.leaves)));
        }""")
        assert shown == leaves_of(max_depth=6, min_samples_leaf=5)


def test_the_sliders_take_any_link_and_outlast_another_table(visit):
    page = visit("/overfit?max_depth=25&min_samples_leaf=11&hide=min_samples_leaf", width=390)
    page.get_by_text("Settings", exact=True).click()
    depth, board = slider(page, "max_depth"), page.locator(".dt-board")
    expect(depth).to_have_attribute("aria-valuetext", "25")
    expect(page.get_by_role("slider")).to_have_count(1)
    for _ in range(19):
        depth.press("ArrowLeft")
    expect(board).to_have_attribute("data-leaves", leaves_of(max_depth=2, min_samples_leaf=11))
    page.get_by_role("combobox").first.fill("xor")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("dataset=xor"))
    depth.press("End")
    leaves = leaves_of("xor", max_depth=None, min_samples_leaf=11)
    expect(board).to_have_attribute("data-leaves", leaves)

    page.goto("/overfit?size=2000&max_depth=2")  # too large to follow a drag
    expect(page.get_by_test_id("stSlider")).to_have_count(2)
