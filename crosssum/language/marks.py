"""What a formatted file shows by its type, carried over into plain text."""

import re

HEADING_MARK = "\u2063"  # invisible; it ends a heading that would pass for a sentence
_RAISED = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")


def as_heading(text: str) -> str:
    """A long text, or one with a full stop, is a sentence in a heading's style."""
    is_open = len(text) < 200 and re.search("[?!？！]", text) and text[-1] not in ".。"
    return text + HEADING_MARK if is_open else text


def superscript(before: str, text: str) -> str:
    """A footnote's mark goes. A power stays raised, and the "st" of "1st" stays."""
    if re.search(r"(?:\b(?:10|\d)|(?<![A-Za-z'’])(?:[kcm]?m|ft|[xyz]))$", before[-4:]):  # 10⁶ km²
        return text.translate(_RAISED)
    return re.sub(r"^(?:[\d*†‡①-⑳(),–-]|\[[^][]*\]| (?=\S))+(?=\s*$)", "", text)  # 1,2  [a]
