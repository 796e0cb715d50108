"""Keeps every test, the notebooks too, away from the user's own campaigns."""

import os
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings

_home = TemporaryDirectory(prefix="rulespkg-tests-")
os.environ["RULESPKG_HOME"] = _home.name

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("RULESPKG_HOME", str(tmp_path / "home"))
