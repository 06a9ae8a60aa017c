"""What holds for the tests and the doctests alike."""

import os

import pytest

# Each core has a worker of its own, so numpy's threads would only wait for each other.
os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """The tests neither read nor fill the user's own cache, and use none of their translators."""
    for name in [name for name in os.environ if name.startswith("CROSSSUM_")]:
        del os.environ[name]
    os.environ["CROSSSUM_CACHE"] = str(tmp_path_factory.mktemp("cache"))
