"""CC-CEDICT read backwards, for the words that the core lexicon lacks.

Many Chinese words share an English gloss. We take the one that is commonest in jieba's word list,
with a discount for each sense that CC-CEDICT lists before the gloss.
"""

import re
from functools import cache
from importlib.metadata import distribution

from crosssum.language import cedict

_REMARK = re.compile(r"\([^)]*\)")
_GLOSS = re.compile(r"(to )?(?:be |an? |the )?([A-Za-z]+(?:[ -][A-Za-z]+)?)(?: sb| sth)?")
_UNUSUAL = re.compile(r"\((?:old|archaic|literary|dialect|slang|coll|Tw|Cantonese|bound)")


def _frequencies() -> dict[str, str]:
    text = distribution("jieba").locate_file("jieba/dict.txt").read_text(encoding="utf-8")
    fields = text.split()  # word, count, part of speech
    return dict(zip(fields[::3], fields[1::3], strict=True))


@cache
def glosses() -> dict[str, str]:
    """The Chinese for each gloss of one or two words. A verb's gloss keeps its "to"."""
    frequencies = _frequencies()
    best: dict[str, tuple[float, str]] = {}
    for _, chinese, pinyin, senses in cedict.entries():
        if len(chinese) > 4 or pinyin[0].isupper() or chinese not in frequencies:
            continue
        # A lone character is frequent, but seldom a word by itself in the sense that is listed.
        weight = int(frequencies[chinese]) ** 0.5 / (20 if len(chinese) == 1 else 1)
        for rank, sense in enumerate(senses, 1):
            score = weight / rank
            if "(" in sense:
                score /= 10 if _UNUSUAL.search(sense) else 1.5
                sense = _REMARK.sub("", sense)
            for gloss in sense.split(";"):
                if match := _GLOSS.fullmatch(gloss.strip()):
                    english = (match[1] or "") + match[2].lower().replace("-", " ")
                    if english not in best or score > best[english][0]:
                        best[english] = score, chinese
    return {english: chinese for english, (_, chinese) in best.items()}
