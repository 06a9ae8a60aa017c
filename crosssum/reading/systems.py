"""Summaries by the user's own systems: which cluster each is of, and which system made it."""

from collections.abc import Iterable

from crosssum.errors import Message
from crosssum.reading.files import File
from crosssum.reading.names import SYSTEMS, document_name, extension

UNNAMED = "yours"


def sort_outputs(
    files: list[File], clusters: Iterable[str]
) -> tuple[dict[str, list[File]], list[Message]]:
    """Each cluster's files, named as if they lay in its own `systems` folder.

    One part of a path names the cluster, and the last of the others names the system. A folder
    that every path has, such as "test", does so only if no other is left.

    >>> paths = ["runs/bart/flood.txt", "flood/t5.zh.txt", "flood.txt"]
    >>> found, _ = sort_outputs([File(path, b"") for path in paths], ["flood"])
    >>> [file.name for file in found["flood"]]
    ['systems/bart.txt', 'systems/t5.txt', 'systems/yours.txt']
    """
    found: dict[str, list[File]] = {}
    notes, named = [], {document_name(cluster): cluster for cluster in clusters}
    named |= {cluster: cluster for cluster in named.values()}
    paths = [document_name(file.name).split("/") for file in files]
    everywhere = {part for path in paths[:1] for part in path if all(part in p for p in paths)}
    for file, path in zip(files, paths, strict=True):
        if own := next((part for part in reversed(path) if part in named), None):
            others = [part for part in path if part != own and part.lower() != SYSTEMS]
            *_, system = UNNAMED, *others, *(part for part in others if part not in everywhere)
            name = f"{SYSTEMS}/{system}{extension(file.name)}"
            found.setdefault(named[own], []).append(file._replace(name=name))
        else:
            notes.append(Message("{name} is not named after a cluster.", name=file.name))
    return found, notes
