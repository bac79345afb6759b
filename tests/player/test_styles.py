import re

from dtlab.data.paths import ROOT


def test_no_rule_makes_the_browser_restyle_a_whole_page_or_row_at_each_step():
    sheets = list((ROOT / "dtlab").rglob("*.css"))
    assert sheets
    for sheet in sheets:
        assert not re.findall(
            r"(?::root|\.row|\.dt-board|^|&):has\(", sheet.read_text(), re.MULTILINE
        ), sheet


def test_no_two_sheets_define_one_class_for_every_board():
    """They are bundled together, so the later one would restyle the other's panels."""
    sheets = [
        *(ROOT / "dtlab/topics").rglob("*.css"),
        *(ROOT / "dtlab/player/web/styles").glob("*.css"),
    ]
    owners = {}
    for sheet in sheets:
        text = sheet.read_text()
        names = re.findall(r"^\.dt-board \.([\w-]+) \{", text, re.MULTILINE)
        for block in re.findall(r"^\.dt-board \{(.*?)^\}", text, re.MULTILINE | re.DOTALL):
            names += re.findall(r"^  \.([\w-]+) \{", block, re.MULTILINE)
        for name in names:
            assert owners.setdefault(name, sheet) == sheet, name
    assert "meter" in owners
