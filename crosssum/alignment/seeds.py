"""What is known about a pair of words before training."""

import re
from functools import cache, lru_cache

from crosssum.language import cedict, english


@cache
def _dictionary() -> dict[str, str]:
    senses: dict[str, str] = {}
    for traditional, simplified, _, meanings in cedict.entries():
        for word in {traditional, simplified}:
            senses[word] = senses.get(word, "") + "/" + "/".join(meanings)
    return senses


@lru_cache(maxsize=100_000)
def glosses(chinese_word: str) -> frozenset[str]:
    """The English content stems that CC-CEDICT gives for a word."""
    text = re.sub(r"\(.*?\)|\[.*?\]|CL:", " ", _dictionary().get(chinese_word, ""))
    return frozenset(
        english.stem(word) for word in re.findall("[A-Za-z]+", text) if not english.is_stop(word)
    )
