"""A round of blind rating: one cluster, one set of settings, and the systems to rate."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial, reduce
from itertools import pairwise
from typing import NamedTuple

from crosssum.cluster import Cluster, Language
from crosssum.errors import InputError
from crosssum.experiments.ratings import fingerprint
from crosssum.experiments.systems import REFERENCE, summary_text
from crosssum.language.sentences import split_text
from crosssum.memo import once_per_cluster
from crosssum.selection.methods import METHODS, ignored
from crosssum.settings import DEFAULTS, Settings
from crosssum.workspace.kept import Rating
from crosssum.workspace.sharing import as_options, signature, with_option

_LONGEST = 20_000  # bytes of an unpacked round


class Round(NamedTuple):
    cluster: str  # a sample's name, or an upload's `label`
    language: Language
    settings: Settings
    systems: tuple[str, ...]

    @property
    def signature(self) -> str:
        """Without the version of crosssum, which the summaries' fingerprints make needless."""
        return signature(self.settings, self.language, ["method"]).partition("|")[2]

    def packed(self) -> str:
        """For a link, in which no system's name may be read."""
        options = as_options(replace(self.settings, method=DEFAULTS.method))
        text = json.dumps([self.cluster, self.language, options, self.systems])
        return urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


def in_effect(settings: Settings, systems: Iterable[str]) -> Settings:
    """What no system uses is reset, or the same summaries would be rated twice and tabled apart."""
    unused = [ignored(replace(settings, method=name)) for name in systems if name in METHODS]
    return settings.for_any_cluster().with_defaults_for(set.intersection(*unused) if unused else ())


def unpacked(text: str) -> Round:
    from pydantic import TypeAdapter  # slow to import, and not always needed

    form = TypeAdapter(tuple[str, Language, dict[str, str], tuple[str, ...]])
    try:
        data = zlib.decompressobj().decompress(urlsafe_b64decode(f"{text}=="), _LONGEST)
        cluster, language, options, systems = form.validate_json(data)
        settings = reduce(lambda so_far, o: with_option(so_far, *o), options.items(), DEFAULTS)
    except (ValueError, zlib.error, InputError) as error:
        raise InputError("This rating link is cut short or damaged. Ask for it again.") from error
    return Round(cluster, language, settings, systems)


@once_per_cluster
def label(cluster: Cluster) -> str:
    """Its first words, and a fingerprint that is the same in every rater's copy."""
    texts = [cluster.sentences[index].text(cluster.language) for index in cluster.body]
    return (
        f"{texts[0][:24]}… {fingerprint(json.dumps([texts, cluster.references, cluster.systems]))}"
    )


@partial(once_per_cluster, most=4)
def summaries(cluster: Cluster, round_: Round) -> dict[str, list[str]]:
    """Each different text, with the systems that wrote it. No line break betrays a file."""
    texts = dict.fromkeys([REFERENCE], cluster.references_in_language[:1])
    for system in round_.systems:
        with suppress(InputError):
            texts[system] = [summary_text(cluster, replace(round_.settings, method=system))]
    found: dict[str, list[str]] = {}
    for system, own in texts.items():
        for text in own:
            space = " " if cluster.language == "en" else ""
            found.setdefault(space.join(map(str.strip, text.splitlines())), []).append(system)
    return found


def given_in(round_: Round, ratings: Iterable[Rating]) -> list[Rating]:
    return [r for r in ratings if (r.cluster, r.settings) == (round_.cluster, round_.signature)]


def waiting(cluster: Cluster, round_: Round, rater: str, ratings: Iterable[Rating]) -> list[str]:
    """The texts still to be rated, in an order that differs by rater and by cluster."""
    rated = {(r.system, r.summary) for r in given_in(round_, ratings) if r.rater == rater}
    left = [
        text
        for text, systems in summaries(cluster, round_).items()
        if any((system, fingerprint(text)) not in rated for system in systems)
    ]
    return sorted(left, key=lambda text: fingerprint(rater + round_.cluster + text))


def marked(
    cluster: Cluster, round_: Round, rater: str, text: str, marks: tuple[float, ...]
) -> list[Rating]:
    """One text's marks count for every system that wrote it."""
    return [
        Rating(rater, system, fingerprint(text), marks, round_.cluster, round_.signature)
        for system in summaries(cluster, round_)[text]
    ]


def nearest_english(cluster: Cluster, text: str) -> list[str]:
    """For each sentence, the English of the most similar one in the articles.

    A method's own sources are not used: a text that had none would be known for the reference.
    """
    pairs = {s.english: set(pairwise(s.text("zh"))) for s in cluster.sentences if s.english}

    def nearest(own: set[tuple[str, str]]) -> str:
        return max(pairs, key=lambda e: len(own & pairs[e]) ** 2 / max(len(pairs[e]), 1))

    own = (set(pairwise(sentence)) for sentence, _ in split_text(text, "zh"))
    return list(dict.fromkeys(map(nearest, own))) if pairs else []
