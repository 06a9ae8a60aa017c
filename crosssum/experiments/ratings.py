"""People's ratings of summaries, on the five scales of Yao et al., Table 3."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import dropwhile
from statistics import fmean, stdev

from crosssum.errors import InputError, Message
from crosssum.experiments.comparison import SYSTEM
from crosssum.experiments.sheets import Sheet, as_typed
from crosssum.reading.files import File
from crosssum.reading.rows import csv_rows
from crosssum.reading.text import read_text
from crosssum.workspace.kept import Rating

# Grammaticality, non-redundancy, referential clarity, topical focus, structural coherence.
SCALES = ("GR", "NR", "RC", "TF", "SC")
_KEY = ("rater", "system", "summary")


def fingerprint(text: str) -> str:
    """It starts with a letter, so that a spreadsheet never takes it for a number."""
    return "s" + sha256(text.encode()).hexdigest()[:10]


def pool(ratings: Iterable[Rating]) -> list[Rating]:
    """A rater's last word on a summary counts, once."""
    return list({rating._replace(marks=()): rating for rating in ratings}.values())


def by_settings(ratings: Iterable[Rating]) -> dict[str, list[Rating]]:
    groups = defaultdict(list)
    for rating in ratings:
        groups[rating.settings].append(rating)
    return groups


def averages(ratings: Sequence[Rating]) -> Sheet:
    by_system = defaultdict(list)
    for rating in ratings:
        by_system[rating.system].append(rating.marks)
    rows: list[Sequence[str | float]] = [
        [system, len(marks), *map(_mean_and_deviation, zip(*marks, strict=True))]
        for system, marks in sorted(by_system.items())
    ]
    return Sheet([SYSTEM, Message("Ratings"), *SCALES], rows)


def as_sheet(ratings: Sequence[Rating]) -> Sheet:
    rows: list[Sequence[str | float]] = [[*r[:3], *r.marks, r.cluster, r.settings] for r in ratings]
    return Sheet([*_KEY, *SCALES, "cluster", "settings"], rows)


def read_ratings(file: File) -> list[Rating]:
    """The reverse of `as_sheet`, also after a spreadsheet has saved it again."""
    lines = csv_rows(read_text(file), file.name)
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


def _mean_and_deviation(marks: Sequence[float]) -> str:
    return f"{fmean(marks):.2f}" + (f" ± {stdev(marks):.2f}" if len(marks) > 1 else "")
