"""Running Graphviz."""

import os
import sys
import tempfile

import pytest

from dtlab.views.graphviz import render


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a folder in memory")
def test_it_draws_without_memfd_create_which_conda_lacks_and_without_the_disk(monkeypatch):
    monkeypatch.delattr(os, "memfd_create", raising=False)
    monkeypatch.setattr(tempfile, "tempdir", "/no such folder")
    assert "größe" in render("digraph { größe -> leaf }", "svg").decode()
