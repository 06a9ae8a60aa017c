"""A folder or archive of clusters."""

from collections.abc import Iterable

from crosssum.reading.files import File, Source, gather


def read_corpus(sources: Source | Iterable[Source]) -> dict[str, list[File]]:
    clusters: dict[str, list[File]] = {}
    for file in gather(sources):
        folder, _, name = file.name.partition("/")
        clusters.setdefault(folder, []).append(File(name, file.data))
    return clusters
