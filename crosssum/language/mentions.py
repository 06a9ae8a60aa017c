"""What a sentence takes as known, and what it makes known: "Reyes" and "Mayor Ana Reyes".

The articles themselves show which words need an introduction, since their writers gave one.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, groupby, takewhile
from typing import NamedTuple

from crosssum.language import chinese, english
from crosssum.language.english_clauses import FINITE, SAID
from crosssum.language.words import is_word

# In place of a term: the sentence before, and the article's lead.
PREVIOUS, LEAD = "<previous>", "<lead>"


class Mention(NamedTuple):
    at: int  # in characters
    term: str  # what is meant: a name as it is written, or a noun's stem
    text: str = ""  # as the sentence has it, if it takes the term as known
    is_noun: bool = False


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# A reader of news knows which of these is meant, without having been told.
_ONE_OF_A_KIND = _words("""
    government country nation world state police army military economy public law media press weather
    sea ground air time day week month year weekend morning afternoon evening night past future end
    only most north south east west coast death
""")
_SINGLES_OUT = _words(
    "of that which who whose where for to in on at by with from between against over"
)
_POINTERS = _words("this these those such another")
_TIMES = _words(
    "year month week weekend morning afternoon evening spring summer fall autumn winter"
)
# "The 90-page report" and "the June ruling" do not say what about. "The 2030 census" does.
_AMOUNT_OR_DATE = re.compile(
    r"(?!(?:19|20)\d\d)\d[\d,.]*|\w+day|March|April|May|Ju(?:ne|ly)|August|[A-Z]\w+(?:uary|[mo]ber)"
)
_HE_OR_SHE = _words("he him his she her")
_PRONOUNS = _HE_OR_SHE | _words("they them their")
# After a comma: "he said," or, at the end, "she told reporters."
_SAYS = re.compile(rf"\w+ (?:{SAID}\b[^,]{{,20}},|(?:\S+ ){{,3}}\S+$)")
_PLURAL = re.compile(r"\w+[^s]s|people|police|\w*men|children|and")  # "crews", "Ana and Tom"
_TOP = 3  # sentences. Further down, "But" answers a detail and not the news.
_ANSWERS = re.compile(r"(?:But|And|Yet|However|Still|Instead),? ")
_ADDS = re.compile(  # "also fled", "many more", "an hour later"; not "more than" or "later this week"
    r"\b(?:also|too(?=[.,])|as well(?! as)|(?:many|several) (?:more|others)|similar(?! to)|elsewhere|in turn"
    r"|instead(?! of)|the meantime|(?<=, )(?:however|meanwhile|though)(?=[.,])|(?<!and )(?<!, )then(?= \w+ed\b)"
    r"|(?:earlier|later)(?! (?:this|last|in|on|\w+day|than)\b))\b"
)


class _Sentence:
    def __init__(self, text: str, named: set[str]) -> None:
        """`named` words have a capital also where they open no sentence."""
        self.text, tokens = text, english.tokens(text)
        self.at = list(accumulate(map(len, tokens), initial=0))
        self.words = words = [token.strip() for token in tokens]

        def is_name(n: int) -> bool:
            word = words[n]
            if word == "-":
                return 0 < n < len(words) - 1 and words[n + 1].istitle()
            if not word[0].isupper() or word.endswith("day"):
                return False
            is_sure = n > 0 or word in named or "".join(words[1:2]).istitle()
            return is_sure and not english.is_stop(word)

        self.names = [list(run) for name, run in groupby(range(len(words)), is_name) if name]


def english_mentions(articles: Sequence[Sequence[str]]) -> Iterator[list[Mention]]:
    """For each sentence. A lead has nothing before it, so only a pronoun can dangle in it."""
    named = set(re.findall(r"(?<=[\w,] )[A-Z]\w*", "\n".join(chain(*articles))))
    read = [[_Sentence(text, named) for text in article] for article in articles]
    short = _short_names(read)
    for article in read:
        said: set[str] = set()
        for sentence in article:
            found = [
                *_names(sentence, short),
                *_nouns(sentence, said),
                *_pronouns(sentence),
                *_context(sentence),
            ]
            if sentence is article[0]:
                found = [
                    m._replace(text="") if m.term else m for m in found if m.term or not m.is_noun
                ]
            elif sentence not in article[:_TOP] and (link := _ANSWERS.match(sentence.text)):
                found.append(Mention(link.end(), PREVIOUS, link[0].strip(" ,")))
            yield found
            said.update(map(english.stem, sentence.words))


def _short_names(articles: list[list[_Sentence]]) -> set[str]:
    """Words such as "Reyes" and "IMF", which most articles first give in a longer form."""
    votes: Counter[str] = Counter()
    for article in articles:
        first: dict[str, int] = {}
        for sentence in article:
            for run in sentence.names:
                for term in _terms([sentence.words[n] for n in run]):
                    first.setdefault(term, 1 if _is_long([sentence.words[n] for n in run]) else -2)
        votes.update(first)
    return {term for term, balance in votes.items() if balance > 0}


def _is_long(name: list[str]) -> bool:
    """ "Ramos-Horta" is one word."""
    return len(name) - 2 * name.count("-") > 1


def _terms(name: list[str]) -> list[str]:
    """Its words, and the initials of each of its endings: "The Hague Tribunal" gives HT."""
    initials = "".join(word[0] for word in name if is_word(word))
    return [*name, *(initials[start:] for start in range(len(initials) - 1))]


def _names(sentence: _Sentence, short: set[str]) -> Iterator[Mention]:
    for run in sentence.names:
        name = [sentence.words[n] for n in run]
        if _is_long(name):
            yield from (Mention(sentence.at[run[-1]], term) for term in _terms(name))
        elif name[0] in short:
            yield Mention(sentence.at[run[0]], name[0], "".join(name))


def _nouns(sentence: _Sentence, said: set[str]) -> Iterator[Mention]:
    """ "The plan" and "this plan" point back. "The plan to close the dam" says which is meant."""

    def is_plain(word: str) -> bool:
        return word == "-" or (word.islower() and not english.is_stop(word))

    def describes(word: str) -> bool:
        return is_plain(word) or bool(_AMOUNT_OR_DATE.fullmatch(word))

    words = sentence.words
    for n, word in enumerate(words):
        if is_plain(word) or (n == 0 and not english.is_stop(word)):
            yield Mention(sentence.at[n], english.stem(word))
        is_pointer = word.lower() in _POINTERS or (word == "that" and words[n - 1] in _SINGLES_OUT)
        if word.lower() != "the" and not is_pointer:
            continue
        run = list(takewhile(describes, words[n + 1 :]))
        noun = run[:1] + list(
            takewhile(lambda w: not (FINITE.fullmatch(w) or w.endswith("ly")), run[1:])
        )
        after = "".join(words[n + 1 + len(noun) :][:1])
        stems = [english.stem(word) for word in noun if word != "-"]
        # The last word is the noun, unless it may be a verb: "The plan fails".
        last = noun[-1] if noun else ""
        heads = stems[-2:] if last.endswith("s") else stems[-1:]
        known = [stem for stem in heads if stem in said]
        at, text = sentence.at[n + bool(noun)], " ".join([word, *noun])
        if is_pointer:
            is_clear = bool(_TIMES.intersection(noun[:1])) or after in ("as", "who")
        elif "".join(words[n + 1 : n + 2]) in ("two", "other", "latter", "same"):
            is_clear, is_pointer = False, True
        else:
            is_named = after in _SINGLES_OUT or after[:1].isupper() or after[:1].isdigit()
            is_unique = _ONE_OF_A_KIND.intersection(noun) or any(w.endswith("est") for w in noun)
            has_noun = is_plain(last)  # "in the 400" has none
            is_clear = is_named or bool(is_unique) or not has_noun
        if not is_clear:
            # A noun that is new to the article, like "the harbour", belongs to its lead's scene.
            is_scene = not (known or is_pointer or n == 0)
            yield Mention(
                at, LEAD if is_scene else (known or stems or [""])[-1], text, is_noun=True
            )


def _pronouns(sentence: _Sentence) -> Iterator[Mention]:
    """One with nobody before it to stand for. No other sentence can be relied on to mend that."""
    named = sentence.names[0][0] if sentence.names else len(sentence.words)
    for n, word in enumerate(sentence.words):
        if word.lower() not in _PRONOUNS:
            continue
        before = [other.lower() for other in sentence.words[:n]]
        if word.lower() in _HE_OR_SHE:
            is_source = before[-1:] in ([","], ["”"]) and _SAYS.match(sentence.text, sentence.at[n])
            dangles = bool(is_source) or (named > n and not {"a", "an"}.intersection(before))
        else:
            dangles = not any(map(_PLURAL.fullmatch, before))
        if dangles:
            yield Mention(sentence.at[n], "", word)


def _context(sentence: _Sentence) -> Iterator[Mention]:
    """ "Also" adds to the sentence before. With no name in it, a sentence is about its lead."""
    for found in _ADDS.finditer(sentence.text):
        yield Mention(found.start(), PREVIOUS, found[0])
    if not sentence.names:
        subject = next(
            n for n, word in enumerate([*sentence.words, "x"]) if not english.is_stop(word)
        )
        yield Mention(sentence.at[subject], LEAD, " ".join(sentence.words[: subject + 1]))


# 该公司 and 这项计划 point back. 应该 and 这个月 do not, and 这场持续三天的大火 says which is meant.
_POINTER = re.compile(
    r"(?:(?<![应活])该(?!国)|[这此那](?:[一两几]?[个场次起架艘项名位家份批些种座]|一)(?![月星周])|上述)"
    r"(?!\w{2,7}的)(\w\w)"
)
_SURNAME = re.compile(f"·([{chinese.SOUND_CHARACTERS}]{{2,}})")


def chinese_mentions(articles: Sequence[Sequence[str]]) -> Iterator[list[Mention]]:
    """A foreign surname needs its full name, as 雷耶斯 does 安娜·雷耶斯, and a pointer its noun."""
    endings = (name for article in articles for text in article for name in _SURNAME.findall(text))
    surnames = "|".join(sorted(set(endings), key=lambda name: (-len(name), name)))
    pointers = [
        pointer for article in articles for text in article for pointer in _POINTER.finditer(text)
    ]
    nouns = "|".join(sorted({pointer[1] for pointer in pointers}))
    for article in articles:
        for number, text in enumerate(article):
            found = [Mention(noun.start(), noun[0]) for noun in re.finditer(nouns, text) if nouns]
            for name in re.finditer(surnames, text) if surnames else ():
                is_full = "·" in text[name.start() - 1 : name.start()] + text[name.end() :][:1]
                found.append(Mention(name.start(), name[0], "" if is_full else name[0]))
            found += (Mention(p.start(), p[1], p[0], is_noun=True) for p in _POINTER.finditer(text))
            yield found if number else [mention._replace(text="") for mention in found]
