"""A sentence's length, the spans that a method may cut from it, and the versions that result."""

from collections.abc import Iterable, Sequence
from functools import reduce
from numbers import Integral

from crosssum.cache import once_per_cluster
from crosssum.cluster import Cluster, Deletion, Language, Sentence
from crosssum.engine.text import Version
from crosssum.errors import InputError, not_a_value
from crosssum.news.deletions import is_safe, licensed_spans
from crosssum.settings import Unit
from crosssum.text import english
from crosssum.text.cutting import in_tokens
from crosssum.text.words import count_chars

MOST_OWN_SPANS = 8  # each doubles a sentence's versions


def phrase_sizes(sentence: Sentence, language: Language, unit: Unit) -> list[int]:
    """English words are counted between spaces, as a reader would."""
    if unit == "words":
        return [len(p.text.split() if language == "en" else p.words) for p in sentence.phrases]
    return [count_chars(phrase.text) for phrase in sentence.phrases]


def whole(cluster: Cluster, sentence: int) -> Version:
    return Version(sentence, tuple(range(len(cluster.sentences[sentence].phrases))))


def size(cluster: Cluster, versions: Sequence[Version], unit: Unit) -> int:
    if unit == "sentences":
        return len(versions)
    sizes = {i: phrase_sizes(cluster.sentences[i], cluster.language, unit) for i, _ in versions}
    return sum(sizes[sentence][phrase] for sentence, kept in versions for phrase in kept)


@once_per_cluster
def sentence_sizes(cluster: Cluster, unit: Unit) -> list[int]:
    """The length of each of `cluster.body`, uncut."""
    return [size(cluster, [whole(cluster, sentence)], unit) for sentence in cluster.body]


def by_rules(sentence: Sentence) -> list[Deletion]:
    """What the rules license, but for any span that may take back what the rest says."""
    texts = [phrase.text for phrase in sentence.phrases]
    tokens = english.tokens(sentence.text("en"))

    def is_harmless(span: Deletion) -> bool:
        source = "".join(tokens[slice(*span.english)]) if span.english else ""
        before, own = "".join(texts[: span.start]), "".join(texts[span.start : span.stop])
        return is_safe(span.rule, before, own, "".join(texts[span.stop :]), source)

    return list(filter(is_harmless, sentence.deletions))


def by_the_user(sentence: Sentence, given: object) -> list[Deletion]:
    """What `Method(deletions=function)` gave for the sentence."""
    spans, end = [], len(sentence.phrases)
    for span in given if isinstance(given, Iterable) else [given]:
        match span:
            case [Integral() as a, Integral() as b] if 0 <= int(a) < int(b) <= end:
                spans.append(Deletion(int(a), int(b), "own"))
            case _:
                raise not_a_value("deletions", span)
    if len(set(spans)) > MOST_OWN_SPANS:
        raise InputError("A sentence has at most {most} deletions.", most=MOST_OWN_SPANS)
    return spans


def by_english_rules(sentence: Sentence) -> list[Deletion]:
    """Baseline(ENcomp) always drops the phrases whose English a deletion rule would drop.

    The paper compressed the English with a parser and an ILP, and then translated it.
    """
    if not any(phrase.english for phrase in sentence.phrases):  # there is only one language
        return [span._replace(rule="english-rule") for span in sentence.deletions]
    text = sentence.text("en")
    gone = {
        i for span in licensed_spans(text, "en", fine=False) for i in range(*in_tokens(text, span))
    }
    cut = (n for n, p in enumerate(sentence.phrases) if p.english and gone.issuperset(p.english))
    return [Deletion(n, n + 1, "english-rule") for n in cut]


def cuts(uncut: Version, gone: Iterable[Deletion], optional: Iterable[Deletion]) -> list[Version]:
    """The sentence without the spans that are gone, and without any combination of the others."""

    def without(kept: tuple[int, ...], span: Deletion) -> tuple[int, ...]:
        return tuple(phrase for phrase in kept if not span.start <= phrase < span.stop)

    choices = [reduce(without, gone, uncut.kept)]
    for span in optional:
        choices += [without(kept, span) for kept in choices]
    return [Version(uncut.sentence, kept) for kept in dict.fromkeys(choices) if kept] or [uncut]
