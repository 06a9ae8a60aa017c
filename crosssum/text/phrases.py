"""Cut a sentence into phrases, each with its span of source words.

Yao et al. took phrases from Google Translate. Here they are built from word links: words that
share a link, or make up one number, date or name, form a unit; unlinked words lean on a
neighbour; and units whose English stands side by side join, up to three words.

`pieces` are a sentence's tokens, `cuts` the places where a phrase could begin or end, and `walls`
the cuts that must stay. `linked` has, for each piece, its words among the English `source`.
"""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from crosssum.cluster import Deletion, Language, Phrase, Sentence
from crosssum.text import english
from crosssum.text.chinese import SOUND_CHARACTERS, simplified
from crosssum.text.words import counted_forms, is_stop, is_word, tokens

_PAUSE = re.compile(r"[，。；：！？、,;:!?—（）()]")  # the comma of 周一，渡轮沉没

_OPENS = "“‘「『（(《[$£€¥"
_ONE_THING = re.compile(
    r"(?=(\w[·•・‧-]\w"  # 若昂·安东尼奥
    r"|第\d|\d[年月日时点分]\d|\d[多余万亿千百]*[^\W\d]"  # 第3, 7月12日, 1,200万美元
    rf"|[{SOUND_CHARACTERS}]{{2}}[{SOUND_CHARACTERS}岛省市县州镇村港河湖]"  # 塔尔沃拉, 马洛岛
    r"|[A-Z][A-Za-z.'’-]{0,20} [A-Z]"  # Hun Sen
    r"|[A-Z][a-z]{2,8}\.? \d|\d (?:[mb]illion|percent|[ap]\.m\.)))"  # July 12, 5 million
)

MOST_WORDS = 3  # as in the paper's Figure 1

_LEANS_BACK = re.compile(r"[的地得了着过们等员]|[之以]?[后前时中内上下里来]")  # 的, 之后, 以来


def cut_sentence(
    sentence: Sentence, language: Language, spans: Sequence[Deletion]
) -> tuple[tuple[Phrase, ...], tuple[Deletion, ...]]:
    """The phrases, and the licensed `spans` of characters counted again in phrases."""
    written = tokens(sentence.text(language), language)
    text = simplified(sentence.text(language))
    pieces = tokens(text, language)
    offsets = [0, *accumulate(map(len, pieces))]
    if not (gaps := _gaps(pieces, language)):
        return (), ()

    def nearest_gap(offset: int) -> int | None:
        """None if the offset cuts a word in two."""
        between = ((g, sorted([offset, offsets[g]])) for g in [*gaps, len(pieces)])
        return next((g for g, (low, high) in between if not is_word(text[low:high])), None)

    moved = [(nearest_gap(span.start), nearest_gap(span.stop), span) for span in spans]
    fixed = [(a, b, span) for a, b, span in moved if a is not None and b is not None]
    pauses = {g for g, between in gaps.items() if _PAUSE.search(between)}
    walls = {0, len(pieces), *pauses, *(end for span in fixed for end in span[:2])}
    solid = {i for m in _ONE_THING.finditer(text) for i in range(m.start(1) + 1, m.end(1))}
    cuts = sorted(walls | {g for g in gaps if offsets[g] not in solid})
    source = english.tokens(sentence.text("en")) if language == "zh" and sentence.links else []
    linked = _english_of_each(len(pieces), source, sentence)
    cuts = _join(cuts, walls, pieces, source, linked)

    word_number = [0, *accumulate(map(is_word, source))]
    phrases, last = [], -1
    for start, stop in pairwise(cuts):
        words = counted_forms(pieces[start:stop])
        if own := sorted(set().union(*linked[start:stop])):
            first, last = word_number[own[0]], word_number[own[-1]]
        elif source:  # an empty span after the phrase before, which adds no distortion
            first = last + 1
        else:  # with one language a phrase is its own source, so distortion counts skipped words
            first, last = last + 1, last + len(words)
        phrases.append(Phrase("".join(written[start:stop]), words, first, last, tuple(own)))
    deletions = (span._replace(start=cuts.index(a), stop=cuts.index(b)) for a, b, span in fixed)
    return tuple(phrases), tuple(deletions)


def _english_of_each(count: int, source: list[str], sentence: Sentence) -> list[set[int]]:
    """The English words of each Chinese token. An unlinked "the" goes with the word after it."""
    links = [(i, j) for i, j in sentence.links or () if i < len(source) and j < count]
    taken = {i for i, _ in links}
    linked: list[set[int]] = [set() for _ in range(count)]
    for i, j in links:
        if is_word(source[i]):
            linked[j].add(i)
            while i and i - 1 not in taken and is_stop(source[i - 1].strip()):
                i -= 1
                linked[j].add(i)
    return linked


def _gaps(pieces: list[str], language: Language) -> dict[int, str]:
    """Where a phrase may start, with the punctuation there. Only opening marks go with it."""
    words = [index for index, piece in enumerate(pieces) if is_word(piece)]
    gaps = {0: ""} if words else {}
    for before, after in pairwise(words):
        between = range(before + 1, after + 1)
        if language == "en":  # words are counted between spaces, so only spaces divide
            cut = max((i for i in between if pieces[i - 1][-1].isspace()), default=None)
        else:
            cut = next(i for i in between if i == after or pieces[i][0] in _OPENS)
        if cut is not None:
            gaps[cut] = "".join(pieces[before + 1 : after])
    return gaps


def _join(
    cuts: list[int], walls: set[int], pieces: list[str], source: list[str], linked: list[set[int]]
) -> list[int]:
    """By each rule in turn, remove from left to right the cuts whose two sides belong together."""

    def words(run: range) -> list[str]:
        return [pieces[index].strip() for index in run if is_word(pieces[index])]

    def english_of(run: range) -> set[int]:
        return set().union(*(linked[index] for index in run))

    def is_slight(run: range) -> bool:
        return not english_of(run) or all(map(is_stop, words(run)))

    def has_room(left: range, right: range) -> bool:
        return len(words(left) + words(right)) <= MOST_WORDS and pieces[left[-1]] != "的"

    def share_a_link(left: range, right: range) -> bool:
        return bool(english_of(left) & english_of(right))

    def lean(left: range, right: range) -> bool:
        is_particle = _LEANS_BACK.fullmatch(pieces[right[0]].strip()) and len(words(right)) < 2
        ends_a_clause = right.stop in walls and is_slight(right)
        return is_particle or ends_a_clause or (is_slight(left) and len(words(left)) < MOST_WORDS)

    def side_by_side(left: range, right: range) -> bool:
        if not (both := english_of(left) | english_of(right)) or not has_room(left, right):
            return False
        return not any(is_word(source[i]) for i in range(min(both), max(both)) if i not in both)

    def by_function_words(left: range, right: range) -> bool:
        if _LEANS_BACK.fullmatch(first := pieces[right[0]].strip()):
            return True
        if all(map(is_stop, words(left))):
            return len(words(left)) < MOST_WORDS
        return not is_stop(first) and has_room(left, right)

    for belong in (share_a_link, lean, side_by_side) if source else [by_function_words]:
        standing = [0]
        for cut, end in pairwise(cuts[1:]):
            if cut in walls or not belong(range(standing[-1], cut), range(cut, end)):
                standing.append(cut)
        cuts = [*standing, cuts[-1]]
    return cuts
