from streamlit.testing.v1 import AppTest


def listening():
    import streamlit as st

    from dtlab.ui import triggers

    st.session_state.board = {"event": "click"}
    st.session_state.heard = [triggers.heard(key, "event") for key in ("board", "departed")]


def test_a_message_from_a_component_that_has_gone_is_nothing():
    assert AppTest.from_function(listening).run().session_state.heard == ["click", None]
