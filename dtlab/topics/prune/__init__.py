"""Prune: the cuts one by one, the choice of alpha, and pruning against stopping early."""
