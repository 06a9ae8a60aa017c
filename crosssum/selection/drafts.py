"""Drafts all take their words from one dictionary, so they agree with one another more than real
translations do, and would win on weight. They are used only for want of real translations.
"""

from crosssum.arrays import Mask
from crosssum.cluster import Cluster
from crosssum.selection.filters import among, openers
from crosssum.selection.versions import size, whole
from crosssum.settings import Budget

ENOUGH = 2 / 3  # of the budget: a summary's real translation may be shorter than its draft


def needless_drafts(cluster: Cluster, eligible: Mask, budget: Budget) -> Mask:
    """The eligible drafts, if several real translations can open a summary and nearly fill it."""
    if "dictionary" not in cluster.translators:
        return among(cluster, [])
    translated = [i for i in cluster.body if eligible[i] and cluster.sentences[i].english]
    drafts = {i for i in translated if cluster.sentences[i].translator == "dictionary"}
    sizes = {i: size(cluster, [whole(cluster, i)], budget.unit) for i in {*translated} - drafts}
    real = {i: own for i, own in sizes.items() if own <= budget.limit}
    can_open = not openers(cluster) or not real.keys().isdisjoint(openers(cluster))
    suffice = can_open and len(real) > 1 and sum(real.values()) >= ENOUGH * budget.limit
    return among(cluster, list(drafts) if suffice else [])
