"""What goes wrong with a table. Messages are plain text and may quote its cells."""

from dataclasses import dataclass


class DataError(ValueError):
    """The table cannot be used; the message names the cause."""


class LimitError(DataError):
    """The table, or the work that it asks for, is past a stated limit."""


@dataclass(frozen=True)
class Choice:
    """One way to settle an ambiguity: give the read option `option` this `value`."""

    label: str
    option: str
    value: str
    column: str | None = None  # set when the option holds one value for each column


class AmbiguityError(DataError):
    """The file can be read in several ways, and only its owner knows which is right."""

    def __init__(self, cause: str, cell: str, choices: tuple[Choice, ...]) -> None:
        super().__init__(cause, cell, choices)
        self.cause = cause
        self.cell = cell  # as a spreadsheet names it, such as "B7"
        self.choices = choices

    def __str__(self) -> str:
        return self.cause
