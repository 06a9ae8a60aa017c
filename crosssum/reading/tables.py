"""Tables to articles."""

from typing import NamedTuple

from crosssum.errors import InputError


class Columns(NamedTuple):
    text: str
    chinese: str | None = None
    document: str | None = None


class UnclearColumns(InputError):
    def __init__(self, file: str, columns: tuple[str, ...]) -> None:
        super().__init__(
            "Which column of {name} holds the text? It has: {columns}.",
            name=file,
            columns=", ".join(columns),
        )
        self.file, self.columns = file, columns
