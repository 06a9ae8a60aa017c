"""Tokenised pairs from another aligner, as readable sentences that keep their links."""

import re
from collections.abc import Iterable, Sequence

from crosssum.cluster import Language, Sentence
from crosssum.language.words import tokens

_NEEDLESS_SPACE = {
    "en": re.compile(  # "it did n't , ( he said )" becomes "it didn't, (he said)"
        r" (?=[,;:!?%)\]”]|\.(?!\d)|(?:n['’]t|['’](?:s|re|ve|ll|d|m))\b)|(?<=[(\[“$]) "
    ),
    "zh": re.compile(r"(?<![A-Za-z\d]) | (?![A-Za-z\d])"),  # 渡轮 沉没, but not Hun Sen
}


def linked_sentence(
    english: Sequence[str], chinese: Sequence[str], links: Iterable[tuple[int, int]]
) -> Sentence:
    """Two of our tokens are linked if they share characters with two tokens that were."""
    english_text, our_english = _retokenise(english, "en")
    chinese_text, our_chinese = _retokenise(chinese, "zh")
    ours = {(a, b) for i, j in links for a in our_english[i] for b in our_chinese[j]}
    return Sentence(english_text or None, chinese_text or None, links=tuple(sorted(ours)))


def _retokenise(theirs: Sequence[str], language: Language) -> tuple[str, list[set[int]]]:
    """The text, and the numbers of our tokens that each of their tokens overlaps."""
    text = _NEEDLESS_SPACE[language].sub("", " ".join(theirs))
    owners = (n for n, token in enumerate(tokens(text, language)) for _ in "".join(token.split()))
    return text, [{next(owners) for _ in "".join(token.split())} for token in theirs]
