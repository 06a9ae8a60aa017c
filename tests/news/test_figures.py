import re

import pytest

import crosssum
from crosssum import Budget
from crosssum.engine.text import Concept
from crosssum.news.story import story_of
from crosssum.news.weights import positional_weights
from crosssum.text.numbers import numbers
from crosssum.workspace.samples import sample_folder
from tests.clusters import from_texts


@pytest.mark.parametrize(
    ("text", "language", "values"),
    [
        ("Fifty-two of 1,200, or two hundred and six thousand", "en", [52, 1200, 206_000]),
        ("Twenty five people, then one hundred twenty five", "en", [25, 125]),
        ("It cost 5 million two years ago", "en", [5_000_000, 2]),
        ("三四十人死亡，两三百人受伤，七八个村，十七八岁，三十四人", "zh", [34]),
        ("$2.4 billion for two dozen", "en", [2_400_000_000, 24]),
        ("三百一十二人，十五人，一百零五人，两万五", "zh", [312, 15, 105, 25_000]),
        ("1.5亿元，3万2千人，二十三万人，20多万人，数千人", "zh", [1.5e8, 32e3, 23e4, 2e5]),
    ],
)
def test_numbers(text, language, values):
    assert [number.value for number in numbers(text, language)] == values


def superseded(*texts):
    cluster = from_texts(*texts, language="en" if texts[0].isascii() else "zh")
    return [
        r.figure.value for s in story_of(cluster).series for r in s.reports if s.is_superseded(r)
    ]


FIRE = "The warehouse fire killed 52 people, the police said."
FIRE_ZH = "警方说，仓库火灾造成五十二人死亡。"


@pytest.mark.parametrize(
    ("first", "later", "old"),
    [
        (FIRE, "The death toll from the fire rose to 61 overnight.", [52]),
        (FIRE, "Officials lowered the death toll to 48 after a recount.", [52]),
        (FIRE, "The death toll rose from 52 to 61 overnight.", [52]),
        (f"May 9, 2031\n\n{FIRE}", "May 8, 2031\n\nThe fire killed 40 people, doctors said.", [40]),
        ("Damage was put at $3 million.", "The fire caused $5 million in damage.", [3_000_000]),
        ("Doctors found 30 cases of cholera.", "There are now 90 cases of cholera.", [30]),
        (FIRE, "Officials revised the death toll down to 7.", [52]),
        (FIRE_ZH, "火灾的死亡人数周五升至61人。", [52]),
        (FIRE, "The fire has claimed 61 lives.", [52]),
        (FIRE, "The confirmed death count is over 70.", [52]),
        (f"The fire killed 44 people, doctors said. {FIRE}", "The fire killed 61.", [44, 52]),
        (f"{FIRE} Nine people died on the top floor.", "The fire killed 61.", [52]),
        (FIRE_ZH, "这场火灾夺去了六十一人的生命。", [52]),
        (FIRE_ZH, "火灾的死亡人数已升至六十一人。", [52]),
        (
            "2031年5月8日\n洪水过后仍有200多人失踪。",
            "2031年5月9日\n官员说，目前还有12人失踪。",
            [200],
        ),
        ("洪水过后仍有200多人失踪。", "官员说，目前还有12人失踪。", []),  # the order is in doubt
        ("The death toll from the fire rose to 61.", FIRE, [52]),
        ("Officials lowered the death toll to 48 after a recount.", FIRE, [52]),
        (FIRE, "The fire killed 48 people. Police had earlier reported 52 dead.", [52]),
        (FIRE, "The injured toll rose to 90 overnight.", []),
        (FIRE, "The fire killed 30 people in the past 24 hours.", []),
        (f"May 8, 2031\n\n{FIRE}", "May 20, 2031\n\nA fire killed 3 people at a farm.", []),
        (FIRE, "More than 50 people died in the fire, the mayor said.", []),
        (FIRE, "The fire killed 40 workers, the union said.", []),
        (FIRE, "A bus crash killed 60 people on the same day.", []),
        (FIRE, "A similar fire killed 90 people, the mayor recalled.", []),
        (FIRE, "The death toll could rise to 80, the mayor said.", []),
        (FIRE, "Crews left. Nine people died on the top floor, the mayor said.", []),
        (FIRE, "Officials had earlier said that 45 people died.", []),
        ("Floods killed 30 people in Norland.", "Floods killed 40 people in Estmark.", []),
        ("Doctors found 30 cases of cholera.", "There are now 90 cases of measles.", []),
        (FIRE_ZH, "市长说，这场火灾造成50多人死亡。", []),
        ("洪水造成广东30人死亡。", "洪水造成湖南40人死亡。", []),
    ],
)
def test_what_a_later_report_supersedes(first, later, old):
    assert superseded(first, later) == old


@pytest.mark.parametrize(
    ("files", "language", "unit", "limits"),
    [
        ("*.en.txt", "en", "words", (60, 100, 250)),
        ("*.txt", "zh", "chars", (150, 300)),
        ("*.zh.txt", "zh", "chars", (150, 300)),
    ],
)
def test_the_typhoon_summary_gives_the_last_toll_alone(files, language, unit, limits):
    cluster = crosssum.load(sorted(sample_folder("typhoon").glob(files)), language=language)
    tolls = [
        [report.figure.value for report in series.reports] for series in story_of(cluster).series
    ]
    assert [23, 68, 134, 187, 226, 261, 289, 304, 312] in tolls
    assert [41, 63, 77] in tolls
    for budget in (None, *(Budget(limit, unit) for limit in limits)):
        text = crosssum.summarize(cluster, budget=budget).text
        assert "312" in text
        assert not re.search(r"\b23 people|23人|68|134(?! mph|英里)|187|226|261|289|304", text)


def test_a_place_that_shares_a_toll_with_the_story_is_its_place():
    others = "Crews left the ruins on Monday.", "The town held a day of mourning."
    later = "The fire killed 61 in Norland."
    assert superseded(FIRE, "The fire killed 52 in Norland.", *others, later) == [52, 52]
    assert superseded(FIRE, "The fire killed 40 in Norland.", *others, later) == [40]


def test_the_current_figure_inherits_weight():
    later = "Crews went on searching the ruins. The mayor said that 61 people had died."
    firsts = FIRE, "A warehouse burned."
    updated, alone = (
        positional_weights(from_texts(first, later))[Concept(("61",))] for first in firsts
    )
    assert updated > 3 * alone


def test_a_rewritten_lead_opens_in_place_of_the_one_with_the_old_toll():
    lead = "A fire destroyed a crowded warehouse in Port Ell on Sunday night"
    cluster = from_texts(
        f"{lead}, killing 52 people. Crews fought the warehouse fire until dawn.",
        f"{lead} and killed 61 people.",
        "Police in Port Ell blamed faulty wiring for the fire.",
    )
    assert "61" in crosssum.summarize(cluster).text
