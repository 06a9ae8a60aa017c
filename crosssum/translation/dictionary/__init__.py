"""An offline, phrase-by-phrase draft of English in Simplified Chinese.

This is direct translation (Hutchins and Somers 1992, chapter 4): look-up and local reordering,
with no parser. It gives the gist, and keeps every number and negation.
"""

from crosssum.cluster import Deletion
from crosssum.news.deletions import licensed_spans
from crosssum.text.cutting import in_tokens, mend
from crosssum.translation.dictionary.lexicon import translate_words
from crosssum.translation.dictionary.order import reorder
from crosssum.translation.dictionary.rewriting import close_up, regularize


def draft(sentence: str) -> str:
    """A rough translation of one sentence, or the sentence itself if nothing of it would remain."""
    text = regularize(" ".join(sentence.split()))
    return close_up(reorder(translate_words(text))) or sentence


def draft_spans(english: str, chinese: str, fine: bool = True) -> list[Deletion]:
    """Deletions for a draft, whose grammar is too English for the Chinese rules to read.

    The English rules choose a span. It is carried over if the draft of the shortened English is the
    whole draft with one stretch missing, so a compressed draft is always that of a sound sentence.
    """
    offsets = [offset for offset, character in enumerate(chinese) if character.isalnum()]
    whole = _letters(chinese)
    spans = []
    for span in licensed_spans(english, "en", fine=fine):
        start, stop = span[:2]
        parts = [english[:start], english[start:stop], english[stop:]]
        shorter = _letters(draft(mend(parts, [0, 2] if parts[2] else [0], "en")))
        same = next((i for i, c in enumerate(shorter) if c != whole[i : i + 1]), len(shorter))
        missing = len(whole) - len(shorter)
        if missing > 0 and whole[same + missing :] == shorter[same:]:
            first, last = offsets[same], offsets[same + missing - 1]
            spans.append(
                span._replace(start=first, stop=last + 1, english=in_tokens(english, span))
            )
    return spans


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))
