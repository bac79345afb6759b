"""A lesson's text and the files beside it, from a folder, a zip or memory."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from dtlab.lab.cache import CacheKey, HoldsTable
from dtlab.lessons.errors import quoted

MOST_TEXT_BYTES = 200_000
MOST_FILE_BYTES = 50_000_000
MOST_ZIPPED_FILES = 200
LONGEST_SLUG = 60


def _no_files(name: str) -> bytes:
    raise FileNotFoundError(name)


@dataclass(frozen=True)
class LessonSource(HoldsTable):
    name: str  # of the lesson's file
    text: str
    read: Callable[[str], bytes] = field(default=_no_files, repr=False)
    private: bool = False  # a visitor's own, which the server must soon forget

    def cache_key(self) -> CacheKey:
        return CacheKey((self.name, self.text, self.read), self.private)

    @property
    def slug(self) -> str:
        """Names the lesson in addresses and saved work. A leading number only sets the order."""
        return slug_of(Path(self.name).stem)

    def file(self, name: str) -> bytes:
        """A file in the lesson's own folder. Raises ValueError for any other."""
        path = PurePosixPath(name.replace("\\", "/"))
        if path.is_absolute() or ".." in path.parts or ":" in name:
            raise ValueError(f"{quoted(name)} is outside the lesson's folder.")
        try:
            return self.read(str(path))
        except (OSError, KeyError):
            raise ValueError(f"The lesson's folder has no file {quoted(name)}.") from None


def slug_of(stem: str) -> str:
    words = re.findall(r"[^\W_]+", re.sub(r"^\d+[-_. ]+", "", stem).lower())
    return "-".join(words)[:LONGEST_SLUG] or "lesson"


def from_memory(name: str, text: str, files: Mapping[str, bytes]) -> LessonSource:
    return LessonSource(name, text, files.__getitem__, private=True)


def from_path(path: Path) -> list[LessonSource]:
    """The lessons in a Markdown file, a folder or a zip, in order of name."""
    if not path.exists():
        raise ValueError(f"There is no lesson or folder at {path}.")
    if path.suffix.lower() == ".zip":
        return from_zip(_read_limited(path))
    paths = [each for each in path.iterdir() if is_lesson(each.name)] if path.is_dir() else [path]
    if not paths:
        raise ValueError(f"{path} holds no lesson. A lesson is a file whose name ends in .md.")
    return [_from_file(each) for each in sorted(paths, key=lambda each: _order(each.name))]


def from_zip(content: bytes) -> list[LessonSource]:
    files = unzipped(content)

    def lesson(path: PurePosixPath) -> LessonSource:
        text = decode(path.name, files[str(path)])
        return LessonSource(path.name, text, lambda name: files[str(path.parent / name)])

    paths = [path for path in map(PurePosixPath, files) if is_lesson(path.name)]
    if not paths:
        raise ValueError("The zip holds no lesson. A lesson is a file whose name ends in .md.")
    return [lesson(path) for path in sorted(paths, key=lambda path: _order(path.name))]


def unzipped(content: bytes) -> dict[str, bytes]:
    """By path. Hidden files, such as those that macOS adds, are left out."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except zipfile.BadZipFile:
        raise ValueError("This is not a zip file, or it is damaged.") from None
    check_total([member.file_size for member in archive.infolist()])
    files = {}
    for member in archive.infolist():
        path = PurePosixPath(member.filename)
        if member.is_dir() or path.is_absolute() or any(p.startswith(".") for p in path.parts):
            continue
        try:
            files[str(path)] = archive.read(member)
        except (zipfile.BadZipFile, zlib.error, RuntimeError):
            raise ValueError(
                f"{quoted(member.filename)} is damaged or locked in the zip."
            ) from None
    return files


def check_total(sizes: Sequence[int]) -> None:
    if len(sizes) > MOST_ZIPPED_FILES or sum(sizes) > 2 * MOST_FILE_BYTES:
        limits = f"{MOST_ZIPPED_FILES} files and {2 * MOST_FILE_BYTES // 10**6} MB"
        raise ValueError(f"A zip of lessons, or a draft, may hold up to {limits}.")


def decode(name: str, content: bytes) -> str:
    if len(content) > MOST_TEXT_BYTES:
        raise ValueError(f"{name} is over {MOST_TEXT_BYTES // 1000} kB, too long for a lesson.")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise ValueError(f"{name}, line {line}: This is not UTF-8. Save it as UTF-8.") from None


def _from_file(path: Path) -> LessonSource:
    folder = path.resolve().parent

    def read(name: str) -> bytes:
        if not (beside := (folder / name).resolve()).is_relative_to(folder):
            raise ValueError(f"{quoted(name)} links to a file outside the lesson's folder.")
        return _read_limited(beside)

    return LessonSource(path.name, decode(path.name, _read_limited(path)), read)


def _read_limited(path: Path) -> bytes:
    if not path.is_file():
        raise FileNotFoundError(path)
    if path.stat().st_size > MOST_FILE_BYTES:
        raise ValueError(f"{path.name} is over {MOST_FILE_BYTES // 10**6} MB.")
    return path.read_bytes()


def is_lesson(name: str) -> bool:
    name = name.lower()
    return name.endswith(".md") and not name.startswith(".") and name != "readme.md"


def _order(name: str) -> list[str]:
    """So that week2 comes before week10."""
    return [part.zfill(9) if part.isdigit() else part for part in re.split(r"(\d+)", name.lower())]
