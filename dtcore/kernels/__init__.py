"""Array helpers and exact sums. The only place for bit tricks."""
