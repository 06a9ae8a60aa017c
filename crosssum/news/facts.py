"""What is known of one sentence. No setting enters it. `story.story_of` makes a cluster's records.

A summary looks at few of a large cluster's sentences, so what is costly is found on first use.
"""

import datetime
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from crosssum.cluster import Deletion, Language, Place, Sentence
from crosssum.news import chinese, english
from crosssum.news.figures import Figure, figures_in
from crosssum.news.standing import flaw, introducers, pointer
from crosssum.news.versions import by_rules
from crosssum.settings import Unit
from crosssum.text.chinese import simplified
from crosssum.text.cutting import source_words
from crosssum.text.dates import story_days, weekdays_in
from crosssum.text.numbers import numbers
from crosssum.text.words import counted_forms, is_stop

_NEGATION = re.compile(f"{english.NEGATION}|{chinese.NEGATION}", re.I)

Stems = frozenset[str]
Words = list[tuple[str, bool]]  # stems in order, each with whether it is dropped


class When(NamedTuple):
    """These sort by their articles' dates, and then as written."""

    day: float  # an article with no date has the day of the one before it
    sentence: int
    date: str | None

    def is_dated_later(self, other: "When") -> bool:
        """False on the same day, and wherever a date is lacking."""
        return bool(self.date and other.date) and self.date != other.date and self > other


@dataclass(eq=False, repr=False)
class Facts:
    index: int
    sentence: Sentence
    place: Place
    when: When
    language: Language  # the summary's
    source_language: Language  # in which sentences are compared
    idf: Mapping[str, float]  # of the cluster's stems
    sizes: Mapping[Unit, list[int]]  # of each phrase, in words and in characters

    # Its article
    article: Mapping[int, Sentence] = field(default_factory=dict)  # what a summary may use of it
    position: int | None = None  # among those, from 0. None for a heading, furniture and the like.
    lead: int | None = None  # None if the article opens with no statement
    is_stray: bool = False  # the article tells another story

    # The story
    nearness: float = 0.0
    fit: float = 0.0  # how well it clears its bar of nearness. From 1 up, it does.
    is_candidate: bool = False  # it is under a lead, and not trivial
    is_opener: bool = False  # it is one of the first sentences that are nearest to the cluster

    # Counts that change
    superseded: dict[int, str] = field(default_factory=dict)  # figures, by phrase
    is_last_word: bool = False  # on such a count
    last_toll: int | None = None  # the sentence that superseded this lead's toll, long after

    _words: dict[frozenset[int], Words] = field(default_factory=dict)

    @property
    def is_lead(self) -> bool:
        return self.index == self.lead

    @cached_property
    def phrases(self) -> tuple[int, ...]:
        return tuple(range(len(self.sentence.phrases)))

    @cached_property
    def is_statement(self) -> bool:
        return flaw(self.sentence, self.language) is None

    @cached_property
    def leans_back(self) -> bool:
        return bool(pointer(self.sentence, self.language))

    @cached_property
    def is_negative(self) -> bool:
        return bool(_NEGATION.search(self.sentence.text(self.source_language)))

    @cached_property
    def needs(self) -> int | None:
        """Its article's lead, or the later sentence that it leans on. A lead needs nothing."""
        if self.lead is None or self.index <= self.lead:
            return None
        above = {i: s for i, s in self.article.items() if self.lead <= i < self.index}
        if self.leans_back:
            return max(above)
        return max(introducers(self.sentence, above), default=self.lead)

    @cached_property
    def safe_spans(self) -> list[Deletion]:
        return by_rules(self.sentence)

    @cached_property
    def all_figures(self) -> list[Figure]:
        """Furniture has none."""
        return [] if self.position is None else list(figures_in(self.sentence))

    @cached_property
    def figures(self) -> list[Figure]:
        """Those that it gives as current."""
        return [figure for figure in self.all_figures if not figure.is_old]

    def phrases_with(self, value: int) -> tuple[int, ...]:
        """The phrases with that number, or all of them if a translation has put it another way."""
        texts = [simplified(phrase.text) for phrase in self.sentence.phrases]
        ends = list(accumulate(map(len, texts)))
        starts = [n.start for n in numbers("".join(texts), self.language) if n.value == value]
        holders = (sum(end <= start for end in ends) for start in starts)
        return tuple(dict.fromkeys(holders)) or self.phrases

    @cached_property
    def toll_phrases(self) -> set[int]:
        """Those that count the dead."""
        tolls = (figure.value for figure in self.figures if figure.kind == "dead")
        return {phrase for toll in tolls for phrase in self.phrases_with(toll)}

    @cached_property
    def weekdays(self) -> list[int]:
        return weekdays_in(self.sentence.text(self.source_language))

    @property
    def is_under_its_day(self) -> bool:
        """Whether the only weekday that it names is that of its article's date."""
        date = self.when.date
        if not date or date.startswith("-"):  # without a year, a date has no weekday
            return False
        return self.weekdays == [datetime.date.fromisoformat(date).weekday()]

    def is_days_from(self, other: "Facts") -> bool:
        """By their articles' dates, or else by the weekdays that the two sentences name."""
        if self.when.date and other.when.date:
            first, last = story_days([self.when.date, other.when.date])
            return abs(last - first) > 1
        gaps = [abs(a - b) for a in self.weekdays for b in other.weekdays]
        return bool(gaps) and all(1 < gap < 6 for gap in gaps)

    def size(self, kept: Iterable[int], unit: Unit) -> int:
        return 1 if unit == "sentences" else sum(map(self.sizes[unit].__getitem__, kept))

    def without(self, spans: Iterable[Deletion]) -> frozenset[int]:
        """The phrases that are left."""
        return frozenset(self.phrases).difference(*(range(s.start, s.stop) for s in spans))

    @cached_property
    def stems(self) -> Stems:
        return self.stems_of(self.phrases)

    def stems_of(self, kept: Collection[int]) -> Stems:
        return frozenset(stem for stem, is_dropped in self.words(kept) if not is_dropped)

    def words(self, kept: Collection[int]) -> Words:
        """Its content words in the source language, but no weekday."""
        if (key := frozenset(kept)) not in self._words:
            if self.source_language == self.language:
                phrases = enumerate(self.sentence.phrases)
                words = [(word, n not in key) for n, phrase in phrases for word in phrase.words]
            else:
                source = source_words(self.sentence, key)
                words = [(word, t.dropped) for t in source for word in counted_forms([t.text])]
            self._words[key] = [pair for pair in words if _is_content(pair[0])]
        return self._words[key]


def _is_content(stem: str) -> bool:
    """Porter's stem of Monday is "mondai"."""
    return not (is_stop(stem) or stem.endswith("dai") or weekdays_in(stem))
