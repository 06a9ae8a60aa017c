"""Find where a headline ends, in Chinese that runs on into the next sentence."""

import re
from itertools import pairwise

import numpy as np

from crosssum.alignment.sentences.evidence import ClueIndex, english_words, length_score, size
from crosssum.language.chinese import tag, tokens
from crosssum.language.lines import ENDS_SENTENCE
from crosssum.language.script import simplified
from crosssum.language.words import is_word

UNTRANSLATED = -5.0  # the score of English that gets none of the Chinese
OPENS_ALIKE = 1.5
HEADLINE_GROWTH = 1.15  # English headlines leave out small words

# 据报道, 一名官员, 周一, 这
_OPENS_A_SENTENCE = re.compile(
    r"据|根据|在|一[名位个项家]|周.|星期.|当|随着|由于|尽管|虽然|[这该他她]"
)


def cut_in_two(first: str, second: str, chinese: str) -> tuple[str, str]:
    """The Chinese of the `first` English text, and of the `second`. One may be empty."""
    pieces = tokens(chinese)
    index = ClueIndex([[piece] for piece in pieces])
    cuts = np.arange(len(pieces) + 1)
    start, end = np.zeros_like(cuts), np.full_like(cuts, len(pieces))
    left = index.score(english_words(first), start, cuts)
    left += length_score(HEADLINE_GROWTH * size(first), index.offsets)
    right = index.score(english_words(second), cuts, end)
    right += length_score(size(second), index.offsets[-1] - index.offsets)
    for word in english_words(second)[:2]:  # both languages tend to put the subject first
        right[index.places(word)] += OPENS_ALIKE
    left[0] = right[-1] = UNTRANSLATED
    seams = [0, *(_seam(*pair) for pair in pairwise(map(simplified, pieces))), 0]
    cut = int(np.argmax(left + right + seams))
    return "".join(pieces[:cut]).strip().rstrip("，,"), "".join(pieces[cut:]).strip()


def _seam(before: str, after: str) -> float:
    """How well one text may end with the token `before`, and the next begin with `after`."""
    if before[0] in "“‘（(《、·" or not (is_word(after) or after[0] in '“‘（(《"'):
        return -20
    if before.endswith("\n") or ENDS_SENTENCE.search(before.strip().rstrip('”"')):
        return 6
    spaced = before.endswith(" ") and not (before.isascii() or after[0].isascii())
    marked = spaced or before[0] in "—–"
    ends = -3 if tag(before)[0] in "pcdu" or before in "，：" else 0
    if _OPENS_A_SENTENCE.match(after):
        return 4 * marked + ends + 1.5
    return 4 * marked + ends + {"u": -5, "v": -1.5, "f": -2, "d": -1.5}.get(tag(after)[0], 0)
