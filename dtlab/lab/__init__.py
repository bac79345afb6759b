"""What a page works on: URL parameters, a table with its settings, and the fitted tree."""
