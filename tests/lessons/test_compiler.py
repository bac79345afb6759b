"""The lesson file. sprouts/ stands for lessons that teachers have written: never change it."""

import io
import json
import re
import zipfile
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import entropy
from sklearn.tree import DecisionTreeClassifier

from dtlab.exercises.answer_key import mark
from dtlab.lessons.compiler import compile_lesson
from dtlab.lessons.errors import LessonError
from dtlab.lessons.source import from_memory, from_path, from_zip
from dtlab.views.static import to_html

FOLDER = Path(__file__).with_name("sprouts")
SEEDS = pd.read_csv(FOLDER / "seeds.csv")
FILES = {"seeds.csv": (FOLDER / "seeds.csv").read_bytes(), "dot.png": b"\x89PNG"}
HEAD = "---\ntable: seeds.csv\n---\n## A stop\n"  # the next line is line 5
GROW = "![x](/grow?step=1)\n\n"


@pytest.fixture(scope="module")
def sample():
    return compile_lesson(from_path(FOLDER / "format-1.md")[0])


def compiled(text):
    return compile_lesson(from_memory("mine.md", text, FILES))


def words(lesson, stop=0, passage=0):
    blocks = lesson.lesson["stops"][stop]["passages"][passage]["blocks"]
    return to_html([block["prose"] for block in blocks])


def key(lesson, name):
    return next(each for each in lesson.questions if each["id"] == name)["solution"]["key"]


def bits(labels):
    return entropy(labels.value_counts(), base=2)


def test_the_pinned_lesson_keeps_its_stops_and_answers(sample):
    assert (sample.lesson["title"], len(sample.lesson["stops"])) == ("Will it sprout?", 6)
    right = {"gini-1": "3/8", "why": "The node is pure", "which": "water", "where": "42"}
    right |= {"soil-gain": "0.17", "leaf": "2", "depth": "max_depth=3"}
    assert [each["id"] for each in sample.questions] == [
        "gini-1", "why", "soil-gain", "which", "where", "leaf", "depth",
    ]  # fmt: skip
    assert {
        name: mark(key(sample, name), text).right for name, text in right.items()
    } == dict.fromkeys(right, True)
    assert mark(key(sample, "gini-1"), "0.81").mistake == "That is its entropy."
    assert mark(key(sample, "leaf"), "0").mistake == "root for leaf"
    assert not mark(key(sample, "depth"), "max_depth=5").right


def test_facts_and_keys_agree_with_other_libraries(sample):
    stump = DecisionTreeClassifier(criterion="entropy", max_depth=1)
    tree = stump.fit(SEEDS[["water"]], SEEDS["sprouted"]).tree_
    gain = tree.impurity[0] - tree.impurity[1:] @ tree.n_node_samples[1:] / 12
    assert f"water ≤ {tree.threshold[0]:g}, which gains {gain:.3f}" in words(sample, 1)
    left = sum(len(rows) / 12 * bits(rows) for _, rows in SEEDS.groupby("soil")["sprouted"])
    assert key(sample, "soil-gain")["entries"][0]["value"] == pytest.approx(
        bits(SEEDS["sprouted"]) - left
    )


@given(st.floats(0, 65))
def test_a_cut_is_right_when_it_parts_the_rows_as_the_best_does(sample, threshold):
    best = DecisionTreeClassifier(max_depth=1).fit(SEEDS[["water"]], SEEDS["sprouted"]).tree_
    typed = f"{threshold:.3f}"
    alike = ((SEEDS["water"] <= float(typed)) == (SEEDS["water"] <= best.threshold[0])).all()
    assert mark(key(sample, "where"), typed).right == alike


def test_a_held_question_keeps_the_next_step_back(sample):
    before, after = (each["picture"] for each in sample.lesson["stops"][2]["passages"])
    assert (before["first"], before["last"], after["first"]) == (0, 0, 1)
    assert "water" not in words(sample, 2, 0)
    assert "water" in words(sample, 2, 1)


def test_a_slider_has_a_board_for_each_position_with_shared_parts_stored_once(sample):
    picture = sample.lesson["stops"][5]["passages"][0]["picture"]
    boards = json.loads(sample.files[picture["file"]])
    assert len(boards["boards"]) == len(boards["sliders"][0]["values"]) == len(boards["settings"])
    assert len({json.dumps(part) for part in boards["parts"]}) == len(boards["parts"]) > 0


def test_a_missed_question_returns_with_new_numbers(sample):
    again = next(item for item in sample.review if item["question"] == "where")["again"]
    asked = [stop["passages"][0]["blocks"][0]["question"] for stop in again]
    assert [each["id"] for each in asked] == ["where~1", "where~2"]
    assert again[0]["passages"][0]["picture"] != again[1]["passages"][0]["picture"]
    assert "which" not in [item["question"] for item in sample.review]  # a guess


def test_money_stays_money_and_a_formula_becomes_mathml(sample):
    assert "$5 or $10" in words(sample).replace("&#36;", "$")
    assert "<msubsup>" in words(sample)


@pytest.mark.parametrize(
    ("text", "line", "named"),
    [
        ("---\ntitel: x\n---\n## A", 2, "title"),
        ("---\nformat: 2\n---\n## A", 2, "newer"),
        ("---\ntitle: a: b\n---\n## A", 2, "quotes"),
        ("---\ntable: iriss\n---\n## A", 2, "iris"),
        ("---\ntable: ../seeds.csv\n---\n## A", 2, "outside"),
        ("---\ntable: /etc/seeds.csv\n---\n## A", 2, "outside"),
        ("---\ntable: seeds.csv\ntarget: grew\n---\n## A", 3, "grew"),
        ("---\ntable: iris\nmax_depth: deep\n---\n## A", 3, "whole number"),
        ("---\ntable: seeds.csv\ntypes:\n  water: wet\n---\n## A", 4, "wet"),
        ("Words first\n\n## A", 1, "heading"),
        ("", 1, "no stops"),
        (HEAD + "::: numbr a\nx\n:::", 5, "number"),
        (HEAD + ":: number a\nx\n::", 5, ":::"),
        (HEAD + "::: number\nx\n:::", 5, "id"),
        (HEAD + "::: number a\nx\n\n- [x] 1\n\n## Next", 5, "not closed"),
        (HEAD + "::: number a\nx\n\n- [x] 1\n", 5, "not closed"),
        (HEAD + "::: number a\nx\n\n- [ ] 1\n:::", 5, "no right answer"),
        (HEAD + "::: number a\nx\n\n- [x] 1\n- [ ] one\n:::", 9, "one"),
        (HEAD + "::: number a\nx\n\n- [x] 1 ± 1\n- [ ] 1.5\n:::", 9, "counts as right"),
        (HEAD + "::: number a tolerance=1\nx\n\n- [x] 1\n:::", 5, "tolerance"),
        (HEAD + "::: number a\nx\n\n- [x] 1\n:::\n::: number a\nx\n\n- [x] 1\n:::", 10, "line 5"),
        (HEAD + "::: exercise a kind=ginny\n:::", 5, "gini"),
        (HEAD + "::: exercise a kind=information-gain column=mud\n:::", 5, "mud"),
        (HEAD + "::: cut a\nx\n:::", 5, "picture"),
        (HEAD + GROW + "::: cut a column=soil\nx\n:::", 7, "numbers"),
        (HEAD + GROW + "::: node a\nx\n\n- [x] r.7\n:::", 10, "r.7"),
        (HEAD + GROW + "One line,\nand {{gian}}.", 8, "gain"),
        (HEAD + "{{gain}}", 5, "none"),
        (HEAD + "![x](/grow?step=0)\n\n{{question}}", 7, "this step"),
        (HEAD + GROW + "{{gain}", 7, "braces"),
        (HEAD + GROW + GROW, 7, "one picture"),
        (HEAD + "![x](/gorw)", 5, "/grow"),
        (HEAD + "![x](/teach)", 5, "no picture"),
        (HEAD + "![x](/grow?show=forest)", 5, "forest"),
        (HEAD + "![x](/grow?max_depth=-1)", 5, "max_depth"),
        (HEAD + "![x](/grow?maxdepth=1)", 5, "max_depth"),
        (HEAD + "![x](/grow?features=mud)", 5, "features"),
        (HEAD + "![x](/grow?vary=colour)", 5, "colour"),
        (HEAD + "![x](/grow?task=two words)", 5, "no space"),
        (HEAD + "![x](/overfit)", 5, "held out"),
        (HEAD + "![x](https://example.org/x.png)", 5, "folder"),
        (HEAD + "![x](gone.png)", 5, "gone.png"),
        (HEAD + "[x](javascript:alert(1))", 5, "not a web address"),
        (HEAD + r"$\href{https://example.org}{x}$", 5, "only mathematics"),
        (HEAD + r"$\frac{1$", 5, "formula"),
        ("## A\n" * 61, 61, "60 stops"),
    ],
)
def test_a_mistake_is_an_error_with_its_line(text, line, named):
    with pytest.raises(LessonError, match=f"mine.md, line {line}:") as raised:
        compiled(text)
    assert named in raised.value.reason


def test_markup_stays_text():
    lesson = compiled(
        HEAD + r"<script>x</script> $\text{<b onclick=x>}$ \{{gain}\}" + "\n\n<img src=x>"
    )
    assert not [tag for tag in ("<script", "<b ", "<img") if tag in words(lesson)]
    assert "&lt;script&gt;" in words(lesson)
    assert "{{gain}}" in words(lesson)


def test_yes_and_no_are_labels():
    text = "---\ntitle: no\ntable: seeds.csv\norder: {light: [shade, sun]}\n---\n## A"
    assert compiled(text).lesson["title"] == "no"


def test_a_lesson_saved_on_windows_or_zipped_is_the_same_lesson(sample):
    text = (FOLDER / "format-1.md").read_text(encoding="utf-8")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("week/01 Format 1.md", text.replace("\n", "\r\n").encode("utf-8-sig"))
        archive.writestr("week/seeds.csv", FILES["seeds.csv"])
        archive.writestr("__MACOSX/week/._01 Format 1.md", b"\0\5")
    (source,) = from_zip(packed.getvalue())
    assert compile_lesson(source).files == sample.files


def test_a_pasted_address_and_an_image_are_pictures():
    pasted = compiled(
        HEAD + "![x](https://school.example/trees/grow?v=1&dataset=own&step=1&task=Hi)"
    )
    assert pasted.files.keys() == compiled(HEAD + GROW).files.keys()  # named by their content
    assert b"data:image/png;base64," in b"".join(compiled(HEAD + "![x](dot.png)").files.values())


def test_a_link_out_of_the_folder_is_not_followed(tmp_path):
    (folder := tmp_path / "lesson").mkdir()
    (tmp_path / "private.csv").write_bytes(FILES["seeds.csv"])
    (folder / "seeds.csv").symlink_to(tmp_path / "private.csv")
    (folder / "a.md").write_text(HEAD)
    with pytest.raises(LessonError, match="outside"):
        compile_lesson(from_path(folder)[0])


@given(st.lists(st.sampled_from([
    "## A", "::: choice a", "::: number b hold", ":::", "- [x] 1", "- [ ] 2 -- no", "", "$$", "$x$",
    "{{gain}}", "> ", "---", "| a | b |", "|-|-|", "![x](/grow)", "- ![x](dot.png)", "```", "# T",
]), max_size=12))  # fmt: skip
def test_any_jumble_compiles_or_names_a_line(lines):
    try:
        outcome = len(compiled(HEAD + "\n".join(lines)).lesson["stops"])
    except LessonError as error:
        outcome = error.line
    assert 1 <= outcome <= 4 + len(lines)


@pytest.mark.parametrize(
    "link",
    [
        "/build",
        "/impurity?part=split",
        "/overfit?show=test",
        "/overfit?show=map",
        "/prune",
        "/predict",
        "/predict?view=mistakes",
        "/predict?view=mistakes&dataset=sine",
        "/predict?view=threshold&dataset=moons",
        "/limits?experiment=rotate",
        "/forest?trees=5",
    ],
)
def test_a_picture_asks_for_nothing_that_needs_a_server(link):
    lesson = compiled(f"## A\n![x]({link})")
    picture = lesson.files[lesson.lesson["stops"][0]["passages"][0]["picture"]["file"]].decode()
    assert re.findall(r"(?i)\b(?:click|commit|change one|choose your)\b.{,30}", picture) == []
