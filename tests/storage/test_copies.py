"""A file that is copied or moved outside the app."""

import shutil

import pytest

from sheetapp.character.character import Character
from sheetapp.storage.characters import load_character, save_character, versions
from sheetapp.storage.copies import id_at

GUARD = Character(system="palladium", name="Guard")


@pytest.fixture
def file(tmp_path):
    save_character(GUARD, path := tmp_path / "a.json")
    return path


def test_each_copy_has_an_id_of_its_own_which_outlasts_the_original(file):
    copies = [shutil.copy(file, file.with_name(name)) for name in ("b.json", "c.json")]
    ids = [id_at(GUARD.id, each) for each in (*copies, file)]
    assert len(set(ids)) == 3 and ids[2] == GUARD.id
    file.unlink()
    assert [id_at(GUARD.id, each) for each in copies] == ids[:2]


def test_a_file_that_is_moved_keeps_its_id_even_if_another_character_takes_its_place(file):
    moved = file.rename(file.with_name("b.json"))
    save_character(Character(system="v20"), file)
    assert id_at(GUARD.id, moved) == GUARD.id


def test_saving_a_copy_adds_nothing_to_the_versions_of_the_original(file):
    save_character(GUARD.changed(name="Captain"), copy := shutil.copy(file, file.with_name("b.json")))
    kept = [[load_character(each.path).name for each in versions(id_at(GUARD.id, path))] for path in (file, copy)]
    assert kept == [["Guard"], ["Captain", "Guard"]]
