"""The Papers page: each paper's idea, and each claim with its figures and a way to try it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from html import escape

from crosssum.lab.claims import CORPORA, Claim, Finding, claims, interval, rouge_name, tracking
from crosssum.lab.measured import CHINESE, PUBLISHED, clusters_in, measured, measurements
from crosssum.lab.rouge import METRICS
from crosssum.settings import Budget
from crosssum.ui.phrase_view import action, phrase_view
from crosssum.ui.small_plot import SmallPlot
from crosssum.ui.state import Visit
from crosssum.ui.strings import budget_in_words, method_name, t
from crosssum.ui.text import aside_markup, table_markup

Table = tuple[str, list[str], list[list[str]]]  # its title, headers and rows

SIGNS = {"holds": "✓", "partly": "◐", "unclear": "?", "fails": "✗"}
# Where a claim can be tried: the page, and what is chosen on it. The others compare systems.
_PLACES: dict[str, tuple[str, dict[str, str]]] = {
    "damping": ("tune", {"tabs-tune": "matters", "scope": "cluster", "slider": "d"}),
    "distortion": ("tune", {"tabs-tune": "matters", "scope": "cluster", "slider": "eta"}),
    "greedy": ("optimum", {"tabs-optimum": "steps"}),
    "follows": ("length", {"tabs-length": "resizing"}),
    "split": ("length", {"tabs-length": "resizing"}),
    "merged": ("length", {"tabs-length": "resizing"}),
    "lowest": ("length", {"tabs-length": "curve", "curve_measure": "score"}),
}
_COMPARE = "compare", {"tabs-compare": "cluster"}
_USES = ("100100", "100001", "100101")  # in the picture, the sentences that each article uses


def tally() -> str:
    found: Counter[str] = Counter(claim.verdict for paper in CORPORA for claim in claims(paper))
    return t("papers.tally", n=found.total(), **{verdict: found[verdict] for verdict in SIGNS})


def provenance(paper: str) -> str:
    counts = {corpus.replace("-", "_"): clusters_in(corpus) for corpus in CORPORA[paper]}
    return t(f"papers.corpus_{paper}", version=measurements()["version"], **counts)


def idea_and_claims(visit: Visit, paper: str) -> None:
    picture = _phrases_picture() if paper == "yao" else _length_picture()
    idea = (
        f'<section class="cs-claim"><div><h2>{t(f"idea.{paper}_title")}</h2>'
        f"<p>{t(f'idea.{paper}')}</p><small>{t(f'idea.{paper}_source')}</small></div>"
        f"<figure>{picture}<figcaption>{t(f'idea.{paper}_caption')}</figcaption></figure></section>"
    )
    parts = [
        idea,
        aside_markup(t("papers.how")),
        *(_claim(paper, claim) for claim in claims(paper)),
    ]
    phrase_view(parts, "papers", on_action=partial(_try, visit, paper))


def _phrases_picture() -> str:
    """An invented sentence, as phrases with their worth. The thin ones are dropped."""
    phrases = (
        ("The storm", "风暴", 80),
        ("on Tuesday", "周二", 14),
        ("hit the coast", "袭击海岸", 100),
        ("officials said", "官员说", 22),
    )
    boxes = "".join(
        f'<span class="{"cs-dropped" * (worth < 30)}"><i style="height:{worth / 25}rem"></i>'
        f'<b lang="zh">{chinese}</b><small lang="en">{english}</small></span>'
        for english, chinese, worth in phrases
    )
    return f'<div class="cs-idea-phrases">{boxes}</div>'


def _length_picture() -> str:
    head = "".join(f"<small>{t('idea.sentence', n=n)}</small>" for n in range(1, 7))
    rows = "".join(
        f"<small>{t('idea.article', n=n)}</small>"
        + "".join(f'<i class="{"cs-used" * int(is_used)}"></i>' for is_used in uses)
        for n, uses in enumerate(_USES, start=1)
    )
    return f'<div class="cs-idea-uses"><span></span>{head}{rows}</div>'


def _claim(paper: str, claim: Claim) -> str:
    name, (page, _) = claim.name, _PLACES.get(claim.name, _COMPARE)
    headers, rows = findings_table(paper, claim)
    button = t("papers.try", page=t(f"page.{page}"))
    return (
        f'<section class="cs-claim" data-claim="{name}"><div>'
        f'<b class="cs-outcome cs-{claim.verdict}">{verdict_in_words(claim)}</b>'
        f" <small>{t(f'claim_source.{name}')}</small><h2>{t(f'claim.{name}')}</h2>"
        f'<p>{escape(reasons(claim))}</p><button data-action="{action(name)}">{button} →</button>'
        f"</div><div>{table_markup(headers, rows)}{_curve(claim)}</div></section>"
    )


def verdict_in_words(claim: Claim) -> str:
    return f"{SIGNS[claim.verdict]} {t(f'verdict.{claim.verdict}')}"


def reasons(claim: Claim) -> str:
    return t(f"claim_why.{claim.name}", **length_facts())


def length_facts() -> dict[str, float]:
    """For the sentences that say how well the chosen length follows the curve's lowest point."""
    calibrated, unseen = CORPORA["ma"]
    return {
        "r": tracking(calibrated),
        "unseen_r": tracking(unseen),
        "words": measured(calibrated, "original", "words").mean(),
        "published": PUBLISHED["ma"]["original"]["words"],
    }


def findings_table(paper: str, claim: Claim) -> tuple[list[str], list[list[str]]]:
    here = [t(f"papers.on_{corpus}") for corpus in CORPORA[paper]]
    headers = [t(f"quantity.{claim.name}"), t("papers.published"), *here]
    return headers, [_row(claim, finding) for finding in claim.findings]


def _row(claim: Claim, finding: Finding) -> list[str]:
    form = "+.3f" if finding.low == 0 else ".2f"  # a difference, or a ratio
    published = (
        t(f"said.{claim.name}") if finding.published is None else f"{finding.published:{form}}"
    )
    ours = (
        f"{mean:{form}} ± {margin:{form.lstrip('+')}} {SIGNS[verdict]}".replace("-", "−")
        for (mean, margin), verdict in zip(
            map(interval, finding.values), finding.verdicts(), strict=True
        )
    )
    return [t(f"finding.{finding.name}"), published, *ours]


def _curve(claim: Claim) -> str:
    if not claim.curve:
        return ""
    plot, axis = SmallPlot(claim.curve, height=140, right=14), t(f"claim_axis.{claim.name}")
    plot.line(claim.curve, "ours")
    for point in claim.curve:
        plot.dot(point, "ours")
    if claim.name == "lowest":
        words = length_facts()["words"]
        plot.upright(words, words, words, t("length.marker", size=round(words)))
    return plot.svg(axis, axis)


def _try(visit: Visit, paper: str, name: str) -> None:
    claim = next(claim for claim in claims(paper) if claim.name == name)
    page, choices = _PLACES.get(name, _COMPARE)
    visit.view.wants_page = page
    visit.view.choices |= choices
    if claim.systems:
        visit.view.choices["systems"] = list(claim.systems)
    elif paper == "yao":
        visit.overrule(replace(visit.settings, method="pbcs"))


def full_tables(paper: str) -> Iterator[Table]:
    """Ours, with the paper's in brackets."""
    return _rouge_tables() if paper == "yao" else _length_tables()


def _rouge_tables() -> Iterator[Table]:
    for by, tables in PUBLISHED["yao"].items():
        for budget, published in tables.items():
            rows = []
            for system in [*published, "pbcs-plus"]:
                ours = (measured(CHINESE, budget, system, rouge_name(by, m)) for m in METRICS)
                theirs = [f" ({f:.3f})" for f in published.get(system, [])] or [""] * len(METRICS)
                cells = (
                    f"{own.mean():.3f}{other}" for own, other in zip(ours, theirs, strict=True)
                )
                rows.append([method_name(system), *cells])
            name = t(f"papers.table_{by}", budget=budget_in_words(Budget.parse(budget)))
            yield name, [t("compare.systems"), *map(str.upper, METRICS)], rows


def _length_tables() -> Iterator[Table]:
    columns = {"words": ".0f", "predefined": ".3f", "unchanged": ".3f", "chosen": ".3f"}
    for corpus in CORPORA["ma"]:
        rows = []
        for name, published in PUBLISHED["ma"].items():
            cells = (
                f"{measured(corpus, name, column).mean():{form}} ({published[column]:{form}})"
                if column in published
                else ""
                for column, form in columns.items()
            )
            rows.append([t(f"finding.{name}"), *cells])
        headers = [t("papers.clusters"), *(t(f"papers.at_{column}") for column in columns)]
        yield t(f"papers.on_{corpus}"), headers, rows
