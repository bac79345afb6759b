"""The Exercises page: its boards, and what a click on one does."""
