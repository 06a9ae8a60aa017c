"""A row of the tables of deletion rules, in english.py and chinese.py."""

import re
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from crosssum.cluster import Deletion


class Rule(NamedTuple):
    """`goes` says when the span is cut. All the rules of one name, in both languages, agree on it.

    "always": it answers something that the summary does not have, as "however" does.
    "once said": it says who someone is or what a thing is for, which a summary must say once.
    "for room": the search cuts it if the room earns more elsewhere.
    """

    name: str  # a key under [reason] in the interface's strings
    example: str  # with the span in square brackets. It is the rule's test.
    pattern: str  # matches the span, or has it as the group `cut`
    allows: Callable[[str, str, str], object] | None = None  # given before, the span, and after
    goes: Literal["always", "once said", "for room"] = "for room"

    def spans(self, text: str, fine: bool = False) -> Iterator[Deletion]:
        for match in re.finditer(self.pattern, text):
            start, stop = match.span("cut" if "cut" in match.re.groupindex else 0)
            if not self.allows or self.allows(text[:start], text[start:stop], text[stop:]):
                yield Deletion(start, stop, self.name, fine=fine)
