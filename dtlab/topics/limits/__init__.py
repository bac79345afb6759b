"""Six experiments on what a tree shrugs off and what fools it."""
