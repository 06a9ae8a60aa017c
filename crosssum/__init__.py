"""Summarize English articles in Chinese, and see why each phrase was kept or dropped."""

from crosssum.errors import InputError
from crosssum.pipeline import choose_length, optimum, summarize
from crosssum.preparation import load
from crosssum.settings import Budget, Edits
from crosssum.version import __version__

__all__ = [
    "Budget",
    "Edits",
    "InputError",
    "__version__",
    "choose_length",
    "load",
    "optimum",
    "summarize",
]
