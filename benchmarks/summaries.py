"""Score each method against the references: python -m benchmarks.summaries CORPUS.

Chinese summaries have 300 characters and get word-based ROUGE F. With `--language en` they have
100 words and get ROUGE-1.5.5's recall. "Dropped" is the share of the chosen sentences' characters
that compression removed. Every third cluster is also reported apart, as a check on tuning.
"""

from statistics import mean

import crosssum
from benchmarks.corpus import BUDGETS, METHODS, read_arguments
from crosssum.cluster import Language
from crosssum.evaluation.rouge import Rouge
from crosssum.language.words import count_chars
from crosssum.selection.summary import Summary

METRICS = ("rouge-1", "rouge-2")
PERL_OPTIONS = ["-n", "2", "-m", "-l", "100"]
PARTS = {"all": slice(None), "every third": slice(2, None, 3)}


def chinese_f(summaries: list[Summary], references: list[list[str]]) -> list[list[float]]:
    pairs = zip(summaries, references, strict=True)
    scores = [Rouge(own, "zh").score(summary.text, METRICS) for summary, own in pairs]
    return [[score[metric].f for score in scores] for metric in METRICS]


def english_recall(summaries: list[Summary], references: list[list[str]]) -> list[list[float]]:
    from benchmarks.perl_rouge import perl_rouge  # only English needs Perl

    texts = ["\n".join(sentence.text for sentence in summary.sentences) for summary in summaries]
    scores = perl_rouge(texts, references, PERL_OPTIONS)
    return [[score[metric].recall for score in scores] for metric in METRICS]


def dropped_share(summaries: list[Summary], language: Language) -> float:
    chosen = [sentence for summary in summaries for sentence in summary.sentences]
    whole = sum(count_chars(sentence.source.text(language)) for sentence in chosen)
    return 1 - sum(count_chars(sentence.text) for sentence in chosen) / whole


def main() -> None:
    folders, language = read_arguments(__doc__)
    loaded = (crosssum.load(folder, language) for folder in folders)
    clusters = [cluster for cluster in loaded if cluster.references_in_language]
    if not clusters:
        raise SystemExit(f"No cluster has references in this language ({language}).")
    references = [cluster.references_in_language for cluster in clusters]
    score, measure = (chinese_f, "F") if language == "zh" else (english_recall, "recall")

    print(f"ROUGE {measure} at {BUDGETS[language]}")
    for method in METHODS:
        summaries = [crosssum.summarize(c, method, BUDGETS[language]) for c in clusters]
        unigrams, bigrams = score(summaries, references)
        for name, part in PARTS.items():
            if some := summaries[part]:
                print(
                    f"{method:10} {name:12} {len(some):3} clusters"
                    f"  ROUGE-1 {mean(unigrams[part]):.4f}  ROUGE-2 {mean(bigrams[part]):.4f}"
                    f"  dropped {dropped_share(some, language):.1%}"
                )


if __name__ == "__main__":
    main()
