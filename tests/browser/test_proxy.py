"""The app behind a real nginx, under a school's name and a path prefix."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from dtlab.data.paths import ROOT
from dtlab.room.folder import teacher_key
from tests.browser.driver import free_port, serving, settle
from tests.browser.programs import find, nginx, nginx_recipe
from tests.browser.test_shell import navigate

NAME = "school.localhost"  # browsers take it to be loopback, and the app does not know it
# A proxy as it is often set up: it takes the prefix off, and sends the app's own address as Host.
STRIPPING = """location /trees/ { proxy_pass http://127.0.0.1:8501/; proxy_http_version 1.1;
  proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade; }"""

# Only `wingspan` parts the classes, so any tree on these rows must ask about it first.
MOTHS = "wingspan,spots,moth\n" + "".join(
    f"{20 + row % 30},{row % 7},{'hawk' if row % 30 >= 12 else 'tiger'}\n" for row in range(120)
)
SHOWS = "(selector, text) => document.querySelector(selector)?.textContent.includes(text)"
AT_STEP = "(step) => document.querySelector('.dt-board[data-player]')?.dataset.step == step"


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """The public address, and the port of the server behind it."""
    find("nginx")
    public = f"http://{NAME}:{free_port()}/trees"
    log = tmp_path_factory.mktemp("behind") / "log"
    with serving(log, flags=["--public-url", public], cwd=ROOT) as address:
        yield public, urlsplit(address).port


@pytest.fixture
def school(app, request, tmp_path):
    public, port = app
    locations = getattr(request, "param", None) or nginx_recipe()
    with nginx(tmp_path, urlsplit(public).port, locations.replace("8501", str(port))):
        yield public


@pytest.mark.parametrize("tab", ["webkit", "firefox", "chromium"], indirect=True)
def test_grow_and_overfit_run_on_an_uploaded_table_across_a_reload(school, tab, tmp_path):
    (tmp_path / "moths.csv").write_text(MOTHS)
    tab.use_table(school, tmp_path / "moths.csv")
    tab.settle()
    tab.click("a", "Watch it grow")
    tab.wait_for(SHOWS, "[data-panel=tree]", "wingspan")
    tab.settle()
    tab.press("PageDown")
    tab.wait_for("() => location.search.includes('step=2')")
    tab.reload()
    tab.wait_for(SHOWS, "[data-panel=tree]", "wingspan")
    tab.wait_for(AT_STEP, 2)

    tab.open(f"{school}/overfit?dataset=own")
    for arrive in (tab.settle, tab.reload):
        arrive()
        tab.wait_for(SHOWS, "[data-panel=tree]", "wingspan")
        tab.wait_for("() => document.querySelector('[data-kind=curves] canvas[width]')")


@pytest.mark.parametrize("school", [None, STRIPPING], ids=["recipe", "stripping"], indirect=True)
def test_teach_hands_out_a_link_that_opens_what_was_left(school, browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{school}/grow?dataset=iris&step=2")
        expect(page.locator(".dt-board")).to_have_attribute("data-step", "2")
        settle(page)
        page.keyboard.press("PageDown")
        navigate(page, "For teachers", "Teach")
        expect(page.locator(".st-key-dt-lesson-link")).to_have_count(0)
        page.locator("input[type=password]").fill(teacher_key())
        page.get_by_role("button", name="Open Teach").click()
        link = page.locator(".st-key-dt-lesson-link code").inner_text()
        assert link.startswith(f"{school}/grow?")
        page.wait_for_function("document.querySelector('[data-testid=stImage] img')?.naturalWidth")
        page.goto(link)
        expect(page.locator(".dt-board")).to_have_attribute("data-step", "3")
        expect(page.locator("[data-panel=tree]")).to_contain_text("petal")


def test_the_prefix_alone_opens_the_start_even_without_the_proxy(app, browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"http://127.0.0.1:{app[1]}/trees?present=1")
        expect(page.locator(".dt-board")).to_be_visible()
        assert page.url.endswith("/trees/?present=1")


@pytest.mark.parametrize("school", [None, STRIPPING], ids=["recipe", "stripping"], indirect=True)
def test_a_room_is_opened_from_teach_and_joined_at_the_public_address(school, browser):
    with browser.new_context() as teacher, browser.new_context() as learner:
        teach = teacher.new_page()
        teach.goto(f"{school}/teach?job=room&key={teacher_key()}")
        teach.get_by_role("button", name="Open a room").click()
        expect(teach.get_by_text("is open.")).to_be_visible(timeout=60_000)
        settle(teach)
        assert teacher_key() not in teach.url + teach.locator("body").inner_text()
        view = teacher.new_page()
        link = teach.get_by_role("link", name="Teacher's view").first
        view.goto(link.evaluate("link => link.href"))
        address = view.locator("[data-section=about] p a").inner_text()
        assert address.startswith(f"{school}/room?code=")

        phone = learner.new_page()
        phone.goto(address)
        phone.get_by_role("textbox").fill("Ada")
        phone.keyboard.press("Enter")
        expect(phone.locator(".lesson-stage [data-panel=tree]")).to_be_visible()
        expect(view.locator("[data-learner]")).to_contain_text("Ada")
