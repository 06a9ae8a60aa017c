"""Settings written as text: for a link, a command line, a Python script and a signature."""

import json
from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from typing import Any

from crosssum.errors import InputError
from crosssum.selection.methods import check_method
from crosssum.settings import DEFAULTS, PARAMETERS, Budget, Edits, Settings


def as_options(settings: Settings) -> dict[str, str]:
    """The settings that differ from the defaults."""
    written = {
        "method": settings.method,
        "budget": str(settings.budget),
        **{name: repr(getattr(settings, name)).removesuffix(".0") for name in PARAMETERS},
        "local_search": "on" if settings.local_search else "off",
        "edits": json.dumps(asdict(settings.edits), ensure_ascii=False, separators=(",", ":")),
    }
    return {k: text for k, text in written.items() if getattr(settings, k) != getattr(DEFAULTS, k)}


def with_option(settings: Settings, name: str, text: str) -> Settings:
    """The reverse of `as_options`, one at a time, so that a bad value spoils no other."""
    try:
        value = OPTIONS[name](text)
    except (ValueError, KeyError) as error:
        raise InputError("{text} is not a value for {name}.", text=text[:40], name=name) from error
    changed = replace(settings, **{name: value})
    check_method(changed.method)
    return changed


def _read_edits(text: str) -> Edits:
    from pydantic import TypeAdapter  # slow to import, and not always needed

    return TypeAdapter(Edits).validate_json(text)


OPTIONS: Mapping[str, Callable[[str], Any]] = {
    "method": str,
    "budget": Budget.parse,
    **dict.fromkeys(PARAMETERS, float),
    "local_search": {"on": True, "off": False}.__getitem__,
    "edits": _read_edits,
}
