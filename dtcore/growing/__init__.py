"""The main loop and its steps."""
