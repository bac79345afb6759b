"""The page /code: step through `dtcore.textbook` as it runs."""
