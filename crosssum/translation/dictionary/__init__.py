"""An offline, phrase-by-phrase draft of English in Simplified Chinese."""

from collections import ChainMap

from crosssum.language.english import tokens
from crosssum.translation.dictionary.reversal import glosses


def draft(sentence: str) -> str:
    table = ChainMap({"the": "", "a": "", "not": "不", ".": "。", ",": "，"}, glosses())
    words = [table.get(w.strip(), table.get("to " + w.strip(), w)) for w in tokens(sentence)]
    return "".join(words).strip() or sentence
