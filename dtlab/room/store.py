"""Rooms in SQLite. Each has its lesson, its pictures, and a log of all that happened in it."""

import secrets
import sqlite3
import threading
import time
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

from dtlab.room import limits
from dtlab.room.folder import data_folder, private_file

VERSION = 1
FILE = "rooms.sqlite3"
CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ2346789"  # no vowels, so no words, and nothing like 0, 1 or 5
CODE_LENGTH = 6

_TABLES = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS rooms (
    code TEXT PRIMARY KEY, slug TEXT NOT NULL, title TEXT NOT NULL, digest TEXT NOT NULL,
    opened REAL NOT NULL, asks_id INTEGER NOT NULL, closed INTEGER NOT NULL, lesson TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS pictures (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE, name TEXT NOT NULL,
    deflated BLOB NOT NULL, PRIMARY KEY (room, name)
);
CREATE TABLE IF NOT EXISTS events (
    number INTEGER PRIMARY KEY, room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    event TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS events_by_room ON events (room);
PRAGMA user_version = {VERSION};
COMMIT;
"""
_ENTRY = "SELECT code, slug, title, digest, opened, asks_id, closed FROM rooms"


class StoreError(ValueError):
    """A sentence for the teacher."""


class RoomEntry(NamedTuple):
    code: str
    slug: str
    title: str
    digest: str  # of the lesson's text and table
    opened: float  # in seconds since 1970
    asks_id: bool
    closed: bool


class RoomStore:
    """Any thread may call it. What a method has written when it returns is on the disk."""

    def __init__(self, path: Path) -> None:
        self.path, self._lock = private_file(path), threading.Lock()
        self._database = sqlite3.connect(path, timeout=30, check_same_thread=False)
        with self._transaction() as database:
            if (version := database.execute("PRAGMA user_version").fetchone()[0]) > VERSION:
                raise StoreError(f"A newer release wrote {path}. Upgrade dtlab to open its rooms.")
            database.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;" + _TABLES * (not version)
            )

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._database:
                yield self._database
        except sqlite3.Error as error:
            raise StoreError(f"The rooms in {self.path} cannot be used: {error}.") from error

    def add(
        self, about: tuple[str, str, str], asks_id: bool, lesson: str, pictures: Mapping[str, bytes]
    ) -> str:
        """`about` is the lesson's slug, title and digest. Returns the new room's code."""
        deflated = {name: zlib.compress(content) for name, content in pictures.items()}
        with self._transaction() as database:
            taken = {code for (code,) in database.execute("SELECT code FROM rooms")}
            if len(taken) >= limits.MOST_ROOMS:
                raise StoreError(f"There are {len(taken)} rooms already. Delete one on Teach.")
            while (code := "".join(map(secrets.choice, [CODE_LETTERS] * CODE_LENGTH))) in taken:
                pass
            room = (code, *about, time.time(), asks_id, lesson)
            database.execute("INSERT INTO rooms VALUES (?, ?, ?, ?, ?, ?, 0, ?)", room)
            rows = ((code, *each) for each in deflated.items())
            database.executemany("INSERT INTO pictures VALUES (?, ?, ?)", rows)
        return code

    def entries(self) -> list[RoomEntry]:
        """The newest first."""
        with self._transaction() as database:
            return list(map(RoomEntry._make, database.execute(f"{_ENTRY} ORDER BY opened DESC")))

    def read(self, code: str) -> tuple[RoomEntry, str, list[str]] | None:
        """A room, with its lesson and its events as JSON."""
        with self._transaction() as database:
            if not (entry := database.execute(f"{_ENTRY} WHERE code = ?", (code,)).fetchone()):
                return None
            [lesson] = database.execute(
                "SELECT lesson FROM rooms WHERE code = ?", (code,)
            ).fetchone()
            log = database.execute(
                "SELECT event FROM events WHERE room = ? ORDER BY number", (code,)
            )
            return RoomEntry._make(entry), lesson, [event for (event,) in log]

    def picture(self, code: str, name: str) -> bytes | None:
        with self._transaction() as database:
            wanted = "SELECT deflated FROM pictures WHERE room = ? AND name = ?"
            found = database.execute(wanted, (code, name)).fetchone()
        return zlib.decompress(found[0]) if found else None

    def append(self, code: str, events: Sequence[str], closed: bool) -> None:
        # One statement for them all, since each must wait its turn for the interpreter.
        add = "INSERT INTO events (room, event) SELECT ?, value FROM json_each(?) ORDER BY key"
        with self._transaction() as database:
            database.execute(add, (code, f"[{','.join(events)}]"))
            close = "UPDATE rooms SET closed = :closed WHERE code = :code AND closed != :closed"
            database.execute(close, {"code": code, "closed": closed})

    def delete(self, code: str) -> None:
        """Its names and answers are overwritten, in the write-ahead log too."""
        with self._transaction() as database:
            database.execute("DELETE FROM rooms WHERE code = ?", (code,))
        with self._transaction() as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def room_store() -> RoomStore:
    return _store_in(data_folder())


@cache
def _store_in(folder: Path) -> RoomStore:
    return RoomStore(folder / FILE)


def stored_rooms() -> list[RoomEntry]:
    """Looking makes no file."""
    return room_store().entries() if (data_folder() / FILE).exists() else []
