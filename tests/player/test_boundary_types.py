"""A key that is renamed on one side of the boundary fails the type check."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from deno import find_deno_bin

PROJECT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("file", "key"),
    [("dtlab/player/specs.py", "cut_label"), ("dtlab/player/web/panels/cards.js", "cut_label")],
)
def test_a_renamed_key_is_caught(tmp_path, file, key):
    for folder in ("dtlab", "dtcore", "tools"):
        shutil.copytree(PROJECT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.pyc"))
    shutil.copy(PROJECT / "deno.json", tmp_path)
    changed = tmp_path / file
    changed.write_bytes(changed.read_bytes().replace(key.encode(), b"renamed"))
    write = [sys.executable, "tools/boundary_types.py", "dtlab/player/dist/types.d.ts"]
    subprocess.run(write, cwd=tmp_path, check=True)
    check = [find_deno_bin(), "check", "--no-remote", "dtlab/player/web/panels/cards.js"]
    checked = subprocess.run(check, cwd=tmp_path, capture_output=True, check=False)
    missing = key if file.endswith(".py") else "renamed"
    assert checked.returncode
    assert f"Property '{missing}' does not exist".encode() in checked.stderr


def test_no_script_switches_the_check_off():
    scripts = [path for path in PROJECT.glob("dtlab/**/*.js") if path.parent.name != "dist"]
    unchecked = re.compile(
        rb"@(?:param|type|typedef|property|returns) \{[^@\n]*?(?<=[{<(:,|]) ?any\b"
    )
    assert scripts
    assert [path.name for path in scripts if unchecked.search(path.read_bytes())] == []
