"""A folder or archive of clusters, divided into each cluster's files."""

from collections.abc import Iterable
from pathlib import Path

from crosssum.errors import InputError
from crosssum.reading.archives import unpack
from crosssum.reading.files import File, Source, gather, listed
from crosssum.reading.limits import MOST_CLUSTERS, MOST_CORPUS_FILES, Allowance, OverLimit
from crosssum.reading.names import belongs_to_cluster, natural_order


def read_corpus(sources: Source | Iterable[Source]) -> dict[str, list[File]]:
    sources = listed(sources)
    files = list(unpack(gather(sources, MOST_CORPUS_FILES), Allowance(MOST_CORPUS_FILES)))
    if not files:
        raise InputError("No article was found.")
    folders = [Path(s).resolve() for s in sources if not isinstance(s, File) and Path(s).is_dir()]
    clusters = _clusters(files, folders[0].name if folders else "cluster")
    if len(clusters) > MOST_CLUSTERS:
        raise OverLimit(
            "The corpus has more than the limit of {most} clusters.", most=MOST_CLUSTERS
        )
    return {
        name: sorted(clusters[name], key=lambda file: natural_order(file.name))
        for name in sorted(clusters, key=natural_order)
    }


def _clusters(files: list[File], name: str) -> dict[str, list[File]]:
    while True:
        folders: dict[str, list[File]] = {}
        own = []  # what would make this folder a cluster itself
        for file in files:
            folder, slash, rest = file.name.partition("/")
            if slash and not belongs_to_cluster(folder):
                folders.setdefault(folder, []).append(file._replace(name=rest))
            else:
                own.append(file)
        # A corpus may have a stray file beside its clusters, and a cluster a folder of articles.
        if 2 * len(own) > len(files) or (own and len(folders) == 1):
            return {name: files}
        if len(folders) > 1:
            return folders
        [(name, files)] = folders.items()
