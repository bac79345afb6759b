"""Boards: what Python sends to the browser component, which only shows it."""
