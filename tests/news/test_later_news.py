"""Later news stays, and what has been said is cut. All the news here is model-written fiction."""

from itertools import permutations

import pytest

import crosssum
from crosssum import Budget, Edits
from tests.clusters import from_texts

SOLVERS = [crosssum.summarize, lambda *a, **k: crosssum.optimum(*a, **k).summary]
ROOMY = Budget(200, "words")
CLAIM = "Customs officers seized a Varn trawler off Cape Ell for smuggling diesel, the navy said."
FILLER = [
    "Fishermen in Cape Ell blocked the harbour to demand cheaper diesel for their boats.",
    "The Varn ambassador asked the navy for a meeting about fishing rights near Cape Ell.",
]


def dated(day, text, month="May"):
    return f"{month} {day}, 2031\n\n{text}"


def text_of(*articles, budget=ROOMY, **settings):
    return crosssum.summarize(from_texts(*articles), budget=budget, **settings).text


@pytest.mark.parametrize("solve", SOLVERS)
@pytest.mark.parametrize("day", [5, 6, 20])
@pytest.mark.parametrize(
    ("later", "news"),
    [
        ("Customs officers never seized a Varn trawler for smuggling diesel.", "never"),
        (
            "The navy retracted its report that officers seized a Varn trawler for smuggling.",
            "retr",
        ),
        ("The Varn trawler seized off Cape Ell for smuggling diesel was released.", "released"),
        ("The navy spoke again. No Varn trawler was seized for smuggling diesel.", "No Varn"),
    ],
)
def test_a_claim_never_stands_without_the_report_that_overturns_it(solve, day, later, news):
    articles = dated(5, CLAIM), dated(day, later), *(dated(25, text) for text in FILLER)
    for words in 30, 200:
        text = solve(from_texts(*articles), budget=Budget(words, "words")).text
        assert news in text or (words < 200 and "officers seized" not in text)


def test_a_pinned_claim_does_not_shut_out_its_denial():
    denial = "Customs officers never seized a Varn trawler for smuggling diesel."
    text = text_of(dated(5, CLAIM), dated(6, denial), edits=Edits(pinned=[("1", 1)]))
    assert text == f"{CLAIM} {denial}"


def test_an_update_of_the_same_day_stands_in_for_the_lead():
    update = "Customs officers seized a Varn trawler off Cape Ell for smuggling diesel and rum."
    detail = "Eleven sailors were questioned at the quay."
    assert text_of(dated(5, f"{CLAIM} {detail}"), dated(5, update)) == f"{update} {detail}"


def test_a_reprint_does_not_move_the_beginning():
    summary = crosssum.summarize(from_texts(dated(5, CLAIM), dated(9, CLAIM)), budget=ROOMY)
    assert [sentence.date for sentence in summary.sentences] == ["2031-05-05"]


REPORTS = [
    "A gas blast wrecked a hotel in Port Ell, killing at least 6 people.",
    "At least 19 people were killed in the Port Ell blast, doctors said.",
    "The death toll from the Port Ell blast has risen to 23, the mayor said.",
]


@pytest.mark.parametrize("reports", list(permutations(REPORTS)))
@pytest.mark.parametrize("days", [None, (5, 5, 5), (5, 6, 7)])
def test_the_toll_does_not_depend_on_the_order(reports, days):
    text = text_of(*(map(dated, days, reports) if days else reports))
    assert "23" in text and "19" not in text and "6" not in text


def test_a_toll_that_cannot_be_cut_opens_only_as_history_and_with_the_last_one():
    first = "A quake killed 300 people in the Harn valley."
    aid = "Singers gave a concert for the victims of the Harn valley quake."
    last = "A year of work has rebuilt Harn, where the quake killed 900 people."
    history = text_of(dated(5, first), dated(20, aid), dated(9, last, "December"))
    assert history.startswith(first) and "900" in history
    assert "300" not in text_of(dated(5, first), dated(6, aid), dated(7, last))


def test_the_toll_that_stands_is_not_cut_to_save_room():
    last = "A second passenger carriage plunged into the deep Harn gorge, killing 14 people."
    cluster = from_texts("A train left the rails above the Harn gorge.", last)
    assert cluster.sentences[1].deletions
    offered = crosssum.summarize(cluster).problem.rules.versions
    assert [len(v.kept) for v in offered if v.sentence == 1] == [len(cluster.sentences[1].phrases)]


RESIGNS = "Former Prime Minister Ana Reyes resigned from parliament over a shipping scandal."


@pytest.mark.parametrize("solve", SOLVERS)
def test_a_description_is_given_once_however_much_room_there_is(solve):
    later = "Police questioned former Prime Minister Ana Reyes about two missing ledgers."
    text = solve(from_texts(RESIGNS, later), budget=ROOMY).text
    assert text == f"{RESIGNS} Police questioned Ana Reyes about two missing ledgers."


def test_the_only_description_stays_however_little_room_there_is():
    later = "Police questioned former Prime Minister Tom Vale about two missing ledgers."
    texts = [text_of(RESIGNS, later, budget=Budget(words, "words")) for words in range(18, 25)]
    assert any("Vale" in text for text in texts)
    assert all(later in text for text in texts if "Vale" in text)


def test_a_weekday_goes_under_its_own_date_only():
    lead = "A storm wrecked six boats in the harbour on Monday."  # 5 May 2031 is a Monday
    assert text_of(dated(5, lead)) == "A storm wrecked six boats in the harbour."
    assert text_of(dated(6, lead)) == text_of(lead) == lead


def test_a_bare_name_needs_the_sentence_that_introduces_it():
    cluster = from_texts(
        "A court fined the Port Ell shipyard. Judge Ana Reyes called its cranes unsafe. "
        "The yard employs 300 welders. Inspectors will report to Reyes in June."
    )
    assert crosssum.summarize(cluster, budget=ROOMY).problem.rules.needs == {1: 0, 2: 0, 3: 1}


def test_a_report_that_shares_only_a_name_with_the_story_stays_out():
    text = text_of(
        "Varn's banks closed as its debt crisis deepened and savers rioted in the capital.",
        "Varn's finance minister resigned over the debt crisis after riots by savers.",
        "Ana Reyes won a tennis final for Varn. A backhand settled the third set. Crowds cheered.",
        "Varn's president promised savers that the banks would reopen despite the crisis.",
        "Foreign banks agreed to delay Varn's debt payments, easing the crisis in the capital.",
    )
    assert "tennis" not in text and text.count(".") == 4


def test_an_article_does_not_overturn_itself():
    claim = "The board voted to pay its chairman a payout of five million dollars."
    assert claim in text_of(f"{claim} The board's payout to its chairman has not been made.")


@pytest.mark.parametrize(
    "sentence",
    [
        "The navy defended the seizure of the Varn trawler in a report published Monday.",
        "The navy portrayed the Varn trawler's owner, Orla Mills, as a smuggler who was warned.",
    ],
)
def test_what_completes_a_verb_is_not_cut(sentence):
    summary = crosssum.summarize(from_texts(dated(5, sentence)), budget=ROOMY)
    assert {version.kept[-1] for version in summary.problem.rules.versions} == {
        len(summary.sentences[0].phrases) - 1
    }


CLOSING = "The Cape Ell cannery will close in June, its owner said. It employs 900 workers."
STAYING = "The Cape Ell cannery will not close in June, its owner said. Unions welcomed the news."


def toll(count):
    return f"A trawler sank off Cape Ell, killing {count} people, the navy said."


def test_a_reprint_does_not_overturn_its_own_denial():
    assert "will not close" in text_of(CLOSING, STAYING, CLOSING)


def test_a_reaction_does_not_stand_under_the_opposite_news():
    assert "welcomed" not in text_of(CLOSING, STAYING, CLOSING.replace("June", "June after all"))


def test_a_pinned_claim_is_followed_by_its_denial():
    text = text_of(CLOSING, STAYING, FILLER[0], edits=Edits(pinned=[("1", 0)]))
    assert text.index("will close") < text.index("will not close")


def test_a_final_toll_may_be_lower():
    final = "The final death toll from the trawler that sank off Cape Ell is 31, the navy said."
    text = text_of(toll(40), final)
    assert "31" in text and "40" not in text


def test_a_banned_toll_is_not_required_as_an_update():
    articles = dated(1, toll(12)), dated(20, toll(40), "June"), dated(22, FILLER[0], "June")
    assert "40" not in text_of(*articles, edits=Edits(banned=[("2", 1)]))
