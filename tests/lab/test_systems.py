"""The user's own summaries, the verdicts on a sweep, and rounds of blind rating."""

import json
import shutil
from dataclasses import replace

import pytest
from click.testing import CliRunner

import crosssum
from crosssum import Budget
from crosssum.cli import commands
from crosssum.lab import ratings, tables, tuning
from crosssum.lab.systems import PAPERS, fairness_notes, own_summaries, with_outputs
from crosssum.lab.trials import run_trials
from crosssum.reading.files import File
from crosssum.settings import Settings
from crosssum.text.sentences import text_size
from crosssum.workspace.autosave import Rating
from crosssum.workspace.storage import Workspace, dump

MINE = {"ferry": "一艘渡轮撞上礁石，乘客全部获救。", "expedition": "科考队在深海发现了新物种。"}
ROUND = ratings.Round("ferry", "zh", Settings(budget=Budget(90)), tuple(PAPERS))
MARKS = (1, 2, 3, 4, 5)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def with_own(cluster, **texts):
    files = [File(f"{name}/c.txt", text.encode()) for name, text in texts.items()]
    return with_outputs({"c": cluster}, files)[0]["c"]


def test_rouge_by_hand():
    assert crosssum.rouge("河水上涨", ["河水上涨"])["rouge-2"].f == 1
    assert crosssum.rouge("雨 雨 雨 雨", "雨", language="zh")["rouge-1"].precision == 0.25
    assert crosssum.rouge("", ["雨"])["rouge-1"].f == 0
    assert crosssum.rouge("河水", "河水上涨", by="char")["rouge-1"].recall == 0.5


@pytest.mark.parametrize(
    "arguments",
    [(None, "雨"), ("雨", []), ("雨", [1]), ("雨", "雨", "fr"), ("河水上涨", "rain", "en")],
)
def test_rouge_refuses_what_it_cannot_score(arguments):
    with pytest.raises(crosssum.InputError):
        crosssum.rouge(*arguments)


@pytest.mark.parametrize(
    "layout", ["corpus/{}/systems/mine.zh.txt", "corpus/systems/mine/{}.txt", "mine/{}.zh.txt"]
)
def test_outputs_get_the_score_that_rouge_gives_them(layout, tmp_path):
    scores = []
    for name, text in MINE.items():
        folder = shutil.copytree(crosssum.sample_folder(name), tmp_path / "corpus" / name)
        write(tmp_path / layout.format(name), text)
        references = [path.read_text("utf-8") for path in folder.glob("references/*.zh.txt")]
        scores.append(crosssum.rouge(text, references)["rouge-1"].f)
    words = ["evaluate", str(tmp_path / "corpus"), "--method", "mine", "--budget", "90"]
    if layout.startswith("mine"):
        words += ["--systems", str(tmp_path / "mine")]
    printed = CliRunner().invoke(commands, words).stdout
    assert printed.splitlines()[2].split()[:2] == ["mine", f"{sum(scores) / 2:.4f}"]


def test_an_unknown_system_is_refused_by_name():
    result = CliRunner().invoke(commands, ["evaluate", "--sample", "ferry", "--method", "bart"])
    assert result.exit_code and "bart" in result.stderr


def test_outputs_are_no_articles_and_stay_in_a_workspace(ferry, tmp_path):
    cluster = with_own(ferry, lead=MINE["ferry"], mine="渡轮触礁。")
    assert own_summaries(cluster) == {"own-lead": MINE["ferry"], "mine": "渡轮触礁。"}
    assert crosssum.summarize(cluster).text == crosssum.summarize(ferry).text
    write(tmp_path / "w.crosssum.json", dump(Workspace(cluster)))
    assert crosssum.load(tmp_path / "w.crosssum.json").systems == cluster.systems


def test_an_unfair_or_stray_output_is_noted(ferry):
    cluster = with_own(ferry, long=MINE["ferry"], short="渡轮触礁。", bart="The ferry hit a reef.")
    points = [Settings(name, Budget(10)) for name in ("long", "short")]
    assert fairness_notes({"c": cluster}, points) == [
        "long is over the budget, and is scored whole (clusters: 1).",
        "bart is not in the summary's language, and is left out.",
    ]
    [failure] = run_trials({"c": cluster}, [Settings("bart")], ["rouge-1"])
    assert failure.cause == "bart's summary is in the other language."
    assert with_outputs({"c": ferry}, [File("x.txt", b"Rain.")])[1] == [
        "x.txt is not named after a cluster."
    ]


def test_the_automatic_budget_is_a_budget_too(ferry):
    cluster = with_own(ferry, long=MINE["ferry"] * 30, short="渡轮触礁。")
    [note] = fairness_notes({"c": cluster}, [Settings("long"), Settings("short")])
    assert note.startswith("long is over the budget")


def test_english_words_are_counted_as_the_budget_counts_them():
    cluster = crosssum.load(crosssum.sample_folder("typhoon"), language="en")
    for limit in (60, 100, 140):
        summary = crosssum.summarize(cluster, budget=Budget(limit, "words"))
        assert text_size(summary.text, "en", "words") == summary.size()


@pytest.mark.parametrize(
    ("cluster", "paths", "systems"),
    [
        ("flood", ["bart/test/flood.txt", "t5/test/flood.txt"], ["bart", "t5"]),
        ("flood", ["runs/bart/flood.txt"], ["bart"]),
        ("cn-floods", ["bart/cn-floods.txt"], ["bart"]),
        ("story_en", ["story_en/bart.zh.txt"], ["bart"]),
    ],
)
def test_an_output_finds_its_cluster_and_its_name(ferry, cluster, paths, systems):
    files = [File(path, MINE["ferry"].encode()) for path in paths]
    corpus, notes = with_outputs({cluster: ferry}, files)
    assert (list(own_summaries(corpus[cluster])), notes) == (systems, [])


def test_a_sweep_passes_through_the_default():
    assert -0.5 in tuning.steps("eta") and len(set(tuning.steps("eta"))) == 11


def test_a_search_names_the_cluster_that_it_could_not_score(tmp_path):
    for name in ("a", "b", "c"):
        shutil.copytree(crosssum.sample_folder("ferry"), tmp_path / name)
    shutil.rmtree(tmp_path / "b" / "references")
    result = CliRunner().invoke(
        commands, ["sweep", str(tmp_path), "--search=12", "--d=1", "--budget=45"]
    )
    assert "b: ROUGE needs a reference" in result.stderr and "ROUGE-2" in result.stdout


def test_systems_keep_their_own_names(ferry):
    names = ["mine-en", "mine-cn", "chinese"]
    outputs = [File(f"systems/{name}.txt", MINE["ferry"].encode()) for name in names]
    cluster = crosssum.load([File("a.txt", MINE["ferry"].encode()), *outputs])
    assert (set(own_summaries(cluster)), len(cluster.documents)) == (set(names), 1)
    assert set(own_summaries(with_own(ferry, **dict.fromkeys(names, "渡轮触礁。")))) == set(names)


def test_a_rated_text_is_like_the_others_and_a_second_version_is_kept_apart(ferry):
    cluster = with_own(ferry, mine="渡轮事故\n一艘 渡轮 撞上 礁石 ， 乘客 全部 获救 。")
    assert ratings.summaries(cluster, ROUND._replace(systems=("mine",)))[MINE["ferry"]] == ["mine"]
    given = [Rating("r", "mine", summary, MARKS, own) for summary, own in ["1a", "2a", "3b"]]
    shown = ratings.for_people(ratings.averages(ratings.as_table(given)))
    assert shown[["system", "ratings"]].to_numpy().tolist() == [[f"mine ({n})", 1] for n in "123"]


def test_a_rating_link_names_no_system_and_a_cut_one_is_refused():
    packed = ROUND.packed()
    assert ratings.unpacked(packed) == ROUND and "pbcs" not in packed
    with pytest.raises(crosssum.InputError, match="cut short"):
        ratings.unpacked(packed[:40])


def test_equal_summaries_are_rated_once_and_the_marks_count_for_both(ferry):
    cluster = with_own(ferry, one=MINE["ferry"], two=MINE["ferry"])
    held = ROUND._replace(systems=("one", "two"))
    assert ratings.waiting(cluster, held, "r", []).count(MINE["ferry"]) == 1
    given = ratings.marked(cluster, held, "r", MINE["ferry"], MARKS)
    assert [rating.system for rating in given] == ["one", "two"]
    assert MINE["ferry"] not in ratings.waiting(cluster, held, "r", given)
    assert MINE["ferry"] in ratings.waiting(cluster, held, "another", given)


def test_the_order_differs_by_rater_and_by_cluster(ferry):
    rounds_and_raters = (ROUND, "a"), (ROUND, "b"), (ROUND._replace(cluster="other"), "a")
    orders = {json.dumps(ratings.waiting(ferry, *pair, [])) for pair in rounds_and_raters}
    assert len(orders) == 3


def test_marks_under_other_settings_are_kept_apart_in_the_file_too(ferry):
    other = ROUND._replace(settings=replace(ROUND.settings, budget=Budget(60)))
    [reference] = ferry.references_in_language[:1]
    text = "".join(reference.splitlines())
    given = [r for held in (ROUND, other) for r in ratings.marked(ferry, held, "r", text, MARKS)]
    saved = File("r.csv", tables.as_csv(ratings.as_table(given), "crosssum").encode())
    assert ratings.pool(ratings.read_ratings(saved)) == given
    assert [rating.settings for rating in given] == [ROUND.signature, other.signature]


def test_a_setting_that_no_rated_system_uses_makes_no_other_round():
    moved = Settings(budget=Budget(90), d=0.2, gamma=3)
    assert ratings.in_effect(moved, ["pbcs", "mine"]) == Settings(budget=Budget(90), d=0.2)
    assert ratings.in_effect(moved, ["lead", "bnp"]) == Settings(budget=Budget(90), gamma=3)


def test_a_name_comes_back_from_the_ratings_file_as_it_was():
    given = [Rating("r", name, "s0", MARKS, name, "d:0.5") for name in ("'Tis rain", "=sum", "-x")]
    saved = File("r.csv", tables.as_csv(ratings.as_table(given), "crosssum").encode())
    assert ratings.read_ratings(saved) == given


def test_trials_that_are_set_aside_score_the_same(ferry):
    arguments = {"c": ferry}, [Settings(d=0.2), Settings("nobody")], ["rouge-1"]
    assert list(run_trials(*arguments, aside=True)) == list(run_trials(*arguments))


def test_a_ratings_file_of_the_first_release_keeps_its_settings():
    text = "rater,system,summary,GR,NR,RC,TF,SC,signature\nr,mmr,s0,1,2,3,4,5,crosssum:0.1.0|d:0.5"
    [rating] = ratings.read_ratings(File("r.csv", text.encode()))
    assert rating == ("r", "mmr", "s0", MARKS, "", "d:0.5")
