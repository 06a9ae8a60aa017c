"""The band under each slider, which is darker where the summary would differ more from this one."""

from collections.abc import Generator, Sequence
from functools import partial

from crosssum.lab.strips import differences
from crosssum.lab.worker import in_the_worker
from crosssum.news.methods import tunable
from crosssum.news.summary import Summary
from crosssum.ui.background import STRIPS, Job
from crosssum.ui.controls import slider_values
from crosssum.ui.state import Visit


def strips(visit: Visit, summary: Summary, may_start: bool) -> tuple[str, bool]:
    """Their style sheet, and whether it is this summary's. Until it is, the last one stays, faded."""
    work, settings = visit.work, summary.settings
    tracks = {name: slider_values(name, getattr(settings, name)) for name in tunable(settings)}
    if work.strips_of is not summary or work.jobs["strips"].stopped:
        work.stop("strips")
        if may_start:
            places = [(name, value) for name in tracks for value in tracks[name]]
            shares: Generator[float]
            shares = in_the_worker(partial(differences, settings=settings), visit.cluster, places)
            work.keep("strips", Job(shares, STRIPS))
            work.strips_of = summary
    if work.strips_of is not summary or not (job := work.jobs["strips"]).ended:
        return f"{work.strips} .cs-strip {{ opacity: 0.4 }}", False
    found = iter(job.results)
    work.strips = "".join(_rule(name, [next(found, 0) for _ in tracks[name]]) for name in tracks)
    return work.strips, True


def _rule(name: str, shares: Sequence[float]) -> str:
    """Each value's shade reaches half-way to its neighbours."""
    stops, step = [], 1 / (len(shares) - 1)
    for number, share in enumerate(shares):
        shade = (
            f"color-mix(in srgb, currentColor {12 + 45 * share if share else 0:.0f}%, transparent)"
        )
        stops.append(f"{shade} 0 {(number + 0.5) * step:.1%}")
    return f".cs-strip-{name} {{ background: linear-gradient(to right, {', '.join(stops)}) }}"
