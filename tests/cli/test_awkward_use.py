"""Uses of the commands that are easy to overlook."""

import io
import sys

import pytest

from sheetapp.cli import main
from sheetapp.cli.output import table


@pytest.fixture
def encounter(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["new", "tam.sheetapp", "--system", "palladium", "--name", "Tam", "--set", "ppe=5"]) == 0
    assert main(["encounter", "inn.sheetapp", "--add", "tam.sheetapp"]) == 0
    capsys.readouterr()
    return tmp_path / "inn.sheetapp"


def test_check_reads_an_encounter_and_names_a_linked_file_that_is_missing(encounter, capsys):
    encounter.with_name("tam.sheetapp").unlink()
    assert main(["check", "inn.sheetapp"]) == 0
    said = capsys.readouterr()
    assert "ok: an encounter of 1 fighter, with 1 warning" in said.out and "tam.sheetapp" in said.err


def test_check_refuses_an_encounter_whose_fighter_has_no_character(encounter):
    encounter.write_text('{"format": 1, "kind": "encounter", "members": {"a": {"name": "A", "character": "x"}}}')
    assert main(["check", "inn.sheetapp"]) == 1


def test_filling_a_full_pool_is_not_logged_as_spending(encounter, capsys):
    assert main(["play", "tam.sheetapp", "gain all ppe"]) == 0
    assert "P.P.E.: nothing changes" in capsys.readouterr().out


def test_a_table_leaves_a_closed_pipe_to_the_command_which_exits_quietly(monkeypatch):
    class ClosedPipe(io.StringIO):
        def write(self, text):
            if text:
                raise BrokenPipeError
            return 0

    monkeypatch.setattr(sys, "stdout", ClosedPipe())
    with pytest.raises(BrokenPipeError):
        table(["Move"], [["Kick"]])
