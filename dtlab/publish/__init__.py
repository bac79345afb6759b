"""Every file that leaves the app."""
