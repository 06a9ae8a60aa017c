"""Settings written as text: for a link, a command line, a Python script and a signature."""

import json
import shlex
from collections.abc import Callable, Container, Mapping
from contextlib import suppress
from dataclasses import asdict, astuple, replace
from typing import Any

from crosssum.cluster import Language
from crosssum.errors import InputError, not_a_value
from crosssum.news.methods import check_method
from crosssum.settings import DEFAULTS, PARAMETERS, Budget, Edits, Settings
from crosssum.version import __version__
from crosssum.workspace.storage import WORKSPACE_NAME


def as_options(settings: Settings) -> dict[str, str]:
    """The settings that differ from the defaults."""
    written = as_text(settings).items()
    return {k: text for k, text in written if getattr(settings, k) != getattr(DEFAULTS, k)}


def as_text(settings: Settings) -> dict[str, str]:
    return {
        "method": settings.method,
        "budget": str(settings.budget or "auto"),
        **{name: repr(getattr(settings, name)).removesuffix(".0") for name in PARAMETERS},
        "local_search": "on" if settings.local_search else "off",
        "edits": json.dumps(asdict(settings.edits), ensure_ascii=False, separators=(",", ":")),
        "focus": settings.focus,
        "emphasis": json.dumps(dict(settings.emphasis), ensure_ascii=False, separators=(",", ":")),
    }


def with_option(settings: Settings, name: str, text: str) -> Settings:
    """The reverse of `as_options`, one at a time, so that a bad value spoils no other."""
    try:
        value = OPTIONS[name](text)
    except (ValueError, KeyError, RecursionError) as error:
        raise not_a_value(name, text) from error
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
    "focus": str,
    "emphasis": json.loads,
}


def signature(settings: Settings, language: Language, varied: Container[str] = ()) -> str:
    """One line that says how a result was made. `varied` names what the result itself lists."""
    # It is for people to read, so the edits are only counted.
    written = as_text(settings) | {"edits": str(settings.edits.count())}
    unset = [name for name in ("focus", "emphasis") if not getattr(settings, name)]
    listed = (f"{k}:{text}" for k, text in written.items() if k not in varied and k not in unset)
    return "|".join([f"crosssum:{__version__}", f"language:{language}", *listed])


def from_signature(text: str) -> tuple[Settings, Language]:
    """What cannot be read back, such as a count of edits, keeps its default."""
    settings = DEFAULTS
    for name, _, value in (part.partition(":") for part in text.split("|")):
        with suppress(InputError):
            settings = with_option(settings, name, value)
    return settings, "en" if "language:en" in text else "zh"


def command_line(settings: Settings, language: Language, sample: str | None) -> str:
    """Without a sample it opens the workspace file, and overrules every setting saved there."""
    options = as_options(settings) if sample else as_text(settings)
    words = ["crosssum", "summarize", *(["--sample", sample] if sample else [WORKSPACE_NAME])]
    if language != "zh" or not sample:
        words += ["--language", language]
    for name, text in options.items():
        if name == "budget" and settings.budget:
            words += ["--budget", str(settings.budget.limit), "--unit", settings.budget.unit]
        elif name == "local_search":
            words.append("--local-search" if settings.local_search else "--no-local-search")
        else:
            words += [f"--{name}", text]
    return f"# {signature(settings, language)}\n{shlex.join(words)}"


def python_script(settings: Settings, language: Language, sample: str | None) -> str:
    source = f"load_sample({sample!r}" if sample else f"load({WORKSPACE_NAME!r}"
    code = {name: repr(getattr(settings, name)) for name in as_options(settings)}
    if settings.budget:
        code["budget"] = f"crosssum.{settings.budget!r}"
    if settings.emphasis:
        code["emphasis"] = repr(dict(settings.emphasis))
    if "edits" in code:
        code["edits"] = f"crosssum.Edits{_plain(astuple(settings.edits))!r}"
    arguments = "".join(f", {name}={value}" for name, value in code.items())
    return (
        f"# {signature(settings, language)}\nimport crosssum\n\n"
        f"cluster = crosssum.{source}, language={language!r})\n"
        f"summary = crosssum.summarize(cluster{arguments})\nprint(summary.text)"
    )


def _plain(value: object) -> object:
    """Named tuples as plain ones, which need no import."""
    return tuple(map(_plain, value)) if isinstance(value, tuple) else value
