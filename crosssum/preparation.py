"""The slow part, done once: translate, link the words, and cut the sentences into phrases."""

from collections.abc import Mapping
from dataclasses import replace

from crosssum.cache import once_per_cluster
from crosssum.cluster import MOST_SENTENCES, Cluster, Language, Sentence
from crosssum.errors import InputError, Message, Progress, silent
from crosssum.news.deletions import sentence_spans
from crosssum.news.furniture import find_furniture
from crosssum.news.story import OPENING
from crosssum.reading.limits import too_many_sentences
from crosssum.text.chinese import simplified
from crosssum.text.phrases import cut_sentence
from crosssum.text.word_links import align_words
from crosssum.text.words import tokens
from crosssum.translation.dictionary import draft, draft_spans
from crosssum.translation.protocol import BrokenTranslator, Translator, translations

# The aligner trains on the pairs that it links: enough of them to learn from, few enough to be quick.
FEWEST_PAIRS = 200
MOST_PAIRS = 800
ENOUGH_CHINESE = 0.25  # of the sentences


def untranslated(cluster: Cluster) -> list[str]:
    """The English with no Chinese or only a draft. What a summary can choose comes first."""
    used = (d for d in cluster.documents if not d.left_out)
    rest = [s.text("en") for d in used for s in d.sentences if s.needs_translating]
    return list(dict.fromkeys([*untranslated_openings(cluster), *rest]))


def untranslated_openings(cluster: Cluster) -> list[str]:
    """The default summary draws on the articles' openings."""
    used = (d for d in cluster.documents if not d.left_out)
    prose = ([s for s in d.sentences if s.role != "heading" and not s.furniture] for d in used)
    return [s.text("en") for own in prose for s in own[:OPENING] if s.needs_translating]


def with_chinese(cluster: Cluster, chinese: Mapping[str, str], translator: str) -> Cluster:
    """`chinese` is by English sentence. Chinese that is no draft stays."""
    return cluster.with_sentences(
        Sentence(s.english, chinese[s.text("en")], s.role, translator)
        if s.needs_translating and s.english in chinese
        else s
        for s in cluster.sentences
    )


def translated(
    cluster: Cluster, translator: Translator, drafts: bool, progress: Progress = silent
) -> Cluster:
    """With Chinese for the sentences that have none. Where the translator fails, drafts or nothing."""
    missing = [s.english for s in cluster.sentences if s.english and not s.chinese]
    openings = set(untranslated_openings(cluster))
    missing.sort(key=lambda english: english not in openings)  # in case the translator gives out
    found: dict[str, str] = {}
    notes = []
    try:
        found.update(translations(missing, translator, progress))
    except BrokenTranslator:
        raise
    except InputError as error:
        notes.append(error.message)
    cluster = with_chinese(cluster, found, getattr(translator, "name", "supplied"))
    if drafts and (failed := {text: draft(text) for text in missing if text not in found}):
        cluster = with_chinese(cluster, failed, "dictionary")
        notes.append(
            Message("Sentences given a dictionary draft instead: {count}.", count=len(failed))
        )
    return replace(cluster, translation_notes=tuple(notes))


def natural_language(cluster: Cluster) -> Language:
    """Chinese, unless there is too little of it to stand for the articles."""
    count = sum(bool(sentence.chinese) for sentence in cluster.sentences)
    return "zh" if count >= ENOUGH_CHINESE * len(cluster.sentences) else "en"


def prepare(
    cluster: Cluster, language: Language | None = None, progress: Progress = silent
) -> Cluster:
    """Do for each sentence whatever has not been done yet. One that lacks the language is not used."""
    if language not in (None, cluster.language):
        cluster = replace(cluster.without_phrases(), language=language)
    if len(cluster.sentences) > MOST_SENTENCES:
        raise too_many_sentences()
    marks = zip(cluster.sentences, find_furniture(cluster.documents), strict=True)
    cluster = cluster.with_sentences(
        s if s.furniture == mark else replace(s, furniture=mark) for s, mark in marks
    )
    sentences = list(cluster.sentences)
    if cluster.language == "zh":
        _link(sentences, progress)
    for index, sentence in enumerate(sentences):
        if index % 500 == 0:
            progress(Message("Cutting sentences into phrases"), index, len(sentences))
        if not sentence.phrases:
            sentences[index] = _with_phrases(sentence, cluster.language)
    cluster = cluster.with_sentences(sentences)
    if not cluster.body:
        raise InputError("The articles have no sentence in the summary's language.")
    return cluster


def _link(sentences: list[Sentence], progress: Progress) -> None:
    def bare(index: int, language: Language) -> list[str]:
        text = simplified(sentences[index].text(language))
        return [token.strip() for token in tokens(text, language)]

    paired = [index for index, s in enumerate(sentences) if s.english and s.chinese]
    todo = [index for index in paired if sentences[index].links is None]
    for start in range(0, len(todo), MOST_PAIRS):
        progress(Message("Linking words"), start, len(todo))
        batch = todo[start : start + MOST_PAIRS]
        company = sorted(set(paired) - set(batch))[: max(FEWEST_PAIRS - len(batch), 0)]
        links = align_words([(bare(index, "en"), bare(index, "zh")) for index in batch + company])
        for index, found in zip(batch, links, strict=False):
            sentences[index] = replace(sentences[index], links=found)


def _with_phrases(sentence: Sentence, language: Language, fine: bool = True) -> Sentence:
    if language == "zh" and sentence.translator == "dictionary":
        spans = draft_spans(sentence.text("en"), sentence.text("zh"), fine)
    else:
        spans = sentence_spans(sentence, language, fine)
    phrases, deletions = cut_sentence(sentence, language, spans)
    if language == "zh" and sentence.english:  # both languages must say the same
        deletions = tuple(span for span in deletions if span.english)
    return replace(sentence, phrases=phrases, deletions=deletions)


@once_per_cluster
def with_coarse_phrases(cluster: Cluster) -> Cluster:
    """As the paper's methods take it: no fine rule has divided a phrase."""
    return cluster.with_sentences(
        _with_phrases(s, cluster.language, fine=False) if any(d.fine for d in s.deletions) else s
        for s in cluster.sentences
    )
