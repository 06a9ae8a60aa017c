import pytest

import crosssum
from crosssum import Budget, Edits
from crosssum.selection.methods import BASELINES, METHODS, ignored
from crosssum.settings import Settings
from tests.clusters import from_texts

STORY = (
    "Cats sleep through most afternoons. The river flooded the town.",
    "Prices of bread went up. The river flooded the town and the farms.",
    "The river flooded the farms.",
)


@pytest.mark.parametrize("method", BASELINES)
@pytest.mark.parametrize("budget", [Budget(120), Budget(3, "sentences"), Budget(22)])
def test_a_baseline_keeps_to_the_budget(typhoon, method, budget):
    summary = crosssum.summarize(typhoon, method, budget)
    assert 0 < summary.size() <= budget.limit
    assert len({sentence.place for sentence in summary.sentences}) == len(summary.sentences)


@pytest.mark.parametrize("method", sorted(BASELINES.keys() - {"lead", "random"}))
def test_a_ranking_puts_the_shared_story_first(method):
    assert "river" in crosssum.summarize(from_texts(*STORY), method, Budget(1, "sentences")).text


def test_lead_takes_first_sentences():
    summary = crosssum.summarize(from_texts(*STORY), "lead", Budget(3, "sentences"))
    assert [sentence.place.number for sentence in summary.sentences] == [0, 0, 0]


def test_bnp_is_the_length_models_own_summary(typhoon):
    chosen = {version.sentence for version in crosssum.summarize(typhoon, "bnp").versions}
    assert chosen == set(crosssum.choose_length(typhoon).sentences)


def test_encomp_carries_an_english_deletion_to_the_chinese(ferry):
    text = crosssum.summarize(ferry, "baseline-encomp", Budget(999)).text
    assert "2公里" in text and "英里" not in text


@pytest.mark.parametrize("method", BASELINES)
def test_a_baseline_obeys_pins_and_bans(ferry, method):
    first = crosssum.summarize(ferry, method, Budget(2, "sentences")).sentences[0].place
    last = ferry.places[-1] if ferry.places[-1] != first else ferry.places[-2]
    edited = crosssum.summarize(
        ferry, method, Budget(2, "sentences"), edits=Edits((last,), (first,))
    )
    assert {first, last} & {sentence.place for sentence in edited.sentences} == {last}


@pytest.mark.parametrize("method", METHODS)
def test_what_a_method_is_said_to_ignore_has_no_effect(typhoon, method):
    ends = {"d": 1, "eta": -3, "r": 0, "gamma": 20, "alpha": 30, "local_search": False}
    unused = {name: ends[name] for name in ignored(Settings(method, Budget(150)))}
    usual = crosssum.summarize(typhoon, method, Budget(150))
    assert crosssum.summarize(typhoon, method, Budget(150), **unused).text == usual.text
