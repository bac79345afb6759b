"""Lesson links, and talks made of them."""
