"""Cut a sentence into phrases, each with its span of source words.

Yao et al. took phrases from Google Translate. Here they are built from word links: words that
share a link, or make up one number, date or name, form a unit; unlinked words lean on a
neighbour; and units whose English stands side by side join, up to three words.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from crosssum.alignment.phrases.gaps import find_gaps, nearest_gaps, solid_offsets
from crosssum.alignment.phrases.joining import join_at_function_words, join_by_links
from crosssum.cluster import Deletion, Language, Phrase, Sentence
from crosssum.language import english
from crosssum.language.script import simplified
from crosssum.language.words import counted_forms, is_stop, is_word, tokens

_PAUSE = re.compile(r"[，。；：！？、,;:!?—（）()]")  # the comma of 周一，渡轮沉没


def cut_sentence(
    sentence: Sentence, language: Language, spans: Sequence[Deletion]
) -> tuple[tuple[Phrase, ...], tuple[Deletion, ...]]:
    """The phrases, and the licensed `spans` of characters counted again in phrases."""
    written = tokens(sentence.text(language), language)
    text = simplified(sentence.text(language))
    pieces = tokens(text, language)
    offsets = [0, *accumulate(map(len, pieces))]
    gaps = find_gaps(pieces, language)
    if not gaps:
        return (), ()
    fixed = [nearest_gaps(span, pieces, offsets, gaps) for span in spans]
    pauses = {g for g, between in gaps.items() if _PAUSE.search(between)}
    solid = solid_offsets(text)
    free = [g for g in gaps if g in pauses or offsets[g] not in solid]
    walls = {0, len(pieces), *pauses, *(end for span in fixed if span for end in span[:2])}

    if language == "zh" and sentence.english and sentence.links:
        source = english.tokens(sentence.english)
        linked = _english_of_each(len(pieces), source, sentence)
        cuts = join_by_links(sorted({*free, *walls}), walls, pieces, source, linked)
        phrases = _with_english(cuts, pieces, source, linked)
    else:
        cuts = join_at_function_words(sorted({*free, *walls}), walls, pieces)
        phrases = _as_own_source(cuts, pieces)
    number = {cut: index for index, cut in enumerate(cuts)}
    deletions = (Deletion(number[s.start], number[s.stop], s.rule) for s in fixed if s)
    texts = ("".join(written[start:stop]) for start, stop in pairwise(cuts))
    return tuple(replace(phrase, text=next(texts)) for phrase in phrases), tuple(deletions)


def _as_own_source(cuts: list[int], pieces: list[str]) -> tuple[Phrase, ...]:
    """With one language a phrase is its own source span, so distortion counts skipped words."""
    phrases: list[Phrase] = []
    for start, stop in pairwise(cuts):
        words = counted_forms(pieces[start:stop])
        first = phrases[-1].end + 1 if phrases else 0
        phrases.append(Phrase("".join(pieces[start:stop]), words, first, first + len(words) - 1))
    return tuple(phrases)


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


def _with_english(
    cuts: list[int], pieces: list[str], source: list[str], linked: list[set[int]]
) -> tuple[Phrase, ...]:
    word_number = [0, *accumulate(map(is_word, source))]
    phrases: list[Phrase] = []
    for start, stop in pairwise(cuts):
        own = sorted(set().union(*linked[start:stop]))
        if own:
            first, last = word_number[own[0]], word_number[own[-1]]
        else:  # an empty span after the phrase before, which adds no distortion
            last = phrases[-1].end if phrases else -1
            first = last + 1
        text, words = "".join(pieces[start:stop]), counted_forms(pieces[start:stop])
        phrases.append(Phrase(text, words, first, last, tuple(own)))
    return tuple(phrases)
