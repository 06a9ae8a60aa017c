"""Trials as DataFrames, tests over their clusters, and any table as text, CSV or LaTeX."""

import re
from collections.abc import Hashable, Iterable, Sequence
from math import nan
from typing import Any

import pandas as pd
from scipy.special import stdtr, stdtrit

from crosssum.errors import InputError, Message, not_a_value
from crosssum.lab.trials import Trial
from crosssum.settings import PARAMETERS, Settings

SCORES = ["measure", "precision", "recall", "f", "length"]
_FORMULA = r"\s*[=+\-@]"  # how one starts: =SUM(A1), -2+3
# pandas leaves these, but LaTeX would misprint them, or read [ and * as part of the row above.
_LATEX = {
    "–": "--",
    **{sign: f"${sign}$" for sign in "<>|"},
    **{"±": r"$\pm$", "η": r"$\eta$", "γ": r"$\gamma$", "α": r"$\alpha$"},
    **{sign: f"{{{sign}}}" for sign in "[*"},
}
_TITLES = {
    "system": Message("System"),
    "cluster": Message("Cluster"),
    "clusters": Message("Clusters"),
    "ratings": Message("Ratings"),
    "margin": Message("± (95%)"),
    "difference": Message("Against the first"),
    "p": Message("p (Bonferroni)"),
    "rate-distortion": Message("Rate-distortion"),
    "length": Message("Length"),
    "repetition": Message("Repetition"),
    "cut": Message("Share cut"),
    "sentences": Message("Sentences"),
    "coverage": Message("Coverage"),
    **{name: parameter.symbol for name, parameter in PARAMETERS.items()},
}


def long(trials: Iterable[Trial], varied: Sequence[str] = ()) -> pd.DataFrame:
    """A row for each cluster, system, value of the `varied` settings, and measure."""
    rows = [
        (cluster, point.method, *(getattr(point, name) for name in varied), measure, *score, length)
        for cluster, point, scores, length, _ in trials
        for measure, score in scores.items()
    ]
    return pd.DataFrame(rows, columns=["cluster", "system", *varied, *SCORES])


def wide(trials: Iterable[Trial], points: Sequence[Settings], measure: str) -> pd.DataFrame:
    """A row for each cluster, and a column for each of the points that has any score.

    The `measure` may also be "length".
    """
    columns: dict[Settings, dict[str, float]] = {point: {} for point in points}
    for trial in trials:
        value = trial.length if measure == "length" else trial.scores[measure].f
        columns.get(trial.settings, {})[trial.cluster] = value
    return pd.DataFrame(columns, dtype=float).dropna(how="all").dropna(how="all", axis=1)


def finished(trials: Iterable[Trial], points: Sequence[Settings], measure: str) -> pd.DataFrame:
    """A cluster with no score is left out, and so is a point that lacks another cluster's."""
    return wide(trials, points, measure).dropna(axis=1)


def margins(scores: pd.DataFrame) -> pd.Series:
    """For each column, half the width of its mean's 95% confidence interval, by Student's t."""
    return scores.sem() * stdtrit(len(scores) - 1, 0.975)


def against(scores: pd.DataFrame, first: Hashable) -> pd.DataFrame:
    """Each column's mean, and a two-sided paired t-test against the column `first`.

    Only clusters with no gap count. p is multiplied by the number of tests (Bonferroni).
    """
    scores = scores.dropna()
    gains = scores.sub(scores[first], axis=0)
    t = (gains.mean() / gains.sem()).abs().mask((gains == 0).all(), 0)
    p = (2 * stdtr(len(scores) - 1, -t) * (scores.shape[1] - 1)).clip(upper=1)
    found = pd.DataFrame({"mean": scores.mean(), "margin": margins(scores)})
    found = found.assign(difference=gains.mean(), p=p)
    found.iloc[scores.columns.get_loc(first), 2:] = nan
    return found.assign(clusters=len(scores))


def paired_test(table: pd.DataFrame, baseline: str | None = None) -> pd.DataFrame:
    """For each measure in a table of `evaluate` or `sweep`, each system against `baseline` or the first."""
    if not (isinstance(table, pd.DataFrame) and {"cluster", "system", *SCORES} <= {*table}):
        raise not_a_value("table", type(table).__name__)
    keys = [name for name in table if name in ("system", "budget", *PARAMETERS)]
    if table.duplicated(["cluster", "measure", *keys]).any():
        raise InputError("The table scores a system twice. Give each version a name of its own.")
    if table["f"].isna().all():
        raise InputError("No setting could be scored.")
    found = {}
    named = table.assign(**{key: table[key].astype(object).fillna("") for key in keys})  # by concat
    for measure, rows in named.dropna(subset="f").groupby("measure", sort=False):
        scores = rows.pivot_table("f", "cluster", keys, sort=False)
        is_first = scores.columns.get_level_values("system") == baseline
        if baseline and not is_first.any():
            raise not_a_value("baseline", baseline)
        found[measure] = against(scores, scores.columns[is_first.argmax()])
    return pd.concat(found, names=["measure"]).reset_index().infer_objects()


def means(table: pd.DataFrame) -> pd.DataFrame:
    """A row for each system, and a column for each measure, as in Tables 1 and 2 of Yao et al.

    If the measures' means are over different numbers of clusters, each is followed by its own.
    """
    systems, columns = table["system"].unique(), {}
    counted = table[in_mean(table)]
    counts = {
        m: counted["cluster"][counted["measure"] == m].nunique() for m in table["measure"].unique()
    }
    for measure, count in counts.items():
        name, own = measure.removeprefix("char-"), counted[counted["measure"] == measure]
        columns[name] = own.groupby("system")["f"].mean().reindex(systems)
        if len(set(counts.values())) > 1:
            columns[f"clusters-{name}"] = count
    if len(set(counts.values())) == 1:
        columns["clusters"] = count
    return pd.DataFrame(columns).rename_axis("system").reset_index()


def in_mean(table: pd.DataFrame) -> pd.Series:
    """For each row, whether every system that has this measure has it for this cluster."""
    keys = [name for name in ("measure", "budget") if name in table]
    scored = table[table["f"].notna()]
    systems = scored.groupby(keys)["system"].transform("nunique")
    here = scored.groupby([*keys, "cluster"])["system"].transform("nunique")
    return (here == systems).reindex(table.index, fill_value=False)


def tested(table: pd.DataFrame, measure: str) -> pd.DataFrame:
    """The paired test of one measure, as it is printed."""
    found = paired_test(table[table["measure"] == measure].drop(columns="budget", errors="ignore"))
    return found.drop(columns="measure").rename(columns={"mean": measure})


def swept(
    trials: Sequence[Trial], points: Sequence[Settings], varied: list[str], measures: list[str]
) -> pd.DataFrame:
    """Each finished point's means and length, and on a corpus the first measure's interval."""
    scores = {measure: finished(trials, points, measure) for measure in [*measures, "length"]}
    done = [point for point in points if any(point in own for own in scores.values())]
    found = pd.DataFrame({m: _in_order(own.mean(), done) for m, own in scores.items()})
    found["length"] = found["length"].round().astype("Int64")
    if len(first := scores[measures[0]]) > 1:
        found = found.assign(margin=_in_order(margins(first), done), clusters=len(first))
    for name in reversed(varied):
        found.insert(0, name.replace("method", "system"), [getattr(p, name) for p in done])
    return found


def _in_order(values: pd.Series, points: Sequence[Settings]) -> list[float]:
    """pandas would try to sort the settings if it had to align them."""
    return [values.get(point, nan) for point in points]


def title_of(name: str) -> str:
    """A column's name for people. Files have the name itself."""
    if name.startswith("clusters-"):
        return Message("Clusters in {measure}", measure=title_of(name.removeprefix("clusters-")))
    if name.startswith("char-"):
        return Message("{metric} by character", metric=name.removeprefix("char-").upper())
    return name.upper() if name.startswith(("rouge", "jsd")) else _TITLES.get(name, name)


def cells(table: pd.DataFrame) -> list[list[str]]:
    def shown(cell: Any) -> str:
        return "–" if pd.isna(cell) else f"{cell:.4f}" if isinstance(cell, float) else str(cell)

    return [list(map(shown, row)) for row in table.itertuples(index=False)]


def _shown(table: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(cells(table), columns=list(map(title_of, table)))


def as_text(table: pd.DataFrame, signature: str) -> str:
    shown = _shown(table)
    first = shown.columns[0]
    width = max(map(len, [first, *shown[first]]))
    text = shown.to_string(index=False, formatters={first: lambda name: name.ljust(width)})
    return f"{text}\n{signature}\n"


def as_csv(table: pd.DataFrame, signature: str) -> str:
    """A spreadsheet would run text that starts like a formula, so that gets an apostrophe."""
    inert = table.replace(f"^(?={_FORMULA})", "'", regex=True)
    return str(inert.assign(signature=signature).to_csv(index=False, lineterminator="\n"))


def as_typed(cell: str) -> str:
    """Without the apostrophe of `as_csv`, for a file that comes back."""
    return re.sub(f"^'(?={_FORMULA})", "", cell)


def as_latex(table: pd.DataFrame, signature: str) -> str:
    r"""With \hline, since the rules that pandas draws by default need the booktabs package."""
    style = _shown(table).replace(r"\s+", " ", regex=True).style.hide()
    style.format(escape="latex").format_index(escape="latex", axis="columns")
    style.set_table_styles([{"selector": "midrule", "props": ":hline;"}])
    with pd.option_context("styler.render.max_elements", 10**9):  # or a long table is cut short
        latex = style.to_latex(column_format="l".ljust(table.shape[1], "r"))
    return f"% {signature}\n{latex.translate(str.maketrans(_LATEX))}"
