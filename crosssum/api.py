"""What `import crosssum` offers. docs/interface.md describes it."""

from crosssum.errors import InputError
from crosssum.lab.experiments import evaluate, load_corpus, sensitivity, sweep
from crosssum.lab.rouge import rouge
from crosssum.lab.tables import paired_test
from crosssum.news.methods import Method
from crosssum.pipeline import choose_length, optimum, summarize
from crosssum.reading.tables import Columns
from crosssum.settings import Budget, Edits
from crosssum.version import __version__
from crosssum.workspace.loading import from_texts, load
from crosssum.workspace.samples import load_sample, sample_folder

__all__ = [
    "Budget",
    "Columns",
    "Edits",
    "InputError",
    "Method",
    "__version__",
    "choose_length",
    "evaluate",
    "from_texts",
    "load",
    "load_corpus",
    "load_sample",
    "optimum",
    "paired_test",
    "rouge",
    "sample_folder",
    "sensitivity",
    "summarize",
    "sweep",
]
