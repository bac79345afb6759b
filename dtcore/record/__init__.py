"""What the search evaluated, and how it is read back."""
