"""What a page sends for its dragged sliders."""

import base64
import gzip
import json

import pytest

from dtlab.data import catalogue
from dtlab.lab.lab import Lab
from dtlab.player.board_set import packed_line
from dtlab.topics.overfit.board import overfit_board
from dtlab.ui import focus


def boards_in(line):
    stops, *pieces = gzip.decompress(base64.b64decode(json.loads(line)["bytes"])).split(b"\n")
    return {stop: b"".join(pieces[at] for at in its) for stop, its in json.loads(stops).items()}


def test_a_line_gives_back_each_board_and_holds_the_rows_once():
    lab = Lab(catalogue.load("breast_cancer"))
    boards = {str(depth): overfit_board(lab.but(max_depth=depth)) for depth in range(10)}
    boards["odd"] = json.dumps({"name": 'a\n{"name":'}, separators=(",", ":")).encode()
    line = packed_line(boards)
    assert boards_in(line) == boards
    assert len(line) < len(boards["9"])


@pytest.mark.parametrize("name", catalogue.ENTRIES)
def test_every_bundled_table_follows_a_drag(name):
    assert focus.follows_a_drag(Lab(catalogue.load(name)))


def test_shared_rows_wait_for_the_server_only_where_values_are_missing():
    shared = {"missing": "fractional"}
    labs = (Lab(catalogue.load(name), settings=shared) for name in ("moons", "titanic"))
    assert list(map(focus.follows_a_drag, labs)) == [True, False]
