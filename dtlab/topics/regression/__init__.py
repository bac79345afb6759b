"""Regression: the staircase split by split, and what a tree says beyond its data."""
