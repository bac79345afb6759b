"""The Impurity page: mix a group, judge two splits, then split the group."""
