"""Streamlit's own error for too large a message says nothing that a learner can act on."""

import pytest
import streamlit as st

from dtlab.data import limits
from dtlab.data.errors import LimitError
from dtlab.ui import board


def test_a_board_is_refused_before_streamlit_would_fail_to_send_it():
    assert st.get_option("server.maxMessageSize") * 10**6 > limits.MAX_BOARD_BYTES
    with pytest.raises(LimitError):
        board.show(bytes(limits.MAX_BOARD_BYTES + 1))
