"""The course in a browser."""

from pathlib import Path
from urllib.request import Request, urlopen

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from dtlab.commands.cli import main
from dtlab.exercises.handin import load
from dtlab.lessons import course, talks
from dtlab.lessons.compiler import questions_of
from dtlab.lessons.links import Link
from dtlab.views.static import to_html
from tests.browser.driver import settle
from tests.browser.reader import (
    OVERFLOWS,
    SMALLEST_TYPE,
    a_wrong_answer,
    answer,
    at_stop,
    onward,
    picture_up,
)

COURSE = course.built_in()
TOO_WIDE = "document.documentElement.scrollWidth > innerWidth"


def question(slug, name):
    return next(each for each in COURSE.compiled(slug).questions if each["id"] == name)


def test_a_beginner_takes_the_whole_course_wrongly_then_rightly_and_reviews_it(visit):
    page, missed = visit("/"), []
    page.emulate_media(reduced_motion="reduce")
    page.get_by_role("link", name="Begin the course").click()
    for source in COURSE.lessons:
        compiled = COURSE.compiled(source.slug)
        expect(page.locator("[data-lesson]")).to_have_attribute("data-lesson", source.slug)
        for number, stop in enumerate(compiled.lesson["stops"], 1):
            at_stop(page, number)
            for each in questions_of(stop):
                element = answer(page, each, a_wrong_answer(each))
                expect(element).to_have_attribute("data-result", "wrong")
                if not each["guess"]:
                    answer(page, each, each["solution"]["answer"])
                    expect(element).to_have_attribute("data-result", "right")
            onward(page)
        missed += [item["again"][0] for item in compiled.review]
        page.locator(".lesson-words a.primary").click()

    expect(page.locator("[data-lesson]")).to_have_attribute("data-stops", str(len(missed)))
    for number, stop in enumerate(missed, 1):
        at_stop(page, number)
        (each,) = questions_of(stop)
        right = number > 1
        element = answer(page, each, each["solution"]["answer"] if right else a_wrong_answer(each))
        expect(element).to_have_attribute("data-result", "right" if right else "wrong")
        onward(page)
    known, revisit = (page.locator(".lesson-words section.prose").nth(n) for n in (0, 1))
    expect(known.locator("li")).to_have_count(len(COURSE.lessons) - 1)
    expect(revisit.locator("li")).to_contain_text([to_html(missed[0]["heading"])])

    page.get_by_label("Your name").fill("Ada")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my work").click()
    work = load(Path(download.value.path()).read_bytes())
    assert work.name == "Ada"
    finished = {key.partition("@")[0] for key, its in work.lessons.items() if its.finished}
    assert finished == {source.slug for source in COURSE.lessons}


def test_the_map_counts_a_question_that_has_replaced_one_of_a_finished_lesson(browser, tmp_path):
    def publish(question, answer):
        text = (
            f"---\ntitle: One\n---\n## Sum\n\n::: number sum\n{question}\n\n- [x] {answer}\n:::\n"
        )
        (tmp_path / "one.md").write_text(text)
        main(["publish", str(tmp_path / "one.md"), "-o", str(tmp_path / "site")])

    publish("What is 1 + 1?", 2)
    with browser.new_context() as context:
        page, site = context.new_page(), (tmp_path / "site/index.html").as_uri()
        page.goto(site)
        answer(page, {"id": "sum", "kind": "number", "options": []}, "2")
        onward(page)
        expect(page.locator("[data-ended]")).to_be_visible()
        publish("What is 2 + 3?", 5)
        page.goto(f"{site}?map")
        expect(page.locator("[data-state=finished]")).to_contain_text("1 question")


def test_progress_outlasts_back_a_reload_and_a_new_tab(visit):
    page = visit("/learn?lesson=measuring-a-mix#stop=5", width=390, height=844)
    asked = question("measuring-a-mix", "first-gini")
    element = answer(page, asked, "banana")
    expect(element).not_to_have_attribute("data-result", "wrong")
    answer(page, asked, "0.625")
    expect(element).to_contain_text("Gini is 1 minus")
    expect(page.locator("[data-panel=gini]")).to_have_count(0)
    answer(page, asked, "1 - 40/64")
    expect(page.locator("[data-panel=gini]")).to_be_visible()
    expect(page.locator(".onward")).to_be_in_viewport(ratio=1)
    assert not page.evaluate(TOO_WIDE)
    onward(page)
    at_stop(page, 6)
    page.go_back()
    page.reload()
    expect(element).to_have_attribute("data-result", "right")

    page.goto("/learn?lesson=measuring-a-mix#stop=3")
    page.get_by_role("button", name="A question").click()
    expect(page.locator("[data-question] .asked")).to_be_in_viewport()
    page.go_back()
    at_stop(page, 5)

    later = page.context.new_page()
    later.goto("/")
    later.get_by_role("link", name="Continue the course").click()
    expect(later.locator("[data-lesson=measuring-a-mix]")).to_have_attribute("data-stop", "5")
    later.get_by_role("link", name="Course map").click()
    expect(later.locator("[data-card=measuring-a-mix]")).to_contain_text("stop 5")


def test_a_slider_redraws_while_it_is_dragged_and_a_cut_is_placed_with_no_server(visit):
    page = visit("/learn?lesson=overfitting#stop=2")
    picture_up(page)
    box = page.locator(".sliders input").bounding_box()
    page.mouse.move(box["x"] + 8, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], box["y"] + box["height"] / 2, steps=3)
    expect(page.locator("[data-panel=training] h2")).to_contain_text("100%")
    page.mouse.up()

    page.goto("/learn?lesson=overfitting&present=1#stop=2")
    picture_up(page)
    slider = page.locator(".sliders input")
    for _ in range(int(slider.get_attribute("max")) - int(slider.input_value())):
        page.keyboard.press("PageDown")
    expect(page.locator("[data-panel=training] h2")).to_contain_text("100%")
    expect(page.locator("[data-settled]")).to_have_count(0)
    page.keyboard.press("PageDown")
    expect(page.locator("[data-settled] .feedback")).to_contain_text("no mistakes at all")

    page.goto("/learn?lesson=the-best-question")
    picture_up(page)
    page.context.set_offline(True)
    for key in (*["ArrowRight"] * 4, "Enter"):
        page.get_by_role("slider").press(key)
    expect(page.locator("[data-question=first-cut]")).to_have_attribute("data-result", "right")


def test_a_picture_that_fails_to_load_is_not_replaced_by_the_last_one(server, browser):
    with browser.new_context(base_url=server) as context:
        page = context.new_page()
        page.goto("/learn?lesson=what-a-tree-is")
        picture_up(page)
        context.set_offline(True)
        page.get_by_role("link", name="Stop 7 of").click()
        expect(page.get_by_role("alert")).to_be_visible()
        expect(page.locator(".card").first).to_be_hidden()
        context.set_offline(False)
        page.get_by_role("button", name="Try again").click()
        expect(page.locator(".card").first).to_contain_text("income")


def test_a_clicker_gives_a_stored_talk_and_loses_no_press(visit):
    stops = [
        "/grow?dataset=loans&step=0&until=2",
        "/exercises?question=gini&set=7",
        "/limits?task=Guess",
        "/grow?dataset=weather&step=2",
    ]
    talk = talks.pack([Link.read(stop) for stop in stops])
    page = visit(f"{stops[0]}&present=1&talk={talk}&stop=1")
    board, solved = page.locator(".lesson-stage .dt-board"), page.locator("[data-settled]")
    at_stop(page, 1)
    for _ in range(4):
        page.keyboard.press("PageDown")
    at_stop(page, 2)
    expect(solved).to_have_count(1)
    for _ in range(2):
        page.keyboard.press("PageUp")
    at_stop(page, 1)
    expect(board).to_have_attribute("data-step", "2")
    page.keyboard.press("PageDown")
    at_stop(page, 2)
    expect(solved).to_have_count(0)
    for _ in range(2):
        page.keyboard.press("PageDown")
    at_stop(page, 3)
    page.keyboard.press("2")
    expect(page.locator(".sentence .pill")).to_be_visible()
    page.keyboard.press("PageDown")
    at_stop(page, 4)
    expect(board).to_have_attribute("data-step", "2")
    assert page.evaluate("localStorage.length") == 0


def test_the_menu_and_a_page_lead_to_the_course_and_a_picture_leads_back(visit):
    page = visit("/prune")
    page.get_by_role("link", name="Take the lesson").click()
    expect(page.locator("[data-lesson=pruning]")).to_be_visible()
    page.get_by_role("link", name="Explore this picture").click()
    expect(page.locator("[data-panel=early-rows]")).to_be_attached()
    assert "dataset=xor" in page.url
    page.get_by_role("link", name="Learn", exact=True).click()
    expect(page.locator("[data-card=forests]")).to_be_visible()
    page.go_back()
    expect(page.locator("[data-panel=early-rows]")).to_be_attached()


def test_a_page_shows_chosen_panels_with_a_live_slider(visit):
    page = visit("/overfit?show=training,validation&vary=max_depth&present=1")
    expect(page.locator(".panel")).to_have_count(2)
    page.locator(".sliders input").press("End")
    expect(page.locator("[data-panel=training] h2")).to_contain_text("100%")
    settle(page)
    assert "max_depth=none" in page.url
    page.go_back()
    expect(page.locator("[data-panel=training] h2")).not_to_contain_text("100%")
    for key, depth in (("PageDown", "2"), ("PageDown", "3"), ("PageUp", "2")):
        page.keyboard.press(key)
        expect(page.locator(".sliders b")).to_have_text(depth)
    assert page.evaluate(SMALLEST_TYPE, "[data-testid=stMain]") >= 17.9
    page.goto("/grow?show=tree")
    expect(page.locator(".panel")).to_have_count(1)
    page.goto("/prune?show=gone")
    expect(page.locator(".dt-notice")).to_contain_text("cross-validation")


@pytest.mark.parametrize("dark", [False, True])
def test_the_reader_is_accessible(visit, dark):
    page = visit("/learn", width=390 if dark else 1280, dark=dark)
    for address in ("", "?lesson=overfitting#stop=6", "?lesson=categories#stop=2", "?review"):
        page.goto(f"/learn{address}")
        page.wait_for_selector("h1")
        if "lesson" in address:
            picture_up(page)
        found = Axe().run(page).response["violations"]
        assert [(each["id"], each["nodes"][0]["html"]) for each in found] == [], address


def test_lessons_are_kept_from_other_sites(server):
    with urlopen(f"{server}/dtlab-lessons/forests.js") as answered:
        assert answered.headers["Cross-Origin-Resource-Policy"] == "same-origin"
    with pytest.raises(OSError, match="403"):
        urlopen(Request(f"{server}/learn", headers={"Host": "elsewhere.example"}))


def test_a_second_learner_at_the_computer_is_offered_a_fresh_start(visit):
    page = visit("/learn?lesson=measuring-a-mix#stop=5")
    answer(page, question("measuring-a-mix", "first-gini"), "0.375")
    other = page.context.new_page()
    other.goto("/learn?lesson=measuring-a-mix")
    at_stop(other, 5)
    other.get_by_role("button", name="Start afresh").click()
    at_stop(other, 1)
    page.reload()
    expect(page.locator("[data-question=first-gini]")).to_have_attribute("data-result", "right")


def test_a_second_review_brings_new_numbers_and_can_still_make_a_question_known(visit):
    page = visit("/learn?lesson=measuring-a-mix#stop=5")
    answer(page, question("measuring-a-mix", "first-gini"), "0.625")
    review = COURSE.compiled("measuring-a-mix").review
    again = next(item["again"] for item in review if item["question"] == "first-gini")
    (first,), (second,) = map(questions_of, again[:2])
    page.goto("/learn?review")
    expect(answer(page, first, a_wrong_answer(first))).to_have_attribute("data-result", "wrong")
    page.reload()
    answer(page, second, second["solution"]["answer"])
    onward(page)
    expect(page.get_by_role("link", name="Your first entropy")).to_be_visible()
    expect(page.get_by_role("link", name="Your first Gini")).to_have_count(0)


def test_on_a_phone_full_storage_is_told_where_the_learner_is_looking(visit):
    page = visit("/learn?lesson=overfitting#stop=1", width=390, height=844)
    page.evaluate("""() => { Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    } }""")
    page.goto("/learn?lesson=overfitting#stop=5")
    asked = question("overfitting", "perfect-means")
    element = answer(page, asked, asked["solution"]["answer"])
    expect(element).to_have_attribute("data-result", "right")
    expect(page.get_by_role("button", name="Download my work")).to_be_in_viewport()


def test_a_double_click_skips_nothing_and_a_second_tab_catches_up(visit):
    page = visit("/learn?lesson=measuring-a-mix#stop=4")
    at_stop(page, 4)
    page.locator(".onward").dblclick()
    at_stop(page, 5)
    other, asked = page.context.new_page(), question("measuring-a-mix", "first-gini")
    other.goto(page.url)
    at_stop(other, 5)
    answer(page, asked, "0.375")
    other.wait_for_function("Object.values(localStorage).join().includes('0.375')")
    expect(answer(other, asked, "0.375")).to_have_attribute("data-result", "right")
    expect(other.locator("[data-panel=gini]")).to_be_visible()

    page.goto("/learn?lesson=workshop#stop=8")
    page.locator(".split-offers > button").first.dblclick()
    expect(page.locator("[data-panel=offers] h2")).to_contain_text("Split 2 of")


def test_a_projector_shows_the_words_of_a_stop_that_brings_nothing_else(visit):
    talk = talks.pack([Link.read("/overfit?v=1&max_depth=2"), Link.read("/data")])
    page = visit(f"/learn?talk={talk}&present=1")
    at_stop(page, 1)
    expect(page.locator(".wager")).to_have_count(0)  # beside a slider it could not be answered
    page.keyboard.press("PageDown")
    expect(page.locator(".sliders b")).to_have_text("3")
    page.keyboard.press("PageUp")
    expect(page.locator(".sliders b")).to_have_text("2")
    page.get_by_role("link", name="Stop 2 of").click()
    at_stop(page, 2)
    expect(page.get_by_role("link", name="Open Your data")).to_be_visible()
    expect(page.locator(".lesson-stage")).to_be_hidden()


def test_on_a_phone_a_setting_is_checked_without_leaving_its_sliders(visit):
    page = visit("/learn?lesson=overfitting#stop=6", width=390)
    at_stop(page, 6)
    slider = page.locator(".sliders input").first
    check = page.locator(".lesson-moves").get_by_role("button", name="Check")
    slider.press("ArrowLeft")
    page.get_by_role("button", name="A question").click()  # which must be read first
    expect(page.locator(".pointer")).to_be_hidden()
    slider.scroll_into_view_if_needed()
    slider.press("ArrowLeft")
    expect(check).to_be_in_viewport(ratio=1)
    check.click()
    expect(page.locator("[data-kind=setting][data-result] .feedback")).to_be_in_viewport()


def test_a_clicker_shows_a_game_s_words_with_its_picture_and_no_other(visit):
    page = visit("/learn?lesson=demo&present=1#stop=5")
    at_stop(page, 5)
    game = page.locator("[data-kind=tree].lesson-question")
    page.keyboard.press("PageDown")
    expect(page.locator(".lesson-question.up .feedback")).to_contain_text("206.5")
    expect(page.locator(".lesson-stage .cut")).to_contain_text("206.5")
    page.keyboard.press("PageDown")
    expect(game).to_be_visible()
    expect(page.locator(".lesson-stage .card")).to_have_count(1)
    for _ in range(3):
        page.keyboard.press("PageDown")
    expect(game).to_have_attribute("data-settled", "")
    expect(game).to_be_hidden()


def test_a_clicker_alone_gives_the_demo_whole_and_legible_on_a_small_projector(visit):
    page = visit("/learn?lesson=demo&present=1", width=1024, height=768)
    page.emulate_media(reduced_motion="reduce")
    # Presses wait in line, and a panel is drawn once it has been measured.
    drawn = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
    scores = []
    for _ in range(150):
        picture_up(page)
        page.evaluate(drawn)
        if page.locator("[data-ended]").count():
            break
        stop = page.locator("[data-lesson]").get_attribute("data-stop")
        assert page.evaluate(SMALLEST_TYPE, ".lesson") >= 17.9, stop
        assert not page.evaluate(OVERFLOWS), stop
        if stop == "6":
            scores.append(float(page.locator("[data-panel=training] h2").inner_text()[10:-1]))
        page.keyboard.press("PageDown")
    expect(page.locator("[data-ended]")).to_be_visible()
    assert scores == sorted(scores)
    assert scores[0] < 90 < scores[-1] == 100


def test_on_a_phone_the_picture_shows_the_answer_and_words_below_are_pointed_to(visit):
    page = visit("/learn?lesson=what-a-tree-is", width=360, height=740)
    at_stop(page, 1)
    expect(page.locator(".card")).to_have_count(9)
    page.wait_for_function(f"({SMALLEST_TYPE})('.lesson-stage') >= 10.7")
    onward(page)
    at_stop(page, 2)
    asked = question("what-a-tree-is", "find-a-leaf")
    wrong, right = a_wrong_answer(asked), asked["solution"]["answer"]
    for node, standing in ((wrong, "wrong"), (right, "right")):
        answer(page, asked, node)
        expect(page.locator(f'.card[data-node="{node}"]')).to_have_attribute(
            "data-standing", standing
        )
    onward(page)
    expect(page.locator(".card[data-standing]")).to_have_count(0)

    page.goto("/learn?lesson=growing-a-tree#stop=4")
    at_stop(page, 4)
    assert not page.evaluate(TOO_WIDE)
    page.get_by_role("button", name="Read on").click()
    expect(page.locator(".prose p").last).to_be_in_viewport(ratio=1)
    onward(page)
    at_stop(page, 5)
    asked = question("growing-a-tree", "three-classes")
    answer(page, asked, asked["solution"]["answer"])
    page.reload()
    expect(page.locator(".sliders b")).to_have_text("2")


def test_a_talk_fits_a_small_projector_and_offers_no_dead_field(visit):
    stops = ["/prune?step=0", "/prune?step=2", "/predict?step=1"]
    page = visit(f"{stops[0]}&present=1&talk={talks.pack([*map(Link.read, stops * 5)])}&stop=1")
    page.set_viewport_size({"width": 1280, "height": 720})
    for stop in (1, 2):
        at_stop(page, stop)
        page.wait_for_function(
            """() => [...document.querySelectorAll('[data-panel=arithmetic] .scroll')]
              .some((sums) => sums.scrollHeight <= sums.clientHeight + 1)"""
        )
        page.evaluate(f"location.hash = 'stop={stop + 1}'")
    at_stop(page, 3)
    expect(page.locator(".fields input").first).to_be_disabled()
    dots, explore = (page.locator(each).bounding_box() for each in (".stop-dots", ".explore"))
    assert dots["x"] + dots["width"] <= explore["x"] + 1
