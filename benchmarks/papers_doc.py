"""docs/papers.md, made from the same figures and words as the app's Papers page."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from crosssum.lab.claims import CORPORA, claims
from crosssum.lab.measured import CHINESE, UNSEEN, measured
from crosssum.news.methods import METHODS
from crosssum.ui import papers
from crosssum.ui.strings import method_name, t

DOC = Path(__file__).parents[1] / "docs" / "papers.md"
OPENING = """# Which of the papers' claims hold?

`python -m benchmarks.papers EN-ZH DUC DUC-2003` measures [these corpora](benchmarks.md),
and writes this page and the app's figures. [Methods](methods.md) lists every departure from the papers."""


def table(headers: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (headers, ["---"] * len(headers), *rows))


def paragraphs() -> Iterator[str]:
    yield from (OPENING, papers.tally(), t("papers.how"))
    for paper in CORPORA:
        yield from (f"## {t(f'papers_tabs.{paper}')}", papers.provenance(paper))
        for claim in claims(paper):
            verdict, source = papers.verdict_in_words(claim), t(f"claim_source.{claim.name}")
            yield f"### {t(f'claim.{claim.name}')}"
            yield f"**{verdict}** ({source}). {papers.reasons(claim)}"
            yield table(*papers.findings_table(paper, claim))
        yield f"### {t(f'papers.tables_{paper}')}"
        for name, headers, rows in papers.full_tables(paper):
            yield from (f"**{name}**", table(headers, rows))
    yield "## Every system"
    yield (
        "These are the mean F of ROUGE-1 and ROUGE-2, by word. Our method was tuned on the Chinese clusters. "
        "No Chinese figure comes from unseen clusters."
    )
    headers = ["System", "Chinese, 300 characters", "English (DUC 2003, unseen), 100 words"]
    yield table(headers, [[method_name(method), *scores(method)] for method in METHODS])
    share = measured(CHINESE, "optimum", "pbcs-plus", "any")
    yield (
        f"On the Chinese clusters, our method's search reaches {share.mean():.3f} of its ILP's optimum on average, "
        f"and {share.min():.3f} at the least."
    )


def scores(method: str) -> Iterator[str]:
    for where in (CHINESE, "300 chars"), (UNSEEN, "100 words"):
        means = (measured(*where, method, measure).mean() for measure in ("rouge-1", "rouge-2"))
        yield " and ".join(f"{mean:.3f}" for mean in means)


def page() -> str:
    return "\n\n".join(paragraphs()) + "\n"
