"""`dtlab export` to HTML, from a table whose every name looks like markup."""

import subprocess
import sys

import pandas as pd
import pytest
from playwright.sync_api import expect

NUMBER, CATEGORY = "</script><img src=x onerror=alert(1)>", "<a href='//x'>%{x}</a> &amp;"
TARGET, LEVELS = '"><u>target', ["<!--<script>", "${alert(2)}`\\"]
CLASSES = ["<u>no</u>", "</title><svg onload=alert(3)>"]
INJECTED = "img, u, a[href*='//x'], svg[onload]"


@pytest.mark.parametrize("n_rows", [20, 80], ids=["as a table", "as a chart"])
def test_names_stay_text_at_every_step(browser, tmp_path, n_rows):
    rows = range(n_rows)
    table = {
        NUMBER: [n // 2 + 0.5 for n in rows],
        CATEGORY: [LEVELS[n % 2] for n in rows],
        TARGET: [CLASSES[n % 2 and n > n_rows // 4] for n in rows],
    }
    source, output = tmp_path / "it's &lt; this.csv", tmp_path / "tree.html"
    pd.DataFrame(table).to_csv(source, index=False)
    command = [sys.executable, "-m", "dtlab", "export", source, "--holdout", "0", "-o", output]
    subprocess.run([*command, "--separator", "comma"], check=True)

    with browser.new_context(offline=True) as context:
        page, faults, seen = context.new_page(), [], ""
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda sent: sent.url != output.as_uri() and faults.append(sent.url))
        page.goto(output.as_uri())
        expect(page.locator("h1")).to_contain_text("it's &lt; this")
        board = page.locator(".dt-board")
        page.keyboard.press("Home")
        for step in range(int(board.get_attribute("data-steps")) + 1):
            expect(board).to_have_attribute("data-step", str(step))
            expect(page.locator(INJECTED)).to_have_count(0)
            seen += board.text_content()
            page.keyboard.press("PageDown")
    assert not [name for name in (NUMBER, CATEGORY, *LEVELS, *CLASSES) if name not in seen]
    assert not [fault for fault in faults if not fault.startswith(("blob:", "data:"))]
