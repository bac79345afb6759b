"""Drive the system's own WebKit, Firefox and Chromium alike, by WebDriver's commands.

Playwright drives only its own builds of the first two, which it would have to download.
"""

import json
import os
import socket
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection

from tests.browser.driver import IDLE, free_port
from tests.browser.programs import PATIENCE, find, running

KEYS = {"PageDown": "\ue00f", "PageUp": "\ue00e"}
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # WebDriver's key for an element's id
WITH_TEXT = """(selector, text) => [...document.querySelectorAll(selector)]
  .find((each) => each.textContent.includes(text) && !each.disabled)"""
SHOWN = "() => location.href + '\\n' + document.body.innerText"


class Tab:
    def wait_for(self, function, *args):
        """What a JavaScript function returns, once that is not false."""
        deadline = time.monotonic() + PATIENCE
        while not (found := self.run(function, *args)):
            assert time.monotonic() < deadline, (function, args, self.run(SHOWN))
            time.sleep(0.05)
        return found

    def settle(self):
        self.run("() => { window.idleSince = undefined }")
        self.wait_for(IDLE)

    def use_table(self, app, path):
        """Upload it on Your data, and make it the table of every page."""
        self.open(f"{app}/data")
        self.settle()
        self.upload(path)
        self.click("button", "Use on every page")


class ChromiumTab(Tab):
    def __init__(self, page):
        self.page = page

    def open(self, address):
        self.page.goto(address)

    def reload(self):
        self.page.reload()

    def run(self, function, *args):
        return self.page.evaluate(f"(args) => ({function})(...args)", list(args))

    def press(self, key):
        self.page.keyboard.press(key)

    def click(self, selector, text=""):
        self.page.locator(selector, has_text=text).first.click()

    def upload(self, path):
        self.page.locator("input[type=file]").first.set_input_files(path)


class WebDriverTab(Tab):
    """`send` takes a command's Marionette name, its HTTP method and path, and its arguments."""

    def __init__(self, send):
        self.send = send
        send("SetWindowRect", "POST /window/rect", width=1280, height=800)

    def open(self, address):
        self.send("Navigate", "POST /url", url=address)

    def reload(self):
        self.send("Refresh", "POST /refresh")

    def run(self, function, *args):
        script = f"return ({function})(...arguments)"
        return self.send("ExecuteScript", "POST /execute/sync", script=script, args=args)

    def press(self, key):
        presses = [{"type": kind, "value": KEYS[key]} for kind in ("keyDown", "keyUp")]
        keyboard = {"type": "key", "id": "keyboard", "actions": presses}
        self.send("PerformActions", "POST /actions", actions=[keyboard])

    def click(self, selector, text=""):
        self.wait_for(WITH_TEXT, selector, text)
        # Unlike Playwright, WebDriver clicks a place even if the button has just moved from it.
        if self.run("() => Boolean(document.querySelector('[data-testid=stApp]'))"):
            self.settle()
        element = self.wait_for(WITH_TEXT, selector, text)[ELEMENT]
        self.send("ElementClick", f"POST /element/{element}/click", id=element)

    def upload(self, path):
        element = self.wait_for(WITH_TEXT, "input[type=file]", "")[ELEMENT]
        self.send("ElementSendKeys", f"POST /element/{element}/value", id=element, text=str(path))


@contextmanager
def webkit(folder):
    port = free_port()
    command = [find("xvfb-run"), "-a", "-s", "-screen 0 1280x900x24"]
    command += [find("WebKitWebDriver"), "--host=127.0.0.1", f"--port={port}"]
    env = os.environ | {f"XDG_{kind}_HOME": str(folder) for kind in ("CACHE", "CONFIG", "DATA")}
    # With no GPU, WebKit composites through Mesa's software driver, which sometimes crashes.
    env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"

    def request(method, path, body):
        with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as driver:
            driver.request(method, path, json.dumps(body) if method == "POST" else None)
            reply = driver.getresponse()
            value = json.load(reply)["value"]
        assert reply.status == 200, value
        return value

    def send(_name, route, **body):
        method, path = route.split()
        return request(method, f"/session/{session}{path}", body)

    with running(command, port, folder / "webkit.log", env=env):
        session = request("POST", "/session", {"capabilities": {}})["sessionId"]
        yield WebDriverTab(send)


@contextmanager
def firefox(folder):
    """Firefox takes WebDriver's commands itself, over Marionette: JSON, after its length."""
    port = free_port()
    (folder / "user.js").write_text(f'user_pref("marionette.port", {port});')
    command = [find("firefox-esr", "firefox"), "--headless", "--marionette", "--profile", folder]

    def receive():
        length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
        return json.loads(stream.read(int(length)))

    def send(name, _route="", **body):
        message = json.dumps([0, 0, f"WebDriver:{name}", body]).encode()
        connection.sendall(b"%d:%s" % (len(message), message))
        _, _, error, result = receive()
        assert error is None, error
        return result and result.get("value")

    with (
        running(command, port, folder / "firefox.log"),
        socket.create_connection(("127.0.0.1", port), PATIENCE) as connection,
        connection.makefile("rb") as stream,
    ):
        receive()  # its greeting
        send("NewSession")
        yield WebDriverTab(send)
