"""Lesson files: reading them, and compiling them for the reader."""
