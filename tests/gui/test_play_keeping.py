"""What happens on Play can be undone, and goes along with an export."""

import random

import pytest

from sheetapp.combat.pools import pools
from tests.gui.playing import enter
from tests.gui.using import open_example

LINES = {
    "Wren": ["take 9 md", "take 30", "heal 4", "on magic armour", "on magic strength", "spend 5 ppe", "next round"],
    "Vera": ["take 3 lethal", "take 4 bashing", "heal 1", "use raise strength", "spend 1 blood", "next round"],
}


@pytest.mark.parametrize("name", LINES)
def test_undo_restores_every_step_of_a_random_fight(window, name):
    page, chance = open_example(window, name), random.Random(3)
    session, states = page.document.session, []
    for line in ("start", *(chance.choice(LINES[name]) for _ in range(10)), "end"):
        before = session.fight.encounter
        enter(line)
        states += [before] * (session.fight.encounter != before)
    assert len(states) > 8
    for state in reversed(states):
        page.undo_stack.undo()
        assert session.fight.encounter == state


def test_wounds_and_spells_travel_with_an_export(window, dialogs, tmp_path):
    page = open_example(window, "Wren")
    for line in ("on magic armour", "take 9 md"):
        enter(line)
    dialogs.paths = [tmp_path / "wren.sheetapp"]
    page.export_whole()
    window.open_files([tmp_path / "wren.sheetapp"])
    left = {pool.id: pool.maximum - pool.left for pool in pools(window.page.document.session.fighter)}
    assert window.page is not page and (left["magic_armour"], left["ppe"]) == (9, 10)
