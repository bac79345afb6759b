"""Pure functions from a tree to drawings, figures and sentences."""
