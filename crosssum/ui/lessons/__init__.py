"""Each lesson draws one control and its picture, and returns the numbers for its answer.

Its words are in the catalogue, under lesson_NAME.
"""

from collections.abc import Callable

from crosssum.ui.lessons import length, overview, scoring, searching
from crosssum.ui.lessons.parts import Numbers

LESSONS: dict[str, Callable[[], Numbers]] = {
    "overview": overview.overview,
    "phrases": scoring.phrases,
    "distortion": scoring.distortion,
    "damping": scoring.damping,
    "diminishing-returns": searching.diminishing_returns,
    "cost": searching.cost,
    "greedy": searching.greedy,
    "fragments": searching.fragments,
    "beta-process": length.beta_process,
    "rate-distortion": length.rate_distortion,
}
