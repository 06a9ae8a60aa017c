"""The gaps between tokens at which a sentence may be cut into phrases."""

import re
from itertools import pairwise

from crosssum.cluster import Deletion, Language
from crosssum.language.chinese import SOUND_CHARACTERS
from crosssum.language.words import is_word

_OPENS = "“‘「『（(《[$£€¥"
_ONE_THING = re.compile(
    r"(?=(\w[·•・‧-]\w"  # 若昂·安东尼奥
    r"|第\d|\d[年月日时点分]\d|\d[多余万亿千百]*[^\W\d]"  # 第3, 7月12日, 1,200万美元
    rf"|[{SOUND_CHARACTERS}]{{2}}[{SOUND_CHARACTERS}岛省市县州镇村港河湖]"  # 塔尔沃拉, 马洛岛
    r"|[A-Z][A-Za-z.'’-]{0,20} [A-Z]"  # Hun Sen
    r"|[A-Z][a-z]{2,8}\.? \d|\d (?:[mb]illion|percent|[ap]\.m\.)))"  # July 12, 5 million
)


def find_gaps(pieces: list[str], language: Language) -> dict[int, str]:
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


def nearest_gaps(
    span: Deletion, pieces: list[str], offsets: list[int], gaps: dict[int, str]
) -> Deletion | None:
    """The span in tokens, or None if it would cut a word in two."""
    text = "".join(pieces)

    def nearest(offset: int) -> int | None:
        for gap in [*gaps, len(pieces)]:
            low, high = sorted([offset, offsets[gap]])
            if not is_word(text[low:high]):
                return gap
        return None

    start, stop = nearest(span.start), nearest(span.stop)
    return None if start is None or stop is None else Deletion(start, stop, span.rule)


def solid_offsets(text: str) -> set[int]:
    """Offsets inside a number, a date or a name."""
    return {i for m in _ONE_THING.finditer(text) for i in range(m.start(1) + 1, m.end(1))}
