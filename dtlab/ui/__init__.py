"""Streamlit state, controls and panels that pages share."""
