"""Plays a move out with dice."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from sheetapp.dice import DiceSource, format_dice
from sheetapp.english import counted
from sheetapp.rules.value import Damage
from sheetapp.sheet.move import Move
from sheetapp.sheet.outcome import Hit, Inflict, Outcome, rolled_hit
from sheetapp.sheet.sheet import Sheet
from sheetapp.systems.palladium import d20
from sheetapp.systems.palladium.damage import has_switch, is_powered, pull_of, switched_on, unpulled_damage
from sheetapp.systems.palladium.punch import HP, full_punch
from sheetapp.systems.palladium.weapons import does_weapons_damage, with_other_hand

FOE_DEFENCE, FOE_GRIP = "Foe's defence", "Foe's grip"
"""The purposes of the dice that the foe throws."""
"""How the note begins on an attack that a defence has stopped."""


@dataclass(frozen=True, slots=True)
class RolledHit(Hit):
    """A hit that was rolled here, and not typed, so that more is known of it."""

    natural: int | None = None
    """The face of the d20 that made it."""
    is_blunt: bool = False
    """Whether it is a blunt blow in melee, which is all that can be rolled with."""


def is_blunt(move: Move) -> bool:
    """Return whether the move is a blunt blow in melee."""
    if not move.labels.isdisjoint(("roll.firing", "missile", "roll.hug", "roll.tighten")):
        return False
    return "armed" not in move.labels or move.holds("weapon.kind=blunt|staff|shield|chain|other")


def sweeps_a_weaker_foe(move: Move) -> bool:
    """Return whether the move is a super strong fighter's sweep at a foe who is not."""
    return "sweep" in move.labels and full_punch(move.sheet) is not None and not switched_on(move, "foe_as_strong")


def _knockdown(move: Move, natural: int) -> tuple[Inflict, str]:
    lucky_sweep = natural == 20 and "sweep" in move.labels
    if is_powered(move) or "power_slam" in move.labels or lucky_sweep or sweeps_a_weaker_foe(move):
        # The condition itself costs one attack.
        return Inflict("knocked_down", actions_lost=1), "critical knockdown: two attacks lost"
    return Inflict("knocked_down"), "knockdown: one attack lost"


def _effects_of_hit(move: Move, natural: int, dice: DiceSource) -> Iterator[tuple[Inflict | None, str]]:
    """Yield what a hit does besides its damage: the condition, if there is one, and the words for it."""
    can_stun = has_switch(move, "called") and move.labels.isdisjoint(("back_flip_attack", "roll.firing", "roll.blast"))
    called = move.lookup("situation.called") if can_stun else None
    by_hand = "knockout" in move.labels or (
        "kind.strike" in move.labels and move.labels.isdisjoint(("head_butt", "unaided"))
    )
    if natural == 20 and by_hand and move.holds("flag.boxer_knockout"):
        melees = dice.total(1, 6, "Melees knocked out")
        yield Inflict("stunned", melees), f"knocked out for {counted(melees, 'melee')}"
    elif "knockout" in move.labels or called in ("head", "vitals"):
        melees = dice.total(1, 4, "Melees stunned") + 4 * (called == "vitals")
        yield Inflict("stunned", melees), f"stunned for {counted(melees, 'melee')}"
    if "knockdown" in move.labels:
        yield _knockdown(move, natural)
    if "entangle" in move.labels:
        yield Inflict("entangled"), "entangled"
    elif not move.labels.isdisjoint(("roll.hold", "roll.hug")):
        yield Inflict("held"), "held"
        yield Inflict("holding", on_attacker=True), ""
    if "death_blow" in move.labels:
        yield None, "death blow: " + ("it kills" if move.holds("ruling.death_blow=fatal") else "direct to hit points")


def _hit(move: Move, damage: Damage, dice: DiceSource, natural: int | None) -> Hit:
    """Roll one blow's damage, with all that armour and resistances need to know of it."""
    damage_type = move.lookup("move.damage_type")
    if damage_type == "ordinary" and does_weapons_damage(move.manoeuvre):
        damage_type = move.lookup("weapon.damage_type")
    return RolledHit(
        rolled_hit(damage, dice).amount,
        damage.unit or "",
        damage_type="" if damage_type == "ordinary" else str(damage_type),
        strike=None if natural is None else natural + move.number("move.bonus"),
        direct="death_blow" in move.labels or damage.unit == HP,
        natural=natural,
        is_blunt=is_blunt(move),
    )


def _roll_damage(move: Move, dice: DiceSource, natural: int | None = None) -> tuple[tuple[Hit, ...], list[str]]:
    """Roll any pull, and then the damage of each weapon. Return the hits, and a note on the pull."""
    blows, notes, pulled = [move, *filter(None, [with_other_hand(move)])], [], True
    if move.damage and pull_of(move) != "full":
        pull = move.sheet.move("pull_punch").with_situation(modifier=0)
        total = dice.total(1, 20, "Pull punch") + pull.number("move.bonus")
        pulled = total >= pull.number("move.target")
        notes = [f"pulled with {format_dice(total)}" if pulled else f"pull failed with {format_dice(total)}"]
    damages = ((each, each.damage if pulled else unpulled_damage(each)) for each in blows)
    return tuple(_hit(each, damage, dice, natural) for each, damage in damages if damage), notes


def _roll_attack(move: Move, dice: DiceSource) -> Outcome:
    natural, bonus, foe = dice.total(1, 20, "To hit"), move.number("move.bonus"), move.given("foe_defence")
    said, needed = f"{format_dice(natural + bonus)} to hit", move.number("move.natural")
    if not d20.is_on_target(move, natural):
        why = "natural 1" if natural == 1 else f"under {d20.lowest_hit(move)}"
        return Outcome(said, success=False, notes=(f"a miss: {why}",))
    if natural < needed and "death_blow" not in move.labels:
        return Outcome(said, success=False, notes=(f"no effect: it needed a natural {needed}",))
    if foe is not None:
        foe_natural = dice.total(1, 20, FOE_DEFENCE)
        said += f" against {format_dice(foe_natural + foe)}"
        if not d20.beats_defence(natural, bonus, foe_natural, foe):
            return Outcome(
                said, success=False, notes=("defended" + " with a natural 20" * (foe_natural == 20),), defended=True
            )
    if natural < needed:
        punch = move.sheet.move("standard_punch")
        punch = punch.with_situation(power=False, critical=d20.is_critical(punch, natural), behind=False, pull="full")
        hits, _ = _roll_damage(punch, dice, natural)
        return Outcome(said, hits, False, (f"a plain punch: it needed a natural {needed}",), total=natural + bonus)
    notes = []
    if d20.is_critical(move, natural):
        move, notes = move.with_situation(critical=True), [f"natural {natural}: critical"]
    hits, pulled = _roll_damage(move, dice, natural)
    effects = list(_effects_of_hit(move, natural, dice))
    results: tuple[Hit | Inflict, ...] = (*hits, *(condition for condition, _ in effects if condition))
    notes += [*pulled, *(words for _, words in effects if words)]
    return Outcome(said, results, None if foe is None else True, tuple(notes), total=natural + bonus)


def _roll_combination(move: Move, dice: DiceSource) -> Outcome:
    """Roll the defence on a bare d20, and then the strike unless the defence is known to have failed."""
    defence, foe_strike = d20.combination_defence(move), d20.foe_strike_words(move)
    natural = dice.total(1, 20, defence.capitalize())
    said = f"{natural} to {defence}" + (f" {foe_strike}" if foe_strike else "")
    if foe_strike and not d20.defence_works(move, natural):
        return Outcome(said, success=False, notes=(f"the {defence} fails: you are hit, and do not strike",))
    strike = _roll_attack(move, dice)
    return replace(strike, roll=f"{said}, then {strike.roll}")


def _conditions_after(move: Move, success: bool | None) -> Iterator[Inflict]:
    """Yield the conditions that an automatic move brings about, or that a contest over a grip ends."""
    if "automatic" in move.labels and success is not False:
        if "knockdown" in move.labels:
            yield Inflict("knocked_down")
        if "automatic_hold" in move.labels:
            yield from (Inflict("held"), Inflict("holding", on_attacker=True))
    escaped = "roll.escape" in move.labels and success is True
    if escaped or ("roll.keep" in move.labels and success is False):
        yield from (Inflict(each, on_attacker=escaped, lifted=True) for each in ("held", "entangled"))
        yield Inflict("holding", on_attacker=not escaped, lifted=True)


def _roll_defence_or_contest(move: Move, dice: DiceSource) -> Outcome:
    natural = dice.total(1, 20, move.name)
    total = natural + move.number("move.bonus")
    said, success = format_dice(total), None
    if "target" in move.manoeuvre.values:
        said, success = f"{said} against {move.number('move.target')}", total >= move.number("move.target")
    elif strike := d20.foe_strike_words(move):
        said, success = f"{said} against {strike}", d20.defence_works(move, natural)
    elif (grip := move.given("foe_grip")) is not None:
        theirs = dice.total(1, 20, FOE_GRIP) + grip
        said, success = f"{said} against {theirs}", d20.wins_contest(move, total, theirs)
    notes = ["natural 20"] if natural == 20 and "tag.defence" in move.labels else []
    notes += [] if success is None else ["success" if success else "failure"]
    hits = (_hit(move, move.damage, dice, natural),) if move.damage and success is not False else ()
    return Outcome(said, (*hits, *_conditions_after(move, success)), success, tuple(notes))


def roll_counter(move: Move, dice: DiceSource) -> Outcome:
    """Roll what an automatic or a combination move does to the attacker, once its defence has worked."""
    if "combination" in move.labels:
        return _roll_attack(move, dice)
    hits = (_hit(move, move.damage, dice, None),) if move.damage else ()
    return Outcome("", (*hits, *_conditions_after(move, success=True)))


def play_out(move: Move, dice: DiceSource) -> Outcome | None:
    """Roll a move from start to finish, or return None if it has nothing to roll."""
    if d20.needs_no_roll(move):
        hits, notes = _roll_damage(move, dice)
        return Outcome("", hits, notes=tuple(notes)) if hits else None
    if "attack" not in move.labels:
        return _roll_defence_or_contest(move, dice)
    return _roll_combination(move, dice) if "combination" in move.labels else _roll_attack(move, dice)


def initiative_of(sheet: Sheet, dice: DiceSource) -> Outcome:
    """Roll initiative, unless the fighter has lost it."""
    if sheet.holds("situation.stunned"):
        return Outcome("No initiative", notes=("stunned",))
    if sheet.holds("situation.knocked_down"):
        return Outcome("Acts last", notes=("knocked down",))
    total = dice.total(1, 20, "Initiative") + sheet.number("stat.initiative")
    return Outcome(f"Initiative {format_dice(total)}", total=total)
