"""A room's pictures, which are served only under names that it has sent to someone."""

import gzip
import hmac
import json
import threading
from collections.abc import Callable
from functools import lru_cache

import cachetools

from dtlab.lessons.compiled import PictureRef
from dtlab.lessons.files import as_script
from dtlab.lessons.pictures import still_picture
from dtlab.player.board_set import board_set
from dtlab.player.packing import to_json
from dtlab.room.folder import teacher_key
from dtlab.room.store import room_store

MOST_NAMES = 20_000
MOST_BYTES = 20_000_000

Drawing = Callable[[], bytes | None]


@lru_cache(MOST_NAMES)
def _name(key: str, code: str, what: str) -> str:
    """It cannot be guessed, and is the same after a restart."""
    return hmac.digest(key.encode(), f"{code} {what}".encode(), "sha256").hex()[:24]


class IssuedPictures:
    """Each is drawn when it is first fetched, in a thread, so that no socket waits for it."""

    def __init__(self, code: str) -> None:
        self.code, self._key, self._lock = code, teacher_key(), threading.Lock()
        self._drawings = cachetools.LRUCache[str, Drawing](MOST_NAMES)
        kept = cachetools.LRUCache[object, bytes](MOST_BYTES, getsizeof=len)
        self.script = cachetools.cached(kept, condition=threading.Condition())(self._script)

    def stored(self, ref: PictureRef) -> PictureRef:
        file = ref["file"]
        return {**ref, "file": self._issue(file, lambda: room_store().picture(self.code, file))}

    def drawn(
        self, what: str, board: Callable[[], bytes], description: str, page: str = ""
    ) -> PictureRef:
        """`what` must differ whenever the board does, and `board` may read nothing that changes."""
        file = self._issue(what, lambda: to_json(board_set([json.loads(board())])))
        return {**still_picture(file, description), "page": page, "speaks": True}

    def _issue(self, what: str, drawing: Drawing) -> str:
        name = _name(self._key, self.code, what)
        with self._lock:
            self._drawings[name] = drawing
        return name

    def has(self, name: str) -> bool:
        with self._lock:
            return name in self._drawings

    def _script(self, name: str) -> bytes:
        """In gzip."""
        with self._lock:
            drawing = self._drawings[name]
        return gzip.compress(as_script(name, drawing() or b"null"), 5)
