"""Questions drawn from a seed, guided projects, hand-ins and their marking."""
