"""The user's pins, bans and forced phrases, found again in a cluster that may have changed."""

from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from crosssum.cluster import Cluster, Sentence
from crosssum.edits import Edits, ForcedPhrase


@dataclass
class Demands:
    """Edits, in the engine's indices."""

    # Oldest first: a sentence that must be in the summary, and the phrases that it must keep.
    wanted: list[tuple[int, frozenset[int]]] = field(default_factory=list)
    banned: set[int] = field(default_factory=set)
    drop: dict[int, frozenset[int]] = field(default_factory=dict)
    lost: int = 0  # edits whose text has changed or gone


def find_demands(cluster: Cluster, edits: Edits) -> Demands:
    found = Demands()
    if not edits.count():
        return found
    in_use = {cluster.places[index]: index for index in (*cluster.body, *_furniture(cluster))}
    found.banned = {in_use[place] for place in edits.banned if place in in_use}
    wanted = [(in_use[place], frozenset[int]()) for place in edits.pinned if place in in_use]
    found.lost = len(edits.pinned) - len(wanted) + len(set(edits.banned) - set(cluster.places))
    for forced in edits.forced:
        index = in_use.get(forced.place)
        if index is None or not (phrases := _phrases_under(cluster.sentences[index], forced)):
            found.lost += 1
        elif forced.keep:  # a phrase can only be in the summary with its sentence
            wanted.append((index, phrases))
        else:
            found.drop[index] = phrases.union(found.drop.get(index, ()))
    found.wanted = [(index, keep) for index, keep in wanted if index not in found.banned]
    return found


def _furniture(cluster: Cluster) -> list[int]:
    """The mark may be wrong, so the user can overrule it."""
    left_out = {document.name for document in cluster.documents if document.left_out}
    return [
        index
        for index, sentence in enumerate(cluster.sentences)
        if sentence.furniture
        and sentence.phrases
        and cluster.places[index].document not in left_out
    ]


def _phrases_under(sentence: Sentence, forced: ForcedPhrase) -> frozenset[int]:
    texts = [phrase.text for phrase in sentence.phrases]
    if not "".join(texts).startswith(forced.text, forced.offset):
        return frozenset()
    spans = enumerate(pairwise(accumulate(map(len, texts), initial=0)))
    end = forced.offset + len(forced.text)
    return frozenset(n for n, (start, stop) in spans if start < end and forced.offset < stop)
