"""The Build page: a tree whose questions the learner chooses."""
