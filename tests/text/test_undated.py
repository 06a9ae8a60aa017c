import pytest

import crosssum
from crosssum.settings import Budget
from crosssum.text.dates import timeline, undated_notes
from crosssum.workspace.brief import as_text, freeze
from crosssum.workspace.corrections import leave_out
from tests.clusters import from_texts

FIRE = "A fire destroyed the old mill in Dunmore."
ARREST = "Police arrested a former watchman of the Dunmore mill."


def test_undated_articles_get_a_note_and_a_paragraph_each():
    summary = crosssum.summarize(from_texts(FIRE, ARREST), "pbes", Budget(50, "words"))
    [note] = summary.notes
    assert note.startswith("The articles have no dates") and note.endswith(": 1, 2.")
    assert sorted(map(str, summary.timeline())) == [FIRE, ARREST]
    assert "[1]\n\n" in as_text(freeze(summary), ["en"])
    assert "\n" not in summary.text


def test_the_note_names_only_the_undated():
    [note] = undated_notes(from_texts(f"May 9, 2031\n{FIRE}", ARREST))
    assert note.startswith("No date was found for 1 of the 2 articles: 2.")


def test_the_note_is_short_for_many_articles():
    [note] = undated_notes(from_texts(*(f"Crews cleared {n} roads." for n in range(200))))
    assert note.endswith(": 1, 2, 3, …, 200.")


@pytest.mark.parametrize("head", ["", "May 9, 2031\n"])
def test_no_note_where_no_order_is_assumed(head):
    assert not undated_notes(leave_out(from_texts(head + FIRE, ARREST), "2"))
    assert not undated_notes(from_texts(f"May 9, 2031\n{FIRE}", f"May 8, 2031\n{ARREST}"))


def test_articles_of_one_date_share_a_paragraph():
    told = [("--05-09", "a", "A."), ("--05-09", "b", "B."), (None, "c", "C."), (None, "c", "D.")]
    entries = timeline([*told, (None, "e", "E.")], "en")
    assert list(map(str, entries)) == ["May 9: A. B.", "C. D.", "E."]
