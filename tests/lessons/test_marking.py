import csv
import io
from pathlib import Path

import pytest

from dtlab.commands.cli import main
from dtlab.exercises.grading import grade
from dtlab.exercises.handin import LessonProgress, Submission, dump
from dtlab.exercises.marking import Attempt, TaskId
from dtlab.exercises.roster import read_roster
from dtlab.lessons.compiled import SHOWN
from dtlab.lessons.compiler import compile_lesson
from dtlab.lessons.course import built_in
from dtlab.lessons.marking import grade_answers, mark_scheme
from dtlab.lessons.source import from_memory
from dtlab.publish import gradebooks
from dtlab.topics.exercises.class_board import class_board
from tests.exercises.test_roster import CANVAS, MOODLE

TEXT = """---
title: Week (3)
---
## One
::: number gini
What is $1 - \\frac{10}{16}$?

- [x] 0.375 ± 0.005
- [ ] 0.811 -- That is its entropy. -- =entropy
:::
::: choice why
Why?

- [ ] Too deep
- [x] It is *pure*
:::
::: choice hunch guess
Guess.

- [ ] A
- [x] B
:::
"""
LESSON = compile_lesson(from_memory("week.md", TEXT, {}))
WHY = "It is pure"
GINI = {TaskId("gini"): Attempt(("0.56",))}


def handed_in(name, student_id="", slug="week", attempts=None, **answers):
    lessons = {slug: LessonProgress(answers=answers)}
    work = Submission(name=name, student_id=student_id, lessons=lessons, attempts=attempts or {})
    return f"{name}-{work.id}.json", dump(work).encode()


def rows(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def totals(report):
    return {each.name: report.total(each) for each in report.learners}


@pytest.mark.parametrize(
    ("answers", "result"),
    [
        ({"gini": ["3/8"]}, "right first time"),
        ({"gini": ["words", "0.38"]}, "right first time"),
        ({"gini": ["0.811", "37.5%"]}, "right"),
        ({"gini": ["0.811", SHOWN, "0.375"]}, "solution shown"),
        ({"gini": ["0.811", SHOWN], "gini~1": ["0.375"]}, "right"),
        ({"gini": ["0.811"]}, "wrong"),
        ({"hunch": ["B"], "gone": ["1"]}, "not tried"),
    ],
)
def test_an_answer_is_marked_as_the_reader_marks_it(answers, result):
    report = grade_answers([("A", "", answers)], LESSON)
    assert report.questions == ["week/gini", "week/why"]
    assert report.learners[0].result("week/gini") == result


@pytest.mark.parametrize(
    ("changes", "result"),
    [
        ({"What is": "Work out", "Why?": "Why so?"}, "right"),
        ({"Week (3)": "Week 3", "## One": "## Zero\nNew.\n## First"}, "right"),
        ({"[x] 0.375": "[ ] 0.375", "[ ] 0.811": "[x] 0.811"}, "right first time"),
        ({"{10}": "{8}", "0.375": "0.5"}, "not tried"),
        ({"What is": "Another lesson's", "Week (3)": "Week 4"}, "not tried"),
    ],
)
def test_tries_outlast_a_correction_and_never_pass_to_another_question(changes, result):
    saved = f"gini@{next(LESSON.questions)['solution']['fingerprint']}"
    file, text = handed_in("Ana", slug="week@abcd", **{saved: ("0.811", "0.375")}), TEXT
    for old, new in changes.items():
        text = text.replace(old, new)
    report = grade([file], scheme=mark_scheme([compile_lesson(from_memory("week.md", text, {}))]))
    assert report.learners[0].result("week/gini") == result
    assert any("week/gini" in n and "Ana" in n for n in report.notices) == (result == "not tried")


def test_a_teacher_s_lesson_is_not_marked_as_the_course_s_of_the_same_name():
    files = [handed_in("Ana", slug="pruning@abcd", **{"second-cut@0000": ("1",)})]
    assert grade(files, scheme=mark_scheme(files=files)).unknown_lesson == "pruning"


def test_the_class_summary():
    records = [
        ("A", "", {"gini": ["0.375"], "why": ["Too deep", WHY]}),
        ("A", "", {"gini": ["0.811", "0.375"]}),
        ("B", "", {"gini": ["0.811"], "why": ["Too deep"]}),
    ]
    report = grade_answers(records, LESSON)
    assert [rate[:4] for rate in report.success_rates()] == [
        (1, 0, 2, "week/why"),
        (2, 1, 3, "week/gini"),
    ]
    assert report.commonest() == [("=entropy", 2, ["What is 1−10/16?"])]
    assert list(totals(report).values()) == [2, 1, 0]
    assert list(totals(grade_answers(records, LESSON, first_try=True)).values()) == [1, 0, 0]
    assert rows(report.csv())[2][10:12] == [WHY, WHY]
    assert "'=entropy" in rows(report.csv())[1]
    assert b"Marked 3 learners" in class_board(report)


def test_two_devices_make_one_row_in_either_order():
    files = [
        handed_in("Ana", "007123", gini=("0.1", SHOWN), why=(WHY,)),
        handed_in("Ana López", " 7123", gini=("0.375",)),
        handed_in("Bo", "none", gini=("0.375",)),
        handed_in("Cy", "none"),
    ]
    for order in (files, files[::-1]):
        report = grade(order, scheme=mark_scheme([LESSON]))
        assert totals(report) == {"Ana López": 2, "Bo": 1, "Cy": 0}
        assert not report.notices


def test_an_extra_question_changes_no_denominator():
    slug = built_in().lessons[0].slug
    asked = [each for each in built_in().compiled(slug).questions if not each["guess"]]
    right = {each["id"]: (each["solution"]["answer"],) for each in asked}
    files = [
        handed_in("A", slug=slug, **right),
        handed_in("B", slug=slug, attempts=GINI, **dict(list(right.items())[:1])),
    ]
    for scheme in (mark_scheme(files=files), mark_scheme([built_in().compiled(slug)])):
        report = grade(files, scheme=scheme)
        assert (len(report.questions), totals(report)) == (len(asked), {"A": len(asked), "B": 1})
    assert "gini (1)" in grade(files, scheme=mark_scheme(files=files)).notices[0]
    report = grade(files, scheme=mark_scheme(names=["gini", "entropy"]))
    assert (report.questions, totals(report)) == (["gini", "entropy"], {"A": 0, "B": 1})
    assert slug in report.notices[0]


FILES = [
    handed_in("ana lopez", gini=("0.375",)),
    handed_in("", "7123", why=(WHY,)),
    handed_in("=cmd()", "-1+1", why=(WHY,)),
]


def test_the_gradebooks_hold_only_what_each_lms_knows():
    report = grade(FILES, scheme=mark_scheme([LESSON]), roster=read_roster(CANVAS.encode()))
    assert [each.name for each in report.unmatched] == ["=cmd()"]
    assert [row[:5] for row in rows(gradebooks.gradebook(report))[1:]] == [
        ["'=cmd()", "'-1+1", "1", "2", "50"],
        ["López, Ana", "007123", "2", "2", "100"],
        ["O'Neil, Bo", "008456", "", "2", ""],
    ]
    assert rows(gradebooks.for_canvas(report)) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week [3]"],
        ["Points Possible", "", "", "", "", "2"],
        ["López, Ana", "41", "007123", "alopez", "Monday", "2"],
    ]
    report = grade(FILES, scheme=mark_scheme([LESSON]), roster=read_roster(MOODLE.encode()))
    head, *body = rows(gradebooks.for_moodle(report))
    assert head[:2] == ["ID number", "Email address"]
    assert body == [["007123", "ana@school.example", "Ana López", "2", "100"]]


def test_with_no_roster_moodle_gets_no_row_without_an_id():
    report = grade(FILES[:2], scheme=mark_scheme([LESSON]))
    assert [row[0] for row in rows(gradebooks.for_moodle(report))] == ["ID number", "7123"]
    assert "ana lopez" in gradebooks.left_out(report)[0]


def test_the_command(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    for name, content in FILES:
        Path("in", name).write_bytes(content)
    Path("week.md").write_text(TEXT, encoding="utf-8")
    Path("in/class.csv").write_text(MOODLE, encoding="utf-8")
    command = ["grade", "in", "--lesson", "week.md", "--roster", "in/class.csv"]
    for _ in range(2):
        assert main([*command, "-o", "in/marks.csv"]) == 0
        out, err = capsys.readouterr()
        assert not err
    assert "2 of 2  Ana López" in out
    assert "Not matched: =cmd()" in out
    assert out.index("week/gini") < out.index("week/why")
    assert len(rows(Path("in/marks-moodle.csv").read_bytes())) == 2
    assert main(["grade", "in", "-o", "x.csv"]) == 2
    assert "--lesson" in capsys.readouterr().err
    for wrong in (["-o", "in/class.csv"], ["--lesson", "prunning"], ["--questions", "gin"]):
        assert main([*command, "-o", "x.csv", *wrong]) == 2
    assert Path("in/class.csv").read_text(encoding="utf-8") == MOODLE
