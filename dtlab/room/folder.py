"""The user's data folder, and the teacher's key that is kept in it."""

import hashlib
import hmac
import os
import secrets
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import platformdirs

VARIABLE = "DTLAB_DATA_DIR"
KEY_FILE = "teacher-key"


def data_folder() -> Path:
    return Path(os.environ.get(VARIABLE) or platformdirs.user_data_dir("dtlab", appauthor=False))


def private_file(path: Path) -> Path:
    """Make it, if need be, so that only this user can read it."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.touch(mode=0o600)
    return path


def teacher_key() -> str:
    """Made on first use. It outlives the server, so that a teacher's links do too."""
    return _key_in(data_folder())


@cache
def _key_in(folder: Path) -> str:
    path = folder / KEY_FILE
    if not path.exists() or not path.read_text(encoding="utf-8").strip():
        private_file(path).write_text(f"{secrets.token_urlsafe(18)}\n", encoding="utf-8")
    return path.read_text(encoding="utf-8").strip()


def is_teacher_key(text: str) -> bool:
    return hmac.compare_digest(text.strip().encode(errors="replace"), teacher_key().encode())


def cookie_name() -> str:
    """Servers on one host share their cookies, so each key has a name of its own."""
    return f"dtlab-teacher-{hashlib.sha256(teacher_key().encode()).hexdigest()[:6]}"


def holds_key(cookies: Mapping[str, str]) -> bool:
    return is_teacher_key(cookies.get(cookie_name(), ""))
