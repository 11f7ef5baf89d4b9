"""The manual's commands work as they are printed."""

import shlex
from pathlib import Path

import pytest

from sheetapp.cli import main

ROOT = Path(__file__).parent.parent.parent


@pytest.mark.parametrize("page", ["README.md", "docs/command-line.md"])
def test_each_example_succeeds(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = [line for line in (ROOT / page).read_text(encoding="utf-8").splitlines() if line.startswith("sheetapp ")]
    commands = [shlex.split(line)[1:] for line in lines if " --" in line]
    assert commands and [main(command) for command in commands] == [0] * len(commands)
