"""The data folder of a version 1.1 window that crashed, with a character, an encounter and a pack all unsaved."""

import json
import shutil
from pathlib import Path

import pytest

from sheetapp.sheet.sheet import derive
from sheetapp.storage.characters import load_character, versions_at
from sheetapp.storage.encounters import load_encounter
from sheetapp.storage.files import real
from sheetapp.storage.last_seen import changed_by_packs
from sheetapp.storage.packs import system_for
from tests.combat.playing import left

CRASHED = Path(__file__).parent.parent / "released" / "version1.1" / "crashed"


@pytest.fixture(autouse=True)
def games(tmp_path, monkeypatch):
    """A copy of the folder /games, in which the files were made, with the stored paths changed to the copy's."""
    folder = real(shutil.copytree(CRASHED, tmp_path / "games"))
    for record in folder.glob("data/**/*.json"):
        text = record.read_text(encoding="utf-8")
        for name in ("hedge.sheetapp", "lane.sheetapp", "data/packs/coven.toml"):
            text = text.replace(f'"/games/{name}"', json.dumps(str(folder / name)))
        record.write_text(text, encoding="utf-8")
    monkeypatch.setenv("SHEETAPP_DATA", str(folder / "data"))
    return folder


def test_all_the_unsaved_work_comes_back_in_its_tabs(start):
    character, encounter, library = start().pages
    assert (character.unsaved, encounter.unsaved, library.unsaved) == (True, True, True)
    assert character.title == "Hedge witch"
    fight = encounter.document.fight
    assert {fight.name_of(each): left(fight, each)["hit_points"] for each in fight.sheets} == {
        "Hedge 1": 20,
        "Hedge 2": 20 - 6,
    }
    assert library.editor.draft.pack.weapons["spark_gun"].name == "Spark Pistol"


def test_a_pack_that_is_named_by_its_id_alone_is_found_among_the_installed_ones(start):
    sheet = start().characters[0].document.sheet
    assert ([str(each.main.damage) for each in sheet.attacks], sheet.warnings) == (["2d6 M.D."], ())


def test_earlier_versions_are_found_by_the_path_of_their_file(games):
    assert [load_character(each.path).name for each in versions_at(games / "hedge.sheetapp")] == ["Hedge"]
    assert [load_encounter(each.path).name for each in versions_at(games / "lane.sheetapp")] == ["Lane", "lane"]


def test_the_figures_that_were_last_seen_show_what_a_changed_pack_has_changed(games):
    pack = games / "data" / "packs" / "coven.toml"
    pack.write_text(pack.read_text(encoding="utf-8").replace('"4d6 M.D."', '"5d6 M.D."'), encoding="utf-8")
    character = load_character(games / "hedge.sheetapp")
    (change,) = changed_by_packs(derive(system_for(character), character))
    assert "4d6 M.D." in change.before and "5d6 M.D." in change.after
