import re

from dtlab.data.paths import ROOT


def test_no_rule_makes_the_browser_restyle_a_whole_page_or_row_at_each_step():
    sheets = list((ROOT / "dtlab").rglob("*.css"))
    assert sheets
    for sheet in sheets:
        assert not re.findall(
            r"(?::root|\.row|\.dt-board|^|&):has\(", sheet.read_text(), re.MULTILINE
        ), sheet
