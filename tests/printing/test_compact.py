"""The compact deck, read back from the PDF and compared with what `show` gives."""

import json
import re

import pytest

from sheetapp.cli import main
from sheetapp.printing.contents import entries
from sheetapp.printing.deck import deck_of
from sheetapp.printing.families import families
from sheetapp.printing.family_card import family_card
from sheetapp.printing.grids import points_a_box
from sheetapp.printing.printout import record_printed
from sheetapp.sheet.sheet import derive
from sheetapp.systems import system_ids
from sheetapp.views.move_text import move_text
from tests.making import sheet
from tests.printing.decks import EXAMPLES, example, named, printed
from tests.printing.reading import SIZES, cards_in, read, squeezed, text_of


def compact(who, moves=None, **options):
    return printed(deck_of(who, moves), deck="compact", **options)


def texts(printout):
    """The text of each card without spaces, by its name, with that of the cards that it continues on."""
    found = {}
    for card in cards_in(printout.data):
        name, numbered = card[0].text, re.fullmatch(r"\d+ of \d+", card[-1].text)
        # The footer of one card and the name on the next would break a sentence that runs on.
        found[name] = found.get(name, "") + squeezed(text_of(card[name in found : -2 if numbered else -1]))
    return found


def changed(who, **changes):
    return derive(who.system, who.character.changed(**changes))


def listed(card):
    """Each name in a card's list, with its figures by their headings."""
    return {
        name.partition(" (")[0]: dict(zip(card.moves.headings, figures, strict=True))
        for names, *figures in card.moves.rows
        for name in names.replace("\u00a0", " ").split(", ")
    }


def card_named(who, name):
    return next(family_card(family) for family in families(who.playable_moves) if family.name == name)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_ironjaw_fits_one_page_of_nine(paper):
    assert compact(named("Ironjaw"), paper=paper).pages == 1


@pytest.mark.parametrize("name", EXAMPLES)
def test_no_example_needs_over_two_pages_or_more_cards_than_with_a_card_for_each_move(name):
    who = named(name)
    printout = compact(who)
    assert printout.pages <= 2
    assert printout.cards <= printed(deck_of(who)).cards


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_move_and_weapon_is_on_a_card_with_its_figures_and_every_rule(name):
    who = named(name)
    cards, game = texts(compact(who)), who.book.game
    homes = {move: family.name for family in families(who.playable_moves) for move in family.moves}
    for move in who.playable_moves:
        text, says = cards[homes[move]], move_text(move)
        assert not move.weapon or homes[move] == move.weapon.name
        assert all(word in text for word in move.name.split()) or homes[move] == move.title
        figures = [move.brief.text, move.effect.text, *(each.text.text for each in says.previews)]
        for figure in re.findall(r"[^\s,()]*\d[^\s,()]*", " ".join(figures)):
            assert figure in text, (move.key, figure)
        rules = [line.text.text for line in says.lines if not line.links and line.label not in game.restated_lines]
        for rule in [*rules, *[says.text.text] * (move.id not in game.plain_moves)]:
            assert squeezed(rule) in text, (move.key, rule)
    for rule in (*who.features, *who.general_rules):
        assert squeezed(rule.text.text) in cards[who.character.title]


@pytest.mark.parametrize("name", ["Ironjaw", "Rourke", "Sable"])
def test_each_row_has_the_roll_and_damage_that_show_gives(name, capsys):
    assert main(["show", str(EXAMPLES[name]), "--json"]) == 0
    shown, who = json.loads(capsys.readouterr().out), named(name)
    plurals = {kind_id: kind.plural for kind_id, kind in who.book.kinds.items()}
    moves = [(attack["name"], move) for attack in shown["attacks"] for move in attack["moves"]]
    moves += [(plurals[move["kind"]], move) for move in shown["moves"] if move["kind"] in ("strike", "kick")]
    damaging = [(card_named(who, home), move) for home, move in moves if move["damage"]]
    assert len(damaging) > 10
    for card, move in damaging:
        row = listed(card)[move["name"]]
        heading = next(each for each in row if each in ("M.D.", "S.D.C."))
        dice, _, unit = row[heading].removesuffix("\u00a0†").partition(" ")
        assert (dice.replace("×", "*").replace("−", "-"), unit or heading) == (
            move["damage"]["dice"].replace("x", "*"),
            move["damage"]["unit"],
        )
        roll = row.get("Roll", card.figures[0].text).removesuffix("\u00a0†")
        assert int(roll.removeprefix("d20").replace("−", "-")) == next(iter(move["values"].values()))["total"]


def test_equal_moves_share_a_row_and_the_best_is_large():
    card = card_named(named("Ironjaw"), "Kicks")
    # A supernatural P.S. of 26 punches for 3d6 M.D. These kicks add three dice and two.
    assert [figure.text for figure in card.figures] == ["d20+5", "6d6 M.D."]
    assert card.moves.rows[1][:3] == ("Karate\u00a0Kick, Wheel\u00a0Kick", "5d6", "10d6")


def test_a_move_of_ones_own_joins_its_family_with_all_its_words_as_text():
    move = {"name": "<b>Heel & toe", "based_on": "karate_kick", "text": "It <i>ignores</i> armour."}
    who = changed(named("Ironjaw"), own_moves={"heel": move}, move_notes={"knee": "Never twice."})
    kicks = texts(compact(who))["Kicks"]
    assert "<b>Heel&toeIt<i>ignores</i>armour." in kicks
    assert "KneeNote:Nevertwice." in kicks


def test_a_move_with_long_rules_of_its_own_has_its_own_card():
    own = {"name": "Rite", "kind": "blow", "roll": "swing", "damage": "1d6"}
    short, long = (changed(sheet("toy"), own_moves={"rite": {**own, "text": "Chant. " * times}}) for times in (3, 80))
    assert "Rite" not in texts(compact(short))
    assert texts(compact(long))["Rite"].count("Chant.") == 80


@pytest.mark.parametrize("name", ["Mei", "Vera"])
def test_a_step_is_on_the_card_of_every_move_that_opens_it(name):
    who = named(name)
    steps = [move for move in who.playable_moves if move.manoeuvre.step]
    assert steps
    for family in families(who.playable_moves):
        openers = {move.id for move in family.moves if not move.manoeuvre.step}
        expected = {step for step in steps if openers & set(who.book.first_moves(step.id))}
        assert {move for move in family.moves if move.manoeuvre.step} == expected


def test_a_rule_that_most_moves_share_names_the_attack_that_lacks_it():
    moves = {f"own{n}": {"name": f"Own{n}", "kind": "blow", "roll": "swing", "damage": "1d6"} for n in range(5)}
    moves = {key: {**move, "lines": {} if key == "own4" else {"Beware": "It is loud"}} for key, move in moves.items()}
    who = changed(sheet("toy"), own_moves=moves)
    (card,) = cards_in(compact(who, map(who.move, moves)).data)
    assert "BewareItisloud(notOwn4)" in squeezed(text_of(card))


def test_a_gun_has_a_box_for_each_shot_and_the_fighter_has_boxes_for_each_pool():
    who = sheet("palladium", "--set hit_points=23 --set sdc=120 --weapon ion_pistol")
    page, *_ = read(compact(who).data)
    boxes = {}
    for card in page.outlines(SIZES["poker"]):
        boxes.setdefault(page.within(card)[0].text, sum(card.holds(box) for box in page.boxes))
    assert boxes["Ion Pistol"] == who.book.weapons["ion_pistol"].traits["payload"]
    # 120 S.D.C. is 24 boxes of five.
    assert boxes["Palladium"] == 24 + 23


@pytest.mark.parametrize(("maximum", "points"), [(1, 1), (40, 1), (41, 2), (120, 5), (240, 10), (99_999, 5000)])
def test_a_box_stands_for_a_round_number_that_keeps_a_pool_to_forty_boxes(maximum, points):
    assert points_a_box(maximum) == points


def test_a_spell_has_a_card_with_its_cost_its_rounds_and_what_it_changes():
    card = texts(compact(named("Wren")))["Magic strength"]
    # It lasts two rounds for each of her four levels.
    for part in ("10 P.P.E.", "8 rounds", "P.S. 9 → 30", "3d6 M.D."):
        assert squeezed(part) in card


def test_a_second_set_has_the_rescaled_cards_under_a_band_that_names_the_quality():
    wren = named("Wren")
    assert "MAGICSTRENGTH" not in "".join(texts(compact(wren)).values())
    cards = cards_in(compact(changed(wren, cards={"(set) magic_strength": True})).data)
    second = {card[0].text: squeezed(text_of(card)) for card in cards if "MAGIC STRENGTH" in text_of(card)}
    assert "3d6M.D." in second["Strikes"]
    assert second.keys().isdisjoint({"Laser Pistol", "Defences"})


def test_the_weapons_that_only_a_form_gives_have_cards_without_being_asked_for():
    assert {"Claws", "Fire Breath"} <= texts(compact(named("Cinder"))).keys()


def test_only_the_cards_that_changed_are_printed_again():
    who = named("Sable")
    assert record_printed(compact(who)) == []
    assert compact(who, only_changed=True).cards == 0
    assert texts(compact(changed(who, move_notes={"karate_kick": "Low."}), only_changed=True)).keys() == {"Kicks"}


def test_the_kept_order_and_choice_decide_the_deck():
    who = named("Ironjaw")
    kept = {"(kind) kick": True, "(fighter)": True, "(kind) grapple": False, "(weapon) sold": True}
    usual = [entry.name for entry in entries(who, "compact", "known")]
    assert usual[:4] == ["Ironjaw", "Strikes", "Kicks", "Grapples"]
    assert list(texts(compact(changed(who, cards=kept)))) == ["Kicks", "Strikes", "Ironjaw", *usual[4:]]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("system_id", system_ids())
def test_every_move_of_a_system_stays_inside_its_card_at_seven_points_or_more(system_id, size):
    printout = compact(example(system_id), "all", size=size, theme="ink-saving" if size == "bridge" else "colour")
    assert len(cards_in(printout.data, size)) == printout.cards
    assert printout.warnings == ()


def test_names_and_figures_of_any_length_stay_whole():
    own = {"kind": "blow", "roll": "swing", "damage": "1d6"}
    moves = {"a": {**own, "name": "Ж" * 200, "brief": "Ю" * 90}, "b": {**own, "name": "B", "effect": "Щ " * 60}}
    text = "".join(texts(compact(changed(sheet("toy"), own_moves=moves), size="poker")).values())
    assert min(text.count("Ж") / 200, text.count("Ю") / 90, text.count("Щ") / 60) >= 1


def test_each_back_names_its_compact_card():
    fronts, backs = read(compact(named("Ironjaw"), backs="long-edge").data)
    assert all(name in fronts.text and name in backs.text for name in ("Strikes", "Kicks", "Defences"))


def test_a_roll_with_a_number_to_reach_stays_on_one_line():
    lines = [run.text.strip() for card in cards_in(compact(named("Mei")).data) for run in card]
    assert any("≥" in line for line in lines)
    assert [line for line in lines if line.startswith("≥") or line.endswith("≥")] == []


def test_a_column_of_blood_is_not_headed_as_a_roll():
    assert listed(card_named(named("Vera"), "Blood"))["Heal Aggravated"]["Costs"] == "5 blood"


def test_one_long_figure_does_not_keep_a_card_with_room_in_small_type():
    (strikes,) = [card for card in cards_in(compact(named("Cinder")).data) if card[0].text == "Strikes"]
    assert next(run.points for run in strikes if run.text.startswith("Power Punch")) >= 8
