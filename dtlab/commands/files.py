"""How every command writes: a file is replaced whole, or stays as it was."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Write each file beside its place, and move them in only when all have been written."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            with _naming(path):
                if path.exists() and not path.is_file():  # such as /dev/stdout: nothing to lose
                    path.write_bytes(content)
                else:
                    drafts[path] = path.resolve().with_name(f".dtlab-{secrets.token_hex(8)}.tmp")
                    _write_draft(drafts[path], content, path)
        for path, draft in drafts.items():
            with _naming(path):
                draft.replace(path.resolve())  # a symbolic link stays, and leads to the new file
    finally:
        for draft in filter(os.path.exists, drafts.values()):
            draft.unlink()


def _write_draft(draft: Path, content: bytes, replaced: Path) -> None:
    with draft.open("xb") as file:
        if replaced.exists():
            if not os.access(replaced, os.W_OK):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
            shutil.copymode(replaced, draft)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OSError(f"Cannot write {path}: {error.strerror}.") from None
