"""A teacher's lessons beside the course, and previews."""

import gc

from dtlab.lessons import served
from dtlab.lessons.course import built_in, of_lessons
from dtlab.lessons.draft import LessonDraft

TEXT = "---\ntable: t.csv\n---\n## One\n![](/grow)\n\nIt has {{rows}} rows.\n"


def test_edits_to_a_lesson_or_its_table_show_and_a_mistake_keeps_the_last_good_one(tmp_path):
    lesson, table = tmp_path / "mine.md", tmp_path / "t.csv"
    lesson.write_text(TEXT)
    table.write_text("x,y\n1,a\n2,b\n")
    shown = served.ServedLessons([tmp_path])
    assert shown.refresh() == {}
    *ours, mine = shown.course.index["lessons"]
    assert (ours, mine["group"]) == (built_in().index["lessons"], served.GROUP)
    compiled = shown.course.compiled("mine")
    shown.refresh()
    assert shown.course.compiled("mine") is compiled

    table.write_text("x,y\n1,a\n2,b\n3,b\n")
    shown.refresh()
    assert b"It has 3 rows" in shown.course.file("mine")
    lesson.write_text(TEXT.replace("rows}}", "rowz}}"))
    assert "mine.md, line 7" in shown.refresh()["mine"][0]
    assert b"It has 3 rows" in shown.course.file("mine")
    lesson.write_text(TEXT.replace("It has", "There are"))
    (tmp_path / "more.md").write_text("## Two")
    assert shown.refresh() == {}
    assert b"There are 3" in shown.course.file("mine")
    assert "more" in shown.course.sources


def test_a_lesson_cannot_take_the_name_of_one_in_the_course(tmp_path):
    (tmp_path / "overfitting.md").write_text("## Mine")
    shown = served.ServedLessons([tmp_path])
    assert "Rename" in shown.refresh()[""][0]
    assert shown.course is built_in()


def test_a_preview_ends_with_its_holder():
    course = of_lessons([LessonDraft("a.md", "## A").source()])
    preview = served.Preview("secret", course, course.compiled("a"))
    key = preview.key
    assert served.previews[key] is preview
    del preview
    gc.collect()
    assert key not in served.previews
