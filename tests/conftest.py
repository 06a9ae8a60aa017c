import os

import pytest

import crosssum
from crosssum.workspace.samples import sample_folder


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """The tests neither read nor fill the user's own cache, and use none of their translators."""
    for name in [name for name in os.environ if name.startswith("CROSSSUM_")]:
        del os.environ[name]
    os.environ["CROSSSUM_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def typhoon():
    return crosssum.load(sample_folder("typhoon"))


@pytest.fixture(scope="session")
def ferry():
    return crosssum.load(sample_folder("ferry"))
