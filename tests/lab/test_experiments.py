import io
import json
import shlex
import shutil
from dataclasses import replace
from math import nan

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from scipy import stats

import crosssum
from crosssum import Budget, Edits, Method
from crosssum.cli import commands
from crosssum.cluster import Place
from crosssum.lab import ratings, tables, trials, tuning
from crosssum.pipeline import run
from crosssum.reading.files import File
from crosssum.settings import ForcedPhrase, Settings
from crosssum.workspace.sharing import command_line, python_script
from crosssum.workspace.storage import WORKSPACE_NAME, Workspace, dump

COLUMNS = ["cluster", "system", "measure", "precision", "recall", "f", "length"]


def scored(**systems):
    rows = [
        (str(n), name, "rouge-1", nan, nan, f, 9)
        for name, own in systems.items()
        for n, f in enumerate(own)
    ]
    return pd.DataFrame(rows, columns=COLUMNS)


def printed_csv(*words):
    return pd.read_csv(
        io.StringIO(CliRunner().invoke(commands, [*words, "--format", "csv"]).stdout)
    )


def test_intervals_and_tests_equal_scipys():
    a, b = [0.31, 0.35, 0.29, 0.40], [0.30, 0.31, 0.28, 0.35]
    tested = crosssum.paired_test(scored(b=b, a=a, same=a), baseline="a").set_index("system")
    assert tested.loc["b", "p"] == pytest.approx(2 * stats.ttest_rel(a, b).pvalue)
    low, high = stats.ttest_1samp(a, 0).confidence_interval()
    assert tested.loc["a", "margin"] == pytest.approx((high - low) / 2)
    assert tested.loc["b", "difference"] == pytest.approx(-0.0275)
    assert tested.loc["same", "p"] == 1 and np.isnan(tested.loc["a", "p"])
    assert crosssum.paired_test(scored(a=a[:1], b=b[:1]))["p"].isna().all()


def test_a_baseline_with_no_value_for_a_swept_parameter_stays_the_baseline():
    table = pd.concat([scored(pbcs=[2.0, 4.0]).assign(d=0.5), scored(lead=[1.0, 2.0])])
    assert crosssum.paired_test(table, "lead")["difference"].iloc[0] == 1.5


def test_means_are_over_the_clusters_that_every_system_has_and_the_files_say_how_many():
    means = tables.means(scored(lead=[1.0, 9.0], mmr=[2.0, nan], random=[nan, nan]))
    assert tables.cells(means) == [
        ["lead", "1.0000", "1"],
        ["mmr", "2.0000", "1"],
        ["random", "–", "1"],
    ]
    assert "System & ROUGE-1 & Clusters" in tables.as_latex(means, "signed")


def test_means_over_different_clusters_each_have_their_count_and_their_rows_are_marked():
    whole = scored(lead=[1.0, 3.0], mmr=[2.0, 4.0])
    gappy = scored(lead=[5.0, 7.0], mmr=[6.0, nan]).assign(measure="jsd")
    table = pd.concat([whole, gappy], ignore_index=True)
    assert tables.cells(tables.means(table))[0] == ["lead", "2.0000", "2", "5.0000", "1"]
    assert tables.in_mean(table).tolist() == [True] * 4 + [True, False] * 2


@pytest.mark.parametrize(("name", "encoding"), [("张三", "gbk"), ("José Müller", "cp1252")])
def test_a_raters_name_survives_excel(name, encoding):
    text = f"rater,system,summary,GR,NR,RC,TF,SC\r\n{name},mmr,s0,1,2,3,4,5\r\n"
    assert ratings.read_ratings(File("r.csv", text.encode(encoding)))[0].rater == name


def test_evaluate_gives_what_summarize_and_rouge_give_for_every_kind_of_system(ferry):
    whole, budget, mine = Method(deletions="none"), Budget(45), "渡轮触礁。"
    table = crosssum.evaluate(
        {"f": ferry}, {"lead": "lead", "whole": whole, "mine": {"f": mine}}, budget
    )
    texts = [*(crosssum.summarize(ferry, method, budget).text for method in ("lead", whole)), mine]
    rows = table[table["measure"] == "rouge-2"]
    assert list(table) == COLUMNS and rows["system"].tolist() == ["lead", "whole", "mine"]
    wanted = [
        tuple(crosssum.rouge(text, ferry.references_in_language)["rouge-2"]) for text in texts
    ]
    assert list(rows[["precision", "recall", "f"]].itertuples(index=False)) == wanted
    assert rows["length"].iloc[-1] == 4


def test_a_sweep_on_a_corpus_is_that_of_its_clusters_and_a_bad_one_is_reported(ferry, typhoon):
    asked = {"d": [0, 1], "eta": -1, "budget": Budget(60)}
    with pytest.warns(match="bare: ROUGE needs a reference"):
        table = crosssum.sweep(
            {"f": ferry, "bare": replace(ferry, references=()), "t": typhoon}, **asked
        )
    alone = [crosssum.sweep(cluster, **asked)["f"] for cluster in (ferry, typhoon)]
    assert table["f"].tolist() == pd.concat(alone).tolist() and set(table) == {*COLUMNS, "d"}


def test_each_csv_is_the_dataframe(ferry):
    corpus, common = {"ferry": ferry}, ["--sample", "ferry", "--budget", "45"]
    pairs = [
        (
            crosssum.evaluate(corpus, ["pbcs", "lead"], Budget(45)),
            ["evaluate", "--method=pbcs", "--method=lead"],
        ),
        (
            crosssum.sweep(corpus, budget=Budget(45), eta=[0, -1.5]),
            ["sweep", "--vary=eta=0,-1.5", "--measure=rouge-1", "--measure=rouge-2"],
        ),
    ]
    for table, words in pairs:
        pd.testing.assert_frame_equal(
            printed_csv(*words, *common)[list(table)], table, check_dtype=False
        )


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda c: crosssum.sweep(c, ["lead", "mmr"], d=[0, 1]), "lead does not use d"),
        (lambda c: crosssum.sweep(c, d=0.5), "as a list"),
        (lambda c: crosssum.sweep(c, d=[2]), "d must be"),
        (lambda c: crosssum.sweep(c, budget=Budget(50), gamma=[1, 2]), "no effect under a budget"),
        (lambda c: crosssum.evaluate(c, ["bart"]), "bart"),
        (lambda c: crosssum.evaluate(c, {"lead": Method()}), "name cannot be"),
        (lambda c: crosssum.evaluate(c, measures=["bleu"]), "bleu"),
        (lambda c: crosssum.evaluate(c, beta=1), "no setting called beta"),
        (lambda c: crosssum.evaluate("a folder"), "corpus"),
        (lambda c: crosssum.sensitivity(c, "lead", Budget(50)), "nothing to tune"),
    ],
)
def test_what_the_lab_cannot_use_is_named(ferry, call, cause):
    with pytest.raises(crosssum.InputError, match=cause):
        call(ferry)


def test_sensitivity_finds_the_known_shares_of_a_function(ferry):
    def known(summary):
        d, u = summary.settings.d, summary.settings.r / 2  # both are even on 0 to 1
        return 2 * d + u + 6 * (d - 0.5) * (u - 0.5)  # variances: 4/12, 1/12, and 3/12 together

    found = crosssum.sensitivity(ferry, "pbes", Budget(45), known, runs=256).set_index("parameter")
    assert found["share"].to_dict() == pytest.approx(
        {"d": 4 / 8, "eta": 0, "r": 1 / 8, "gamma": 0, "alpha": 0}, abs=0.02
    )
    assert (
        found.loc["d", ["lowest", "highest"]].tolist() == [-1, 1]
        and found.loc["eta", "highest"] == 0
    )


def test_a_stopped_survey_gives_the_curves_it_has_and_no_shares(ferry):
    points = tuning.survey(start := Settings())
    scores = tables.finished(
        trials.run_trials({"f": ferry}, points[:9], ["rouge-1"]), points, "rouge-1"
    )
    assert len(tuning.changes(scores, start, "d")) == tuning.CURVE
    assert tuning.what_matters(scores, start)["share"][:3].isna().all()


def test_ratings_may_be_typed_loosely_but_not_left_unnamed():
    text = "Rater, System , Summary, gr, nr, rc, tf, sc\n  \nr1, mmr, s0, 1, 2, 3, 4, 5\n"
    assert ratings.read_ratings(File("r.csv", text.encode())) == [
        ("r1", "mmr", "s0", (1, 2, 3, 4, 5), "", "")
    ]
    with pytest.raises(crosssum.InputError, match="all filled in"):
        ratings.read_ratings(File("r.csv", text.replace("mmr", "").encode()))


@pytest.mark.parametrize(("stage", "tables"), [("read_clusters", 0), ("run_trials", 2)])
def test_ctrl_c_prints_what_was_scored_and_starts_nothing_more(stage, tables, monkeypatch):
    work = getattr(trials, stage)

    def interrupted(*arguments):
        yield next(work(*arguments))
        raise KeyboardInterrupt

    monkeypatch.setattr(trials, stage, interrupted)
    result = CliRunner().invoke(commands, ["evaluate", "--sample", "ferry", "--method", "lead"])
    assert result.stdout.count("ROUGE F by") == tables
    assert ("Aborted" in result.stderr) == (not tables)


def test_sweep_refuses_the_same_parameter_twice():
    result = CliRunner().invoke(commands, ["sweep", "--sample", "ferry", *["--vary", "d"] * 2])
    assert "two different parameters" in result.stderr


def test_text_stays_text_in_csv_and_latex():
    table = pd.DataFrame({"name": ["=1+1", "@a_b & 5%|"], "score": [-0.5, nan]})
    assert tables.as_csv(table, "s").split("\n")[1:] == ["'=1+1,-0.5,s", "'@a_b & 5%|,,s", ""]
    assert r"@a\_b \& 5\%$|$ & -- \\" in tables.as_latex(table, "signed")


def test_latex_needs_no_package_and_has_every_row():
    table = pd.DataFrame({"a_b": ["[x]\n\n\\input{y}"] * 20, "eta": -0.5})
    with pd.option_context("styler.render.max_elements", 10):
        lines = tables.as_latex(table, "signed").splitlines()
    assert lines[:4] == ["% signed", r"\begin{tabular}{lr}", r"a\_b & $\eta$ \\", r"\hline"]
    assert lines[4:] == [r"{[}x] \textbackslash input\{y\} & -0.5000 \\"] * 20 + [r"\end{tabular}"]


@pytest.mark.parametrize("delimiter", [",", ";"])
def test_raters_files_are_pooled_once(delimiter):
    marks = {"r1": (1, 2, 3, 4, 5), "r2": (3, 2, 3, 4, 5)}
    given = [ratings.Rating(rater, "mmr", "s0", own) for rater, own in marks.items()]
    file = File(
        "r.csv", tables.as_csv(ratings.as_table(given), "s").replace(",", delimiter).encode()
    )
    pooled = ratings.pool(given + ratings.read_ratings(file))
    shown = ratings.for_people(ratings.averages(ratings.as_table(pooled)))
    assert shown.iloc[0, :4].tolist() == ["mmr", 2, "2.00 ± 1.41", "2.00 ± 0.00"]
    with pytest.raises(crosssum.InputError, match=r"r\.csv is not a file of ratings"):
        ratings.read_ratings(File("r.csv", b"a,b\n1,2"))


EDITS = Edits((Place("03", 4),), forced=(ForcedPhrase(Place("03", 4), 0, "渡轮", False),))


@pytest.mark.parametrize("sample", ["ferry", None])
@pytest.mark.parametrize(
    "settings", [Settings(), Settings("pbcs", Budget(3, "sentences"), eta=-1.5, edits=EDITS)]
)
def test_the_command_and_the_script_give_the_same_summary(
    ferry, sample, settings, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    other = Settings("lead", Budget(20), edits=Edits(banned=(Place("01", 1),)))
    (tmp_path / WORKSPACE_NAME).write_text(dump(Workspace(ferry, other)), "utf-8")
    wanted = run(ferry, settings).text + "\n"
    words = shlex.split(command_line(settings, "zh", sample), comments=True)
    assert CliRunner().invoke(commands, words[1:]).stdout == wanted
    exec(python_script(settings, "zh", sample))
    assert capsys.readouterr().out == wanted


def test_evaluate_prints_both_tables_and_goes_on_past_a_bad_cluster(tmp_path):
    for name in ("ferry", "expedition", "library"):
        shutil.copytree(crosssum.sample_folder(name), tmp_path / name)
    (tmp_path / "broken").mkdir()
    (tmp_path / "broken" / "a.txt").write_text("")
    arguments = ["evaluate", str(tmp_path), "--method", "lead", "--method", "mmr", "--json"]
    result = CliRunner().invoke(commands, arguments)
    assert (
        "broken: a.txt is empty" in result.stderr and "library: Its summary is not" in result.stderr
    )
    printed = json.loads(result.stdout)
    assert printed[3]["title"] == "ROUGE F by character, 300 chars, clusters: 2"
    assert [row["System"] for row in printed[0]["rows"]] == ["lead", "mmr"]


def test_sweep_prints_a_row_for_each_point():
    arguments = ["sweep", "--sample", "ferry", "--vary", "d=0,1", "--vary", "eta", "--json"]
    assert len(json.loads(CliRunner().invoke(commands, arguments).stdout)[0]["rows"]) == 22


def test_a_real_effect_is_called_clear_and_noise_seldom_is():
    start, false_alarms = Settings(), 0
    points = tuning.survey(start)
    for seed in range(20):
        noise = np.random.default_rng(seed).normal(0, 0.01, (12, len(points)))
        scores = pd.DataFrame(noise + [0.1 * point.d for point in points], columns=points)
        clear = tuning.what_matters(scores, start).set_index("parameter")["clear"]
        assert clear["d"]
        false_alarms += clear.drop("d").any()
    assert false_alarms <= 3
    assert not tuning.what_matters(scores.iloc[:, 1:3], start)["clear"].any()  # stopped early
