"""English marks and contractions made regular before translation, and spaces removed after it."""

import re

# Each mark's Chinese form and its kind of piece.
MARKS = {
    ",": ("，", ","),
    ".": ("。", "."),
    "?": ("？", "."),
    "!": ("！", "."),
    ";": ("；", ";"),
    ":": ("：", ":"),
    "(": ("（", "("),
    ")": ("）", ")"),
    "—": ("——", ";"),
    "…": ("……", ";"),
    "“": ("“", "“"),
    "”": ("”", "”"),
    "‘": ("‘", "“"),
    "’": ("’", "”"),
}

_REWRITES = [
    (r"``|''|[“”]", '"'),
    (r"[‘’`]", "'"),
    ("~", "～"),  # the lexicon has its own use for ~
    (r"\.\.\.", " … "),
    (r"(?<=[a-z]{2})\.(?=[A-Z])", ". "),
    (r"--+| [-–_] ", " — "),
    (r"(?i)\b(?:can't|cannot)\b", "can not"),
    (r"(?i)\b(?:won't|shan't)\b", "will not"),
    (r"(?i)\bain't\b", "is not"),
    (r"(?i)n't\b", " not"),
    (r"(?i)\b(it|he|she|that|there|what|who)'s\b", r"\1 is"),
    (r"(?<=\w)'(?:re|m)\b", " are"),
    (r"(?<=\w)'ve\b", " have"),
    (r"(?<=\w)'(?:ll|d)\b", " will"),
    (r"\b(Mrs?|Ms|Dr|Prof|Gen|Col|Lt|Sgt|Gov|Rep)\.", r"\1 "),
    (r"(^|,? \b[a-z]+ |, )Sen\.(?= [A-Z])", r"\1Senator"),
    (r"(?<![^ (\"])'(\w.{0,200}?)'(?!\w)", r"‘\1’"),
    (r"(?<=s)'(?!\w)", " 's "),
    (r'(?<![^ (\[—])"(?=\S)', "“"),
    (r'"', "”"),
    # A full stop that ends a word, unless the word is an initial or an abbreviation.
    (r"(?<=\w)(?<!\b[A-Za-z])(?<!\b[SJ][tr])\.(?![\w,]| [a-z])|(?<!\.[A-Za-z])\.$", " . "),
    (r"(?<=\.[A-Z]\.)$", " ."),
]
_COMPILED = [(re.compile(pattern), replacement) for pattern, replacement in _REWRITES]
_WIDE = r"[\u3000-\u9fff\uff00-\uffef“”‘’—…]"
_GAP = re.compile(rf"(?<={_WIDE})(?: |-(?!\d))|[ -](?={_WIDE}|$)| (?=%)")


def regularize(sentence: str) -> str:
    for pattern, replacement in _COMPILED:
        sentence = pattern.sub(replacement, sentence)
    return _pair_quotes(sentence)


def _pair_quotes(sentence: str) -> str:
    """A sentence from a longer quotation lacks one of its marks."""
    depth = unopened = 0
    for mark in re.findall("[“”]", sentence):
        depth += 1 if mark == "“" else -1
        unopened = max(unopened, -depth)
    return "“" * unopened + sentence + "”" * (depth + unopened)


def close_up(chinese: str) -> str:
    return _GAP.sub("", " ".join(chinese.split()))
