"""Summaries by the user's own systems: which cluster each is of, and which system made it."""

from collections.abc import Container

from crosssum.errors import Message
from crosssum.reading.files import File
from crosssum.reading.names import SYSTEMS, document_name, extension

UNNAMED = "yours"


def sort_outputs(
    files: list[File], clusters: Container[str]
) -> tuple[dict[str, list[File]], list[Message]]:
    """Each cluster's files, named as if they lay in its own `systems` folder.

    One part of a path names the cluster, and the last of the others names the system.

    >>> paths = ["runs/bart/flood.txt", "flood/t5.zh.txt", "flood.txt"]
    >>> found, _ = sort_outputs([File(path, b"") for path in paths], ["flood"])
    >>> [file.name for file in found["flood"]]
    ['systems/bart.txt', 'systems/t5.txt', 'systems/yours.txt']
    """
    found: dict[str, list[File]] = {}
    notes = []
    for file in files:
        parts = [part for part in document_name(file.name).split("/") if part.lower() != SYSTEMS]
        if cluster := next((part for part in reversed(parts) if part in clusters), None):
            *_, system = UNNAMED, *(part for part in parts if part != cluster)
            name = f"{SYSTEMS}/{system}{extension(file.name)}"
            found.setdefault(cluster, []).append(file._replace(name=name))
        else:
            notes.append(Message("{name} is not named after a cluster.", name=file.name))
    return found, notes
