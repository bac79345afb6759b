"""Boosting, a round at a time."""
