"""The app's words, from one catalogue for each language."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def catalogue(language: str) -> dict[str, Any]:
    return tomllib.loads((files(__name__) / f"{language}.toml").read_text(encoding="utf-8"))


def t(key: str, /, **values: Any) -> str:
    """The text under "section.name", with its blanks filled."""
    section, name = key.split(".")
    return str(catalogue("en")[section][name]).format(**values)


def say(message: str) -> str:
    """One of the engine's messages."""
    return str(message)
