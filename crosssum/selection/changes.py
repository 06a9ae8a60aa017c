"""How one summary differs from another of the same cluster."""

from typing import Literal

from crosssum.cluster import Place
from crosssum.selection.summary import Summary

Change = Literal["entered", "left", "recut"]


def changes(old: Summary, new: Summary) -> dict[Place, Change]:
    """A sentence that is in both, with the same phrases, is not listed."""
    before, after = _kept(old), _kept(new)
    found: dict[Place, Change] = {place: "left" for place in before if place not in after}
    for place, kept in after.items():
        if before.get(place) != kept:
            found[place] = "recut" if place in before else "entered"
    return found


def _kept(summary: Summary) -> dict[Place, tuple[int, ...]]:
    places = summary.problem.cluster.places
    return {places[version.sentence]: version.kept for version in summary.versions}
