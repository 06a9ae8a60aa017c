"""The note on a file that was read only in part."""

from crosssum.errors import Message


def omission_notes(name: str, kept: int, whole: int) -> list[Message]:
    if kept >= 0.9 * whole:
        return []
    share = round(100 * (1 - kept / whole))
    return [
        Message(
            "{name} was read. About {share}% of its text lay outside the articles, and was left out.",
            name=name,
            share=share,
        )
    ]
