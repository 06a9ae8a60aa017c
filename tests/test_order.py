import crosssum
from crosssum import Budget
from tests.clusters import from_texts


def test_dated_articles_are_told_in_the_order_of_their_dates():
    later = "May 9, 2031\n\nEngineers reopened the northern bridge after a week of repairs."
    earlier = "2 May 2031\n\nA heavy storm flooded the valley and closed every mountain road."
    summary = crosssum.summarize(from_texts(later, earlier), budget=Budget(40, "words"))
    assert [sentence.place.document for sentence in summary.sentences] == ["2", "1"]


def test_a_fact_that_two_articles_tell_is_told_once():
    lead = "A heavy storm flooded the valley {} and closed every mountain road."
    cluster = from_texts(lead.format("overnight"), lead.format("at dawn"))
    assert len(crosssum.summarize(cluster, budget=Budget(40, "words")).sentences) == 1
