"""Tables to learn from: bundled, generated, or read from a file."""
