import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from sheetapp import systems

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

# Seeded, so that a failure here is a failure everywhere.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# A sixth system joins the way that a shipped one does: a folder of data and a package.
TOY = Path(__file__).parent / "toy"
systems.FOLDERS.append(TOY / "data")
systems.__path__.append(str(TOY / "code"))


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """No test reads or writes the real user's data."""
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("SHEETAPP_DATA", str(folder))
    return folder
