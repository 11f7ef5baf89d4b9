"""The `play` and `encounter` commands."""

import json
import shlex

import pytest

from sheetapp.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        assert main(shlex.split(line)) == status
        said = capsys.readouterr()
        return said.err if status else json.loads(said.out) if "--json" in line else said.out + said.err

    run("new tam.sheetapp --system toy --name Tam --set brawn=4")
    run("new sailor.sheetapp --system toy --name Sailor")
    return run


def bruises(state):
    return state["pools"]["bruises"]["left"]


def test_wounds_are_kept_between_commands_and_lines_count_all_or_none(run, tmp_path):
    before = (tmp_path / "tam.sheetapp").read_bytes()
    assert "Bruises 12 → 7" in run("play tam.sheetapp start 'take 5' end")
    assert '"take lots"' in run("play tam.sheetapp 'take 1' 'take lots'", status=1)
    assert bruises(run("play tam.sheetapp --json")) == 7 and (tmp_path / "tam.sheetapp").read_bytes() == before


def test_show_is_neutral_unless_it_is_asked_how_things_stand(run):
    run("play tam.sheetapp start 'on dizzy'")
    edges = [run(f"move jab tam.sheetapp --json {now}")["values"]["edge"]["total"] for now in ("", "--now")]
    assert edges == [1, -1]


def test_a_linked_character_keeps_its_own_wounds_and_copies_live_in_the_encounter(run):
    run("play tam.sheetapp 'take 2'")
    run("encounter inn.sheetapp --add tam.sheetapp --add sailor.sheetapp=2")
    state = run("play inn.sheetapp 'tam: take 3' 's2: take 4' --json")
    assert {each["name"]: bruises(each) for each in state["fighters"]} == {"Tam": 7, "Sailor 1": 9, "Sailor 2": 5}
    assert [bruises(run(f"play {each}.sheetapp --json")) for each in ("tam", "sailor")] == [7, 9]


def test_a_missing_linked_file_is_named_and_the_fight_goes_on(run, tmp_path):
    run("encounter inn.sheetapp --add tam.sheetapp --add sailor.sheetapp=1")
    for name in ("tam", "sailor"):
        (tmp_path / f"{name}.sheetapp").unlink()
    said = run("play inn.sheetapp 'tam: take 3'")
    assert "tam.sheetapp" in said and "last known figures" in said and "Bruises 12 → 9" in said


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--add sailor.sheetapp=1001", "limit is 1,000 fighters"),
        ("--add sailor.sheetapp=0", "1 or more"),
        ("--add tam.sheetapp --add tam.sheetapp", "in this encounter already"),
        ("--add tam.sheetapp --add knight.sheetapp", "this encounter is for toy"),
        (f"--name {'a' * 1001}", "at most 1,000 characters"),
        ("--remove Bob", 'no fighter "Bob"'),
    ],
)
def test_an_encounter_that_cannot_be_made_is_refused_and_nothing_is_written(run, tmp_path, options, cause):
    run("new knight.sheetapp --system mercatia")
    assert cause in run(f"encounter inn.sheetapp {options}", status=1)
    assert not (tmp_path / "inn.sheetapp").exists()


def test_a_characters_file_is_never_replaced_by_an_encounter(run):
    assert "not an encounter" in run("encounter tam.sheetapp --add sailor.sheetapp", status=1)
