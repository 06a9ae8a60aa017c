"""The fast part: from a prepared cluster and settings to a length, a summary, or the optimum."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from numbers import Real
from time import perf_counter
from typing import Any, Literal, get_args

from crosssum.cluster import Cluster
from crosssum.engine.compression import among_proposed
from crosssum.engine.ilp import ilp
from crosssum.engine.text import Version
from crosssum.errors import InputError, not_a_value
from crosssum.news.demands import find_demands
from crosssum.news.length import Length, length_for
from crosssum.news.methods import Method, method_for
from crosssum.news.plan import lead_first
from crosssum.news.problem import ClusterProblem, Search, build_problem, fill, run_search
from crosssum.news.steering import topics
from crosssum.news.story import facts_of
from crosssum.news.summary import Summary, clean_text
from crosssum.news.weights import weighed_text
from crosssum.preparation import with_coarse_phrases
from crosssum.settings import DEFAULTS, Budget, Edits, Emphasis, Settings, as_emphasis
from crosssum.text.dates import undated_notes

TIME_LIMIT = 20.0
MOST_ILP_SENTENCES = 1_500
Cuts = Literal["any", "proposed"]  # among which the ILP chooses, if the method uses Algorithm 2


@dataclass(frozen=True)
class Optimum:
    objective: float  # of the best summary found
    bound: float  # no summary scores more
    proven: bool  # False if the time ran out
    summary: Summary
    seconds: float = field(compare=False)

    def _repr_html_(self) -> str:
        return self.summary._repr_html_()


def choose_length(
    cluster: Cluster, gamma: float = DEFAULTS.gamma, alpha: float = DEFAULTS.alpha
) -> Length:
    """The length that the beta process gives this cluster."""
    _check(cluster)
    checked = Settings(gamma=gamma, alpha=alpha)
    return length_for(cluster, checked.gamma, checked.alpha)


def summarize(
    cluster: Cluster,
    method: str | Method = DEFAULTS.method,
    budget: Budget | None = None,
    *,
    d: float = DEFAULTS.d,
    eta: float = DEFAULTS.eta,
    r: float = DEFAULTS.r,
    gamma: float = DEFAULTS.gamma,
    alpha: float = DEFAULTS.alpha,
    local_search: bool = DEFAULTS.local_search,
    edits: Edits = DEFAULTS.edits,
    focus: str = "",
    emphasis: Mapping[str, float] | Emphasis = (),
) -> Summary:
    """Summarize within `budget`, or within the length that `gamma` and `alpha` choose."""
    name, own = (DEFAULTS.method, method) if isinstance(method, Method) else (method, None)
    choices = local_search, edits, focus, as_emphasis(emphasis)
    return run(cluster, Settings(name, budget, d, eta, r, gamma, alpha, *choices), own)


def optimum(
    cluster: Cluster,
    method: str | Method = DEFAULTS.method,
    budget: Budget | None = None,
    *,
    time_limit: float = TIME_LIMIT,
    cuts: Cuts = "any",
    **settings: Any,
) -> Optimum:
    """The best summary under the `settings` of `summarize`, by ILP. `time_limit` is in seconds."""
    return optimum_from(summarize(cluster, method, budget, **settings), time_limit, cuts)


def run(cluster: Cluster, settings: Settings, method: Method | None = None) -> Summary:
    """`method` takes the place of the one that the settings name."""
    _check(cluster)
    method = method or method_for(settings)
    if method.ranking:
        method = replace(method, deletions="none", self_contained=False, no_repeats=False)
    if not settings.local_search:
        method = replace(method, local_search=False)
    length = None
    if (budget := settings.budget) is None:
        length = length_for(cluster, settings.gamma, settings.alpha)
        budget = length.budget
    cluster = cluster_for(cluster, method)
    if not (settings.edits.pinned or settings.focus):
        return _answer(_problem_for(cluster, method, settings, budget), settings, length)

    # Asking for what the summary has anyway must not change it.
    unasked = replace(settings, edits=replace(settings.edits, pinned=()), focus="")
    usual = _answer(_problem_for(cluster, method, unasked, budget), unasked, length)
    problem = _problem_for(cluster, method, settings, budget, usual.versions)
    is_covered = all(t.is_in(usual.versions) for t in topics(cluster, settings.focus) if t.holders)
    has_the_pins = {s for s, _ in problem.demands.wanted} <= {v.sentence for v in usual.versions}
    if is_covered and has_the_pins:
        return _finish(problem, settings, usual.versions, usual.search, length)
    return _answer(problem, settings, length)


def cluster_for(cluster: Cluster, method: Method) -> Cluster:
    """The cluster whose phrases the method's summaries count. It is their `problem.cluster`."""
    is_coarse = method.ranking or method.deletions in ("none", "algorithm-2")
    return with_coarse_phrases(cluster) if is_coarse else cluster


def _problem_for(
    cluster: Cluster,
    method: Method,
    settings: Settings,
    budget: Budget,
    usual: Sequence[Version] = (),
) -> ClusterProblem:
    """Only a topic that the `usual` summary lacks gains weight."""
    lacking = [topic.text for topic in topics(cluster, settings.focus) if not topic.is_in(usual)]
    text = weighed_text(cluster, method.weights, ", ".join(lacking), settings.emphasis)
    demands = find_demands(cluster, settings, usual)
    return build_problem(cluster, text, method, settings, budget, demands)


def _answer(problem: ClusterProblem, settings: Settings, length: Length | None) -> Summary:
    if ranking := problem.method.ranking:
        return _finish(problem, settings, fill(problem, ranking), None, length)
    search = run_search(problem, settings.r)
    return _finish(problem, settings, search.result, search, length)


def _check(cluster: object) -> None:
    if not isinstance(cluster, Cluster):
        raise not_a_value("cluster", cluster)


def greedy_summary(summary: Summary) -> Summary:
    """`summary` as it stood before local search."""
    search = summary.search
    versions = search.greedy if search else summary.versions
    return _finish(summary.problem, summary.settings, versions, search, summary.chosen_length)


def optimum_from(start: Summary, time_limit: float = TIME_LIMIT, cuts: Cuts = "any") -> Optimum:
    """Solve the problem that `start` was an answer to."""
    if cuts not in get_args(Cuts):
        raise not_a_value("cuts", cuts)
    if not (isinstance(time_limit, Real) and time_limit >= 0):
        raise InputError("The time limit is a number of seconds, not {value}.", value=time_limit)
    if start.search is None:
        raise InputError("Only the phrase-based methods have an optimum.")
    problem, began = start.problem, perf_counter()
    if (count := len(problem.rules.eligible)) > MOST_ILP_SENTENCES:
        raise InputError(
            "The ILP takes at most {most:,} sentences, and this cluster has {n:,}.",
            most=MOST_ILP_SENTENCES,
            n=count,
        )
    if cuts == "proposed" and problem.compress:
        steps = [step.version for step in start.search.steps]
        problem = replace(problem, rules=among_proposed(problem, problem.compress, steps).rules)
    is_free = cuts == "any" and bool(problem.method.compress)
    found = ilp(problem, is_free, min(time_limit, 1e9), start.versions)
    best = _finish(problem, start.settings, found.summary, None, start.chosen_length)
    bound = best.objective if found.proven else found.bound
    return Optimum(best.objective, bound, found.proven, best, perf_counter() - began)


def _finish(
    problem: ClusterProblem,
    settings: Settings,
    versions: Sequence[Version],
    search: Search | None,
    length: Length | None,
) -> Summary:
    # The search may have run without the pins, and only its own plan has a place for all it chose.
    if order := (search.problem if search else problem).plan.order:
        ordered = tuple(sorted(versions, key=lambda version: order[version.sentence]))
    else:
        ordered = lead_first(facts_of(problem.cluster), versions)
    length_notes = length.notes if length else ()
    return Summary(
        text=clean_text(problem.cluster, ordered),
        objective=problem.value(ordered),
        budget=Budget(int(problem.budget), problem.unit),
        notes=(
            *problem.cluster.translation_notes,
            *problem.notes,
            *length_notes,
            *undated_notes(problem.cluster),
        ),
        settings=settings,
        versions=ordered,
        problem=problem,
        search=search,
        chosen_length=length,
    )
