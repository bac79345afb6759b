"""Your data: a visitor's own table, read, edited or drawn."""
