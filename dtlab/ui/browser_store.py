"""Keep a visitor's work in their own browser, so that it outlasts their session on the server.

A store holds one document: JSON, with `bytes` allowed anywhere in it. Bytes travel only when they
are new, so a small change to a large document is cheap. The browser speaks, and so sets off a
rerun, only to hand the document over or to say that something went wrong.
"""

import base64
import hashlib
import json
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from uuid import uuid4

import streamlit as st

from dtlab.ui import triggers

MOST_BYTES = 120 * 2**20
SMALL_BYTES = 2 * 2**20  # one this small is fetched before it is needed
FAILURES = {
    "full": "This browser's storage is full",
    "blocked": "This browser does not let the app store anything",
}
_FILE = "$file"
_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


@dataclass
class BrowserStore:
    """Get one from `store`. Each run may draw one of `fetch` and `save`, but not both."""

    name: str
    heard: bool = False  # whether the browser has said what it holds
    is_large: bool = False  # it holds a document that comes only when it is waited for
    failure: str = ""  # a key of FAILURES
    _request: str = field(default_factory=lambda: uuid4().hex)
    _pieces: list[str] = field(default_factory=list)  # of the fetched document, until it is opened
    _digests: dict[bytes, str] = field(default_factory=dict)  # of the files that the browser has
    _order: dict[str, Any] | None = None
    _readable: bool = True

    def fetch(self, *, wait: bool) -> bool:
        """Ask for the document. True once the browser has answered; then call `open`.

        With `wait`, an answer is sure to come, and sets off a rerun. Without, a small document
        comes, and a large one only sets `is_large`.
        """
        if st.context.url is None:  # there is no browser to ask
            self.heard = True
        if not self.heard:
            # Streamlit can drop an answer, so each run that waits asks anew.
            if wait or self._order is None:
                most, start = MOST_BYTES if wait else SMALL_BYTES, sum(map(len, self._pieces))
                self._give("read", waits=wait, most=most, request=self._request, start=start)
            self._draw()
        return self.heard

    def open(self, use: Callable[[Any], None]) -> None:
        """Give the fetched document, if any, to `use`, once. Raises ValueError if it is damaged."""
        if not self.heard or not self._pieces:
            return
        try:
            if (packed := json.loads("".join(self._pieces))) is not None:
                document, self._digests = unpack(packed)
                use(document)
        except ValueError:
            self._pieces = []
            raise
        self._pieces = []  # only now, since a rerun may have interrupted `use`

    def save(self, document: object) -> None:
        """Call this on every run, inside the fragment that changes the document.

        None leaves the browser as it is. Nothing is written over a document that was never read.
        """
        if document is not None and self.heard and self._readable:
            self._write(document)
        self._draw()

    def erase(self) -> None:
        """Remove the document, and other tabs' copies, at the next `save(None)`."""
        self._digests = {}
        self._give("erase")

    def _write(self, document: object) -> None:
        text, digests = _outline(document, self._digests)
        size = len(text) + sum(map(len, digests))
        if size > MOST_BYTES:
            self.failure, self._order = "full", None
            return
        record = {"text": text, "files": list(digests.values()), "size": size}
        given = {
            digest: _encoded(data) for data, digest in digests.items() if data not in self._digests
        }
        if given or self._order is None or self._order.get("record") != record:
            self._give("write", record=record, given=given)
        self._digests = digests

    def _give(self, action: str, **details: object) -> None:
        self._order = {"id": uuid4().hex, "name": self.name, "action": action, **details}

    def _draw(self) -> None:
        if (order := self._order) is None:
            return
        component = st.components.v2.component("dtlab_browser_store", js=_SCRIPT)
        key = f"dt-store-{self.name}"
        component(
            key=key,
            data=order | {"failure": self.failure},
            on_report_change=lambda: self._hear(triggers.heard(key, "report")),
        )
        if order.get("given"):  # a browser that missed the files asks for them
            self._give("write", record=order["record"], given={})

    def _hear(self, report: object) -> None:
        if not isinstance(report, dict):
            return
        if isinstance(lacking := report.get("lacking"), list):
            self._digests = {data: d for data, d in self._digests.items() if d not in lacking}
        if report.get("failure") in ("", *FAILURES):
            self.failure = report["failure"]
        if self.heard:
            return
        self.is_large |= report.get("large") is True
        size = sum(map(len, self._pieces))
        if self.failure:
            self.heard, self._order, self._readable, self._pieces = True, None, False, []
        elif report.get("start") == size and isinstance(report.get("piece"), str):
            self._pieces.append(report["piece"])
            # Base 64 makes a file a third longer, so no true document is twice the limit.
            self.heard, self._order = bool(report.get("last")) or size > 2 * MOST_BYTES, None


def store(name: str) -> BrowserStore:
    """This visitor's store of that name."""
    found: BrowserStore = st.session_state.setdefault(f"dt-stored-{name}", BrowserStore(name))
    return found


def pack(document: object) -> dict[str, Any]:
    """A document as the browser holds it and hands it back."""
    text, digests = _outline(document, {})
    return {"text": text, "files": {digest: _encoded(data) for data, digest in digests.items()}}


def unpack(packed: Mapping[str, Any]) -> tuple[Any, dict[bytes, str]]:
    """The document, and the digest of each of its files."""
    try:
        files, room = {}, MOST_BYTES
        for digest, text in packed["files"].items():
            reader = zlib.decompressobj()
            files[digest] = reader.decompress(base64.b64decode(text), room + 1)
            room -= len(files[digest])
            if not reader.eof or room < 0:
                raise ValueError("a stored file is cut short or too large")
        document = json.loads(
            packed["text"], object_hook=lambda part: files[part[_FILE]] if _FILE in part else part
        )
    except (KeyError, TypeError, AttributeError, RecursionError, zlib.error) as error:
        raise ValueError("the stored document is damaged") from error
    return document, {data: digest for digest, data in files.items()}


def _outline(document: object, known: Mapping[bytes, str]) -> tuple[str, dict[bytes, str]]:
    """The document as JSON, with a digest in place of each file."""
    digests: dict[bytes, str] = {}

    def refer(data: object) -> dict[str, str]:
        if not isinstance(data, bytes):
            raise TypeError(f"cannot store a {type(data).__name__}")
        digests[data] = known.get(data) or digests.get(data) or hashlib.sha256(data).hexdigest()
        return {_FILE: digests[data]}

    return json.dumps(document, default=refer, separators=(",", ":")), digests


def _encoded(data: bytes) -> str:
    return base64.b64encode(zlib.compress(data, 1)).decode("ascii")
