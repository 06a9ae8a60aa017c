"""The user's pins, bans, forced phrases and focus, found in a cluster that may have changed."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from crosssum.cluster import Cluster, Sentence
from crosssum.engine.text import Version
from crosssum.errors import Message
from crosssum.news.steering import Topic, topics, words_in
from crosssum.news.story import facts_of
from crosssum.settings import ForcedPhrase, Settings

Phrases = tuple[int, frozenset[int]]  # a sentence, and some of its phrases


class Demands(NamedTuple):
    """In the engine's indices."""

    wanted: tuple[Phrases, ...] = ()  # sentences, oldest first, each with the phrases it must keep
    dropped: tuple[Phrases, ...] = ()
    banned: frozenset[int] = frozenset()
    topics: tuple[tuple[str, tuple[Phrases, ...]], ...] = ()  # each with its sentences, best first
    notes: tuple[Message, ...] = ()  # on what matches nothing


def find_demands(cluster: Cluster, settings: Settings, usual: Sequence[Version] = ()) -> Demands:
    """`usual` is the summary without the focus, whose sentences serve a topic best."""
    edits = settings.edits
    if not (edits.count() or settings.focus or settings.emphasis):
        return Demands()
    # The mark of furniture may be wrong, so the user can overrule it.
    used = {document.name for document in cluster.documents if not document.left_out}
    marked = [i for i, s in enumerate(cluster.sentences) if s.furniture and s.phrases]
    in_use = {cluster.places[index]: index for index in (*cluster.body, *marked)}
    in_use = {place: index for place, index in in_use.items() if place.document in used}
    banned = frozenset(in_use[place] for place in edits.banned if place in in_use)
    wanted = [(in_use[place], frozenset[int]()) for place in edits.pinned if place in in_use]
    lost = len(edits.pinned) - len(wanted) + len(set(edits.banned) - set(cluster.places))
    dropped: dict[int, frozenset[int]] = {}
    for forced in edits.forced:
        index = in_use.get(forced.place)
        if index is None or not (phrases := _phrases_under(cluster.sentences[index], forced)):
            lost += 1
            continue
        # Keep and Drop both act on the phrase, so its sentence stays.
        wanted.append((index, phrases if forced.keep else frozenset()))
        if not forced.keep:
            dropped[index] = phrases.union(dropped.get(index, ()))
    banned |= {i for i, own in dropped.items() if len(own) == len(cluster.sentences[i].phrases)}

    found = topics(cluster, settings.focus)
    unknown = [text for text, _ in settings.emphasis if not words_in(cluster, text)]
    unknown += [topic.text for topic in found if not topic.holders]
    notes = [Message("Nothing in the articles matches “{text}”.", text=text) for text in unknown]
    if lost:
        notes.append(Message("Choices of yours that no longer apply to this text: {n}.", n=lost))

    def rank(topic: Topic, index: int) -> tuple[bool, int, bool, bool, float]:
        """First what the summary has anyway, and then what serves best all by itself."""
        own, facts = [v for v in usual if v.sentence == index], facts_of(cluster)[index]
        has_it = topic.is_in(own) + len(own)
        return index in dict(wanted), has_it, facts.is_statement, not facts.leans_back, facts.fit

    held = []
    for topic in (topic for topic in found if topic.holders):
        best = sorted(topic.holders, key=partial(rank, topic), reverse=True)
        held.append((topic.text, tuple((i, topic.holders[i]) for i in best if i not in banned)))
    allowed = tuple(phrases for phrases in wanted if phrases[0] not in banned)
    return Demands(allowed, tuple(dropped.items()), banned, tuple(held), tuple(notes))


def _phrases_under(sentence: Sentence, forced: ForcedPhrase) -> frozenset[int]:
    texts = [phrase.text for phrase in sentence.phrases]
    if not "".join(texts).startswith(forced.text, forced.offset):
        return frozenset()
    spans = enumerate(pairwise(accumulate(map(len, texts), initial=0)))
    end = forced.offset + len(forced.text)
    return frozenset(n for n, (start, stop) in spans if start < end and forced.offset < stop)
