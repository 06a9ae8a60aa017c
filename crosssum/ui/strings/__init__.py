"""The app's words, from one catalogue for each language, and the settings said in them."""

import tomllib
from collections.abc import Callable, Container
from contextvars import ContextVar, copy_context
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar

from crosssum.cluster import Language
from crosssum.errors import Message
from crosssum.news.methods import METHODS
from crosssum.settings import PARAMETERS, Budget, Settings
from crosssum.ui.internals import quiet_state

LANGUAGES = {"en": "English", "zh": "中文"}

_chosen: ContextVar[str | None] = ContextVar("interface", default=None)
_Result = TypeVar("_Result")


@cache
def catalogue(language: str) -> dict[str, Any]:
    return tomllib.loads((files(__name__) / f"{language}.toml").read_text(encoding="utf-8"))


def interface_language() -> Language:
    try:
        return "zh" if (_chosen.get() or quiet_state()["interface_language"]) == "zh" else "en"
    except KeyError:
        return "en"


def set_interface_language(language: str) -> None:
    quiet_state()["interface_language"] = language


def in_this_language(function: Callable[..., _Result], *arguments: Any) -> Callable[[], _Result]:
    """`function`, with the visitor's language looked up once and for all.

    A download is made in a thread that does not know the visitor. And Streamlit's state is too slow
    to ask for each of a summary's phrases.
    """
    context = copy_context()
    context.run(_chosen.set, interface_language())
    return lambda: context.copy().run(function, *arguments)


def t(key: str, /, **values: Any) -> str:
    """The text under "section.name", with its blanks filled."""
    section, name = key.split(".")
    return str(catalogue(interface_language())[section][name]).format(**values)


def say(message: Any) -> str:
    """One of the engine's messages. Its English template is its key in the other catalogues."""
    if not isinstance(message, Message):
        return str(message)
    known = catalogue(interface_language()).get("engine", {})
    values = {k: say(v) if isinstance(v, Message) else v for k, v in message.values.items()}
    return str(known.get(message.template, message.template).format(**values))


def method_name(method: str) -> str:
    """As people say it. A user's own system has the name that they gave it."""
    return t(f"name.{method}") if method in METHODS else method


def budget_in_words(budget: Budget) -> str:
    return f"{budget.limit} {t(f'unit.{budget.unit}')}"


def named_settings(
    settings: Settings, language: Language, varied: Container[str] = ()
) -> dict[str, str]:
    """Each setting's title and value, without the `varied` ones and those that are empty."""
    budget, edits = settings.budget, settings.edits.count()
    emphasis = (f"{text} × {factor:g}" for text, factor in settings.emphasis)
    searched = t("setting.on" if settings.local_search else "setting.off")
    named = {
        "language": (t("sidebar.language"), t(f"language.{language}")),
        "method": (t("sidebar.method"), method_name(settings.method)),
        "budget": (t("sidebar.budget"), budget_in_words(budget) if budget else t("setting.auto")),
        **{name: (p.symbol, f"{getattr(settings, name):g}") for name, p in PARAMETERS.items()},
        "local_search": (t("sidebar.local_search"), searched),
        "edits": (t("setting.edits"), str(edits or "")),
        "focus": (t("setting.focus"), settings.focus),
        "emphasis": (t("setting.emphasis"), t("setting.comma").join(emphasis)),
    }
    return {title: value for name, (title, value) in named.items() if value and name not in varied}


def settings_in_words(settings: Settings, language: Language, varied: Container[str] = ()) -> str:
    """For the page. Downloads carry a signature instead."""
    symbols = {parameter.symbol for parameter in PARAMETERS.values()}
    return t("setting.semicolon").join(
        f"{title} = {value}" if title in symbols else t("setting.pair", title=title, value=value)
        for title, value in named_settings(settings, language, varied).items()
    )
