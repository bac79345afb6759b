"""Try every question at a node, score it, and choose the best."""
