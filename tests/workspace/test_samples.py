from datetime import date
from hashlib import sha256

import pytest

import crosssum
from crosssum.text.dates import weekdays_in
from crosssum.workspace import samples

# As first released. Never renew these: links in use name the samples' sentences by number.
NUMBERING = {
    "typhoon": (190, "305dbf46d724d96c"),
    "expedition": (104, "cad13111ede26618"),
    "ferry": (13, "71785afadfcd25f5"),
    "library": (54, "6c85be13e082a164"),
}


@pytest.mark.parametrize("name", NUMBERING)
def test_the_samples_sentences_keep_their_numbers(name):
    rows = [
        f"{document.name} {number} {s.english} {s.chinese or ''}"
        for document in samples.load(samples.sample_folder(name), "en").documents
        for number, s in enumerate(document.sentences)
    ]
    assert (len(rows), sha256("\n".join(rows).encode()).hexdigest()[:16]) == NUMBERING[name]


@pytest.mark.parametrize("name", NUMBERING)
def test_the_samples_are_dated_in_order_on_the_weekdays_that_their_leads_name(name):
    cluster = samples.load(samples.sample_folder(name), "en")
    days = [date.fromisoformat(document.date) for document in cluster.documents]
    assert days == sorted(days) and {day.year for day in days} == {2031}
    for day, article in zip(days, cluster.articles, strict=True):
        named = weekdays_in(cluster.sentences[article[0]].english)
        assert not named or day.weekday() in named


@pytest.mark.skipif("qantas" not in samples.SAMPLES, reason="gensim is not installed")
@pytest.mark.parametrize(
    ("name", "word"), [("bushfires", "fire"), ("qantas", "Qantas"), ("canyoning", "canyoning")]
)
def test_a_real_sample_has_only_reports_of_its_story(name, word):
    cluster = crosssum.load_sample(name)
    assert len(cluster.documents) == len(samples.REAL_NEWS[name])
    assert all(any(word in s.english for s in own.sentences) for own in cluster.documents)
    with pytest.raises(crosssum.InputError, match="load_sample"):
        crosssum.sample_folder(name)
