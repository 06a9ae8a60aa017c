import re

import pytest

import crosssum
from crosssum import Budget, Edits
from crosssum.news.summary import changes
from crosssum.settings import ForcedPhrase
from tests.clusters import from_texts

METHODS = ["pbes", "pbcs", "pbcs-plus"]


def places(summary):
    return [sentence.place for sentence in summary.sentences]


def forced(sentence, number, keep):
    offset = sum(len(phrase.text) for phrase in sentence.phrases[:number])
    return ForcedPhrase(sentence.place, offset, sentence.phrases[number].text, keep)


@pytest.mark.parametrize("method", METHODS)
def test_the_search_and_the_ilp_work_around_pins_and_bans(ferry, method):
    usual = crosssum.summarize(ferry, method, Budget(50))
    banned = places(usual)[0]
    pinned = next(ferry.places[i] for i in ferry.body[::-1] if ferry.places[i] not in places(usual))
    edits = Edits().ban(banned).pin(pinned)
    edited = crosssum.summarize(ferry, method, Budget(50), edits=edits)
    for summary in edited, crosssum.optimum(ferry, method, Budget(50), edits=edits).summary:
        assert pinned in places(summary) and banned not in places(summary)
        assert summary.size() <= 50
    assert {(pinned, "entered"), (banned, "left")} <= changes(usual, edited).items()
    assert changes(usual, usual) == {}


def test_a_phrase_that_no_rule_allows_can_be_forced_out(typhoon):
    first = crosssum.summarize(typhoon).sentences[0]
    number = next(
        n for n, phrase in enumerate(first.phrases) if phrase.kept and "台风" in phrase.text
    )
    edits = Edits().pin(first.place).force(forced(first, number, keep=False))
    again = crosssum.summarize(typhoon, edits=edits).sentences
    phrase = next(s for s in again if s.place == first.place).phrases[number]
    assert (phrase.kept, phrase.reason) == (False, "user")


def test_a_dropped_phrase_has_a_rule_and_can_be_forced_in(typhoon):
    sentence, number = next(
        (s, n)
        for s in crosssum.summarize(typhoon).sentences
        for n, phrase in enumerate(s.phrases)
        if not phrase.kept
    )
    assert sentence.phrases[number].reason in {d.rule for d in sentence.source.deletions}
    again = crosssum.summarize(typhoon, edits=Edits().force(forced(sentence, number, keep=True)))
    assert next(s for s in again.sentences if s.place == sentence.place).phrases[number].kept


def test_pins_over_the_budget_are_named_and_the_oldest_stay(typhoon):
    leads = tuple(typhoon.places[article[0]] for article in typhoon.articles)
    summary = crosssum.summarize(typhoon, budget=Budget(100), edits=Edits(pinned=leads))
    assert leads[0] in places(summary) and summary.size() <= 100
    assert re.fullmatch(r"Sentence 3 of 0\d does not fit: .* of 100 are left.", summary.notes[0])


def test_a_forced_phrase_whose_text_changed_is_reported(ferry):
    stale = ForcedPhrase(ferry.places[ferry.body[0]], 0, "旧的译文", keep=False)
    assert "no longer apply" in crosssum.summarize(ferry, edits=Edits(forced=(stale,))).notes[0]


def test_banning_everything_is_explained(ferry):
    with pytest.raises(crosssum.InputError, match="Every sentence is banned"):
        crosssum.summarize(ferry, edits=Edits(banned=ferry.places))


def test_pinning_what_the_summary_has_changes_nothing(typhoon):
    usual = crosssum.summarize(typhoon)
    for place in places(usual):
        assert crosssum.summarize(typhoon, edits=Edits().pin(place)).text == usual.text


def test_edits_may_be_given_as_lists(ferry):
    place, other = ferry.places[ferry.body[-1]], ferry.places[ferry.body[0]]
    phrase = ForcedPhrase(place, 0, ferry.sentences[ferry.body[-1]].phrases[0].text, True)
    listed = Edits([list(place)], [list(other)], [[list(place), *phrase[1:]]])
    assert {listed} == {Edits().pin(place).ban(other).force(phrase)}
    assert place in places(crosssum.summarize(ferry, edits=listed))


@pytest.mark.parametrize("method", METHODS)
def test_with_a_pin_the_trace_is_a_run_that_happened(typhoon, method):
    usual = crosssum.summarize(typhoon, method)
    for version in (*usual.versions, *usual.search.greedy):
        edits = Edits().pin(typhoon.places[version.sentence])
        search = crosssum.summarize(typhoon, method, edits=edits).search
        values = [search.problem.value(search.greedy), *(move.value for move in search.moves)]
        assert values == sorted(values) and version.sentence in dict(search.result)
        assert [
            s.version.sentence for s in search.steps[: len(search.problem.rules.required)]
        ] == search.problem.rules.required


def test_a_drop_acts_on_the_phrase_and_its_sentence_stays(typhoon):
    for sentence in crosssum.summarize(typhoon).sentences:
        for number in [n for n, phrase in enumerate(sentence.phrases) if phrase.kept][::4]:
            again = crosssum.summarize(
                typhoon, edits=Edits().force(forced(sentence, number, False))
            )
            assert (
                not next(s for s in again.sentences if s.place == sentence.place)
                .phrases[number]
                .kept
            )


def test_a_sentence_that_is_pinned_twice_word_for_word_appears_once():
    twice = "The coast guard rescued every passenger."
    cluster = from_texts(f"A ferry sank on Monday. {twice}", f"A ferry hit rocks. {twice}")
    summary = crosssum.summarize(cluster, edits=Edits(pinned=[("1", 1), ("2", 1)]))
    assert summary.text.count(twice) == 1
    assert summary.problem.plan.refused == ("That sentence is pinned already, word for word.",)


def test_a_kept_phrase_that_cannot_fit_names_its_need_and_changes_nothing():
    cluster = from_texts("The river rose two metres overnight, flooding both of the lower towns.")
    usual = crosssum.summarize(cluster, budget=Budget(7, "words"))
    edits = Edits().force(forced(usual.sentences[0], -1, keep=True))
    again = crosssum.summarize(cluster, budget=Budget(7, "words"), edits=edits)
    assert again.text == usual.text == "The river rose two metres overnight."
    assert again.notes == ("Sentence 1 of 1 does not fit: it needs 12 words, and 7 of 7 are left.",)


def test_a_pin_stays_when_all_that_algorithm_2_kept_of_it_is_forced_out(ferry):
    edits = Edits(pinned=[("03", 2)], forced=[(("03", 2), 5, "归咎于浓雾。", False)])
    assert "船长将事故。" in crosssum.summarize(ferry, "pbcs", Budget(30), edits=edits).text


def test_pinning_what_a_summary_without_a_beginning_has_leaves_it_as_it_is():
    article = (
        "A storm closed the harbour on Monday. The council opened two shelters for the night. "
        "Ferries stayed in port until the wind fell."
    )
    cluster, budget = from_texts(article), Budget(100)
    no_lead = Edits().ban(cluster.places[0])
    usual = crosssum.summarize(cluster, budget=budget, edits=no_lead)
    pinned = crosssum.summarize(cluster, budget=budget, edits=no_lead.pin(cluster.places[2]))
    assert len(usual.sentences) == 2 and pinned.text == usual.text
