"""The brief: a summary's sentences, frozen, for the user to edit and send as text, Markdown or Word."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from io import BytesIO
from textwrap import shorten
from typing import Any

from crosssum.cache import once_per_cluster
from crosssum.cluster import LONGEST_SENTENCE, Cluster, Document, Language, Place
from crosssum.errors import InputError
from crosssum.news.summary import Summary, clean_sentence, english_sentence
from crosssum.news.versions import cuts, whole
from crosssum.settings import Budget
from crosssum.text.chinese import HAN
from crosssum.text.dates import article_date, date_label, field_date, story_days, timeline
from crosssum.text.lines import is_date_or_byline, tidy_lines
from crosssum.text.sentences import text_size
from crosssum.text.words import content_words

TITLE_WIDTH = 70  # for an article with no headline, whose first words stand in

# A file speaks its reader's language, whatever the app's is.
_SOURCES = {"zh": "来源", "en": "Sources"}
_DRAFT = "注意：第 {numbers} 句是词典粗译，尚未经过翻译。(These sentences are a dictionary draft: {numbers}.)"


@dataclass(frozen=True)
class Line:
    place: Place
    english: str
    chinese: str
    is_draft: bool = False  # its Chinese is still the dictionary's

    def text(self, language: Language) -> str:
        return self.chinese if language == "zh" else self.english


@dataclass(frozen=True)
class Source:
    article: str
    title: str
    date: str | None
    outlet: str = ""

    def described(self, language: Language) -> str:
        where = ", ".join(
            filter(None, [self.outlet, self.date and date_label(self.date, language)])
        )
        return f"{self.title} ({where})" if self.title and where else self.title or where


@dataclass(frozen=True)
class Brief:
    language: Language  # of the summary, and so of the budget
    budget: Budget
    lines: tuple[Line, ...]
    sources: tuple[Source, ...]
    is_edited: bool = False
    title: str = ""
    made_from: str = ""  # the articles' fingerprint, which older briefs lack

    def is_stale(self, cluster: Cluster) -> bool:
        return self.made_from not in ("", _fingerprint(cluster))

    def cited(self, languages: Sequence[Language] = ("zh", "en")) -> dict[str, tuple[int, Source]]:
        """By article: the sources still in use, numbered in the order of their first citation."""
        known = {source.article: source for source in self.sources}
        used = dict.fromkeys(x.place.document for x in self.lines if any(map(x.text, languages)))
        return {name: (n, known[name]) for n, name in enumerate(filter(known.get, used), 1)}

    def sides(self) -> list[Language]:
        """The languages that it has."""
        both: list[Language] = ["zh", "en"]
        return [s for s in both if s == self.language or any(x.text(s) for x in self.lines)]

    def size(self) -> int:
        language, unit = self.language, self.budget.unit
        if unit == "sentences":
            return len(self.lines)
        return sum(text_size(line.text(language), language, unit) for line in self.lines)

    def edited(self, **changes: Any) -> "Brief":
        changed = replace(self, **changes)
        return self if changed == self else replace(changed, is_edited=True)

    def reworded(self, language: Language, texts: Sequence[str]) -> "Brief":
        """Chinese whose words the user has changed is no longer a draft."""
        lines = list(self.lines)
        for number, (line, text) in enumerate(zip(lines, map(one_line, texts), strict=False)):
            if language == "en":
                lines[number] = replace(line, english=text)
            else:
                is_draft = line.is_draft and HAN.findall(text) == HAN.findall(line.chinese)
                lines[number] = replace(line, chinese=text, is_draft=is_draft)
        return self.edited(lines=tuple(lines))

    def with_source(self, article: str, title: str, written_date: str) -> "Brief":
        """A date that cannot be read may be half typed, and changes nothing."""
        sources = {source.article: source for source in self.sources}
        date = (field_date(written_date) or sources[article].date) if written_date.strip() else None
        sources[article] = replace(sources[article], title=one_line(title), date=date)
        return self.edited(sources=tuple(sources.values()))

    def with_sentence(self, summary: Summary, place: Place | None) -> "Brief":
        """One of the articles' sentences, under its date; or at the end an empty one, with no source."""
        if place is None:
            own = Place("", 1 + max(line.place.number for line in self.lines))
            return self.edited(lines=(*self.lines, Line(own, "", "")))
        sources = {s.article: s for s in (*_sources(summary, [place]), *self.sources)}
        date_of = {name: source.date for name, source in sources.items()}
        dates = [date_of.get(line.place.document) for line in self.lines]
        *days, day = story_days([*dates, date_of[place.document]])
        after = (n + 1 for n, other in enumerate(days) if dates[n] and other <= day)
        at = max(after, default=0 if any(dates) else len(days))
        lines = (*self.lines[:at], _line(summary, place), *self.lines[at:])
        return self.edited(lines=lines, sources=tuple(sources.values()))

    def translated(self, cluster: Cluster) -> "Brief":
        """With the Chinese that the cluster has gained, for lines that have none or a draft."""
        lines = list(self.lines)
        for number, line in enumerate(lines):
            is_due = line.is_draft or (self.language == "en" and not line.chinese)
            if is_due and (chinese := _chinese_for(cluster, line)):
                lines[number] = replace(line, chinese=chinese, is_draft=False)
        return self.edited(lines=tuple(lines))

    def moved(self, number: int, step: int) -> "Brief":
        lines = list(self.lines)
        lines.insert(max(number + step, 0), lines.pop(number))
        return self.edited(lines=tuple(lines))

    def without(self, number: int) -> "Brief":
        return self.edited(lines=self.lines[:number] + self.lines[number + 1 :])


def _chinese_for(cluster: Cluster, line: Line) -> str:
    """Its sentence's Chinese, cut as the line's English is. If no cut says the same, there is none."""
    if line.place not in cluster.places:
        return ""
    index = cluster.places.index(line.place)
    sentence, version = cluster.sentences[index], whole(cluster, index)
    if sentence.needs_translating or not version.kept:
        return ""
    wanted, said = _spellings(line.english), _spellings(sentence.text("en"))
    for span in sentence.deletions:
        [shorter] = cuts(version, [span], [])
        left = _spellings(english_sentence(cluster, shorter))
        if wanted <= left < said:
            version, said = shorter, left
    return clean_sentence(cluster, version) if said == wanted else ""


def _spellings(english: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", english.lower()))


@once_per_cluster
def _fingerprint(cluster: Cluster) -> str:
    """A translation leaves it as it was, even one that joins sentences."""
    digest = sha256()
    for document in (d for d in cluster.documents if not d.left_out):
        parts = [document.name, document.date or "", *document.credit]
        parts += (s.english or s.text("zh") for s in document.sentences)
        parts += (s.text("zh") for s in document.sentences if s.translator == "corrected")
        digest.update("".join(parts).replace(" ", "").encode())
    return digest.hexdigest()[:12]


def one_line(typed: str) -> str:
    text = " ".join(filter(None, tidy_lines(typed)))
    if len(text) > LONGEST_SENTENCE:
        raise InputError("A sentence has at most {most:,} characters.", most=LONGEST_SENTENCE)
    return text


def freeze(summary: Summary) -> Brief:
    lines = tuple(_line(summary, sentence.place) for sentence in summary.sentences)
    sources = _sources(summary, [line.place for line in lines])
    cluster = summary.problem.cluster
    return Brief(cluster.language, summary.budget, lines, sources, made_from=_fingerprint(cluster))


def _line(summary: Summary, place: Place) -> Line:
    """As the summary cuts it, or else whole."""
    cluster = summary.problem.cluster
    index = cluster.places.index(place)
    version = next((v for v in summary.versions if v.sentence == index), whole(cluster, index))
    chinese = clean_sentence(cluster, version) if cluster.language == "zh" and version.kept else ""
    is_draft = bool(chinese) and cluster.sentences[index].needs_translating
    return Line(place, english_sentence(cluster, version), chinese, is_draft)


def _sources(summary: Summary, places: Sequence[Place]) -> tuple[Source, ...]:
    names = {place.document for place in places}
    used = (d for d in summary.problem.cluster.documents if d.name in names)
    return tuple(Source(d.name, title_of(d), article_date(d), d.credit.outlet) for d in used)


def title_of(document: Document) -> str:
    """Of the lines above the story, the one that shares most words with it; or else its first words."""
    if document.credit.headline or not document.sentences:
        return document.credit.headline
    language: Language = "en" if document.sentences[0].english else "zh"
    is_story = [s.role != "heading" and not s.furniture for s in document.sentences]
    start = is_story.index(True) if any(is_story) else 0
    texts = [sentence.text(language) for sentence in document.sentences]
    words = partial(content_words, language=language)
    story = words(" ".join(texts[start : start + 10]))
    # "LONDON (Wire) —" stands there too, but is a dateline.
    above = [t for t in texts[:start] if t and not (is_date_or_byline(t) or t[-1] in "—–-)）】")]
    best = max(above, key=lambda text: (len(words(text) & story), len(text)), default="")
    if words(best) & story or len(words(best)) > 2:
        return best
    if " " in texts[start][:TITLE_WIDTH]:
        return shorten(texts[start], TITLE_WIDTH, placeholder="…")
    return texts[start][:30] + "…" * (len(texts[start]) > 30)


def _blocks(brief: Brief, languages: Sequence[Language]) -> Iterator[tuple[str, str]]:
    """Each paragraph, after the mark that Markdown gives its kind."""
    if brief.title:
        yield "# ", brief.title
    drafts = [str(number) for number, line in enumerate(brief.lines, start=1) if line.is_draft]
    if drafts and "zh" in languages:
        yield "> ", _DRAFT.format(numbers=", ".join(drafts))
    cited = brief.cited(languages)
    for language in languages:
        entries = timeline(_dated(brief, cited, language), language)
        yield from (("", str(entry)) for entry in entries)
    yield "## ", " / ".join(_SOURCES[language] for language in languages)
    for number, source in cited.values():
        yield "- ", f"[{number}] {source.described(languages[0])}"


def _dated(
    brief: Brief, cited: dict[str, tuple[int, Source]], language: Language
) -> Iterator[tuple[str | None, str, str]]:
    """Each sentence with its citation. The user's own words stay in the last paragraph."""
    date, article = None, ""
    for line in brief.lines:
        text = line.text(language)
        if text and line.place.document in cited:
            number, source = cited[line.place.document]
            text = f"{text}{' ' * (language == 'en')}[{number}]"
            date, article = source.date, source.article
        yield date, article, text


def as_text(brief: Brief, languages: Sequence[Language]) -> str:
    parts = (text if mark == "- " else f"\n{text}" for mark, text in _blocks(brief, languages))
    return "\n".join(parts).strip() + "\n"


def as_markdown(brief: Brief, languages: Sequence[Language]) -> str:
    """Marks are escaped, and so is what would open a list, such as "1.". A citation, [1], is safe."""
    parts = []
    for mark, text in _blocks(brief, languages):
        text = re.sub(r"[\\`*_<>$~#&|]|(?<=\])[(:]", r"\\\g<0>", text)
        parts.append(mark + re.sub(r"^(\d*)([-+.)])", r"\1\\\2", text))
    return "\n\n".join(parts) + "\n"


def as_word(brief: Brief, languages: Sequence[Language]) -> bytes:
    import docx  # slow to import, and not always needed
    from docx.oxml.ns import qn

    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    fonts = document.styles["Normal"].element.get_or_add_rPr().get_or_add_rFonts()
    fonts.set(qn("w:eastAsia"), "SimSun")  # or Word may draw Chinese in a Japanese font
    for mark, text in _blocks(brief, languages):
        paragraph = document.add_paragraph(style={"# ": "Heading 1", "## ": "Heading 2"}.get(mark))
        paragraph.add_run("".join(filter(str.isprintable, text))).bold = mark == "> " or None
    document.save(file := BytesIO())
    return file.getvalue()
