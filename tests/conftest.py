"""Settings and fixtures for all the tests."""

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.register_profile("thorough", max_examples=1000, deadline=None)
settings.load_profile("quick")  # pytest --hypothesis-profile=thorough searches harder


@pytest.fixture
def open_page():
    """Run the real app on a page with no browser: `open_page("/grow", dataset="iris")`."""
    from streamlit.testing.v1 import AppTest
    from streamlit.util import calc_hash

    from dtlab.ui import course

    def open_(path, **query):
        page = course.page(path)
        test = AppTest.from_string("import app\napp.main()", default_timeout=60)
        # AppTest.switch_page finds only the pages that lie beside its own script.
        test._page_hash = calc_hash(page.path or "home")
        test.query_params.update({name: str(value) for name, value in query.items()})
        test.run()
        assert not test.exception, (test.exception[0].message, test.exception[0].stack_trace)
        return test

    return open_
