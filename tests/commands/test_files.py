"""Commands replace a file whole or not at all, and stop without a traceback."""

import os
import shutil
import subprocess
import sys

import pytest

from dtlab.commands import cli, fit
from dtlab.commands.files import write_files
from dtlab.data.paths import ROOT

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX's limits, links and modes")

# As `ulimit -f` does it, and as a full disk would: a write fails part of the way through.
WITH_SMALL_FILES = """
import resource, sys
from dtlab.commands.cli import main
from dtlab.commands import export, grade, worksheet
resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40))
sys.exit(main())
"""


@posix_only
@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("export iris -o out/tree.txt", "tree.txt"),
        ("grade in -o out/marks.csv", "marks.csv"),
        ("worksheet -o out --variants 1 --force", "sheets.html"),
    ],
)
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, words, name):
    for folder in ("in", "out"):
        (tmp_path / folder).mkdir()
    shutil.copy(ROOT / "tests" / "exercises" / "hand-in-v1.json", tmp_path / "in")
    (old := tmp_path / "out" / name).write_text("last week's")
    command = [sys.executable, "-B", "-c", WITH_SMALL_FILES, *words.split()]
    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert ended.returncode == 2
    assert f"out/{name}: File too large" in ended.stderr
    assert list(old.parent.iterdir()) == [old]
    assert old.read_text() == "last week's"


def test_no_file_changes_unless_all_can(tmp_path):
    (sheets := tmp_path / "sheets").write_bytes(b"old")
    with pytest.raises(OSError, match="keys"):
        write_files({sheets: b"new", tmp_path / "absent" / "keys": b"new"})
    assert list(tmp_path.iterdir()) == [sheets]
    assert sheets.read_bytes() == b"old"


@posix_only
def test_a_replaced_file_keeps_its_permissions_and_its_links(tmp_path):
    marks, link, new, plain = (tmp_path / name for name in ("marks", "link", "n" * 255, "plain"))
    marks.touch(0o600)
    plain.touch()
    link.symlink_to(marks)
    write_files({link: b"1", new: b"2"})
    assert link.is_symlink()
    assert (marks.read_bytes(), marks.stat().st_mode & 0o777) == (b"1", 0o600)
    assert (new.read_bytes(), new.stat().st_mode) == (b"2", plain.stat().st_mode)


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_files({pipe: b"tree"})
        assert reader.read() == b"tree"
    assert pipe.is_fifo()


def test_a_console_that_lacks_a_letter_stops_nothing(tmp_path):
    command = [sys.executable, "-m", "dtlab", "worksheet", "-o", "Łw", "--variants", "1"]
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, check=True)
    assert (tmp_path / "Łw" / "keys.html").exists()


def test_ctrl_c_ends_a_command_quietly(monkeypatch, capsys):
    def interrupted(_args):
        raise KeyboardInterrupt

    monkeypatch.setattr(fit, "run", interrupted)
    assert cli.main(["fit", "iris"]) == 130
    assert capsys.readouterr() == ("", "")
