"""Short ways to say what is printed."""

from sheetapp.character.character import Character
from sheetapp.printing.deck import Deck, print_decks
from sheetapp.sheet.sheet import derive
from sheetapp.storage.characters import examples, load_character
from sheetapp.storage.printing import Offset, PrintOptions
from sheetapp.systems import load_system
from tests.making import sheet_from_file


def example(system_id):
    """The sheet of the system's shipped example, or of a blank character."""
    found = (each for each in map(load_character, examples()) if each.system == system_id)
    return derive(load_system(system_id), next(found, Character(system=system_id, name="Blank")))


EXAMPLES = {path.name.partition(".")[0]: path for path in examples()}


def named(name):
    """The sheet of the example with this name."""
    return sheet_from_file(EXAMPLES[name])


def toy(*moves, **choices):
    return Deck(load_system("toy"), Character(system="toy", **{"name": "Mog", **choices}), moves)


def own(**manoeuvre):
    """A deck of one move of the player's own."""
    move = {"name": "Own", "kind": "blow", "roll": "swing", "damage": "1d6", **manoeuvre}
    return toy("own", own_moves={"own": move})


def numbered(count):
    """Moves called Move1, Move2 and so on."""
    moves = {f"own{n}": {"name": f"Move{n}", "kind": "blow", "damage": f"1d{n + 1}"} for n in range(1, count + 1)}
    return toy(*moves, own_moves=moves)


def printed(*decks, offset=(0, 0), only_changed=False, **options):
    return print_decks(
        decks,
        PrintOptions(**{"paper": "a4", "deck": "each", **options}),
        Offset(x=offset[0], y=offset[1]),
        only_changed,
    )
