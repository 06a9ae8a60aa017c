"""Verdicts follow from the figures, and the docs' tables from the same file."""

import numpy as np
import pytest
from scipy import stats

from benchmarks.papers_doc import DOC, page
from crosssum.lab.claims import Claim, Finding, claims
from crosssum.lab.measured import CHINESE, measured

NOISE = np.array([-0.01, 0.01] * 5)  # its interval is ± 0.0075


@pytest.mark.parametrize(
    ("mean", "options", "verdict"),
    [
        (0.01, {}, "holds"),
        (0.005, {}, "unclear"),
        (-0.005, {}, "unclear"),
        (-0.01, {}, "fails"),
        (0.005, {"published": 0.02}, "unclear"),
        (0.005, {"published": 0.02, "is_same_scale": True}, "fails"),
        (0.01, {"published": 0.02, "is_same_scale": True}, "holds"),
        (0.7, {"low": 0.5, "high": 1}, "holds"),
        (0.995, {"low": 0.5, "high": 1}, "unclear"),
        (1.1, {"low": 0.5, "high": 1}, "fails"),
    ],
)
def test_a_finding_is_judged_by_its_interval(mean, options, verdict):
    assert Finding("", [mean + NOISE], **options).verdicts() == [verdict]


@pytest.mark.parametrize(
    ("means", "verdict"),
    [
        ((1, 1), "holds"),
        ((1, 0), "partly"),
        ((1, -1), "partly"),
        ((0, -1), "fails"),
        ((0, 0), "unclear"),
    ],
)
def test_a_claim_holds_only_if_every_finding_does(means, verdict):
    assert Claim("", [Finding("", [mean + NOISE]) for mean in means]).verdict == verdict


def test_a_lead_holds_just_when_the_paired_t_test_says_so():
    for claim in (claim for claim in claims("yao") if claim.systems):
        won, lost = (measured(CHINESE, "5 sentences", name, "rouge-2") for name in claim.systems)
        test = stats.ttest_rel(won, lost)
        assert (claim.findings[0].verdicts() == ["holds"]) == (test.pvalue < 0.05 < test.statistic)


def test_the_doc_is_made_from_the_data_file():
    assert DOC.read_text("utf-8") == page(), "Run python -m benchmarks.papers"
