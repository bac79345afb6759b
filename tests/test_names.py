import re
from collections import Counter

from dtlab.data.paths import ROOT


def test_no_class_name_has_two_meanings():
    files = [path for folder in ("dtcore", "dtlab") for path in (ROOT / folder).rglob("*.py")]
    names = Counter(
        name
        for path in files
        for name in re.findall(r"^class (\w+)", path.read_text(encoding="utf-8"), re.MULTILINE)
    )
    assert len(names) > 100
    assert [name for name, count in names.items() if count > 1] == []
