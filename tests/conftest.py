import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"


def pytest_collection_finish():
    """All that was imported stays, so the garbage collector need not look through it again."""
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Each test has a data folder of its own, and none of the user's settings."""
    for name in list(os.environ):
        if name.startswith("FAULTCHAIN_"):
            monkeypatch.delenv(name)
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("FAULTCHAIN_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def shared():
    """Other people's data, which is kept beside the checkout and never in it."""
    if not SHARED.is_dir():
        pytest.skip("../shared is absent")
    return SHARED
