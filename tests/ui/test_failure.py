"""A page that fails says so in plain words, and offers a way out."""

import pytest
from streamlit.testing.v1 import AppTest

from dtlab.data.errors import LimitError
from dtlab.ui.failure import UNEXPECTED


def failing(error):
    import app
    from dtlab.ui import state

    state.arrive("grow")
    app.on_error(error)


@pytest.mark.parametrize(
    ("error", "said"),
    [(LimitError("<b> is too wide."), "&lt;b&gt; is too wide."), (KeyError("k"), UNEXPECTED[:29])],
)
def test_the_words_and_the_way_out(error, said):
    test = AppTest.from_function(failing, args=(error,), default_timeout=60)
    test.query_params.update(max_depth="30", step="4")
    assert said in test.run().get("html")[0].proto.body
    assert not any(test.button[0].click().run().query_params.values())
