"""Worksheets, their keys and the command that writes them."""

import io
import re
import subprocess
import sys
import zipfile
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtlab.commands import cli
from dtlab.exercises.kinds import KINDS
from dtlab.publish import worksheets
from dtlab.publish.worksheets import Batch
from dtlab.views.markup import el
from dtlab.views.static import to_html


def sections(html):
    body = html.split("</style>")[1].removesuffix("</html>\n").replace("<br>", "")
    return list(ElementTree.fromstring(f"<body>{body}</body>"))


def words(element):
    return "".join(element.itertext())


@given(st.text(st.characters(categories=["L", "N", "P", "S", "Zs"])))
def test_text_stays_text(text):
    parsed = ElementTree.fromstring(to_html(el("p.a", [text, None], title=text, style={"top": 0})))
    assert (parsed.text or "", len(parsed)) == (text, 0)
    assert parsed.attrib == {"title": text, "style": "top:0", "class": "a"}


def test_each_key_answers_the_numbers_printed_on_its_own_sheet():
    batch = Batch(12, 7, ("gini",))
    sheets, keys = (sections(f(batch)) for f in (worksheets.sheets_html, worksheets.keys_html))
    marking = sections(worksheets.answers_html(batch))[0].findall(".//tbody/tr")
    for variant, (sheet, key, line) in enumerate(zip(sheets, keys, marking, strict=True), 1):
        counts = [int(cell.text) for cell in sheet.findall(".//tbody/tr/td")]
        gini = 1 - sum((count / sum(counts)) ** 2 for count in counts)
        assert float(key.find(".//p[@class='answer']").text) == pytest.approx(gini, abs=5.1e-4)
        assert float(line.find("td").text) == pytest.approx(gini, abs=5.1e-4)
        assert f"Variant {variant} " in words(sheet)
        assert f"Variant {variant} " in words(key)


def test_every_kind_prints_and_a_sheet_gives_nothing_away():
    batch = Batch(2, 0, tuple(KINDS))
    sheet, key = (sections(f(batch))[1] for f in (worksheets.sheets_html, worksheets.keys_html))
    assert not [e for e in sheet.iter() if e.get("class") in ("answer", "step", "slips")]
    assert len(sheet.findall("article")) == len(KINDS)
    for asked, worked in zip(sheet.findall("article"), key.findall("article"), strict=True):
        options = [words(option) for option in asked.findall(".//ol/li")]
        lettered = re.findall(
            r"\(([A-Z])\) (.+?)(?= or \(|$)", worked.findtext(".//p[@class='answer']")
        )
        assert bool(lettered) == bool(options)
        assert all(options[ord(letter) - ord("A")] == label for letter, label in lettered)


def test_variants_differ_and_a_late_learner_changes_no_other_sheet():
    few, more = Batch(8).sheets, Batch(9).sheets
    assert list(few.values()) == list(more.values())[:8]
    for column in zip(*more.values(), strict=True):
        assert len({to_html([asked.prompt, asked.figure]) for asked in column}) == 9
    assert Batch(1, seed=1).sheets[1] != few[1]


def test_the_command_repeats_itself_and_matches_the_zip(tmp_path):
    asked = ["worksheet", "--variants", "3", "--seed", "5", "-o", str(tmp_path / "new" / "here")]
    subprocess.run([sys.executable, "-m", "dtlab", *asked], check=True, capture_output=True)
    assert cli.main(asked) == 0  # it would refuse if one byte differed
    archive = zipfile.ZipFile(io.BytesIO(worksheets.zipped(Batch(3, 5))))
    written = {path.name: path.read_bytes() for path in (tmp_path / "new" / "here").iterdir()}
    assert written == {name: archive.read(name) for name in archive.namelist()}
    assert {entry.date_time[0] for entry in archive.infolist()} == {1980}


def test_another_file_is_replaced_only_by_force(tmp_path, capsys):
    (tmp_path / "keys.html").write_text("mine")
    asked = ["worksheet", "--variants", "1", "-o", str(tmp_path)]
    assert cli.main(asked) == 2
    assert "a different keys.html" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    assert cli.main([*asked, "--force"]) == 0
    assert "Worked key" in (tmp_path / "keys.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "wrong", [("--variants", "0"), ("--variants", "201"), ("--seed", "-1"), ("--kinds", "gini,x")]
)
def test_a_bad_option_is_named(tmp_path, capsys, wrong):
    assert cli.main(["worksheet", "-o", str(tmp_path), *wrong]) == 2
    assert wrong[0] in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_no_two_learners_in_a_class_share_an_answer():
    sheets = worksheets.Batch(kinds=("gini-gain", "information-gain")).sheets.values()
    for questions in zip(*sheets, strict=True):
        assert len({asked.answer for asked in questions}) == worksheets.VARIANTS
