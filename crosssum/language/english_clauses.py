"""Just enough English grammar to see a subject, a main verb and some news."""

import re

from crosssum.language.english import is_stop

_FEWEST_WORDS = 5  # besides stop words and the source

WEEKDAY = r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
SAID = r"(?:said|says?|told|added|reported|announced|warned|according)"
# ", officials said." or ", according to the police."
SOURCE = rf"(?:according to [^,]+|said [^,]+|[\w .'’-]+ {SAID}(?: (?:on )?{WEEKDAY})?)\.$"
# "has", "struck", "collapsed"; but not "the wounded", "to have" or "built by"
FINITE = re.compile(
    r"(?<!\b[Tt]he )(?<!\b[Aa] )(?<!\b(?:an|to|of|in|be) )(?<![\w-])"
    r"(?:is|are|was|were|has|have|had|will|would|can|could|may|might|must|should|did|does|said|says"
    r"|told|won|took|left|met|made|began|hit|struck|led|fell|rose|gave|came|went|(?:up|with)?held|lost|found"
    r"|became|sent|sank|broke|brought|fled|drew|saw|kept|threw|flew|shot|swept|spent|sought|ran"
    r"|blew|grew|wrote|spoke|stood|caught|fought|bought|sold|paid|chose|drove|withdrew|shook|tore"
    r"|[a-z]{2,}(?<!e)(?<!hundr)ed(?! by)|agreed)(?:n['’]t)?(?![\w-])"
)
_DEPENDENT = re.compile(  # "Although the river fell", "Fearing a flood"
    r"(?i:if|when|while|although|though|even|because|since|after|before|as|unless|until|once|despite"
    r"|with|in|on|at|for|under|among|from|by|to|whether|now|just|not|who|whose|which|where)\b"
    r"|(?!Beijing|United)\w{2,}(?:ing|ed)\b"
)
_EMBEDDED = re.compile(r" (?:who|whose|which|that|where|when|after|if|because)\b")  # men who fled
_SPEAKER = re.compile(r".*?\b(?:said|says?|told)\b(?: .*?\bthat\b)?")  # Police said Monday that
_DESCRIBES = re.compile(r"(?:is|was|are|were) (?:an?|the|one)\b")  # is a former premier
# It names a message and leaves it untold: "issued a statement Friday."
_UNTOLD = re.compile(
    rf"\b(?:statement|speech|report|remark|comment|warning|letter|message)s?(?: on)?(?: {WEEKDAY})?\W*$"
)


def tells_news(text: str) -> bool:
    """Whether this has a main clause, with more to it than who spoke or who someone is."""
    text = text.strip()
    if text.endswith(".") and not re.search(f", {SOURCE}", text):
        text = re.sub(
            r", (?=\w+ed [^,]*$)", " ", text
        )  # the writer's last verb: "Reyes, resigned."
    text = re.sub(f", +{SOURCE}", "", text)
    if speaker := _SPEAKER.match(text):
        text = text[speaker.end() :]
    parts = [part.strip() for part in re.split(r", |,$|[;:] ", text)]
    while parts and _DEPENDENT.match(parts[0]):
        del parts[0]
    main = " ".join(_EMBEDDED.split(part)[0] for part in parts if not _DEPENDENT.match(part))
    verb = FINITE.search(main)
    words = [word for word in re.findall(r"\w[\w'’.-]*", " ".join(parts)) if not is_stop(word)]
    return bool(
        verb
        and verb.start() > 0  # the subject stands before it
        and not _DESCRIBES.match(main, verb.start())
        and not _UNTOLD.search(text)
        and len(words) >= _FEWEST_WORDS
    )
