"""Compare ensembles: a tree, bagging, a forest and boosting, side by side on one table."""
