"""Each test has a data folder of its own."""

import pytest

from dtlab.room import folder


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv(folder.VARIABLE, str(tmp_path / "data"))
    return tmp_path / "data"
