"""Small clusters for tests."""

import random

import crosssum
from crosssum.cluster import Cluster, Deletion, Document, Phrase, Sentence
from crosssum.reading.files import File


def from_texts(*texts, language="en"):
    files = [File(f"{number}.txt", text.encode()) for number, text in enumerate(texts, start=1)]
    return crosssum.load(files, language=language)


def random_cluster(seed, documents=3, sentences=2, most_phrases=3):
    """Nonsense over a few words, so that concepts repeat, with shuffled source spans."""
    rng = random.Random(seed)
    vocabulary = ["riverbanks", "floodwater", "bridgehead", "townspeople", "rainfall", "levee"]

    def sentence():
        count = rng.randint(2, most_phrases)
        phrases = []
        for start in rng.sample(range(0, 12, 2), count):
            words = tuple(rng.choices(vocabulary, k=rng.randint(1, 2)))
            phrases.append(Phrase(" ".join(words) + " ", words, start, start + len(words) - 1))
        spans = [Deletion(p, rng.randint(p + 1, count), "weekday") for p in range(1, count)]
        text = "".join(phrase.text for phrase in phrases).strip() + "."
        licensed = tuple(span for span in spans if rng.random() < 0.7)
        return Sentence(text, None, phrases=tuple(phrases), deletions=licensed)

    made = [Document(str(n), tuple(sentence() for _ in range(sentences))) for n in range(documents)]
    return Cluster(tuple(made), "en")
