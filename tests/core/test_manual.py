"""The manual's examples run as written."""

import re
from pathlib import Path


def test_the_examples_run(capsys):
    manual = (Path(__file__).parents[2] / "docs" / "library.md").read_text(encoding="utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)), {})
    assert "Its leaf predicts" in capsys.readouterr().out
