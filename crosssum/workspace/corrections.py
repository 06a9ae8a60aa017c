"""What a user can change in an open cluster. Each change gives a new, prepared cluster."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from crosssum.cluster import Cluster, Document, Language, Place, Reference, Sentence
from crosssum.errors import InputError
from crosssum.preparation import prepare
from crosssum.reading.limits import MOST_DOCUMENTS, too_many_documents
from crosssum.reading.names import numbered
from crosssum.settings import USUAL_BUDGETS, Budget, Edits
from crosssum.text.chinese import HAN
from crosssum.text.dates import date_in, field_date
from crosssum.text.lines import tidy_lines
from crosssum.text.pasting import Paste
from crosssum.text.words import NATURAL_UNIT

LONGEST_CORRECTION = 600


def correct(cluster: Cluster, place: Place, chinese: str) -> Cluster:
    chinese = " ".join(filter(None, tidy_lines(chinese)))
    if not HAN.search(chinese) or len(chinese) > LONGEST_CORRECTION:
        raise InputError(
            "A translation is in Chinese, and has at most {most} characters.",
            most=LONGEST_CORRECTION,
        )
    sentences = [
        Sentence(sentence.english, chinese, sentence.role, "corrected") if at == place else sentence
        for at, sentence in zip(cluster.places, cluster.sentences, strict=True)
    ]
    return prepare(cluster.with_sentences(sentences))


def leave_out(cluster: Cluster, name: str, left_out: bool = True) -> Cluster:
    documents = (replace(d, left_out=left_out) if d.name == name else d for d in cluster.documents)
    changed = replace(cluster, documents=tuple(documents))
    if not changed.body:
        raise InputError("At least one article must stay.")
    return changed


def arranged(cluster: Cluster, outlets: Mapping[str, str]) -> Cluster:
    """The articles in the order of `outlets`, each with its own. Any others come last."""
    others = {document.name: document for document in cluster.documents}
    documents = []
    for name, outlet in outlets.items():
        if document := others.pop(name, None):
            credit = document.credit._replace(outlet=" ".join(filter(None, tidy_lines(outlet))))
            documents.append(replace(document, credit=credit))
    return replace(cluster, documents=(*documents, *others.values()))


def set_date(cluster: Cluster, name: str, written: str) -> Cluster:
    """With nothing written, the article goes back to its own date line, if it has one."""
    date = field_date(written := " ".join(written.split())) or date_in(written)
    if written and not date:
        raise InputError("{text} is not a date. Write it like 2031-05-09.", text=written[:40])
    documents = (replace(d, date=date) if d.name == name else d for d in cluster.documents)
    return replace(cluster, documents=tuple(documents))


def extend(cluster: Cluster, more: Cluster) -> Cluster:
    """With more articles, which are not yet prepared. The old ones keep their names."""
    known = {_wording(document) for document in cluster.documents}
    documents = (*cluster.documents, *(d for d in more.documents if _wording(d) not in known))
    if len(documents) == len(cluster.documents):
        raise InputError(
            "The open cluster has these articles already. To add their Chinese, press Get Chinese."
        )
    if len(documents) > MOST_DOCUMENTS:
        raise too_many_documents()
    names = numbered(document.name for document in documents)
    return replace(
        with_summaries(cluster, more.references, more.systems),
        documents=tuple(replace(document, name=next(names)) for document in documents),
        reading_notes=cluster.reading_notes + more.reading_notes,
    )


def _wording(document: Document) -> str:
    return " ".join(sentence.english or sentence.text("zh") for sentence in document.sentences)


def with_summaries(
    cluster: Cluster, references: Iterable[Reference], systems: Iterable[Reference] = ()
) -> Cluster:
    """A system's new summary replaces its old one."""
    known = {reference.text.strip() for reference in cluster.references}
    new = (reference for reference in references if reference.text.strip() not in known)
    latest = {(own.name, own.language): own for own in (*cluster.systems, *systems)}
    return replace(cluster, references=(*cluster.references, *new), systems=(*latest.values(),))


def budget_in(budget: Budget | None, old: Language, new: Language) -> Budget | None:
    """A budget of characters makes no sense in English, nor one of words in Chinese."""
    is_natural = old != new and budget and budget.unit == NATURAL_UNIT[old]
    return USUAL_BUDGETS[NATURAL_UNIT[new]] if is_natural else budget


def paste_back(cluster: Cluster, paste: Paste) -> Cluster:
    return prepare(replace(cluster, documents=tuple(paste.documents)), "zh")


def follow(edits: Edits, old: Cluster, new: Cluster) -> Edits:
    """Move the edits with their sentences, whose numbers shift where a translator merged two."""
    english = {place: s.text("en") for place, s in zip(old.places, old.sentences, strict=True)}

    def moved(place: Place) -> Place:
        holders = (
            at
            for at, sentence in zip(new.places, new.sentences, strict=True)
            if at.document == place.document
            and place in english
            and english[place] in sentence.text("en")
        )
        return min(holders, key=lambda at: abs(at.number - place.number), default=place)

    return Edits(
        tuple(dict.fromkeys(map(moved, edits.pinned))),
        tuple(dict.fromkeys(map(moved, edits.banned))),
        tuple(phrase._replace(place=moved(phrase.place)) for phrase in edits.forced),
    )
