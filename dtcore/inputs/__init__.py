"""What a fit is given: features, targets and parameters, each checked once."""
