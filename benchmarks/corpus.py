"""A corpus is a folder of clusters, each a folder of articles."""

import argparse
from pathlib import Path

from crosssum import Budget
from crosssum.cluster import Language

METHODS = ("pbes", "pbcs", "pbcs-plus")
BUDGETS = {"zh": Budget(300, "chars"), "en": Budget(100, "words")}


def read_arguments(description: str | None) -> tuple[list[Path], Language]:
    """The clusters' folders and the summaries' language, from the command line."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--language", choices=list(BUDGETS), default="zh", help="the summaries'")
    arguments = parser.parse_args()
    folders = sorted(path for path in arguments.corpus.glob("*") if path.is_dir())
    if not folders:
        parser.error(f"{arguments.corpus} holds no cluster.")
    return folders, arguments.language
