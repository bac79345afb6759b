"""Use a fitted tree: follow one row, and read its rules, mistakes and importances."""
