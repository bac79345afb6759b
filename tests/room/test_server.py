"""A real server: what its routes refuse, and what outlives it."""

import asyncio
import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from benchmarks.room_client import RoomClient
from dtlab.data.paths import ROOT
from dtlab.room import folder, limits, site, store
from dtlab.room.live import load
from dtlab.room.opening import open_room
from tests.browser.driver import free_port, serving
from tests.room.classroom import SOURCE, TEXT


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """A server that also has the lesson on /learn, and its data folder."""
    here = tmp_path_factory.mktemp("served")
    (here / "seeds.md").write_text(TEXT, encoding="utf-8")
    env = os.environ | {folder.VARIABLE: str(here / "data")}
    with serving(
        here / "log", flags=["--lessons", str(here / "seeds.md")], cwd=ROOT, env=env
    ) as address:
        yield address, here / "data"


@pytest.fixture
def room(served, data_folder, monkeypatch):
    """The server's address, a new room's code, and the teacher's cookie."""
    monkeypatch.setenv(folder.VARIABLE, str(served[1]))
    code = open_room(SOURCE)
    yield served[0], code, f"{folder.cookie_name()}={folder.teacher_key()}"
    store.room_store().delete(code)


def get(address, path, **headers):
    with closing(HTTPConnection(urlsplit(address).netloc, timeout=60)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        response.body = response.read()
        return response


def socket_of(address, **options):
    return connect(f"ws{address.removeprefix('http')}/{site.SOCKET}", proxy=None, **options)


def test_control_names_and_marks_need_the_key(room):
    address, code, cookie = room

    async def lesson():
        ada = await RoomClient.join(address, code, "Ada")
        assert await ada.command("forward")
        assert await ada.send("delete")
        for role in ("teacher", "projector"):
            stranger = await RoomClient.enter(address, code, role, cookie[:-1])
            assert stranger.view["asks"] == "key"
            assert await stranger.command("forward")
        teacher = await RoomClient.enter(address, code, "teacher", cookie)
        assert "Ada" in json.dumps(teacher.view)
        await teacher.command("remove", 0)
        assert await ada.answer("gini", "0.375")
        assert ada.view["kind"] == "door"

    asyncio.run(lesson())
    assert load(code).pace.lobby
    marks = f"/{site.FOLDER}/{code}/marks/marks-gradebook.csv"
    assert (get(address, marks).status, get(address, marks, Cookie=cookie).status) == (403, 200)


def test_the_key_leaves_the_address_before_any_page_is_shown(room):
    address, code, cookie = room
    for key, cookies in ((folder.teacher_key(), [cookie]), ("guess", [])):
        answer = get(address, f"/{site.PROJECTOR}?code={code}&key={key}")
        assert (answer.status, answer.headers["Location"]) == (
            303,
            f"./{site.PROJECTOR}?code={code}",
        )
        assert [each.split(";")[0] for each in answer.headers.get_all("Set-Cookie", [])] == cookies


def test_another_name_or_site_is_refused(room):
    address = room[0]
    assert get(address, "/room").status == 200
    assert get(address, "/room", Host="other.example").status == 403
    for origin in ("http://other.example", "http://127.0.0.1:1", "null"):
        with pytest.raises(InvalidStatus):
            socket_of(address, origin=origin)


@pytest.mark.parametrize(
    ("messages", "close_code"),
    [
        (["x" * (limits.MOST_MESSAGE_BYTES + 1)], 1009),
        (["[" * 2000], 1008),
        ([b"\x00"], 1008),
        ([json.dumps({"number": 1, "do": "ping"})] * 3 * limits.MESSAGES[0], 1008),
    ],
    ids=["large", "malformed", "binary", "rapid"],
)
def test_a_socket_that_breaks_a_limit_is_closed(room, messages, close_code):
    def talk(socket):
        for message in messages:
            socket.send(message)
        while True:
            socket.recv(30)

    with socket_of(room[0]) as socket, pytest.raises(ConnectionClosed) as closed:
        talk(socket)
    assert closed.value.rcvd.code == close_code


def test_a_teacher_s_lesson_is_shut_on_learn_while_its_room_is_open(room):
    address, code, cookie = room
    for path in (
        "/learn?lesson=seeds",
        "/dtlab-lessons/seeds.js",
        "/dtlab-lessons/seeds.review.js",
    ):
        assert get(address, path).status == 400
        assert get(address, path, Cookie=cookie).status == 200
    held = load(code).lesson.stops[1]["passages"][1]["picture"]["file"]
    assert get(address, f"/{site.FOLDER}/{held}.js").status == 404
    store.room_store().append(code, [], closed=True)
    assert b"EXPLANATION" in get(address, "/dtlab-lessons/seeds.js").body


def test_an_answer_that_cannot_be_stored_is_not_acknowledged(room):
    address, code, _ = room
    full = "CREATE TRIGGER full BEFORE INSERT ON events BEGIN SELECT RAISE(ABORT, 'full'); END"

    async def lesson():
        ada = await RoomClient.join(address, code, "Ada")
        with closing(sqlite3.connect(store.room_store().path)) as database:
            database.execute(full)
            refusal = await ada.answer("gini", "0.375", "first")
            database.execute("DROP TRIGGER full")
        assert refusal
        assert not ada.view["standings"]["gini"]["awaiting"]["text"]
        assert not await ada.answer("gini", "0.375", "first")

    asyncio.run(lesson())
    assert len(load(code).learners[0].answers["gini"]) == 1


def test_after_too_many_wrong_codes_only_those_who_have_joined_get_in(room):
    address, code, _ = room

    async def lesson():
        ada, guesser = await RoomClient.join(address, code, "Ada"), None
        for number in range(limits.WRONG_CODES[0] + 100):
            if number % 50 == 0:
                guesser = await RoomClient.enter(address, "")
            await guesser.send("hello", role="learner", code="A", token="")
            if "Too many" in guesser.view["said"]:
                break
        tried = await asyncio.gather(*(RoomClient.enter(address, code) for _ in range(2)))
        assert "code" in [each.view["asks"] for each in tried]
        assert (await RoomClient.enter(address, code, token=ada.token)).view["name"] == "Ada"

    asyncio.run(lesson())


def test_a_killed_server_keeps_its_links_and_every_acknowledged_answer_once(tmp_path):
    (tmp_path / "seeds.md").write_text(TEXT, encoding="utf-8")
    launcher, port, log = (
        ("-m", "dtlab", "room", str(tmp_path / "seeds.md")),
        free_port(),
        tmp_path / "log",
    )

    async def answer_all(address, code, tokens):
        cookie = f"{folder.cookie_name()}={folder.teacher_key()}"
        await (await RoomClient.enter(address, code, "teacher", cookie)).command("lead", 0)
        phones = await asyncio.gather(*(RoomClient.enter(address, code, token=t) for t in tokens))
        await asyncio.gather(*(p.send("join", name=p.token, id="") for p in phones))
        assert not any(await asyncio.gather(*(p.answer("gini", "0.811", "once") for p in phones)))

    printed, tokens = [], [f"{number:020}" for number in range(40)]
    for _ in range(2):
        with serving(log, launcher, port, cwd=ROOT) as address:
            printed.append(re.findall("^(?:Learners|Teacher): (.*)", log.read_text(), re.MULTILINE))
            assert get(address, "/dtlab-lessons/seeds.js").status == 404
            asyncio.run(answer_all(address, code := printed[0][0][-6:], tokens))
        assert [len(each.answers["gini"]) for each in load(code).learners] == [1] * 40
    assert printed[0] == printed[1]
    assert len(printed[0]) == 2


def test_the_command_names_a_lesson_that_it_cannot_find(data_folder):
    command = [sys.executable, "-m", "dtlab", "room", "workshp", "--port", str(free_port())]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, check=False)
    assert (done.returncode, "workshop" in done.stderr, data_folder.exists()) == (2, True, False)


@pytest.mark.parametrize(("host", "is_open"), [("127.0.0.1", True), ("0.0.0.0", False)])
def test_teach_needs_the_key_beyond_this_computer(open_page, monkeypatch, host, is_open):
    monkeypatch.setattr("dtlab.ui.internals.listening_host", lambda: host)
    monkeypatch.setattr("streamlit.runtime.context.ContextProxy.cookies", {})
    page = open_page("/teach", job="room")
    assert any(button.label == "Open a room" for button in page.button) == is_open
