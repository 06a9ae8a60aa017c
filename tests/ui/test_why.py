"""The concepts, the user's hand on them, and the answers to why and why not."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

import crosssum
from crosssum import Budget, Edits
from crosssum.cli import commands
from crosssum.news.repeats import repeats
from crosssum.news.story import facts_of
from crosssum.reading.files import File
from crosssum.settings import Settings
from crosssum.text.matching import find_sentences
from crosssum.ui.concept_map import bars, best_with, gain_parts, missed, rows_of
from crosssum.ui.summary.verdicts import trade_offs, verdict
from crosssum.workspace.loading import load_workspace
from crosssum.workspace.samples import prepared_sample
from crosssum.workspace.sharing import as_options, python_script, with_option
from crosssum.workspace.storage import Workspace, dump
from tests.clusters import from_texts

STEERED = Settings(focus="sea wall, 麻疹", emphasis={"渔民": 0, "水稻": 3})


@pytest.mark.parametrize("method", ["pbcs-plus", "pbcs", "lead"])
def test_the_concepts_and_the_distortion_add_up_to_the_objective(typhoon, method):
    summary = crosssum.summarize(typhoon, method, d=0.3, eta=-1, focus="rice")
    earned = sum(c.weight * sum(0.3**k for k in range(c.count)) for c in summary.concepts)
    shown = sum(bar.earned for bar in bars(summary.problem, summary.versions))
    assert earned == pytest.approx(shown) == pytest.approx(summary.objective + summary.distortion)
    assert {0, 1} < {concept.count for concept in summary.concepts}


def test_a_row_has_its_english_and_a_name_is_one_row(typhoon):
    summary = crosssum.summarize(typhoon)
    rows = {row.text: row for row in rows_of(typhoon, summary.problem.text)[0]}
    assert rows["台风"].english.lower() == "typhoon" and "的" not in rows
    assert rows["塔尔沃拉"].english == "Talvora"
    for sentence in best_with(summary.problem, summary.versions, rows["山体滑坡"]):
        assert "滑坡" in typhoon.sentences[sentence].chinese


def test_a_steps_gain_opens_into_its_rows(typhoon):
    search = crosssum.summarize(typhoon).search
    first, second, *_ = search.steps
    markup = gain_parts(search.problem, [first.version], second.version)
    named, rest = (
        [*map(float, re.findall("<b>(.*?)</b>", half))] for half in markup.split("</summary>")
    )
    assert sum(named) == pytest.approx(second.gain, abs=0.05 * len(named))  # each is rounded
    assert sum(rest) == pytest.approx(named[-1], abs=0.05 * (len(rest) + 1))


@pytest.mark.parametrize("focus", ["measles", "麻疹", "Vaccinate children"])
@pytest.mark.parametrize(("language", "word"), [("zh", "麻疹"), ("en", "measles")])
def test_a_focus_in_either_language_brings_in_a_minor_aspect(focus, language, word):
    cluster = crosssum.load(crosssum.sample_folder("typhoon"), language)
    assert word not in crosssum.summarize(cluster).text
    assert word in crosssum.summarize(cluster, focus=focus).text


@pytest.mark.parametrize(
    ("name", "focus", "word"), [("expedition", "extinct", "灭绝"), ("typhoon", "hospital", "医")]
)
def test_the_word_in_focus_is_never_cut(name, focus, word):
    assert (
        word
        in crosssum.summarize(prepared_sample(name, "zh"), budget=Budget(120), focus=focus).text
    )


def test_a_focus_that_is_covered_changes_nothing(typhoon):
    assert (
        crosssum.summarize(typhoon, focus="mourning, 312").text == crosssum.summarize(typhoon).text
    )


@pytest.mark.parametrize("method", ["pbcs-plus", "pbes"])
def test_it_misses_only_content_that_its_text_lacks(ferry, typhoon, method):
    for cluster in ferry, typhoon:
        summary = crosssum.summarize(cluster, method, Budget(45))
        listed = bars(summary.problem, summary.versions)
        rows = missed(summary.problem, summary.versions, listed)
        assert rows and not any(row.text in summary.text or "day" in row.english for row in rows)
        assert sum("马洛" in bar.row.text for bar in listed) == (cluster is ferry)


def test_the_dictionary_bridges_to_a_language_that_the_articles_lack():
    english = from_texts(
        "A storm hit Port Ell on Monday. Crews cleared roads. Farmers lost their rice."
    )
    chinese = from_texts(
        "一场风暴周一袭击了青石镇。工人清理了道路。当地的医院已经停电。", language="zh"
    )
    one = Budget(1, "sentences")
    assert "rice" in crosssum.summarize(english, budget=one, focus="大米").text
    assert "医院" in crosssum.summarize(chinese, budget=one, focus="hospital").text


def test_what_matches_nothing_says_so_and_changes_nothing(typhoon):
    summary = crosssum.summarize(typhoon, focus="zebra", emphasis={"斑马": 2})
    assert summary.text == crosssum.summarize(typhoon).text
    assert sorted(summary.notes) == [
        f"Nothing in the articles matches “{w}”." for w in ("zebra", "斑马")
    ]


def test_a_concept_can_be_raised_and_muted(typhoon):
    def weight(text, **emphasis):
        concepts = crosssum.summarize(typhoon, emphasis=emphasis).concepts
        return next((c.weight for c in concepts if c.text == text), 0)

    assert weight("台风", 台风=3) == pytest.approx(3 * weight("台风"))
    assert weight("台风", 台风=0) == weight("台风维拉", 台风=0) == 0 < weight("台风维拉")
    usual, raised = (
        crosssum.summarize(typhoon, budget=Budget(150), emphasis={"最强": n}) for n in (1, 30)
    )
    assert "最强" in raised.text and "最强" not in usual.text


def test_focus_and_emphasis_go_wherever_settings_go(typhoon, capsys):
    linked = Settings()
    for name, text in as_options(STEERED).items():
        linked = with_option(linked, name, text)
    saved = dump(Workspace(typhoon, STEERED))
    assert linked == load_workspace(File("w.json", saved.encode())).settings == STEERED
    exec(python_script(STEERED, "zh", "typhoon"), {})
    options = [part for name, text in as_options(STEERED).items() for part in (f"--{name}", text)]
    printed = CliRunner().invoke(commands, ["summarize", "--sample", "typhoon", *options]).stdout
    assert "麻疹" in printed and printed == capsys.readouterr().out


def test_format_1_becomes_the_newest_with_nothing_lost():
    path = Path(__file__).parents[1] / "workspace/workspace-1.crosssum.json"
    old, new = json.loads(path.read_bytes()), json.loads(dump(load_workspace(path)))

    def holds(newer, older):
        if isinstance(older, dict):
            return all(holds(newer[key], value) for key, value in older.items())
        if isinstance(older, list):
            return len(newer) == len(older) and all(map(holds, newer, older))
        return newer == older

    assert (old.pop("version"), new["version"], new["settings"]["focus"]) == (1, 3, "")
    assert holds(new, old)


@pytest.mark.parametrize(
    "given", [{"focus": 3}, {"emphasis": {"a": -1}}, {"emphasis": "a"}, {"emphasis": {"a": None}}]
)
def test_an_unusable_focus_or_emphasis_is_refused(ferry, given):
    with pytest.raises(crosssum.InputError, match=r"focus|emphasis"):
        crosssum.summarize(ferry, **given)


def answer(summary, query):
    cluster = summary.problem.cluster
    found = verdict(summary, find_sentences(cluster, query)[0])
    return found.message, None if found.other is None else cluster.sentences[found.other].english


def test_each_kind_of_verdict(ferry, typhoon):
    usual = crosssum.summarize(ferry, budget=Budget(60))
    assert "taken for the main event" in answer(usual, "aground fog")[0]
    assert "latest lead" in answer(usual, "halted Tuesday")[0]
    assert answer(usual, "aground Monday") == (
        "It shares much of its wording with this later report, and gave way:",
        usual.sentences[0].source.english,
    )
    assert "wording" not in answer(crosssum.summarize(ferry), "towed")[0]
    asking = from_texts("The old dam broke on Monday. Will the town be rebuilt by winter?")
    assert "question mark" in answer(crosssum.summarize(asking), "rebuilt")[0]
    leaning = from_texts("The old dam broke on Monday. Ana Reyes came. She wept for the town.")
    short = crosssum.summarize(leaning, budget=Budget(6, "words"))
    assert answer(short, "wept") == (
        "Its “She” may point back to this sentence, which is out:",
        "Ana Reyes came.",
    )
    assert "comes before" in answer(crosssum.summarize(typhoon), "ordered 120,000")[0]
    assert "heading" in answer(usual, "all rescued from")[0]
    assert (
        "banned" in answer(crosssum.summarize(ferry, edits=Edits(banned=[("03", 4)])), "towed")[0]
    )
    assert "134, is superseded" in answer(crosssum.summarize(typhoon), "toll 134")[0]

    # dam 3, broke 2, "dam broke" 2; then the second has no room, and the third gains less a word.
    tiny = from_texts("Dam broke.", "Dam broke today again.", "Dam held firm.")
    summary = crosssum.summarize(tiny, "pbes", Budget(2, "words"))
    assert answer(summary, "held")[0].startswith("It lost on gain for its length")
    assert (
        "needed 4 words, and 2 were left"
        in answer(crosssum.summarize(tiny, "pbes", Budget(2, "words"), r=0), "today")[0]
    )


@pytest.mark.parametrize("method", ["pbcs-plus", "pbcs", "mmr"])
def test_every_sentence_has_a_verdict_that_agrees_with_the_summary(ferry, method):
    summary = crosssum.summarize(ferry, method, Budget(50))
    chosen = {version.sentence for version in summary.versions}
    for index in range(len(ferry.sentences)):
        message = verdict(summary, index).message
        is_in = (
            message.startswith(
                ("It won", "It is the l", "It was taken for the main", "This method ranked it high")
            )
            and "it out" not in message
        )
        assert is_in == (index in chosen), message


def test_a_dropped_span_states_its_trade_off(typhoon):
    summary = crosssum.summarize(typhoon, eta=0, budget=Budget(170))
    pairs = zip(summary.versions, summary.sentences, strict=True)
    told = [message for pair in pairs for message in trade_offs(summary, *pair).values()]
    assert any(f"the room earns {summary.rate:.2f} now" in message for message in told)
    assert "The date above it says when it happened." in told
    assert any("23, is superseded" in message for message in told)
    losses = (
        summary.objective - summary.problem.value([v for v in summary.versions if v != out])
        for out in summary.versions
    )
    costs = (summary.problem.cost([version]) for version in summary.versions)
    assert summary.rate == pytest.approx(
        min(loss / cost for loss, cost in zip(losses, costs, strict=True))
    )


def test_a_focus_brings_no_superseded_figure_and_starves_nothing(typhoon):
    summary = crosssum.summarize(typhoon, budget=Budget(200), focus="death toll")
    assert "68" not in summary.text and summary.size() > 180
    pinned = crosssum.summarize(typhoon, budget=Budget(200), edits=Edits(pinned=[("03", 2)]))
    assert pinned.size() > 180


def test_a_pin_that_covers_the_focus_is_enough(ferry):
    summary = crosssum.summarize(ferry, focus="aground", edits=Edits(pinned=[("02", 1)]))
    assert summary.text.count("搁浅") == 1


def test_a_shared_source_and_name_make_no_repeat(typhoon):
    landfall, landslide = (typhoon.places.index((name, 2)) for name in ("02", "04"))
    assert repeats(facts_of(typhoon)[index] for index in (landfall, landslide)) == []
