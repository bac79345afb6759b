"""Drafts. stored_drafts_1.json is what browsers already hold: never change it."""

import json
from pathlib import Path

import pytest

from dtlab.lessons import draft
from dtlab.lessons.compiler import compile_lesson, mistakes_in
from dtlab.lessons.draft import LessonDraft, opened
from dtlab.publish.site import zipped
from dtlab.ui import browser_store

HERE = Path(__file__).parent
TEXT = "---\ntable: data/é.csv\n---\n\n## One\n\n![](/grow)\n"
DRAFT = LessonDraft("week-1.md", TEXT, {"data/é.csv": b"x,y\n1,a\n2,b\n", "$file": b""})


def test_the_pinned_sample_opens_whole():
    packed = json.loads((HERE / "stored_drafts_1.json").read_text("utf-8"))
    first, second = draft.load(browser_store.unpack(packed)[0])
    assert (first, second) == (DRAFT, LessonDraft("talk.md", "## Unfinished {{"))
    assert list(compile_lesson(first.source()).table.own.target) == ["a", "b"]


def test_a_stored_draft_keeps_its_edition():
    (again,) = draft.load(browser_store.unpack(browser_store.pack(draft.dump([DRAFT])))[0])
    assert (again, again.edition) == (DRAFT, DRAFT.edition)


@pytest.mark.parametrize(
    ("change", "said"),
    [({"version": 2}, "newer"), ({"drafts": [{}]}, "damaged"), ({"format": "x"}, "damaged")],
)
def test_what_cannot_be_opened_says_why(change, said):
    with pytest.raises(ValueError, match=said):
        draft.load(draft.dump([DRAFT]) | change)


def test_a_download_reopens_even_when_it_was_zipped_again_on_a_mac():
    assert opened({"a.zip": zipped(DRAFT.folder)}, None) == DRAFT
    again = {f"week/{name}": content for name, content in DRAFT.folder.items()}
    again["week/week-1.md"] = b"\xef\xbb\xbf" + TEXT.replace("\n", "\r\n").encode()
    again |= {"__MACOSX/week/._week-1.md": b"\0", "week/.DS_Store": b"\0"}
    assert opened({"a.ZIP": zipped(again)}, None) == DRAFT


def test_other_files_join_the_draft():
    assert opened({"a.png": b"1"}, DRAFT).files == {**DRAFT.files, "a.png": b"1"}
    for uploads in ({"a.png": b"1"}, {"a.md": b"", "b.md": b""}, {"a.zip": b"no"}):
        with pytest.raises(ValueError, match=r"lesson|zip"):
            opened(uploads, None)


def test_each_stop_s_mistake_is_found_and_none_is_made_up():
    text = (
        "## A\n![](/grow?show=tre)\n"  # 2
        "## B\n{{gain}} is a fact of the picture that failed.\n"
        "## C\n::: chioce c\n:::\n"  # 6
        "## D\n![](/grow?step=1)\n\n{{gian}}\n"  # 11
        "## E\n{{gain}}\n\n::: number e\nHow many?\n\n- [ ] 1\n:::\n"  # 15
    )
    assert [each.line for each in mistakes_in(LessonDraft("a.md", text).source())] == [2, 6, 11, 15]
