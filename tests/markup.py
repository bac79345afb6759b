"""Read a board's markup as a learner would see it."""


def words(markup):
    """Its text. A template's slots are left empty."""
    if isinstance(markup, dict):
        return words(markup.get("children", ""))
    return "".join(map(words, markup)) if isinstance(markup, list | tuple) else str(markup)


def elements(markup, tag):
    """The outermost elements with this tag."""
    if isinstance(markup, dict):
        return [markup] if markup["tag"] == tag else elements(markup["children"], tag)
    parts = markup if isinstance(markup, list | tuple) else ()
    return [found for part in parts for found in elements(part, tag)]
