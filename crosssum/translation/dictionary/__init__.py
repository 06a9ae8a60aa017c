"""An offline, phrase-by-phrase draft of English in Simplified Chinese.

This is direct translation (Hutchins and Somers 1992, chapter 4): look-up and local reordering,
with no parser. It gives the gist, and keeps every number and negation.
"""

from crosssum.translation.dictionary.order import reorder
from crosssum.translation.dictionary.punctuation import close_up, regularize
from crosssum.translation.dictionary.quantities import rewrite_quantities
from crosssum.translation.dictionary.words import translate_words


def draft(sentence: str) -> str:
    """A rough translation of one sentence, or the sentence itself if nothing of it would remain."""
    text = regularize(rewrite_quantities(" ".join(sentence.split())))
    return close_up(reorder(translate_words(text))) or sentence
