"""People's ratings of summaries, on the five scales of Yao et al., Table 3."""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial, reduce
from hashlib import sha256
from itertools import dropwhile, pairwise
from typing import NamedTuple

import pandas as pd

from crosssum.cache import once_per_cluster
from crosssum.cluster import Cluster, Language
from crosssum.errors import InputError
from crosssum.lab.systems import REFERENCE, summary_text
from crosssum.lab.tables import as_typed
from crosssum.news.methods import METHODS, ignored
from crosssum.reading.files import File, read_text
from crosssum.reading.rows import csv_rows
from crosssum.settings import DEFAULTS, Settings
from crosssum.text.chinese import HAN
from crosssum.text.lines import ENDS_SENTENCE
from crosssum.text.sentences import split_text
from crosssum.workspace.autosave import Rating
from crosssum.workspace.sharing import as_options, signature, with_option

# Grammaticality, non-redundancy, referential clarity, topical focus, structural coherence.
SCALES = ("GR", "NR", "RC", "TF", "SC")
_KEY = ("rater", "system", "summary")


def fingerprint(text: str) -> str:
    """It starts with a letter, so that a spreadsheet never takes it for a number."""
    return "s" + sha256(text.encode()).hexdigest()[:10]


def pool(ratings: Iterable[Rating]) -> list[Rating]:
    """A rater's last word on a summary counts, once."""
    return list({rating._replace(marks=()): rating for rating in ratings}.values())


def as_table(ratings: Sequence[Rating]) -> pd.DataFrame:
    rows = [[*r[:3], *r.marks, r.cluster, r.settings] for r in ratings]
    return pd.DataFrame(rows, columns=[*_KEY, *SCALES, "cluster", "settings"])


def averages(table: pd.DataFrame) -> pd.DataFrame:
    """A row for each system and scale. One with two summaries of a cluster gets rows for each text."""
    counts = table[table["cluster"] != ""].groupby(["system", "cluster"])["summary"].nunique()
    has_versions = table["system"].isin(counts[counts > 1].index.get_level_values("system"))
    versions = table["system"] + " (" + table["summary"].str[:5] + ")"
    named = table.assign(system=table["system"].mask(has_versions, versions))
    marks = named.melt("system", SCALES, "scale").groupby(["system", "scale"], sort=False).value
    return marks.agg(ratings="count", mean="mean", deviation="std").reset_index()


def for_people(averaged: pd.DataFrame) -> pd.DataFrame:
    """As in Table 3 of Yao et al."""
    pairs = zip(averaged["mean"], averaged["deviation"], strict=True)
    texts = [f"{mean:.2f}" + f" ± {spread:.2f}" * pd.notna(spread) for mean, spread in pairs]
    shown = averaged.assign(text=texts).set_index(["system", "ratings", "scale"])["text"].unstack()
    return shown[list(SCALES)].reset_index()


def read_ratings(file: File) -> list[Rating]:
    """The reverse of `as_table`, also after a spreadsheet has saved it again."""
    text = read_text(file)
    # Chinese Excel saves GBK, and one name is too little to detect that by. Read as a Western
    # encoding it becomes a run of accented letters, which no Western name has.
    if re.search("[¡-þ]{4}", text):
        text = file.data.decode("gb18030", errors="replace")
    lines = csv_rows(text, file.name)
    try:
        header, *rows = dropwhile(lambda row: "rater" not in map(str.lower, row), lines)
        columns = [name.lower() for name in header]
        ratings = [_rating(dict(zip(columns, row, strict=False))) for row in rows]
    except (KeyError, ValueError) as error:
        raise InputError(
            "{name} is not a file of ratings. It needs these columns, all filled in: {columns}.",
            name=file.name,
            columns=", ".join([*_KEY, *SCALES]),
        ) from error
    if not all(1 <= mark <= 5 for rating in ratings for mark in rating.marks):
        raise InputError("{name} has a rating that is not from 1 to 5.", name=file.name)
    return ratings


def _rating(row: dict[str, str]) -> Rating:
    row = {name: as_typed(cell) for name, cell in row.items()}
    rater, system, summary = (row[name] for name in _KEY)
    if not (rater and system and summary):  # `pool` would merge it with other ratings
        raise ValueError(row)
    marks = tuple(float(row[scale.lower()].replace(",", ".")) for scale in SCALES)
    # An older file has no cluster, and has its settings in the signature.
    settings = row.get("settings", row.get("signature", "").partition("|")[2])
    return Rating(rater, system, summary, marks, row.get("cluster", ""), settings)


# A round of blind rating: one cluster, one set of settings, and the systems to rate.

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
    content = json.dumps([texts, cluster.references, cluster.systems])
    return f"{texts[0][:24]}… {fingerprint(content)}"


@partial(once_per_cluster, most=4)
def summaries(cluster: Cluster, round_: Round) -> dict[str, list[str]]:
    """Each different text, with the systems that wrote it."""
    texts = dict.fromkeys([REFERENCE], cluster.references_in_language[:1])
    for system in round_.systems:
        with suppress(InputError):
            texts[system] = [summary_text(cluster, replace(round_.settings, method=system))]
    found: dict[str, list[str]] = {}
    for system, own in texts.items():
        for text in own:
            found.setdefault(_like_the_others(text, cluster.language), []).append(system)
    return found


def _like_the_others(text: str, language: Language) -> str:
    """A title, line breaks, or spaces between Chinese words would betray a file."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    ends = [bool(ENDS_SENTENCE.search(line)) for line in lines]
    has_title = ends[-1] and not ends[0]
    if has_title and (len(lines[0]) > 0.7 * max(map(len, lines)) or lines[1][0].islower()):
        has_title = False  # the text is only wrapped
    if language == "en":
        return " ".join(lines[has_title:])
    wide = rf"{HAN.pattern}|[，。？！；：、“”（）]"
    return re.sub(rf"(?<={wide}) +| +(?={wide})", "", "".join(lines[has_title:]))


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
