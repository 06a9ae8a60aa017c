import pytest

import crosssum
from crosssum import Budget, Edits
from crosssum.cluster import Cluster, Document, Sentence
from crosssum.news import baselines
from crosssum.news.methods import BASELINES, METHODS, ignored
from crosssum.preparation import prepare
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


def test_mmr_worked_by_hand():
    # In units of ln 2, flood and town weigh 1.58, and dam 2.32. The first two sentences are the
    # same, so the centre is (√2, √2, 1, 1), of length √6. Relevance is 2/√6 = 0.82 for them and
    # 0.41 for each of the others. After the first, its twin scores 0.7 · 0.82 − 0.3 = 0.27, and the
    # others 0.7 · 0.41 = 0.29.
    cluster = from_texts("Flood town. Flood town. Dam. Rain.")
    assert baselines.mmr(cluster) == [0, 2, 3, 1]


def test_lexrank_worked_by_hand():
    # Three leaves each share one word with the hub, at a cosine of c = 0.28, and none with one
    # another. The hub has degree 1 + 3c and a leaf 1 + c, and the walk's scores follow the degrees:
    # about 1.25 against 0.92. A sentence that shares nothing keeps its 1.
    cluster = from_texts(
        "Dam ant bee cow. Flood elk fox gnu. Rain hen jay kid. Dam flood rain. Owl pig."
    )
    assert baselines.lexrank(cluster)[:2] == [3, 4]


def test_corank_worked_by_hand():
    # Sentences 1 and 2 are twins on both sides, and 0 shares nothing. Rows of C: 1 ↔ 2. Rows of X:
    # 0 → 0, and 1, 2 → half to each. From u = v = 1 a round gives (1, 2, 2), then (1, 4, 4) and so
    # on, so the twins lead. Choosing one takes C · u, which is all, from the other: it comes last.
    pairs = [("Cats sleep.", "小猫睡觉。"), *[("Rivers flood.", "河水泛滥。")] * 2]
    sentences = tuple(Sentence(english, chinese) for english, chinese in pairs)
    cluster = prepare(Cluster((Document("a", sentences),)))
    assert baselines.corank(cluster) == [1, 0, 2]


def test_lead_takes_first_sentences():
    summary = crosssum.summarize(from_texts(*STORY), "lead", Budget(3, "sentences"))
    assert [sentence.place.number for sentence in summary.sentences] == [0, 0, 0]


def test_bnp_is_the_length_models_own_summary(typhoon):
    chosen = {
        version.sentence for version in crosssum.summarize(typhoon, "bnp", Budget(999)).versions
    }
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
@pytest.mark.parametrize("budget", [Budget(150), Budget(4, "sentences")])
def test_what_a_method_is_said_to_ignore_has_no_effect(typhoon, method, budget):
    ends = {"d": 1, "eta": -3, "r": 0, "gamma": 20, "alpha": 30, "local_search": False}
    unused = {name: ends[name] for name in ignored(Settings(method, budget))}
    usual = crosssum.summarize(typhoon, method, budget)
    assert crosssum.summarize(typhoon, method, budget, **unused).text == usual.text
    assert "r" in unused or budget.unit == "chars"
