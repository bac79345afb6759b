"""A visitor's table outlasts their session, in their own browser."""

import os
import random
import re
from functools import partial

import pytest
from playwright.sync_api import expect

from dtlab.data.paths import ROOT
from tests.browser.driver import free_port, serving, settle
from tests.browser.test_data import press, upload

PETS = b"kg,legs,pet\n1,4,cat\n3,4,cat\n9,2,emu\n"
STORED = """() => new Promise((resolve) => {
  const opening = indexedDB.open("dtlab-tables");
  opening.onsuccess = () => {
    const counting = opening.result.transaction("files").objectStore("files").count();
    counting.onsuccess = () => resolve(counting.result);
  };
})"""
NOTE_SOCKET = """const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (message) {
  window.socket = this;
  send.call(this, message);
};"""
REFUSALS = {
    "storage is full": """IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };""",
    "does not let": 'indexedDB.open = () => { throw new DOMException("", "SecurityError"); };',
}


def tree(page):
    return page.locator("[data-panel=tree]")


def test_a_table_and_its_choices_outlast_a_restart_and_a_reload_until_forgotten(browser, tmp_path):
    port = free_port()
    with browser.new_context() as context:
        page = context.new_page()
        with serving(tmp_path / "log", port=port, cwd=ROOT) as address:
            page.goto(f"{address}/data")
            upload(page, "pets.csv", PETS)
            press(page, "Use kg", "checkbox")
            press(page, "Use on every page")
            page.get_by_role("link", name="Watch it grow").click()
            expect(page.locator("[data-player] .sentence")).to_contain_text("legs ≤ 3")
            page.locator("[data-player]").evaluate("board => board.dataset.old = ''")
        with serving(tmp_path / "log", port=port, cwd=ROOT):
            sentence = page.locator("[data-player]:not([data-old]) .sentence")
            expect(sentence).to_contain_text("legs ≤ 3", timeout=90_000)

            other = context.new_page()
            other.goto(f"{address}/data")
            expect(tree(other)).to_contain_text("legs ≤ 3")
            upload(other, "more.csv", b"age,pet\n1,cat\n4,dog\n")
            expect(tree(other)).to_contain_text("age ≤ 2.5")
            press(other, "Use on every page")
            other.close()
            page.reload()
            expect(sentence).to_contain_text("legs ≤ 3")

            page.goto(f"{address}/data?dataset=own")
            press(page, "Forget my table")
            press(page, "Forget it for good")
            expect(page.locator(".st-key-dt-drop")).to_be_visible()
            assert "own" not in page.url
            assert page.evaluate(STORED) == 0


def test_a_table_outlasts_a_spell_offline_in_which_the_session_is_dropped(browser, tmp_path):
    env = os.environ | {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}
    with serving(tmp_path / "log", cwd=ROOT, env=env) as address, browser.new_context() as context:
        page, sent = context.new_page(), []
        page.add_init_script(NOTE_SOCKET)
        page.on("websocket", lambda socket: socket.on("framesent", partial(list.append, sent)))
        page.goto(f"{address}/data")
        upload(page, "pets.csv", PETS)
        press(page, "Use kg", "checkbox")
        press(page, "Use on every page")
        page.get_by_role("link", name="Watch it grow").click()
        expect(page.locator("[data-player] .sentence")).to_contain_text("legs ≤ 3")
        settle(page)

        context.set_offline(True)
        page.evaluate("socket.close()")
        page.wait_for_timeout(3000)  # the spell itself
        sent.clear()
        context.set_offline(False)
        settle(page)
        page.get_by_text("Entropy", exact=True).click()
        sentence = page.locator("[data-player] .sentence")
        expect(sentence).to_contain_text(re.compile("legs ≤ 3.*entropy", re.IGNORECASE))
        assert any(b"pets.csv" in frame for frame in sent), "the session outlived the spell"


# Holds the next write's transaction open, as a slow disk does.
SLOW_WRITE = """() => {
  const getAllKeys = IDBObjectStore.prototype.getAllKeys;
  IDBObjectStore.prototype.getAllKeys = function () {
    const dawdle = () => this.count().onsuccess = dawdle;
    dawdle();
    getAllKeys.call(this);
    return window.writing = {};
  };
}"""


@pytest.mark.parametrize("tab", ["webkit"], indirect=True)
def test_a_page_that_is_left_while_it_saves_does_not_lock_the_table_away(server, tab, tmp_path):
    (tmp_path / "pets.csv").write_bytes(PETS)
    tab.use_table(server, tmp_path / "pets.csv")
    tab.wait_for("() => location.search.includes('own')")
    tab.settle()
    tab.run(SLOW_WRITE)
    (tmp_path / "more.csv").write_bytes(b"age,pet\n1,cat\n4,dog\n")
    tab.upload(tmp_path / "more.csv")
    tab.wait_for("() => Boolean(window.writing)")
    tab.open(f"{server}/grow?dataset=own")
    tab.wait_for("() => document.querySelector('[data-panel=tree]')?.textContent.includes('pet')")


@pytest.mark.parametrize("cause", REFUSALS)
def test_storage_that_fails_is_said_once_and_the_table_still_works(visit, cause):
    page, sent = visit("/teach"), []
    page.add_init_script(REFUSALS[cause])
    page.on("websocket", lambda socket: socket.on("framesent", lambda _: sent.append(1)))
    page.goto("/data")
    upload(page, "pets.csv", PETS)
    expect(page.get_by_role("alert")).to_contain_text(cause)
    press(page, "Use kg", "checkbox")
    expect(tree(page)).to_contain_text("legs ≤ 3")
    settle(page)
    assert len(sent) < 10


def test_saving_resumes_once_there_is_room(visit):
    page = visit("/data")
    page.evaluate("() => { window.put = IDBObjectStore.prototype.put }")
    page.evaluate(f"() => {{ {REFUSALS['storage is full']} }}")
    upload(page, "more.csv", b"age,pet\n1,cat\n4,dog\n")
    expect(page.get_by_role("alert")).to_be_visible()
    settle(page)
    page.evaluate("() => { IDBObjectStore.prototype.put = window.put }")
    upload(page, "pets.csv", PETS)
    expect(page.get_by_role("alert")).to_have_count(0)
    page.reload()
    expect(page.locator(".sentence")).to_contain_text("pets.csv")


def test_a_table_too_large_for_one_message_comes_back_whole(visit):
    page, rng = visit("/data"), random.Random(0)
    rows = (f"{n % 7},{rng.randbytes(2000).hex()},{'ab'[n % 7 > 3]}\n" for n in range(1500))
    upload(page, "notes.csv", ("x,note,y\n" + "".join(rows)).encode())
    press(page, "Use on every page")
    page.reload()
    expect(page.locator(".sentence")).to_contain_text("In use: notes.csv, 1,500 rows")

    page.goto("/grow")
    settle(page)
    page.get_by_role("combobox", name="Data").click()
    page.get_by_role("option", name="your table").click()
    expect(page.locator("[data-player] .sentence")).to_contain_text("x ≤ 3.5")
