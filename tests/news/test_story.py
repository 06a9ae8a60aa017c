"""What the default method does for its reader. All the news here is fiction."""

import pytest
from click.testing import CliRunner

import crosssum
from crosssum import Budget, Edits, Method
from crosssum.cli import commands
from crosssum.news.story import facts_of
from crosssum.workspace.corrections import set_date
from crosssum.workspace.samples import SAMPLES, prepared_sample
from tests.clusters import from_texts

SOLVERS = [crosssum.summarize, lambda *a, **k: crosssum.optimum(*a, **k).summary]
STORM = (
    "A storm flooded the harbour district of Port Ell on Monday. "
    "Mayor Ana Reyes opened three shelters in local schools. "
    "She promised cheap loans for every damaged shop.",
    "Insurers put the cost of the Port Ell storm at millions.",
)
ABOUT_LOANS = Method(
    weights=lambda _, concepts: [c.weight + 50 * (c.text == "loans") for c in concepts]
)


def text_of(*articles, words=80, **settings):
    language = "en" if articles[0].isascii() else "zh"
    cluster = from_texts(*articles, language=language)
    return crosssum.summarize(cluster, budget=Budget(words, "words"), **settings).text


@pytest.mark.parametrize("solve", SOLVERS)
def test_a_sentence_stands_under_its_lead_and_after_the_one_that_it_leans_on(solve):
    cluster = from_texts(*STORM)

    def text(words, **edits):
        return solve(cluster, ABOUT_LOANS, Budget(words, "words"), edits=Edits(**edits)).text

    assert text(40).startswith("A storm flooded the harbour")
    assert text(40).index("Ana Reyes") < text(40).index("She promised")
    assert "loans" not in text(20) + text(40, banned=[("1", 1)])
    assert "loans" in text(8, pinned=[("1", 2)])


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("language", ["zh", "en"])
@pytest.mark.parametrize("eta", [-0.5, -3])
def test_on_the_samples_only_a_required_step_loses_and_the_search_is_near_the_optimum(
    name, language, eta
):
    cluster = prepared_sample(name, language)
    summary, best = crosssum.summarize(cluster, eta=eta), crosssum.optimum(cluster, eta=eta)
    rules = summary.problem.rules
    assert all(step.gain > 0 for step in summary.search.steps[len(rules.required) :])
    assert best.proven and best.objective - summary.objective <= 0.1 * abs(best.objective)
    for found in summary, best.summary:
        chosen = {version.sentence for version in found.versions}
        leads = {facts_of(cluster)[sentence].lead for sentence in chosen}
        assert {summary.problem.plan.updated.get(lead, lead) for lead in leads} <= chosen


@pytest.mark.parametrize(("name", "floor"), [("typhoon", 0.12), ("expedition", 0.225)])
def test_the_samples_keep_their_rouge(name, floor):
    cluster = prepared_sample(name, "zh")
    text = crosssum.summarize(cluster, budget=Budget(400)).text
    assert crosssum.rouge(text, cluster.references_in_language)["rouge-2"].f > floor


def test_r_does_not_change_the_problem():
    cluster, budget = prepared_sample("expedition", "zh"), Budget(45)
    assert len({crosssum.optimum(cluster, budget=budget, r=r).objective for r in (0, 1, 1.5)}) == 1


@pytest.mark.parametrize("solve", SOLVERS)
def test_it_says_what_happened_and_how_it_came_out(solve, typhoon):
    library = solve(prepared_sample("library", "en")).sentences
    assert "plans to close" in library[0].text and any(
        "Library open" in s.text for s in library[1:]
    )
    timeline = solve(typhoon).timeline()
    assert "袭击" in "".join(entry.text for entry in timeline[:2])
    assert timeline[-1].label == "2031年9月23日：" and "312" in timeline[-1].text


@pytest.mark.parametrize("language", ["zh", "en"])
def test_the_ferry_runs_aground_once_and_first(language):
    summary = crosssum.summarize(prepared_sample("ferry", language))
    told = ["aground" in sentence.source.english for sentence in summary.sentences]
    assert told[0] and sum(told) == 1


def test_a_fact_that_two_articles_tell_is_told_once():
    lead = "A heavy storm flooded the valley {} and closed every mountain road."
    assert text_of(lead.format("overnight"), lead.format("at dawn")).count("storm") == 1


def test_a_fact_in_a_clause_that_can_go_costs_only_that_clause():
    first = "Burglars stole three golden crowns from the royal museum vault on Sunday."
    later = (
        "Police arrested two former guards at Port Ell airport on Friday, "
        "after burglars stole three golden crowns from the royal museum vault."
    )
    text = text_of(first, later)
    assert "arrested two former guards" in text and text.count("crowns") == 1


def test_an_article_off_the_story_is_left_out_and_the_rest_fill_the_room():
    text = text_of(
        "My neighbours never tidy their garden or trim their hedges.",
        "A fire destroyed a sawmill near Port Ell on Sunday. Forty firefighters fought it until dawn.",
        "A sawmill near Port Ell burned down in a fire. Police suspect faulty wiring in a kiln.",
        "Insurers inspected the ruined Port Ell sawmill on Monday and refused to pay.",
    )
    assert "sawmill" in text.split(".")[0] and "garden" not in text and text.count(".") > 1


def test_an_essay_opens_with_its_first_statement_and_is_read_to_its_end():
    body = "Why bake slowly? Rye lets yeast feed for days."
    steps = "Salt slows fermentation. Warm ovens brown crusts. Steam keeps loaves soft. "
    steps += "Old starters taste sour. Cool racks stop sogginess. Linen bags preserve rye."
    text = text_of(f"{body} {steps}", words=200)
    assert text.startswith("Rye") and text.endswith("preserve rye.")


@pytest.mark.parametrize(
    ("sentence", "stays"),
    [
        (
            "The mayor took bribes from the builder (a charge since dropped) during the campaign.",
            "dropped",
        ),
        (
            "The mayor took bribes from the builder (or so his rival says) during the campaign.",
            "rival",
        ),
        (
            "The harbour fire injured 40 dock workers (later revised to 4) on the eastern quay.",
            "revised",
        ),
        (
            "The mayor took large bribes from a local builder, which a court later found false.",
            "false",
        ),
        ("The harbour fire injured 40 dock workers (now 12 workers) on the eastern quay.", "12"),
        ("The harbour wall had sunk 40 meters (4 meters) along the eastern quay.", "(4"),
        ("市长在竞选期间收受了建筑商的巨额贿赂（警方已撤回这一指控）。", "撤回"),
    ],
)
def test_what_takes_its_sentence_back_is_never_cut(sentence, stays):
    cluster = from_texts(sentence, language="en" if sentence.isascii() else "zh")
    assert cluster.sentences[0].deletions
    offered = crosssum.summarize(cluster).problem.rules.versions
    phrases = cluster.sentences[0].phrases
    assert all(stays in "".join(phrases[p].text for p in version.kept) for version in offered)


def test_the_english_of_a_summary_has_no_superseded_figure_either(typhoon):
    summary = crosssum.summarize(typhoon, edits=Edits(pinned=[("04", 2)]))
    english = " ".join(entry.text for entry in summary.timeline("en"))
    assert "Upper Denna, officials said" in english and "41" not in english and "312" in english


def test_a_quotation_before_the_lead_does_not_hide_the_last_toll():
    later = (
        '"We are heartbroken," the mayor said. The death toll from the ferry rose to 31 on Monday.'
    )
    assert "31" in text_of("A ferry sank off Port Ell on Friday, killing 16 people.", later)


def test_pinning_the_ending_keeps_the_beginning(typhoon):
    usual = crosssum.summarize(typhoon)
    ending = next(s for s in usual.sentences if "312" in s.text)
    kept = crosssum.summarize(
        typhoon, edits=Edits(forced=[(ending.place, 0, ending.phrases[0].text, True)])
    )
    assert kept.sentences[0].place == usual.sentences[0].place


def test_a_conversion_and_initials_can_go():
    sentence = "The Harbour Workers Union (HWU) blocked 3 kilometers (2 miles) of the coast road."
    assert (
        text_of(sentence, words=11)
        == "The Harbour Workers Union blocked 3 kilometers of the coast road."
    )


def test_the_last_toll_ends_the_story_though_its_lead_no_longer_names_the_event():
    text = text_of(
        "March 3, 2032\n\nA coach plunged into the Varn gorge on Wednesday, and 9 people drowned, police said.",
        "March 5, 2032\n\nThe death toll from the Varn gorge coach crash rose to 17 on Friday.",
        "March 9, 2032\n\nBells rang for the last time over the loss of 21 lives. The coach firm was fined.",
    )
    assert "coach plunged" in text and "21" in text and " 9 " not in text and "17" not in text


@pytest.mark.parametrize("place", ["Juneau", "Bombay", "Marchford", "Kimber"])
def test_two_places_keep_their_own_tolls(place):
    text = text_of(
        f"Floods killed 31 people in {place} on Monday.",
        "Floods killed 44 people in Norland on Friday.",
    )
    assert "31" in text and "44" in text


def test_dates_order_the_summary_and_label_it_at_no_cost():
    later = "May 9, 2031\n\nEngineers reopened the valley bridge after a week of repairs."
    earlier = "2 May 2031\n\nA heavy storm flooded the valley and closed every mountain road."
    cluster = from_texts(later, earlier)
    summary = crosssum.summarize(cluster, budget=Budget(21, "words"))
    assert [sentence.date for sentence in summary.sentences] == ["2031-05-02", "2031-05-09"]
    assert [entry.label for entry in summary.timeline()] == ["May 2, 2031: ", "May 9, 2031: "]
    assert "May" not in summary.text

    moved = crosssum.summarize(set_date(cluster, "2", "June 1, 2031"), budget=Budget(21, "words"))
    assert [sentence.date for sentence in moved.sentences] == ["2031-05-09", "2031-06-01"]
    with pytest.raises(crosssum.InputError, match="01/02/2031 is not a date"):
        set_date(cluster, "2", "01/02/2031")


def test_the_command_prints_dates_only_when_asked():
    def printed(*options):
        return CliRunner().invoke(commands, ["summarize", "--sample", "typhoon", *options]).stdout

    lines = printed("--dates").splitlines()
    assert lines[-1].startswith("2031年9月23日：")
    assert "".join(line.split("：", 1)[1] for line in lines) == printed().strip()
    assert "\n2031年9月23日：" in printed("--cite")


def test_undated_articles_end_with_the_outcome_though_it_shares_words_with_its_cause():
    articles = [
        "A rockfall closed the coastal highway through Harn Gorge on Monday after a night of frost. "
        "Drivers were turned back at Ellby. Surveyors found cracks in the cliff.",
        "Crews began to move boulders off the Harn Gorge highway on Tuesday. "
        "A crane came from the coast. Shops in Ellby ran short of bread.",
        "The coastal highway through Harn Gorge will reopen on Saturday, the roads agency said on Thursday. "
        "Steel nets now cover the cliff. The work cost two million pounds.",
    ]
    text = crosssum.summarize(crosssum.from_texts(articles), budget=Budget(45, "words")).text
    assert text.startswith("A rockfall closed") and "will reopen" in text
