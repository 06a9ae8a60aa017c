"""The user's pins, bans and forced phrases."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Integral
from typing import NamedTuple

from crosssum.cluster import Place
from crosssum.errors import not_a_value


class ForcedPhrase(NamedTuple):
    """A phrase that the user wants in or out. It applies while `text` still stands at `offset`."""

    place: Place
    offset: int
    text: str
    keep: bool

    def overlaps(self, place: Place, offset: int, text: str) -> bool:
        """Whether it covers some of `text`, which stands at `offset`."""
        mine, theirs = (
            self.text[max(offset - self.offset, 0) :],
            text[max(self.offset - offset, 0) :],
        )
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
