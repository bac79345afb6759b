def words(markup):
    """The text of markup that has no slots."""
    if isinstance(markup, str):
        return markup
    return "".join(map(words, markup["children"] if isinstance(markup, dict) else markup))
