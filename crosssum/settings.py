"""Each parameter's range, default and help, once, for the app, the command line and files."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Any, Literal, NamedTuple, cast, get_args

from crosssum.cluster import Place
from crosssum.errors import InputError, Message, not_a_value

Unit = Literal["chars", "words", "sentences"]
UNITS: tuple[Unit, ...] = get_args(Unit)
UNIT_NAMES = {
    "chars": Message("characters"),
    "words": Message("words"),
    "sentences": Message("sentences"),
}
LARGEST_BUDGET = 1_000_000
LONGEST_FOCUS = 200  # characters
LARGEST_FACTOR = 100

Emphasis = tuple[tuple[str, float], ...]  # a concept's text, and a factor on its weight


@dataclass(frozen=True)
class Budget:
    """The most that a summary may hold. Punctuation and spaces are not characters."""

    limit: int
    unit: Unit = "chars"

    def __post_init__(self) -> None:
        if self.unit not in UNITS:
            raise InputError(
                "A budget's unit is chars, words or sentences, not {unit}.", unit=self.unit
            )
        if not (isinstance(self.limit, Integral) and 1 <= self.limit <= LARGEST_BUDGET):
            raise InputError(
                "A budget is a whole number from 1 to {largest:,}, not {limit}.",
                largest=LARGEST_BUDGET,
                limit=self.limit,
            )

    def __str__(self) -> str:
        return f"{self.limit} {self.unit}"

    @classmethod
    def parse(cls, text: str) -> "Budget":
        """The reverse of `str`."""
        limit, _, unit = text.strip().partition(" ")
        if not (limit.isdecimal() and len(limit) < 10):
            raise InputError("A budget looks like 300 chars, not {text}.", text=text)
        return cls(int(limit), unit or "chars")  # type: ignore[arg-type]


USUAL_BUDGETS = {  # the papers' own
    "chars": Budget(300, "chars"),
    "words": Budget(100, "words"),
    "sentences": Budget(5, "sentences"),
}


class Parameter(NamedTuple):
    symbol: str
    low: float
    high: float
    default: float
    step: float | None  # None on a logarithmic scale
    help: str  # for the command line
    paper: Literal["yao", "ma"]


PARAMETERS = {
    # The defaults are those of Yao et al., section 4.1 ...
    "d": Parameter("d", 0.0, 1.0, 0.5, 0.05, "Lower values punish repetition more.", "yao"),
    "eta": Parameter("η", -3.0, 0.0, -0.5, 0.1, "Lower values punish gaps more.", "yao"),
    "r": Parameter("r", 0.0, 2.0, 1.0, 0.1, "Higher values favour short sentences.", "yao"),
    # ... and of Ma and Nakagawa, section 5.1.
    "gamma": Parameter("γ", 0.1, 20.0, 1.0, None, "Higher values give a longer summary.", "ma"),
    "alpha": Parameter("α", 0.1, 30.0, 1.0, None, "Higher values let articles differ more.", "ma"),
}
# These choose what fills a given length. The others choose the length.
SHAPING = tuple(name for name, parameter in PARAMETERS.items() if parameter.paper == "yao")


class ForcedPhrase(NamedTuple):
    """A phrase that the user wants in or out. It applies while `text` still stands at `offset`."""

    place: Place
    offset: int
    text: str
    keep: bool

    def overlaps(self, place: Place, offset: int, text: str) -> bool:
        """Whether it covers some of `text`, which stands at `offset`."""
        mine = self.text[max(offset - self.offset, 0) :]
        theirs = text[max(self.offset - offset, 0) :]
        shared = min(len(mine), len(theirs))
        return place == self.place and shared > 0 and mine[:shared] == theirs[:shared]


def as_place(value: object, name: str = "edits") -> Place:
    match value:
        case [str(document), Integral() as number]:
            return Place(document, int(number))
    raise not_a_value(name, value)


def _forced(value: object) -> ForcedPhrase:
    match value:
        case [place, int(offset), str(text), bool(keep)]:
            return ForcedPhrase(as_place(place), offset, text, keep)
    raise not_a_value("edits", value)


@dataclass(frozen=True)
class Edits:
    """The user's own decisions, which the search works around."""

    pinned: tuple[Place, ...] = ()
    banned: tuple[Place, ...] = ()
    forced: tuple[ForcedPhrase, ...] = ()

    def __post_init__(self) -> None:
        """Lists become tuples, since settings are the keys of caches."""
        for name, read in ("pinned", as_place), ("banned", as_place), ("forced", _forced):
            if not isinstance(given := getattr(self, name), Iterable):
                raise not_a_value(name, given)
            object.__setattr__(self, name, tuple(map(read, given)))

    def count(self) -> int:
        return len(self.pinned) + len(self.banned) + len(self.forced)

    def release(self, place: Place) -> "Edits":
        """Neither pinned nor banned."""
        pinned, banned = (tuple(p for p in ps if p != place) for ps in (self.pinned, self.banned))
        return Edits(pinned, banned, self.forced)

    def pin(self, place: Place) -> "Edits":
        free = self.release(place)
        return replace(free, pinned=(*free.pinned, place))

    def ban(self, place: Place) -> "Edits":
        free = self.release(place)
        return replace(free, banned=(*free.banned, place))

    def unforce(self, place: Place, offset: int, text: str = "") -> "Edits":
        """Without what was forced at `offset`, or on any part of the `text` that starts there."""
        others = (f for f in self.forced if f[:2] != (place, offset))
        return replace(self, forced=tuple(f for f in others if not f.overlaps(place, offset, text)))

    def force(self, phrase: ForcedPhrase) -> "Edits":
        free = self.unforce(phrase.place, phrase.offset, phrase.text)
        return replace(free, forced=(*free.forced, phrase))


NO_EDITS = Edits()


@dataclass(frozen=True)
class Settings:
    """All that a summary depends on, besides its cluster."""

    method: str = "pbcs-plus"
    budget: Budget | None = None  # None: γ and α choose it
    d: float = PARAMETERS["d"].default
    eta: float = PARAMETERS["eta"].default
    r: float = PARAMETERS["r"].default
    gamma: float = PARAMETERS["gamma"].default
    alpha: float = PARAMETERS["alpha"].default
    local_search: bool = True
    edits: Edits = NO_EDITS
    focus: str = ""
    emphasis: Emphasis = ()

    def for_any_cluster(self) -> "Settings":
        """Without what speaks of one cluster's sentences and words."""
        return replace(self, edits=NO_EDITS, focus="", emphasis=())

    def with_choices_of(self, other: "Settings") -> "Settings":
        """The reverse of `for_any_cluster`."""
        return replace(self, edits=other.edits, focus=other.focus, emphasis=other.emphasis)

    def with_defaults_for(self, names: Iterable[str]) -> "Settings":
        return replace(self, **{name: getattr(DEFAULTS, name) for name in names})

    def emphasised(self, text: str, factor: float) -> "Settings":
        return replace(self, emphasis=tuple((dict(self.emphasis) | {text: factor}).items()))

    def __post_init__(self) -> None:
        if not isinstance(self.focus, str) or len(self.focus) > LONGEST_FOCUS:
            raise InputError("A focus is a text of at most {most} characters.", most=LONGEST_FOCUS)
        object.__setattr__(self, "focus", " ".join(self.focus.split()))
        object.__setattr__(self, "emphasis", as_emphasis(self.emphasis))
        if not isinstance(self.budget, Budget | None):
            raise InputError("A budget looks like 300 chars, not {text}.", text=self.budget)
        if not isinstance(self.edits, Edits):
            raise InputError("Edits are given as crosssum.Edits, not {value}.", value=self.edits)
        if self.local_search not in (True, False):
            raise not_a_value("local_search", self.local_search)
        for name, (_, low, high, *_) in PARAMETERS.items():
            value = getattr(self, name)
            if not (isinstance(value, Real) and low <= cast(float, value) <= high):
                raise InputError(
                    "{name} must be from {low:g} to {high:g}, not {value}.",
                    name=name,
                    low=low,
                    high=high,
                    value=value,
                )
            object.__setattr__(self, name, float(value))


def as_emphasis(given: Any) -> Emphasis:
    """From a mapping or from pairs. A factor of 1 changes nothing, and is left out."""
    try:
        factors = {text: float(factor) for text, factor in dict(given).items()}
    except (TypeError, ValueError, OverflowError) as error:
        raise not_a_value("emphasis", given) from error
    if not all(isinstance(text, str) and 0 <= f <= LARGEST_FACTOR for text, f in factors.items()):
        raise InputError(
            "An emphasis is a word with a factor from 0 to {most}.", most=LARGEST_FACTOR
        )
    return tuple((text, factor) for text, factor in factors.items() if factor != 1)


DEFAULTS = Settings()
