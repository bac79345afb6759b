"""A grown tree: its structure, its splits, and how a row finds its leaf."""
