"""English: a lexicon, enough grammar to see a main clause, and the table of deletion rules."""

import re

from crosssum.news.rule import Rule
from crosssum.text.dates import MONTH
from crosssum.text.english import is_stop

_FEWEST_WORDS = 5  # besides stop words and the source

WEEKDAY = r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
# Verbs of saying. The wider lists are for where a wrong match does less harm.
_SAID = "said|says|told"
SAYS = rf"(?:{_SAID}|say)"  # a clause follows
SAID = rf"(?:{SAYS}|added|reported|announced|warned|according)"  # it names a source
QUOTES = rf"(?:{_SAID}|asked|added|wrote)"  # never a page's "Have your say"
# ", officials said." or ", according to the police."
SOURCE = rf"(?:according to [^,]+|said [^,]+|[\w .'’-]+ {SAID}(?: (?:on )?{WEEKDAY})?)\.$"
_MODALS = "will|would|can|could|may|might|must|should"
_VERBS = (
    rf"is|are|was|were|has|have|had|{_MODALS}|did|does|{_SAID}"
    r"|won|took|met|made|began|hit|struck|led|fell|rose|gave|came|went|(?:up|with)?held|lost|found"
    r"|became|sent|sank|broke|brought|fled|drew|saw|kept|threw|flew|shot|swept|spent|sought|ran"
    r"|blew|grew|wrote|spoke|stood|caught|fought|bought|sold|paid|chose|drove|withdrew|shook|tore"
)
# Surely a verb with a tense: "has", "struck", "collapsed"; but not "the wounded" or "built by"
FINITE = re.compile(
    r"(?<!\b[Tt]he )(?<!\b[Aa] )(?<!\b(?:an|to|of|in|be) )(?<![\w-])"
    rf"(?:{_VERBS}|left|[a-z]{{2,}}(?<!e)(?<!hundr)ed(?! by)|agreed)(?:n['’]t)?(?![\w-])"
)
TENSED = re.compile(  # Possibly one. News is told in the past, or with an auxiliary.
    rf"\b(?:{_VERBS}|left(?![,)])|am|do|cannot|say|got|put|set|cut|shut|beat|built|felt|heard|knew|lay"
    r"|laid|meant|quit|sat|split|spread|stole|thought|wore|burst|cost|hurt|let|slid|hung|dug|woke"
    r"|swore|overtook|overcame|underwent|forbade|dealt|lit)\b"
    r"|n['’]t\b|['’](?:re|ve|ll|d|m)\b|\b(?:[Ii]t|[Tt]hat|[Tt]here|[Hh]e|[Ss]he)['’]s"
    r"|(?<!\b[Aa] )(?<!\b[Aa]n )(?<!\b[Tt]he )(?<!\bof )(?<!\bin )(?<!\bthrough )\b[a-z]+ed\b(?<!-\w\w\w\wed)"
)
_ROLE = (
    r"(?i:president|minister|premier|chancellor|secretary|governor|mayor|senator|leader|dictator|chief"
    r"|chair(?:wo)?man|spokes(?:wo)?man|spokesperson|director|executive|officer|commissioner|ambassador"
    r"|envoy|commander|judge|magistrate|prosecutor|attorney|lawyer|speaker|manager|coach|captain|skipper"
    r"|founder|owner|strongman|ruler|dissident|activist|treasurer|counsel|adviser|analyst|champion|racer|winner)"
    r"(?i:[ -]general|-elect| of (?:state|staff|defen[cs]e))?"
)
_PRESENT = re.compile(  # "birds fly to"
    r"\b[a-z]{3,}s [a-z]+(?<!ing) (?:an?|the|their|to|in|on|at|from)\b"
)
DAY_OR_SOURCE = rf"\b(?:{WEEKDAY}|[Tt]oday|[Yy]esterday|{SAID})\b|{MONTH} \d"  # as news has
PRONOUN = re.compile("(?:It|He|She|They|This) ")
I_OR_YOU = r"\b(?:I|[Ww]e|[Yy]ou|[Mm]y|[Oo]ur|[Yy]our|me|us)\b"
HERE = r"\bhere\b"
NEGATION = r"\b(?:not?|never|neither|none)\b|n['’]t"
CAVEAT = (  # (if it rains)
    r"\b(?:not?|if|unless|only|exc(?:ept|luding)|alleged\w*|reportedly|unconfirmed|perhaps|least)\b"
)
TAKES_BACK = (  # ", a claim that the police have withdrawn"
    r"\b(?:deny|denie|denial|withdr[ae]w|retract|recant|false|untrue|wrong|mistak|disput|refut|reject"
    r"|dismiss|overturn|revers|quash|acquit|hoax|un(?:found|prove|confirm|verif))\w*|\b(?:not?|never)\b|n['’]t"
)
UNIT = (
    r"miles?|mph|feet|foot|ft|inch(?:es)?|yards?|acres?|pounds?|lbs?|gallons?|(?:kilo|centi|milli)?met(?:er|re)s?"
    r"|kph|[kcm]?m|kg|kilograms?|hectares?|lit(?:er|re)s?|tons?|tonnes?|°? ?[CF]|GMT|UTC|dollars|euros"
)
# "He left.", "Rather, it rose.", "Worse, it rained.", "After the vote, they left."
_LEANING_START = re.compile(
    r"(?:He|She|It|They|His|Her|Its|Their|This|That|These|Those|Such|Both|Others?|Another|Neither"
    r"|So|Or|Nor|Then|But|And|Yet|Now|Even|Also|Not|Only|There, |Some|Many|Most|All|One|Later|Earlier"
    r"|(?:Rather|Instead|Still|Besides|Thus|Otherwise|Likewise|Again|Worse|[a-z]+ly)(?=,))\b"
    r"|(?:If|When|While|Although|After|Before|As|In|On|At|According)\b[^,]{,40}, (?:he|she|they|it) ",
    re.IGNORECASE,
)
_POINTER = re.compile(  # "…, she said", "also fled", "under that plan"
    rf"[,”\"] (?:he|she|they) {SAID}\b|\b(?:also|instead(?! of)|the latter"
    r"|the (?:two|other)(?! \w+ (?:where|that|which|who|of)\b)"  # unless it goes on to say which
    r"|these|those(?! who)|such(?! as)|(?:of|in|on|to|for|with|under) that)\b"
)
_DEPENDENT = re.compile(  # "Although the river fell", "Fearing a flood"
    r"(?i:if|when|while|although|though|even|because|since|after|before|as|unless|until|once|despite"
    r"|with|in|on|at|for|under|among|from|by|to|whether|now|just|not|who|whose|which|where)\b"
    r"|(?!Beijing|United)\w{2,}(?:ing|ed)\b"
)
_EMBEDDED = re.compile(r" (?:who|whose|which|that|where|when|after|if|because)\b")  # men who fled
_SPEAKER = re.compile(rf".*?\b{SAYS}\b(?: .*?\bthat\b)?")  # Police said Monday that
_DESCRIBES = re.compile(r"(?:is|was|are|were) (?:an?|the|one)\b")  # is a former premier
# It names a message and leaves it untold: "issued a statement Friday."
_UNTOLD = re.compile(
    rf"\b(?:statement|speech|report|remark|comment|warning|letter|message)s?(?: on)?(?: {WEEKDAY})?\W*$"
)


def may_have_verb(text: str) -> bool:
    return bool(TENSED.search(text) or _PRESENT.search(text))


def pointer(text: str) -> re.Match[str] | None:
    """The pronoun or connective that points back to an earlier sentence."""
    return _LEANING_START.match(text) or _POINTER.search(text)


def tells_news(text: str) -> bool:
    """Whether this has a main clause, with more to it than who spoke or who someone is."""
    text = text.strip()
    if text.endswith(".") and not re.search(f", {SOURCE}", text):
        text = re.sub(r", (?=\w+ed [^,]*$)", " ", text)  # the last verb: "Reyes, who…, resigned"
    text = re.sub(f", +{SOURCE}", "", text)
    if speaker := _SPEAKER.match(text):
        text = text[speaker.end() :]
    parts = [part.strip() for part in re.split(r", |,$|[;:] ", text)]
    while parts and _DEPENDENT.match(parts[0]):
        del parts[0]
    main = " ".join(_EMBEDDED.split(part)[0] for part in parts if not _DEPENDENT.match(part))
    verb = FINITE.search(main)
    words = [word for word in re.findall(r"\w[\w'’.-]*", " ".join(parts)) if not is_stop(word)]
    # The subject stands before the verb.
    if not verb or verb.start() == 0 or _DESCRIBES.match(main, verb.start()):
        return False
    return not _UNTOLD.search(text) and len(words) >= _FEWEST_WORDS


# What a sentence might lose. Its quotations are already blanked out.

_TEXT = r"(?:(?! [-–] )[^,;:—]|(?<=\d)[,:](?=\d))"  # up to the next comma, but not that of 1,200
_CLOSE = r"(?:, |\.$)"
_TAIL = rf".*?(?:, (?={SOURCE})|$)"  # a source that is named last stays
_LINK = (
    r"(?:(?:However|Meanwhile|Moreover|Furthermore|Nevertheless|Nonetheless|Still|Also|Instead|Indeed"
    r"|Rather|Even so|Besides|Likewise|Similarly|Additionally|Separately|Thus|Therefore|In fact"
    r"|In addition|At the same time|As a result|For (?:example|instance)|(?:In|By) contrast), "
    r"|(?:But|And|Yet(?! another)),? )"
)
_HOUR = r"(?: morning| afternoon| evening| night)"
_DAY = rf"(?:(?:early|late|earlier|later) )?(?:on |last )?{WEEKDAY}{_HOUR}?"
_AFTER_DAY = (
    r"(?=\.$|, (?![A-Z]\w+\.? \d|\d)| (?:that|in|at|on|with|for|after|as|when|by|the|an?|he|she|it"
    r"|they|to(?! \w+day)|\w+ed|\w+ly)\b)"
)
_DOING = (  # "flooding"
    r"(?!according|including|during|\w*thing|depending|assuming|pending|barring|providing|excluding)"
    r"[a-z]{2,}ing"
)
_PLACING = r"(?:in|on|at|near|to|for|from|during|over|with|against|about)"
_NAME = (
    rf"(?!{WEEKDAY}|{_ROLE}\b)[A-Z][\w'’.-]+(?: (?:(?:de|la|van|von|bin) )*(?:al-)?[A-Z][\w'’.-]*)*"
)
_TITLE = (  # "former Chilean dictator "
    rf"(?:(?:(?!{WEEKDAY}|Today|Yesterday|\w+ing )[A-Z][\w.'’-]*|former|deputy|acting|vice|prime|ousted"
    r"|outgoing|jailed|exiled|late|then|new|interim|foreign|finance|defen[cs]e|opposition|rebel|party|union|military|police"
    rf"|national|federal|state|chief|top|senior|veteran|managing) ){{,6}}(?:\w+-)?{_ROLE}"
)
# "possibly [on Monday]", "due [Monday]", "Good [Friday]"
_NEEDS_DAY = re.compile(
    r"\w+ly|\w+ing|.+['’]s|due|set|scheduled|next|last|late|is|was|[A-Z]\w*(?<=ck|od|er)"
)
_DENIES = re.compile(r"\b(?:not?|never|only|few|first|last)\b|n['’]t")  # the time sets the scope
_FORESEES = re.compile(rf"\b(?:{_MODALS}|if|to)\b")  # here too
_NAMES_IT = re.compile(r"^(?!(?:In|On|At|After|For|With|\w+ing)\b)[^,]+, $")  # "Ana Reyes, "
_LISTED = r", (?:[^ ,]+ ){,4}[^ ,]+, $"  # "…, Orla, "
# The tail takes something back, or names the source of all that went before.
_QUALIFIES = re.compile(rf"\b(?:unless|if|but|although|though)\b|, (?:[^,]* )?{SAID}\b")
_OPENS_A_CLAUSE = re.compile(
    rf"\b(?:until|unless|if|when|because|that|whether|which|who|although|{SAYS}) (?!$)"
)
# "shortly [after]", "two days [before]", "named [after]"
_LEADS_ON = (
    r"\w+ly|(?:minute|hour|day|week|month|year|decade)s?|just|soon|long|even|named|came|right"
)


def _can_end(before: str) -> bool:
    """Not in the middle of a clause, as in "They will wait until the crew, "."""
    last = _OPENS_A_CLAUSE.split(re.sub(f", (?:[^,]* {SAID}(?: {WEEKDAY})?, )?$", " ", before))[-1]
    return bool(FINITE.search(last)) and tells_news(before)


def _is_scene(before: str, span: str, after: str) -> bool:
    return not (_DENIES.search(before + span + after) or _FORESEES.search(after.split(",")[0]))


def _is_opening(before: str, span: str, after: str) -> bool:
    """The main clause follows at once, and does not point back into the opening."""
    clause = after.split(",")[0]
    points_back = re.search(
        r"^(?:he|she|they|his|her|its|their|and|but)\b|\b(?:it|them|there|this|so)\b", clause
    )
    is_unsure = re.search(r"\b(?:not?|never|would|could|if)\b", span + clause)
    return bool(FINITE.search(clause)) and not (points_back or is_unsure)


def _is_spare_day(before: str, span: str, after: str) -> bool:
    """Not where it limits a negation, or stands beside another day."""
    word = re.findall(r"[\w'’-]+", before)[-1]
    is_needed = (is_stop(word) and not FINITE.fullmatch(word)) or _NEEDS_DAY.fullmatch(word)
    is_denied = _DENIES.search(before.split(", ")[-1])
    return not (is_needed or is_denied or re.search(WEEKDAY, before + after))


def _is_spare_time(before: str, span: str, after: str) -> bool:
    clause = before.split(", ")[-1]
    is_needed = re.search(
        rf"(?i)\b(?:{_PLACING}|of|by|until|till|since|from|through|before|after|and|or|than|as|the|an?|is|was"
        r"|least|next|last|this|every|each|expected|Black|Good|Easter|Super|Palm|Ash|Bloody|Holy"
        r"|be|due|set|scheduled|possibly|probably|early|earlier|late|later|begins?|starts?|ends?) $",
        clause,
    )
    beside = re.search(rf"{WEEKDAY}|\d ?[ap]\.?m\b", clause + after)
    if clause.endswith("ing ") and after.startswith((",", ".")):  # "airing Sunday,"
        return False
    is_said = re.search(f"{SAID} $", clause)
    return bool(clause) and not (is_needed or (not is_said and (beside or _DENIES.search(clause))))


def _is_aside(before: str, span: str, after: str) -> bool:
    """A comma in a list does not end the aside; the sentence's own verb does."""
    if _QUALIFIES.search(", " + span):
        return False
    if FINITE.match(re.sub(r"^(?:also|\w+ly) ", "", after)):
        return bool(_NAMES_IT.search(before))
    return bool(not after or re.fullmatch(SOURCE, after)) and _can_end(before)


def _is_appositive(before: str, span: str, after: str) -> bool:
    """After another short stretch between commas it may be a list's end, or the verb's object."""
    is_a_clause = FINITE.search(re.split(r"\b(?:who|that|which|where)\b", span)[0])
    is_listed = re.search(_LISTED, before)
    return not (is_a_clause or is_listed) and _is_aside(before, span, after)


def _is_inserted(before: str, span: str, after: str) -> bool:
    """It follows a name, and the sentence then takes up its thread."""
    clause = before.removesuffix(", ").split(", ")[-1]
    if _QUALIFIES.search(", " + span) or re.search(_LISTED, before):
        return False
    if FINITE.match(after):  # its subject must still be waiting for a verb
        return not FINITE.search(_OPENS_A_CLAUSE.split(clause)[-1]) and not _DEPENDENT.match(clause)
    goes_on = re.match(rf"(?:{_PLACING}|after|early|late) ", after) and "," not in after
    return bool(goes_on and FINITE.search(clause)) or _is_aside(before, span, after)


def _is_tail(before: str, span: str, after: str) -> bool:
    """No list's last item, and nothing that holds the sentence's own verb."""
    last = before.split(", ")[-2]
    if span.startswith("and"):
        is_listed = not (FINITE.search(" ".join(span.split()[:7])) and FINITE.search(last))
    else:  # "by cleaning beaches, [planting trees or giving blood]"
        follows_its_like = re.search(
            r"^\w+ing |\b(?:by|for|of|from|with|including|as) \w+ing |[-–—:] \w+ing ", last
        )
        is_listed = bool(re.match(r"\w+ing .*\b(?:and|or) ", span) and follows_its_like)
        is_listed |= bool(re.match(r"\w+ing [^,]* or ", span))
    hides_the_verb = any(map(FINITE.match, span.split(", ")[1:]))
    return _can_end(before) and not (is_listed or hides_the_verb or _QUALIFIES.search(span))


def _is_bare_tail(before: str, span: str, after: str) -> bool:
    is_settled = not (_DENIES.search(before) or _FORESEES.search(before) or _QUALIFIES.search(span))
    hides_the_verb = len(FINITE.findall(span)) > span.startswith("and")
    return is_settled and not hides_the_verb and tells_news(before)


def _is_circumstance(before: str, span: str, after: str) -> bool:
    """The clause before it is whole and sure, so a verb in the span is the span's own."""
    clause = _OPENS_A_CLAUSE.split(before)[-1]
    is_sure = re.search(
        rf"\b(?:{_VERBS})\b|ed (?:an?|the|its|his|her|their|\d+|{WEEKDAY})\b", clause
    )
    is_open = re.search(r"\b(?:would|could|may|might|if|so|such|between|most|\w{3,}est)\b", before)
    if _DENIES.search(before) and not span.startswith(("despite", "amid")):
        return False
    goes_on = re.search(
        r"[;:—]|, (?!\w+ing |wh)| and (?:to|\w+ed|is|are|was|were|ha[sd]|have|will) ", span[:-2]
    )
    is_needed = is_open or goes_on or _QUALIFIES.search(span)
    return bool(is_sure) and not is_needed and _can_end(before)


def _is_clause_of_time(before: str, span: str, after: str) -> bool:
    """ "As" and "when" open one, unless a word before them asks for them."""
    asks = r"\b(?:describ|regard|see|saw|serv|kn[oe]w|nam|view|same|as\b|ask|decid|will|time|day\b)"
    return not re.search(asks, before) and _is_circumstance(before, span, after)


def _is_spare_place(before: str, span: str, after: str) -> bool:
    """It follows a noun that does not ask for it, and sets the scope of nothing."""
    word = before.split()[-1]
    asks = re.fullmatch(
        r"\w+(?:ed|ing|ly)|(?:live|work|stay|remain|lie|arrive|invest)s?"
        r"|place|part|role|stake|interest|faith|confidence|\W.*|.*,",
        word,
    )
    compares = re.search(r"\b(?:most|\w{3,}est|other|and|between|put)\b", before)
    is_noun = not (is_stop(word) or TENSED.fullmatch(word))
    return is_noun and not (asks or compares or _DENIES.search(before))


def _is_description(before: str, span: str, after: str) -> bool:
    """It stands between a subject and its verb, or else it follows a whole statement."""
    if FINITE.search(span):
        return False
    if not after or re.fullmatch(SOURCE, after):
        return "," not in span[:-2] and _is_circumstance(before, span, after)
    is_no_subject = TENSED.search(before) or _DEPENDENT.match(before) or "," in before
    goes_on = re.search(r" (?:and|but|that) $", span)
    return not (is_no_subject or goes_on or _DENIES.search(before.lower()))


def _is_title(before: str, span: str, after: str) -> bool:
    """The whole description goes, and a person's name is left."""
    word = before.split()[-1] if before else ","
    opens = is_stop(word) or FINITE.fullmatch(word) or re.search(r"\bto [a-z]+ $", before)
    opens = opens or re.fullmatch(rf".*,|{WEEKDAY}|[a-z]+ing", word)
    is_part = re.search(
        r"\b(?:[Aa]n?|[Tt]he|his|her|its|their|own|other|as|['’]s) $|, and $", before
    )
    in_a_name = re.search(r"[A-Z]\w+ (?:of|for|and|on) (?:the )?$", before) and not re.match(
        rf"(?:\w+(?:an|ish|ese|i|ch) |U\.?S\.? |[Ff]ormer )?(?:Prime )?{_ROLE}", span
    )
    is_a_thing = re.match(
        r"(?:[A-Z]\w+ )?(?:Office|Council|Committee|Board|Court|Party|Street)", after
    )
    return bool(opens) and not (is_part or in_a_name or is_a_thing)


_TITLE_START = r"(?<![\w.'’-])(?!(?:A|An|The|But|And|As|In|On|At|If|When|While|After|Before|With|For|Both|Now) )"

# The ends of these spans are also ends of phrases for the paper's methods.
RULES: tuple[Rule, ...] = (
    Rule("connective", "[Even so, ]the port reopened.", f"^{_LINK}", goes="always"),
    Rule(
        "opening-time",
        "[Earlier this week, ]army engineers inspected the cracked dam.",
        rf"^{_LINK}?+(?P<cut>(?:(?:On|Earlier|Later|Early|Late|Last)\b[\w ]{{0,12}}(?:{WEEKDAY}|week|today)"
        rf"|Today|Yesterday){_HOUR}?, (?![A-Z]\w+\.? \d)"
        r"|(?:After(?! all)|Following|During) [^,\d]+, (?=[A-Z]\w+ |the ))",
        _is_scene,
    ),
    Rule("parenthesis", "Two big towns — [both old — ]lost power on the coast.", "(?<=— )[^—]+ — "),
    Rule(
        "weekday",
        "A storm wrecked six boats in the harbour [early on Sunday].",
        rf"(?<![\w'’-])[\w'’-]+ (?P<cut>{_DAY}){_AFTER_DAY}",
        _is_spare_day,
    ),
    Rule(
        "connective",
        "The port, [however, ]reopened.",
        rf"(?<=, )(?:however|meanwhile|moreover|nevertheless|by contrast|for example){_CLOSE}",
        _is_aside,
        goes="always",
    ),
    Rule(
        "relative-clause",
        "The dam, [which is old, ]held through two nights of rain.",
        rf"(?<=, )(?:which|who|whose|where|including) {_TEXT}+{_CLOSE}",
        _is_aside,
        goes="once said",
    ),
    Rule(
        "appositive",
        "Ana Reyes, [the mayor, ]resigned after a council vote.",
        rf"(?<=\w, )(?:\d\d?(?=, )|(?:an?|the|one of|his|her|its) (?:(?! and | or ){_TEXT}){{3,}}){_CLOSE}",
        _is_appositive,
        goes="once said",
    ),
    Rule(
        "trailing-clause",
        "The river rose two metres overnight, [flooding two towns.]",
        rf"(?<=, )(?!{SOURCE})(?=(?P<cut>(?:{_DOING}|and|while|with|after"
        rf"|as(?! well| long| if| of| many| much)) {_TAIL}))",
        _is_tail,
    ),
    Rule(
        "trailing-clause",
        "The state closed two chemical plants [after finding leaks.]",
        rf"\b(?!(?:{_LEADS_ON}|\w*ed) )\w+ "
        rf"(?=(?P<cut>(?:after|and (?:was|were|has|have|had|will|said)) {_TAIL}))",
        _is_bare_tail,
    ),
)
# These may divide the paper's phrases further, as in Prime Minister | Ana Reyes.
FINE_RULES: tuple[Rule, ...] = (
    Rule(
        "title",
        "Voters turned against [former Prime Minister ]Ana Reyes.",
        rf"{_TITLE_START}(?P<cut>(?:the )?{_TITLE} )(?={_NAME})",
        _is_title,
        goes="once said",
    ),
    Rule(
        "title",
        "[The harbour's director, ]Ana Reyes, has closed both cargo docks.",
        rf"(?P<cut>(?:^The|\bthe|^[A-Z]\w+['’]s) (?:[\w-]+['’]s )?{_TITLE}(?: of (?:the )?{_NAME})?, )"
        rf"{_NAME}(?:, (?:{_VERBS}|\w+ed(?! by))\b|(?<=\.)$)",
        lambda before, span, after: not re.search(r"(?:\b(?:as|of|is|was|and)|,) $", before),
        goes="once said",
    ),
    Rule(
        "weekday",
        "Police said [Monday ]two thieves had emptied the new town museum.",
        rf"(?:(?:early|late|earlier|later) )?(?:\bon {WEEKDAY}{_HOUR}?+|(?<=ed |id |ld ){WEEKDAY}{_HOUR}?+"
        rf"(?! \w+s?[.,])|(?<=[a-z.] ){WEEKDAY}{_HOUR}?+(?=\.$|, | (?:{_PLACING}|that|after|as|and|but|{_VERBS})\b))"
        r"(?!['’-]|,? [A-Z]\w+\.? \d|,? \d+ [A-Z]| (?:and|or|to) \w+day) ?",
        _is_spare_time,
    ),
    Rule(
        "time",
        "Crews reopened the coast road to heavy traffic [this morning].",
        rf"(?<= )(?:(?:early|late|earlier|later) )?(?:(?:today|yesterday){_HOUR}?|this{_HOUR}|last night|overnight)"
        rf"(?=\.$|, | (?:{_PLACING}|that|after|as|when|and|but|{_VERBS})\b)",
        _is_spare_time,
    ),
    Rule(
        "relative-clause",
        "Police said the driver, [who was unhurt, ]had ignored two red signals.",
        rf"(?<=, )(?:which|who|whose|where) {_TEXT}+, ",
        _is_inserted,
        goes="once said",
    ),
    Rule(
        "appositive",
        "Army rescue crews reached flooded Orla, [north of the capital, ]on foot.",
        rf"\b[A-Z][\w-]+, (?=(?P<cut>(?:an?|the|(?:\w+ )?{_ROLE} (?:of|for|at)|on the|near"
        rf"|(?:(?:about |some )?\d+ \w+ (?:\(□+\) )?)?(?:north|south|east|west)[\w-]* of) "
        rf"(?:(?! and | or ){_TEXT})+{_CLOSE}))",
        lambda before, span, after: not FINITE.search(span) and _is_inserted(before, span, after),
        goes="once said",
    ),
    Rule(
        "participle",
        "Ana Reyes, [elected by a wide margin, ]has closed both cargo docks.",
        rf"(?<=\w, )(?:(?:[a-z]+ed|known|born|held|led|built) (?:by|as|of|{_PLACING})|{_DOING}) "
        rf"{_TEXT}+, (?={FINITE.pattern})",
        _is_inserted,
        goes="once said",
    ),
    Rule(
        "purpose",
        "The new city council has approved a costly plan [to rebuild the harbour.]",
        r"(?:\ban? (?:[\w$.-]+ ){1,4}(?:plan|program(?:me)?|campaign|project|fund) (?=to )"
        r"|(?<=\w) (?=in (?:order|an? (?:effort|bid|attempt)) to |to (?:protest|discuss) ))"
        rf"(?=(?P<cut>{_TAIL}))",
        lambda before, span, after: (
            _is_circumstance(before, span, after)
            and not re.search(r"(?:ed|ing|\b(?:is|are|was|were|plans|due|set|right)) $", before)
        ),
        goes="once said",
    ),
    Rule(
        "trailing-clause",
        "A winter storm struck the northern islands, [killing 41 people, ]and moved out to sea.",
        rf"(?<=, ){_DOING} {_TEXT}+, (?=(?:and|but) (?!\w+ing)|(?:while|as|after|before|{_DOING}) "
        rf"|[^,]* {SAID}(?: {WEEKDAY})?, )",
        lambda before, span, after: _is_tail(before, span, after) and before.count(", ") < 2,
    ),
    Rule(
        "trailing-clause",
        "Seven yachts have left the ocean race [after a storm hit the fleet.]",
        rf"\b(?!(?:{_LEADS_ON}|look\w*|sought|and|or|but|the|is|was|are|were|comes?) )\w+,? "
        r"(?=(?P<cut>(?:after|following|amid|despite|while(?= \w+ing)|because"
        rf"|ahead of|in the wake of|as (?:part|a result) of) {_TAIL}))",
        _is_circumstance,
    ),
    Rule(
        "trailing-clause",
        "Hundreds of farmers have left their hillside homes [as strong winds pushed the fire east.]",
        rf"\b(?!(?:{_LEADS_ON}|and|but|is|was|came) )\w+,? (?=(?P<cut>(?:as|when) "
        rf"(?:(?!{_PLACING} |after |wh|that |\w+ (?:it|he|she|they) )[\w'’-]+ ){{1,5}}"
        rf"{FINITE.pattern} {_TAIL}))",
        _is_clause_of_time,
    ),
    Rule(
        "participle",
        "Unions [representing the dock workers ]have rejected a second pay offer.",
        r"(?<=[a-z]s )(?:representing|involving|carrying|accused of|charged with|(?!\w+ed by \d)[a-z]+ed by) "
        rf"(?:{_TEXT}+? (?=(?:{_VERBS})\b)|{_TAIL})",
        lambda before, span, after: (
            not is_stop(before.split()[-1]) and _is_description(before, span, after)
        ),
        goes="once said",
    ),
    Rule(
        "place",
        "Rescue crews have reopened two damaged schools [in northern Orla.]",
        rf"(?<= )(?:in|near|off|across|around) (?:the )?(?:(?:north|south|east|west)ern |central )?"
        rf"(?!{MONTH}|Parliament|Congress|English){_NAME}(?: of {_NAME})?(?: region| area)?"
        rf"(?=(?<=\.)$|\.$|, {SOURCE}| (?:{_VERBS}|after|as|when|this|today|on {WEEKDAY})\b)",
        _is_spare_place,
        goes="once said",
    ),
    Rule(
        "weekday",
        "[On Tuesday ]Ana Reyes closed both of the cargo docks.",
        rf"^On {WEEKDAY}{_HOUR}?+,? (?![A-Z]\w+\.? \d|\d|and|or)",
        lambda before, span, after: (
            not re.search(WEEKDAY, after) and not _DENIES.search(after.split(",")[0])
        ),
    ),
    Rule(
        "opening",
        "[Despite the heavy rain, ]army engineers repaired both cracked dams.",
        rf"^{_LINK}?+(?P<cut>(?:After(?! all)|Following|Despite|Amid|Speaking|Facing|Citing|In an?"
        rf"|As(?= an? | the )) {_TEXT}+, )",
        _is_opening,
    ),
)
