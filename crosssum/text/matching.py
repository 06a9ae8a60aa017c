"""Find typed words in a cluster: English as whole words, and Chinese anywhere in a sentence."""

import re
from unicodedata import normalize

from crosssum.cache import once_per_cluster
from crosssum.cluster import Cluster
from crosssum.text import chinese, english
from crosssum.text.chinese import HAN, simplified
from crosssum.text.words import counted_forms, is_word

_INITIALS = re.compile(r"\b(?:[A-Za-z]\.)+[A-Za-z]\b\.?")  # U.S.  u.s
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3})")
_APOSTROPHES = str.maketrans("’‘ʼ`´", "'''''")


def plain(text: str) -> str:
    """One spelling for all the ways of typing it, apart from capitals."""
    text = _THOUSANDS.sub("", normalize("NFKC", text.translate(_APOSTROPHES)))
    return simplified(_INITIALS.sub(lambda found: found[0].replace(".", "").upper() + " ", text))


def english_terms(text: str) -> set[str]:
    """Its stems. US and WHO keep their capitals, unless a whole phrase is in capitals."""
    words = [word.strip() for word in english.tokens(HAN.sub(" ", plain(text))) if is_word(word)]
    is_shouted = len(words) > 1 and text.isupper() and not HAN.search(text)
    names = {w for w in words if len(w) > 1 and w.isupper() and english.is_stop(w)}
    names = set() if is_shouted else names
    return names.union(counted_forms([word for word in words if word not in names]))


def terms_of(text: str) -> set[str]:
    runs = re.findall(f"(?:{HAN.pattern})+", plain(text))
    return english_terms(text).union(*map(chinese.tokens, runs))


def sentences_with(cluster: Cluster, term: str) -> set[int]:
    """On either side."""
    if HAN.search(term):
        return {index for index, (text, _) in enumerate(_searched(cluster)) if term in text}
    return {index for index, (_, terms) in enumerate(_searched(cluster)) if term in terms}


def find_sentences(cluster: Cluster, query: str) -> list[int]:
    """Those that have every word of the query. Headings come last."""
    each = [sentences_with(cluster, term) for term in terms_of(query)]
    found = set.intersection(*each) if each else set()
    return sorted(found, key=lambda index: (cluster.sentences[index].role == "heading", index))


@once_per_cluster
def _searched(cluster: Cluster) -> list[tuple[str, set[str]]]:
    """Each sentence's text and terms. A name is also found by its small letters."""
    texts = [f"{s.text('en')} {s.text('zh')}" for s in cluster.sentences]
    both = zip(map(plain, texts), map(english_terms, texts), strict=True)
    return [(text, terms | {term.lower() for term in terms}) for text, terms in both]
