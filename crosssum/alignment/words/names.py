"""Foreign names, which Chinese writes by their sound and jieba often cuts into pieces."""

from collections.abc import Sequence

from crosssum.alignment.clues import sounds, spell
from crosssum.language import chinese, english

SOUNDS_ALIKE = 0.6  # a cosine


def _cosine(name: str, written: str) -> float:
    one, other = sounds(name.lower()), sounds(spell(written))
    return sum(weight * other.get(sound, 0) for sound, weight in one.items())


def complete_names(
    english_words: Sequence[str], chinese_words: Sequence[str], links: set[tuple[int, int]]
) -> set[tuple[int, int]]:
    """The links, and one from a capitalised word to each unlinked piece that extends its sound."""
    links = set(links)
    free = set(range(len(chinese_words))) - {j for _, j in links}
    for i, j in sorted(links):
        name = english_words[i]
        if not name.istitle() or english.is_stop(name):
            continue
        written = chinese_words[j]
        for step in (1, -1):
            k = j + step
            while k in free and spell(chinese_words[k]) and not chinese.is_stop(chinese_words[k]):
                piece = chinese_words[k]
                longer = written + piece if step == 1 else piece + written
                before, after = _cosine(name, written), _cosine(name, longer)
                # A lone vowel, such as 伊 or 尔, changes nothing but belongs to the name.
                if after < max(before, SOUNDS_ALIKE) or (after == before and len(piece) > 1):
                    break
                links.add((i, k))
                free.remove(k)
                written, k = longer, k + step
    return links
