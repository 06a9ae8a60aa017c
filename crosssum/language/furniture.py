"""Page furniture: the captions, credits, notices and reference lists that come with an article.

Each sign gives a line points. Only a form that news never has, such as a photo credit, is enough
by itself: a lead may recur, a story may be about cookies, and a last sentence may stray.
"""

import re
from collections import Counter
from collections.abc import Sequence

from crosssum.cluster import Document, Language, Sentence
from crosssum.language import furniture_wording as wording
from crosssum.language.furniture_wording import ENOUGH
from crosssum.language.lines import ENDS_SENTENCE
from crosssum.language.script import simplified
from crosssum.language.words import counted_forms, is_stop, tokens

STRANGE = 0.2  # of a line's content words are in the story, at most
SHORT = 70  # characters: a credit, or a piece of a headline

REFERENCES = re.compile(  # 7. References and notes
    r"[\W\dIVX]*(?:(?:notes and )?references?(?: list| and notes)?|bibliography|\w+ cited|sources"
    r"|further reading|[参參] ?考 ?(?:文 ?[献獻]|[资資]料))\W*",
    re.IGNORECASE,
)
_APPENDIX = re.compile(r"(?:\w\W+)?(?:Appendi|APPENDI|附录)")  # A. Appendix
_TEASERS = re.compile(  # Related stories   Most read   猜你喜欢
    r"\W*(?:(?:related|recommended|trending|more from|most (?:read|popular)|you m\w+ also)[\w ]{,20}"
    r"|(?:相关|延伸|推荐|热门)\w\w|猜你喜欢)\W*",
    re.IGNORECASE,
)


def find_furniture(documents: Sequence[Document]) -> list[bool]:
    """For each sentence of the articles, in one row. It is judged in English if it has any."""
    articles = [list(map(_text, document.sentences)) for document in documents]
    recurring = Counter(text for texts in articles for text in set(texts))
    worded = {text: wording.points(text) for text in recurring}
    words = {text: _content_words(text) for text in recurring}
    story = Counter(word for text in recurring if worded[text] < 2 for word in words[text])

    def points(text: str) -> int:
        own = worded[text] < 2  # its own words are among the story's
        is_strange = sum(story[word] > own for word in words[text]) <= STRANGE * len(words[text])
        recurs = recurring[text] > 1
        return worded[text] + (3 if is_strange and recurs else is_strange or recurs)

    return [
        mark
        for document, texts in zip(documents, articles, strict=True)
        for mark in _marks(document.sentences, texts, list(map(points, texts)))
    ]


def _text(sentence: Sentence) -> str:
    text = sentence.english or simplified(sentence.text("zh"))
    return "“" + text if sentence.role == "quoted" else text


def _content_words(text: str) -> set[str]:
    language: Language = "zh" if re.search("[一-鿿]", text) else "en"
    return {word for word in counted_forms(tokens(text, language)) if not is_stop(word)}


def _marks(sentences: Sequence[Sentence], texts: list[str], points: list[int]) -> list[bool]:
    """Add the signs that come from a line's place in its article."""
    lines = [n for n, sentence in enumerate(sentences) if sentence.role != "heading"]
    for number in _listed(sentences, texts):
        points[number] += ENOUGH
    for number, text in enumerate(texts[:-1]):  # a headline that asks was read as sentences
        if text[-1:] not in "?!？！" or len(text) > SHORT:
            break
        points[number] += ENOUGH
    is_top = True
    for number in lines:
        goes_on = number > 0 and points[number - 1] >= ENOUGH and _is_tail(texts[number])
        if goes_on or _is_caption(sentences, texts, number, is_top):
            points[number] += ENOUGH
        is_top = is_top and points[number] >= ENOUGH
    marked = {number for number in lines if points[number] >= ENOUGH}
    for inwards in (lines, lines[::-1]):  # the top and the end move in past what is marked
        for number in inwards:
            if points[number] + 1 < ENOUGH:
                break
            marked.add(number)
    beside = {n for n in lines if points[n] + 1 == ENOUGH and marked & {n - 1, n + 1}}
    return [number in marked or number in beside for number in range(len(sentences))]


def _listed(sentences: Sequence[Sentence], texts: list[str]) -> list[int]:
    """The lines of a list of references, and of a list of other stories' headlines."""
    found, in_references, in_teasers, has_begun = [], False, False, False
    for number, (sentence, text) in enumerate(zip(sentences, texts, strict=True)):
        if sentence.role == "heading":
            opens = has_begun and bool(REFERENCES.fullmatch(text))
            in_references = opens or (in_references and not _APPENDIX.match(text))
            in_teasers = in_teasers or bool(_TEASERS.fullmatch(text))
        else:
            in_teasers = in_teasers and (text[-1:] in "?!？！" or _is_headline(text))
            has_begun = True
            found += [number] * (in_references or in_teasers)
    return found


def _is_tail(text: str) -> bool:
    """The rest of a line that was cut at a mark inside it: 为何起火？[官方回应]"""
    closes = len(re.findall("[)）]", text)) > len(re.findall("[(（]", text))
    return len(text) <= SHORT and (closes or not ENDS_SENTENCE.search(text))


def _is_headline(text: str) -> bool:
    return text.isascii() and wording.is_tenseless(text)


def _is_caption(sentences: Sequence[Sentence], texts: list[str], number: int, is_top: bool) -> bool:
    """A credit in the same paragraph follows it, or it describes a picture."""
    text, after = texts[number], "".join(texts[number + 1 : number + 2])
    if not after:
        return False
    if len(after) <= SHORT and _is_bare_credit(after):
        return sentences[number + 1].role != "heading" or _is_headline(text)
    told = wording.unquoted(text)
    return wording.describes_a_picture(told) if is_top else wording.dates_a_picture(told)


def _is_bare_credit(text: str) -> bool:
    """Not one that ends a caption of its own."""
    credit = wording.CREDIT.search(text)
    prose = r"，|。.|(?:\b[a-z]+ ){2}"  # a clause, or two small words in a row
    return credit is not None and not re.search(prose, text[: credit.start() + 1])
