"""A visitor's state, and the engine's parts that serve it."""

import gc
import weakref
from dataclasses import replace

import crosssum
from crosssum.cluster import Phrase, Sentence
from crosssum.lab import trials, tuning
from crosssum.reading.files import File
from crosssum.settings import DEFAULTS, Settings
from crosssum.text.cutting import source_words
from crosssum.ui import opening
from crosssum.ui.state import Visit
from crosssum.workspace.loading import receive
from crosssum.workspace.storage import comes_out_the_same, saved_run
from tests.clusters import from_texts

ARTICLE = File("dam.txt", b"The old dam broke on Monday. Rivers rose across the valley.")


def upload(visit, files, add=False):
    opening.take(visit, receive(files, visit.cluster, add=add))


def visit_with_upload():
    visit = Visit("ferry", "en")
    upload(visit, [ARTICLE])
    return visit


def test_references_alone_join_the_open_cluster_and_articles_only_when_asked():
    visit = visit_with_upload()
    for _ in range(2):
        upload(visit, [File("references/1.txt", b"A dam broke and rivers rose.")])
    more = [File("rain.txt", b"Heavy rain fell on the hills all week.")]
    upload(visit, more, add=True)
    cluster = visit.cluster
    assert (opening.uploads(visit), len(cluster.documents), len(cluster.references)) == (
        [visit.name],
        2,
        1,
    )
    upload(visit, more)
    assert (opening.uploads(visit).index(visit.name), len(visit.cluster.documents)) == (1, 1)
    assert "a new cluster" in visit.notes[-1]


def test_a_sample_with_an_added_article_becomes_the_visitors_own():
    visit = Visit("ferry", "en")
    upload(visit, [ARTICLE], add=True)
    assert opening.uploads(visit) == [visit.name]
    assert len(visit.cluster.documents) == len(visit.cluster_called("ferry").documents) + 1


def test_a_sixth_upload_is_refused_until_another_is_closed():
    visit = Visit("ferry", "en")
    for days in (1, 1, 2, 3, 4, 5, 6):  # the same one twice opens once
        upload(visit, [File("rain.txt", b"Rain fell for %d days." % days)])
    five = opening.uploads(visit)
    assert len(five) == 5 and "5 uploads are open" in visit.errors[0]
    opening.close(visit, five[2])
    upload(visit, [ARTICLE])
    assert opening.uploads(visit) == [*five[:2], *five[3:], visit.name]


def test_a_borrowed_cluster_opens_again_with_its_work(ferry, typhoon):
    visit, corpus = Visit("library", "zh"), {"a": ferry, "b": typhoon}
    opening.borrow(visit, corpus, "a", Settings())
    visit.change(focus="radar")
    opening.borrow(visit, corpus, "b", Settings())
    opening.borrow(visit, {"a": replace(ferry)}, "a", Settings("pbes"))
    assert (visit.settings.method, visit.settings.focus) == ("pbes", "radar")
    opening.borrow(visit, {"a": typhoon}, "a", Settings())
    assert [opening.titles(visit)[name] for name in opening.uploads(visit)] == ["a", "b", "a (2)"]


def test_only_an_untouched_borrowed_cluster_makes_room(ferry):
    visit, corpus = Visit("library", "zh"), dict.fromkeys("abcdef", ferry)
    opening.borrow(visit, corpus, "a", Settings())
    visit.change(focus="radar")
    for name in "bcdef":
        opening.borrow(visit, corpus, name, Settings())
    assert [opening.titles(visit)[name] for name in opening.uploads(visit)] == [*"acdef"]


def test_a_summary_is_made_once_and_goes_with_its_visit():
    visit = visit_with_upload()
    assert visit.solve() is visit.solve()
    cluster = weakref.ref(visit.cluster)
    del visit
    gc.collect()
    assert cluster() is None


def test_only_solving_changes_what_the_last_summary_was():
    visit = Visit("ferry", "en")
    first = visit.solve()
    visit.change(d=0.9)
    assert visit.result(visit.settings).summary is not first and visit.open.previous is None
    assert visit.solve() is visit.solve() and visit.open.previous is first


def test_visitors_of_a_sample_share_its_summaries():
    first, second = Visit("ferry", "en"), Visit("ferry", "en")
    assert first.solve() is second.solve()
    first.change(d=0.9)
    assert (first.solve().settings.d, second.solve().settings.d) == (0.9, 0.5)
    second.revise(replace(second.cluster, references=()))
    assert second.solve().problem.cluster is second.cluster


def test_an_edit_that_cannot_fit_is_not_made():
    visit = visit_with_upload()
    visit.change(budget=crosssum.Budget(7, "words"))
    first, second = visit.cluster.places
    visit.try_edits(visit.settings.edits.pin(second))
    summary = visit.solve()
    assert (visit.refusal, summary.text) == (None, "Rivers rose across the valley.")
    visit.try_edits(visit.settings.edits.pin(first))
    assert visit.refusal.startswith("Sentence 1 of dam does not fit")
    assert visit.solve() is summary
    assert visit.settings.edits.pinned == (second,)


def test_an_untranslated_word_is_dropped_only_between_dropped_words():
    phrases = tuple(
        Phrase(text, (text,), n, n, (n,)) for text, n in [("雨", 0), ("山", 2), ("谷", 4)]
    )
    sentence = Sentence("Rain on hills and valleys", "雨山谷", phrases=phrases)
    dropped = [word.text for word in source_words(sentence, {0}) if word.dropped]
    assert "".join(dropped) == "hills and valleys"


def test_a_saved_run_knows_whether_it_would_come_out_differently(ferry):
    saved = saved_run("first", crosssum.summarize(ferry))
    assert comes_out_the_same(ferry, saved)
    assert not comes_out_the_same(ferry, replace(saved, sentences=saved.sentences[1:]))
    nothing_fits = replace(DEFAULTS, budget=crosssum.Budget(1, "chars"))
    assert not comes_out_the_same(ferry, replace(saved, settings=nothing_fits))


def test_a_second_sweep_solves_nothing(monkeypatch):
    corpus = {"dam": from_texts("Rivers rose. Dams broke. Rain fell on the hills.")}
    points = tuning.grid(DEFAULTS, {name: tuning.steps(name) for name in ("d", "eta")})
    first = [trial.scores["jsd"].f for trial in trials.run_trials(corpus, points, ["jsd"])]
    monkeypatch.delattr(trials, "run")
    assert [trial.scores["jsd"].f for trial in trials.run_trials(corpus, points, ["jsd"])] == first
    assert len(first) == 121
