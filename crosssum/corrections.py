"""What a user can change in an open cluster. Each change gives a new, prepared cluster."""

from dataclasses import replace

from crosssum.alignment.pasting import supply
from crosssum.cluster import LONGEST_SENTENCE, Cluster, Language, Place, Sentence
from crosssum.errors import InputError
from crosssum.language.lines import tidy_lines
from crosssum.language.words import is_word
from crosssum.preparation import prepare
from crosssum.progress import Progress, silent
from crosssum.settings import Edits
from crosssum.translation.protocol import Translator


def correct(cluster: Cluster, place: Place, chinese: str) -> Cluster:
    chinese = " ".join(filter(None, tidy_lines(chinese)))
    if not is_word(chinese) or len(chinese) > LONGEST_SENTENCE // 4:
        raise InputError(
            "A translation has from 1 to {most} characters.", most=LONGEST_SENTENCE // 4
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


def in_language(
    cluster: Cluster, language: Language, translator: str | Translator, progress: Progress = silent
) -> Cluster:
    return prepare(replace(cluster.without_phrases(), language=language), translator, progress)


def translate_drafts(
    cluster: Cluster, translator: Translator, progress: Progress = silent
) -> Cluster:
    sentences = [
        Sentence(s.english, None, s.role) if s.translator == "dictionary" else s
        for s in cluster.sentences
    ]
    return prepare(cluster.with_sentences(sentences), translator, progress)


def paste_back(cluster: Cluster, chinese: str, progress: Progress = silent) -> Cluster:
    supplied, notes = supply(cluster.documents, chinese)
    documents = (
        replace(old, sentences=new.sentences)
        for old, new in zip(cluster.documents, supplied, strict=True)
    )
    changed = replace(cluster, documents=tuple(documents), translation_notes=tuple(notes))
    return prepare(changed, "dictionary", progress)


def follow(edits: Edits, old: Cluster, new: Cluster) -> Edits:
    """Move the edits with their sentences, whose numbers shift where a translator merged two."""
    english = {place: s.text("en") for place, s in zip(old.places, old.sentences, strict=True)}

    def moved(place: Place) -> Place:
        holders = (
            at
            for at, sentence in zip(new.places, new.sentences, strict=True)
            if at.document == place.document and english.get(place, "") in sentence.text("en")
        )
        return min(holders, key=lambda at: abs(at.number - place.number), default=place)

    return Edits(
        tuple(dict.fromkeys(map(moved, edits.pinned))),
        tuple(dict.fromkeys(map(moved, edits.banned))),
        tuple(phrase._replace(place=moved(phrase.place)) for phrase in edits.forced),
    )
