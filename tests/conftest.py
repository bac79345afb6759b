"""Settings and fixtures for all the tests."""

import os
import tempfile

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.register_profile("thorough", max_examples=1000, deadline=None)
settings.load_profile("quick")  # pytest --hypothesis-profile=thorough searches harder

# No test, and no server that one starts, may touch the user's own rooms or key.
_DATA_FOLDER = tempfile.TemporaryDirectory(prefix="dtlab-tests-", ignore_cleanup_errors=True)
os.environ["DTLAB_DATA_DIR"] = _DATA_FOLDER.name


@pytest.fixture
def open_page():
    """Run the real app on a page with no browser: `open_page("/grow", dataset="iris")`."""
    from benchmarks.pages import open_page

    return open_page
