import pytest

import crosssum
from crosssum.workspace.samples import sample_folder


@pytest.fixture(scope="session")
def typhoon():
    return crosssum.load(sample_folder("typhoon"))


@pytest.fixture(scope="session")
def ferry():
    return crosssum.load(sample_folder("ferry"))
