"""Settings in plain words of the interface's language. Downloads carry a signature instead."""

from collections.abc import Container

from crosssum.cluster import Language
from crosssum.settings import PARAMETERS, Budget, Settings
from crosssum.ui.strings import t


def budget_in_words(budget: Budget) -> str:
    return f"{budget.limit} {t(f'unit.{budget.unit}')}"


def named_settings(
    settings: Settings, language: Language, varied: Container[str] = ()
) -> dict[str, str]:
    """Each setting's title and value, without the `varied` ones and those that are empty."""
    budget, edits = settings.budget, settings.edits.count()
    emphasis = (f"{text} × {factor:g}" for text, factor in settings.emphasis)
    named = {
        "language": (t("sidebar.language"), t(f"language.{language}")),
        "method": (t("sidebar.method"), settings.method),
        "budget": (t("sidebar.budget"), budget_in_words(budget) if budget else t("setting.auto")),
        **{name: (p.symbol, f"{getattr(settings, name):g}") for name, p in PARAMETERS.items()},
        "local_search": (
            t("sidebar.local_search"),
            t("setting.on" if settings.local_search else "setting.off"),
        ),
        "edits": (t("setting.edits"), str(edits or "")),
        "focus": (t("setting.focus"), settings.focus),
        "emphasis": (t("setting.emphasis"), t("setting.comma").join(emphasis)),
    }
    return {title: value for name, (title, value) in named.items() if value and name not in varied}


def settings_in_words(settings: Settings, language: Language, varied: Container[str] = ()) -> str:
    symbols = {parameter.symbol for parameter in PARAMETERS.values()}
    return t("setting.semicolon").join(
        f"{title} = {value}" if title in symbols else t("setting.pair", title=title, value=value)
        for title, value in named_settings(settings, language, varied).items()
    )
