"""The user's pins, bans and forced phrases, found again in a cluster that may have changed."""

from collections.abc import Set
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from crosssum.cluster import Cluster
from crosssum.edits import Edits
from crosssum.errors import Message


@dataclass
class Wishes:
    """Edits, in the engine's indices."""

    pinned: list[int] = field(default_factory=list)
    banned: set[int] = field(default_factory=set)
    keep: dict[int, set[int]] = field(default_factory=dict)
    drop: dict[int, set[int]] = field(default_factory=dict)
    notes: list[Message] = field(default_factory=list)

    def apply(self, sentence: int, kept: Set[int]) -> frozenset[int]:
        return frozenset((kept | self.keep.get(sentence, set())) - self.drop.get(sentence, set()))


def find_edits(cluster: Cluster, edits: Edits) -> Wishes:
    wishes = Wishes()
    if edits == Edits():
        return wishes
    index_of = {cluster.places[index]: index for index in cluster.body}
    wishes.banned = {index_of[place] for place in edits.banned if place in index_of}
    pinned = [index_of[place] for place in edits.pinned if place in index_of]
    lost = len(edits.pinned) - len(pinned)

    for place, offset, text, keep in edits.forced:
        index = index_of.get(place)
        current = "" if index is None else cluster.sentences[index].text(cluster.language)
        if index is None or not current.startswith(text, offset):
            lost += 1
            continue
        ends = [0, *accumulate(len(phrase.text) for phrase in cluster.sentences[index].phrases)]
        touched = {
            number
            for number, (start, stop) in enumerate(pairwise(ends))
            if start < offset + len(text) and offset < stop
        }
        (wishes.keep if keep else wishes.drop).setdefault(index, set()).update(touched)
        if keep:  # a phrase can only be in the summary with its sentence
            pinned.append(index)

    wishes.pinned = [index for index in dict.fromkeys(pinned) if index not in wishes.banned]
    if lost:
        wishes.notes.append(
            Message("Choices of yours that no longer apply to this text: {n}.", n=lost)
        )
    return wishes
