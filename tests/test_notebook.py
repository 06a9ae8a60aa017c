import json
from pathlib import Path

import pytest

import crosssum
from crosssum import engine

CELLS = json.loads((Path(__file__).parents[1] / "notebooks/starter.ipynb").read_text("utf-8"))[
    "cells"
]
ANSWERS = {
    "check_damping": ("def damping(n): return 1 / (n + 1)", "def damping(n): return 1 / (n + 2)"),
    "check_compression": (
        """
def unbroken(scores, costs, bonds):
    def total(run):
        return sum(scores[p] - costs[p] for p in run) + sum(bonds[p] for p in run[:-1])
    n = len(scores)
    best = max((range(a, b + 1) for a in range(n) for b in range(a, n)), key=total)
    return [p in best for p in range(n)]
""",
        "def unbroken(scores, costs, bonds): return scores == scores.max()",
    ),
    "check_failure": (
        "my_articles, my_budget = ['a|b|c', 'd|e', 'f|g'] * 3, 4",
        "my_articles, my_budget = ['a|b'], 6",
    ),
    "check_length": ("my_gamma = 10", "my_gamma = 2"),
}


@pytest.fixture(scope="module")
def names():
    found = {}
    for cell in CELLS:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), found)
    return found


@pytest.mark.parametrize("check", ANSWERS)
def test_each_check_fails_the_blank_and_a_wrong_answer_and_passes_a_right_one(names, check):
    right, wrong = ANSWERS[check]
    for answer, verdict in ("", "Not yet"), (wrong, "Not yet"), (right, "Right"):
        exec(answer, names)
        assert names[check]().startswith(verdict)


def test_results_draw_themselves_and_a_users_text_stays_text():
    text = "Meanwhile, the <b>dam</b> broke on Monday & two towns were flooded."
    cluster = crosssum.from_texts([text, "The dam broke on Monday."])
    drawn = crosssum.summarize(cluster, edits=crosssum.Edits(pinned=[("01", 0)]))._repr_html_()
    assert "&lt;b&gt;" in drawn and "<b>dam" not in drawn and ">Meanwhile, </s>" in drawn
    assert (
        f"{crosssum.choose_length(cluster).words} words"
        in crosssum.choose_length(cluster)._repr_html_()
    )
    run = engine.greedy(engine.example(["dam|broke|today", "dam|broke"], 9), compress=engine.grow)
    assert ">today</s>" in run._repr_html_()


def test_texts_come_with_their_chinese_or_are_refused_by_name():
    cluster = crosssum.from_texts(["The dam broke on Monday."], chinese=["大坝周一决口。"])
    assert crosssum.summarize(cluster).text.startswith("大坝")
    assert crosssum.from_texts("大坝周一决口。").language == "zh"
    for texts, chinese, cause in (
        (["A."], [], "0 translations"),
        ([3], None, "texts"),
        ([" "], None, "No article"),
    ):
        with pytest.raises(crosssum.InputError, match=cause):
            crosssum.from_texts(texts, chinese=chinese)
