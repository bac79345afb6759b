"""Input past a limit is refused quickly, in a process that has little memory to spare."""

import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

from dtlab.data import limits
from dtlab.data.dataset import Dataset
from dtlab.data.errors import LimitError
from dtlab.data.prepare import prepare

CAPPED = """
import resource, sys
import dtlab
from dtlab.data.reading import read_text
read_text("a,b\\n1,x\\n")
if sys.platform == "linux":
    resource.setrlimit(resource.RLIMIT_DATA, (1500 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (15, 15))
try:
    dtlab.read_table(sys.argv[1])
except dtlab.DataError as error:
    print(type(error).__name__, error)
"""


def far_corner(path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(path)


def far_corners_in_xls(path):
    """Eight sheets, each with A1 and IV65536 filled."""
    path.write_bytes(Path(__file__).with_name("far_corners.xls").read_bytes())


def zip_bomb(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/workbook.xml", "")
        with archive.open("xl/sharedStrings.xml", "w") as part:
            for _ in range(260):
                part.write(b" " * 2**20)


TOO_MUCH = {
    "50 MB": lambda path: path.write_bytes(b"a,b\n" * (limits.MAX_BYTES // 4 + 1)),
    "5,000,000 cells": lambda path: path.write_bytes((b"1," * 99 + b"1\n") * 200_000),
    "501 columns": lambda path: path.write_bytes((b"1," * 500 + b"1\n") * 3),
    "A line is over": lambda path: path.write_bytes(b"a,b\n1,2\n" * 3000 + b"," * 30_000_000),
    "stray cell": far_corner,
    "far from the table": far_corners_in_xls,
    "unpacks to more": zip_bomb,
}


@pytest.mark.parametrize("cause", TOO_MUCH)
def test_refused_under_a_cap(cause, tmp_path):
    TOO_MUCH[cause](path := tmp_path / "big.xlsx")
    command = [sys.executable, "-c", CAPPED, str(path)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True)
    path.unlink()
    assert done.stdout.startswith("LimitError")
    assert cause in done.stdout


def test_too_many_classes():
    table = pd.DataFrame({"x": range(101), "y": [f"c{i}" for i in range(101)]})
    assert prepare(table.head(100)).dataset.target.nunique() == 100
    with pytest.raises(LimitError, match="101 classes"):
        prepare(table)


def dataset(rows, features, classes):
    table = pd.DataFrame(np.zeros((rows, features), np.int8))
    return Dataset("t", "t", table, pd.Series(np.arange(rows) % classes), "classification")


def test_the_work_of_one_fit():
    assert limits.depth_limit(dataset(1200, 1, 2)) is None
    assert limits.depth_limit(dataset(100_000, 10, 10)) == 100
    assert limits.depth_limit(dataset(100_000, 10, 10), 3) == 3
    with pytest.raises(LimitError, match="100,000,000"):
        limits.check_fit(dataset(100_000, 10, 100))
