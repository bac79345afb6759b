import csv
import json
import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtlab.commands.cli import main
from dtlab.exercises import handin
from dtlab.exercises.grading import grade
from dtlab.exercises.handin import HandInError, LessonProgress, Submission, dump, load
from dtlab.exercises.marking import TITLES, Attempt, TaskId, task_of
from dtlab.topics.exercises.class_board import class_board
from tests.exercises.javascript import run_javascript

HERE = Path(__file__).parent
VERSION_1 = (HERE / "hand-in-v1.json").read_bytes()
VERSION_2 = (HERE / "hand-in-v2.json").read_bytes()
GINI = TaskId("gini")  # 3 bikes, 1 bus and 1 car: 1 − 11/25 = 0.56


def handed_in(name, *answers, **fields):
    return dump(Submission(name=name, attempts={GINI: Attempt(answers)}, **fields)).encode()


def rows_of(content):
    return list(csv.DictReader(content.decode("utf-8-sig").splitlines()))


def test_a_version_1_hand_in_is_marked_as_it_always_was():
    """Neither file may ever be edited."""
    marks = grade([("v1.json", VERSION_1)]).learners[0].marks
    found = {name: [mark.result.value, *mark.mistakes] for name, mark in marks.items()}
    assert found == json.loads((HERE / "hand-in-v1-marks.json").read_text())


def test_a_version_2_hand_in_opens_whole():
    """The file may never be edited."""
    work = load(VERSION_2)
    assert json.loads(dump(work)) == json.loads(VERSION_2)
    assert (work.student_id, work.sets, work.needs_download) == ("007123", [7, 0], False)
    assert work.lessons["sprouting"].answers["gini-1"] == ("0.811", "⅜")
    rows = rows_of(grade([("v2.json", VERSION_2)]).csv())
    assert [(row["student_id"], row["result"]) for row in rows] == [
        ("007123", "right"),
        ("007123", "solution shown"),
    ]


def random_work(rng):
    def answers():
        return tuple(map(str, rng.sample(range(30), rng.choice([0, 1, 2, 15]))))

    def coin():
        return rng.random() < 0.5

    def lesson():
        questions = {name: answers() for name in ("a", "7", "__proto__") if coin()}
        return LessonProgress(rng.randint(1, 2), rng.randint(2, 4), coin(), questions)

    return Submission(
        name=rng.choice(["", "Zoë O'Neil", "李 明"]),
        attempts={TaskId("gini", n): Attempt(answers(), coin(), coin()) for n in (0, 1) if coin()},
        student_id=rng.choice(["", "1", "2"]),
        lessons={slug: lesson() for slug in ("one", "constructor") if coin()},
        name_changes=rng.randint(0, 2),
        downloaded=rng.randint(0, 9),
    )


def test_javascript_reads_merges_and_writes_the_same_work():
    rng = random.Random(0)
    pairs = [(random_work(rng), random_work(rng)) for _ in range(200)]
    texts = [[dump(work) for work in pair] for pair in pairs]
    texts.append([VERSION_1.decode(), VERSION_2.decode()])
    found = run_javascript(
        "core/hand-in.js",
        """input.map((pair) => module.merged(...pair.map(module.load))).map((work) =>
            [module.dump, module.fileName, module.countAnswers].map((f) => f(work)))""",
        texts,
    )
    for pair, (text, *facts) in zip(texts, found, strict=True):
        work = Submission.merged(*map(load, pair))
        assert [load(text), *facts] == [work, handin.file_name(work), work.n_answers]


def test_javascript_finds_the_same_tries():
    answers = {"q@aabb": ("1",), "q@aacc": ("2", "1"), "q@ddee": ("3",), "q~1@aabb": ("4",)}
    lessons = {
        "a@xxyy": LessonProgress(answers=answers),
        "a": LessonProgress(answers={"q": ("5",)}),
    }
    work = Submission(lessons=lessons | {"ab": LessonProgress(answers={"q": ("6",)})})
    expected = {"aabb": "125", "zzcc": "215", "ddzz": "35", "bbaa": "5", "": "1235"}
    found = run_javascript(
        "core/hand-in.js",
        "input[1].map((each) => module.tries(module.load(input[0]), 'a', 'q', each).join(''))",
        [dump(work), list(expected)],
    )
    assert found == ["".join(work.tries("a", "q", each)) for each in expected]
    assert found == list(expected.values())


def test_javascript_refuses_what_python_refuses():
    only_python_knows = {"does not have", "twice", "not JSON text"}
    texts = [text.decode() for cause, text in DAMAGED.items() if cause not in only_python_knows]
    found = run_javascript("core/hand-in.js", "input.map(module.load)", texts)
    assert all(isinstance(refusal, str) for refusal in found)


@given(
    st.text().map(handin.tidy_name),
    st.dictionaries(
        st.sampled_from(list(TITLES)).map(TaskId),
        st.builds(Attempt, st.tuples(st.text("01,½ a", max_size=9)), st.booleans(), st.booleans()),
    ),
)
def test_work_comes_back_as_it_was_saved(name, attempts):
    work = Submission(name=name, attempts=attempts)
    assert load(dump(work).encode()) == work == work.merged(work)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_hand_in_saved_again_by_an_editor(encoding):
    assert load(VERSION_1.decode().replace("\n", "\r\n").encode(encoding)) == load(VERSION_1)


def edited(first=None, **fields):
    found = json.loads(VERSION_1)
    found["attempts"][0] |= first or {}
    return json.dumps(found | fields).encode()


LESSON = {"stop": 1, "reached": 2, "finished": False, "answers": {}}
DAMAGED = {
    "is empty": b" ",
    "cut short": VERSION_1[:300],
    "not JSON text": b"\x89PNG\r\n\x1a\n\xff",
    "not a hand-in: it": b"[" * 100_000,
    "not a hand-in from": b"[1]",
    "too large": b" " * (handin.MOST_BYTES + 1),
    "needs a newer": edited(version=3),
    "“version” is missing": edited(version=True),
    "id has been changed": edited(id="../x"),
    "“name” is missing": edited(name=None),
    "“question” is missing": edited(attempts=[3]),
    "more than 300": edited(attempts=[{}] * 301),
    "twice": edited(attempts=json.loads(VERSION_1)["attempts"] * 2),
    "does not have": edited({"question": "sudoku"}),
    "out of range": edited({"seed": -1}),
    "short list of texts": edited({"answers": [0.5]}),
    "“student_id” is missing": edited(student_id=7),
    "“lessons” is missing": edited(lessons=[]),
    "over 100 entries": edited(lessons={str(n): LESSON for n in range(101)}),
    "stop of the lesson": edited(lessons={"a": LESSON | {"stop": 3}}),
    "answers to q": edited(lessons={"a": LESSON | {"answers": {"q": ["1"] * 21}}}),
}


@pytest.mark.parametrize("message", DAMAGED)
def test_a_damaged_file_is_refused_with_its_cause(message):
    with pytest.raises(HandInError, match=message):
        load(DAMAGED[message])


def test_marks_written_into_a_file_count_for_nothing():
    forged = json.loads(handed_in("A", "0.1"))
    forged["attempts"][0] |= {"result": "right", "solved": 1}
    assert grade([("a", json.dumps(forged).encode())]).learners[0].solved == 0


def test_a_class():
    assert task_of(GINI).right == pytest.approx((0.56,))
    report = grade(
        [
            ("a.json", handed_in("A", "0.44", id="a" * 16)),
            ("a (1).json", handed_in("A", "0.44", "14/25", id="a" * 16)),
            ("other-a.json", handed_in("A", "0.44", "0.4", id="b" * 16)),
            ("broken.json", b"{"),
            ("nameless.json", handed_in("", "56%")),
            ("formula.json", handed_in("=1+1", "@x")),
        ]
    )
    rows = rows_of(report.csv())
    assert [(row["learner"], row["result"], row["tries"], row["answer"]) for row in rows] == [
        ("'=1+1", "wrong", "1", "'@x"),
        ("A (aaaa)", "right", "2", "14/25"),
        ("A (bbbb)", "wrong", "2", "0.4"),
        ("nameless.json", "right first time", "1", "56%"),
    ]
    assert [each[:2] for each in report.commonest()] == [
        ("Σ p² not taken from 1", 2),
        ("error rate for Gini", 1),
    ]
    assert {row["commonest_mistake_in_class"] for row in rows} == {"Σ p² not taken from 1"}
    assert [problem.split()[0] for problem in report.unreadable] == ["broken.json"]
    assert b"Marked 4 learners" in class_board(report)


def test_a_corrected_name_is_one_learner():
    first = load(handed_in("Ana", "0.44"))
    second = first.named("Anna", "12")
    for works in ((first, second), (second, first)):
        report = grade([(work.name, dump(work).encode()) for work in works])
        assert [(each.name, each.earlier_names) for each in report.learners] == [("Anna", ["Ana"])]


def test_the_marks_say_what_the_learner_saw():
    attempts = {
        GINI: Attempt(("0.1", "0.2", "0.56")),
        TaskId("entropy"): Attempt(("9",)),
        TaskId("titanic-memorise"): Attempt(("max_depth=2 min_samples_leaf=5 rejected_weight=1",)),
    }
    rows = rows_of(grade([("a", dump(Submission(attempts=attempts)).encode())]).csv())
    assert [row["hint"] for row in rows] == ["1", "0", "0"]
    assert rows[2]["answer"] == "max_depth=2 min_samples_leaf=5"


def test_a_learner_who_tried_nothing_still_has_a_row():
    (row,) = rows_of(grade([("b.json", handed_in("B"))]).csv())
    assert (row["learner"], row["solved"]) == ("B", "0")


def test_the_command(tmp_path, capsys):
    (tmp_path / "late").mkdir()
    (tmp_path / "late" / "renamed.txt").write_bytes(handed_in("Zoë", "0.56"))
    (tmp_path / "v1.json").write_bytes(VERSION_1)
    (tmp_path / "essay.pdf").write_bytes(b"%PDF-1.4")
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    output = tmp_path / "marks.csv"
    for _ in range(2):  # the second run must not take the first's output for a hand-in
        assert main(["grade", str(tmp_path), "-o", str(output)]) == 0
        out, err = capsys.readouterr()
        assert [line.split()[2] for line in err.splitlines()] == ["essay.pdf"]
        assert "for practice" in out
    hers = [row for row in rows_of(output.read_bytes()) if row["learner"] == "Zoë"]
    assert [row["question"] for row in hers if row["solved"] == "1"] == ["gini"]
    assert {row["result"] for row in hers} == {"right first time", "not tried"}


def test_the_command_writes_nothing_when_it_cannot_mark(tmp_path, capsys):
    output, precious = tmp_path / "marks.csv", tmp_path / "a.json"
    assert main(["grade", str(tmp_path), "-o", str(output)]) == 2
    assert main(["grade", str(tmp_path / "absent"), "-o", str(output)]) == 2
    precious.write_bytes(VERSION_1)
    assert main(["grade", str(tmp_path), "-o", str(precious)]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 3
    assert not output.exists()
    assert precious.read_bytes() == VERSION_1
