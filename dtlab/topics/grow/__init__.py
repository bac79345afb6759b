"""Grow: step through every question that the algorithm tries."""
