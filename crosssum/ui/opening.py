"""Opening, naming and closing a visitor's clusters."""

from time import time_ns

from crosssum.cluster import Cluster, Language
from crosssum.lab.systems import Corpus
from crosssum.reading.names import numbered
from crosssum.settings import DEFAULTS, Settings
from crosssum.translation import forget_translations
from crosssum.ui.state import ColumnQuestion, OpenCluster, Visit
from crosssum.ui.strings import t
from crosssum.workspace.brief import TITLE_WIDTH, title_of
from crosssum.workspace.corrections import with_summaries
from crosssum.workspace.loading import Extended
from crosssum.workspace.samples import ENGLISH_ONLY, SAMPLES, prepared_sample
from crosssum.workspace.storage import Workspace

UPLOAD = "upload-"  # with the time, and any name that a corpus gave it: a visitor's own cluster
MOST_UPLOADS = 5
Received = Workspace | Cluster | Extended | ColumnQuestion


def uploads(visit: Visit) -> list[str]:
    return sorted(name for name in visit.clusters if name not in SAMPLES)


def titles(visit: Visit, language: Language | None = None) -> dict[str, str]:
    """The clusters that this visitor can choose, or those that can be had in one language."""
    own = visit.own_clusters()
    stories = (_given(n) or title_of(own[n].documents[0])[:TITLE_WIDTH] for n in uploads(visit))
    found = {name: t(f"sample.{name}") for name in SAMPLES}
    found |= zip(uploads(visit), numbered(stories), strict=True)  # a list tells them by title alone
    fixed = dict.fromkeys(ENGLISH_ONLY, "en") | {name: own[name].language for name in own}
    return {n: found[n] for n in found if not language or fixed.get(n, language) == language}


def take(visit: Visit, received: Received, title: str = "") -> None:
    twins = [name for name in uploads(visit) if visit.clusters[name].own == received]
    match received:
        case ColumnQuestion():
            visit.unclear = received
        case Extended(cluster, notes):
            _extend(visit, cluster)
            visit.notes += notes
        case Cluster() if twins:
            visit.choose(twins[0])
            visit.notes += received.notes
        case _ if len(uploads(visit)) >= MOST_UPLOADS:
            visit.errors.append(t("documents.too_many", most=MOST_UPLOADS))
        case Workspace(cluster, settings, runs, brief):  # it opens as it was saved
            _open(visit, cluster, OpenCluster(runs=runs, brief=brief, is_tried=True), title)
            visit.settings = settings
        case Cluster():
            if uploads(visit):
                visit.notes.append(t("documents.new_cluster", n=len(received.documents)))
            _open(visit, received, OpenCluster())
            visit.notes += received.notes


def _extend(visit: Visit, cluster: Cluster) -> None:
    if added := len(cluster.documents) - len(visit.cluster.documents):
        visit.open.is_tried = False
        visit.notes.append(t("documents.added", n=added, all=len(cluster.documents)))
    if added and visit.name in SAMPLES:  # it is the visitor's own now, and no longer the sample
        work = OpenCluster(choices=visit.open.choices, runs=visit.open.runs, brief=visit.open.brief)
        _open(visit, visit.cluster, work)
    visit.revise(cluster)


def _open(visit: Visit, cluster: Cluster, record: OpenCluster, title: str = "") -> None:
    # Another tab's uploads are kept beside this one's, so a count would not do for a name.
    name = f"{UPLOAD}{time_ns():x}{title and ':'}{title}"
    record.hold(cluster)
    visit.clusters[name] = record
    visit.choose(name)


def borrow(visit: Visit, corpus: Corpus, name: str, point: Settings) -> None:
    """Open a cluster of a corpus, or go back to it with the work that was done on it."""
    for other in (other for other in visit.clusters if name in (other, _given(other))):
        if _texts(visit.cluster_called(other)) == _texts(corpus[name]):
            visit.choose(other)
            visit.settings = point.with_choices_of(visit.settings)
            if (systems := corpus[name].systems) != visit.cluster.systems:
                visit.revise(with_summaries(visit.cluster, (), systems))
            return
    for other in uploads(visit) if len(uploads(visit)) >= MOST_UPLOADS else ():
        record = visit.clusters[other]
        is_untouched = (record.choices, record.runs, record.brief) == (DEFAULTS, (), None)
        if is_untouched and corpus.get(_given(other)) is record.own:  # it can be borrowed again
            close(visit, other)
            break
    take(visit, Workspace(corpus[name], point), name)


def close(visit: Visit, name: str) -> None:
    """An upload goes, with all its work. A sample only loses its corrections."""
    if name in visit.own_clusters():
        forget_translations([visit.cluster_called(name)])
        if name in SAMPLES:
            visit.revise(prepared_sample(name, "en" if name in ENGLISH_ONLY else visit.wish))
            visit.open.hold(None)
            return
        if name == visit.name:
            visit.choose([SAMPLES[0], *(other for other in uploads(visit) if other != name)][-1])
        del visit.clusters[name]


def _texts(cluster: Cluster) -> list[str]:
    """All that a score depends on."""
    sentences = (sentence.text(cluster.language) for sentence in cluster.sentences)
    return [cluster.language, *sentences, *cluster.references_in_language]


def _given(name: str) -> str:
    """The title that a corpus gave it."""
    return name.partition(":")[2]
