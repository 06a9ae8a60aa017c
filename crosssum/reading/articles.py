"""Sort a cluster's files into articles, reference summaries and the user's own summaries.

Each English text is brought together with its Chinese and its links, and repeats are dropped.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from crosssum.cluster import MOST_SENTENCES, NO_CREDIT, AlignedPair, Article, Credit, Reference
from crosssum.errors import InputError, Message, Progress, silent
from crosssum.reading import limits, names
from crosssum.reading.bilingual import aligned_pairs, is_links, untokenised
from crosssum.reading.bundles import Piece
from crosssum.reading.corpus import merging_notes
from crosssum.reading.files import File, Origin, unpack
from crosssum.reading.formats import read_pieces
from crosssum.reading.languages import language_of
from crosssum.reading.tables import Columns, UnclearColumns
from crosssum.text.chinese import HAN
from crosssum.text.lines import without_sentence_tags

FEWEST_UNPUNCTUATED = 40  # words, or twice as many Han characters

# <https://example.org/story> www.example.org
_ADDRESSES = re.compile(r"""(?:\s*+[<"']?(?:https?://|www\.)[^\s，。]++)++\s*+""", re.I)
_QUOTES = str.maketrans("", "", "\"'`“”‘’")


class Reading(NamedTuple):
    articles: list[Article]
    references: list[Reference]
    notes: list[Message]  # what was skipped, and why
    systems: list[Reference]


def read_articles(
    files: Iterable[File], columns: Columns | None = None, progress: Progress = silent
) -> Reading:
    """A bad file becomes a note. Only `OverLimit` and `UnclearColumns` stop the reading."""
    allowance = limits.Allowance()
    files = sorted(unpack(files, allowance), key=lambda file: names.natural_order(file.name))
    notes = list(merging_notes(files))
    articles, summaries, outputs = Texts(notes, needs_sentences=True), Texts(notes), Texts(notes)
    for done, file in enumerate(files):
        progress(Message("Reading the files"), done, len(files))
        try:
            pieces = read_pieces(file, Origin(file.name, notes), columns, allowance)
            if not pieces:
                raise InputError("{name} has no text.", name=file.name)
            if system := names.system_of(file.name):
                outputs.add(file.name, pieces, system)
            else:
                (summaries if names.is_reference(file.name) else articles).add(file.name, pieces)
        except (limits.OverLimit, UnclearColumns):
            raise
        except InputError as error:
            notes.append(error.message)
    progress(Message("Reading the files"), len(files), len(files))
    return Reading(articles.articles(), summaries.references(), notes, outputs.references())


@dataclass(eq=False)
class ArticleParts:
    """An article whose parts are still being found."""

    name: str
    key: tuple[str, int, int]  # the files' shared name, and which of how many articles in them
    title: str  # if the file gives it one
    texts: dict[str, str] = field(default_factory=dict)  # under "en", "zh" and "links"
    origins: dict[str, Origin] = field(default_factory=dict)
    tokenised: bool = False
    date: str | None = None
    credit: Credit = NO_CREDIT
    time: float | None = None


@dataclass
class Texts:
    """The texts read so far. It refuses more as soon as they are surely past a limit."""

    notes: list[Message]
    needs_sentences: bool = False
    found: list[ArticleParts] = field(default_factory=list)
    sizes: dict[str, dict[str, float]] = field(default_factory=dict)  # by kind, without repeats

    def add(self, file: str, pieces: list[Piece], known_as: str = "") -> None:
        if len(self.found) + len(pieces) > limits.MOST_FILES:
            raise limits.too_many_documents()
        shared, several = known_as or names.document_name(file), len(pieces) > 1
        stem = shared + "article" if shared[-1:] in ("", "/") else shared
        for number, piece in enumerate(pieces, start=1):
            origin = Origin(f"{file} ({piece.title or number})" if several else file, self.notes)
            name = piece.title or (f"{stem} {number}" if several else stem)
            if texts := self._by_kind(piece, origin):
                key = (shared.lower(), number, len(pieces))
                parts = self._partner(ArticleParts(name, key, piece.title), texts)
                parts.texts |= texts
                parts.origins |= dict.fromkeys(texts, origin)
                parts.tokenised |= piece.tokenised
                if not parts.date:
                    parts.date, parts.time = piece.date, piece.time
                parts.credit = parts.credit if any(parts.credit) else piece.credit

    def articles(self) -> list[Article]:
        self._place_stray_links()
        self._drop_repeats()
        self._order_each_day()
        if len(self.found) > limits.MOST_DOCUMENTS:
            raise limits.too_many_documents()
        alone = [parts.origins["zh"] for parts in self.found if "en" not in parts.texts]
        if len(alone) < len(self.found):
            for origin in alone:
                origin.note("{name} matches no English file, so it stands alone.")
        return list(map(_article, self.found, names.short_names([p.name for p in self.found])))

    def references(self) -> list[Reference]:
        short = names.short_names([parts.name for parts in self.found])
        return [
            Reference(name, language, without_sentence_tags(parts.texts[language]).strip())
            for name, parts in zip(short, self.found, strict=True)
            for language in ("en", "zh")
            if language in parts.texts
        ]

    def _by_kind(self, piece: Piece, origin: Origin) -> dict[str, str]:
        texts: dict[str, str] = {}
        for text in [text for text in piece.texts if text.strip()] or [""]:
            limits.check_length(text)
            try:
                kind = _kind(text, origin, self.needs_sentences and not piece.tokenised)
            except InputError as error:
                self.notes.append(error.message)
                continue
            if kind not in texts:  # a row that nobody translated may repeat its English
                texts[kind], sizes = text, self.sizes.setdefault(kind, {})
                sizes[_letters(text)] = limits.fewest_sentences(text)
                if sum(sizes.values()) > MOST_SENTENCES:
                    raise limits.too_many_sentences()
                if len(sizes) > limits.MOST_DOCUMENTS:
                    raise limits.too_many_documents()
        return texts

    def _partner(self, new: ArticleParts, texts: dict[str, str]) -> ArticleParts:
        """The article of the same title in a file of the same name, or else in the same place."""
        free = [p for p in self.found if p.key[0] == new.key[0] and not p.texts.keys() & texts]
        titled = [parts for parts in free if new.title and parts.title == new.title]
        if partners := titled or [parts for parts in free if parts.key == new.key]:
            return partners[0]
        self.found.append(new)
        return new

    def _place_stray_links(self) -> None:
        """One file of links and one of pairs belong together, whatever their names."""
        strays = [parts for parts in self.found if parts.texts.keys() == {"links"}]
        bare = [parts for parts in self.found if parts.tokenised and "links" not in parts.texts]
        for stray in strays:
            self.found.remove(stray)
            origin = stray.origins["links"]
            if len(strays) == len(bare) == 1:
                bare[0].texts["links"], bare[0].origins["links"] = stray.texts["links"], origin
            else:
                origin.note("{name} has links, but no text matches it.")

    def _order_each_day(self) -> None:
        """The articles of one day that have a time change places, so that the latest comes last."""
        days: dict[str, list[int]] = {}
        for place, parts in enumerate(self.found):
            if parts.date and parts.time is not None:
                days.setdefault(parts.date, []).append(place)
        for places in days.values():
            ordered = sorted((self.found[place] for place in places), key=attrgetter("time"))
            for place, parts in zip(places, ordered, strict=True):
                self.found[place] = parts

    def _drop_repeats(self) -> None:
        first: dict[str, str] = {}
        for parts in sorted(self.found, key=lambda p: -len(p.texts)):  # keep the translated copy
            kinds = [kind for kind in ("en", "zh") if kind in parts.texts]
            letters, origin = _letters(parts.texts[kinds[0]]), parts.origins[kinds[0]]
            if letters in first:
                self.found.remove(parts)
                origin.note("{name} repeats {other}, and is counted once.", other=first[letters])
            else:
                first |= {_letters(parts.texts[kind]): parts.origins[kind].name for kind in kinds}


def _article(parts: ArticleParts, name: str) -> Article:
    english, chinese = parts.texts.get("en", ""), parts.texts.get("zh", "")
    aligned: tuple[AlignedPair, ...] = ()
    if links := parts.texts.get("links"):
        try:
            aligned = tuple(aligned_pairs(english, chinese, links, parts.origins["links"]))
        except InputError as error:
            parts.origins["links"].notes.append(error.message)
    if parts.tokenised or links:
        chinese = untokenised(chinese)
    return Article(name, english.strip(), chinese.strip(), aligned, parts.date, parts.credit)


def _kind(text: str, origin: Origin, needs_sentences: bool) -> str:
    """Its language, or "links". A text that is of no use is refused."""
    if _ADDRESSES.fullmatch(text):
        raise origin.error(
            "{name} is only a web address, and crosssum does not fetch pages. "
            "Save the page and open the file, or paste its text."
        )
    kind = "links" if is_links(text) else language_of(text, origin)
    is_long = len(re.findall("[A-Za-z]+", text)) + len(HAN.findall(text)) / 2 >= FEWEST_UNPUNCTUATED
    if needs_sentences and is_long and not re.search(r"[.!?](?!\d)|[。．｡！？]", text):
        raise origin.error(
            "{name} has no punctuation, like subtitles or a raw transcript, so its sentences cannot "
            "be found. Add the full stops, or transcribe it with a tool that writes them."
        )
    return kind


def _letters(text: str) -> str:
    """The same for two copies, however they are wrapped."""
    return "".join(text.split()).translate(_QUOTES).lower()
