"""An attack that goes from one fighter into others."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sheetapp.combat.conditions import inflict
from sheetapp.combat.costs import log_move_warnings, pay
from sheetapp.combat.fight import Fight
from sheetapp.combat.fight_rules import UNDEFENDED, Defence, Target
from sheetapp.combat.fighter import Fighter
from sheetapp.combat.hits import apply_result, take_hit
from sheetapp.combat.pools import pools
from sheetapp.combat.result import move_words
from sheetapp.combat.rounds import note_action
from sheetapp.dice import DiceSource
from sheetapp.problems import BadInput, no_such
from sheetapp.sheet.move import Move
from sheetapp.sheet.outcome import Hit, Inflict, Outcome
from sheetapp.sheet.system import Odds


@dataclass(frozen=True)
class Aim:
    """One target of an attack, and what has been chosen for them."""

    target_id: str
    defence_id: str | None = None
    """None stands for the target's best free defence."""
    soften: bool = False
    """Whether they try the roll that halves the hit."""
    losses: Mapping[str, int] = field(default_factory=dict)
    """What pools lose, by their ids, where the GM has typed over it."""


class TargetReport(NamedTuple):
    """What an attack did to one target."""

    target: Target
    """The target as they were before it."""
    outcome: Outcome
    steps: tuple[str, ...]
    """The path of its hits, in words."""


def defences_of(attack: Move, target: Fighter) -> list[Defence]:
    """Return all that a target can do about an attack, ending with nothing. The fallen can do only that."""
    return [*(() if target.rules.status(target).fallen else target.rules.defences(attack, target)), UNDEFENDED]


def target_of(fight: Fight, attack: Move, aim: Aim) -> Target:
    fighter = fight.fighter(aim.target_id)
    options = defences_of(attack, fighter)
    chosen = next((each for each in options if (each.id == aim.defence_id if aim.defence_id else each.free)), None)
    if chosen is None:
        problem = no_such("such defence as", aim.defence_id, (each.id for each in options))
        raise BadInput(f"for {fighter.name} against {attack.title}, {problem}")
    return Target(fighter, chosen)


def odds_against(fight: Fight, attack: Move, aim: Aim) -> Odds | None:
    """Return the chance that an attack lands on that very target."""
    target = target_of(fight, attack, aim)
    return target.fighter.rules.against(attack, target).odds


def _can_be_hurt(fighter: Fighter) -> bool:
    return any(pool.counter.role in ("layer", "body") for pool in pools(fighter))


def _land(
    attacker: Fighter, target: Fighter, outcome: Outcome, aim: Aim, dice: DiceSource
) -> tuple[Fighter, Fighter, tuple[str, ...]]:
    """Apply an outcome's results, and return the attacker, the target and the path of the hits."""
    steps: tuple[str, ...] = ()
    soften, losses = aim.soften, aim.losses
    for result in outcome.all_results:
        if result.on_attacker:
            attacker = (
                apply_result(attacker, result, dice)
                if isinstance(result, Inflict) or _can_be_hurt(attacker)
                else attacker
            )
        elif isinstance(result, Inflict):
            target = inflict(target, result)
        elif not result.harmless and not _can_be_hurt(target):
            target = target.warned(f"Has no pool that {result} could come off.")
        elif not result.harmless:
            tries = soften and target.rules.softening_move(target, result) is not None
            target, path = take_hit(target, result, dice, tries, losses)
            # A typed loss stands for the whole attack, so later hits add nothing to it.
            steps, soften, losses = (*steps, *path), False, dict.fromkeys(losses, 0)
    return attacker, target, steps


def _strike(
    fight: Fight, attacker_id: str, attack: Move, aims: Sequence[Aim], dice: DiceSource
) -> tuple[Fight, list[TargetReport]]:
    attacker, first = fight.fighter(attacker_id), len(dice.thrown)
    rules, targets = attacker.rules, [target_of(fight, attack, aim) for aim in aims]
    outcomes = rules.roll_attack(attack, targets, dice)
    defended = rules.defence_is_paid(dice.thrown[first:])
    for (struck, defence), outcome in zip(targets, outcomes, strict=True):
        how = f" ({defence.id.replace('_', ' ')})" if defence is not UNDEFENDED else ""
        attacker = attacker.logged(f"{move_words(attack)} at {struck.name}{how}", outcome.summary)
    # A house rule's move does not say how many it can hit, so it gets no warning.
    if targets[1:] and attack.book.is_shipped("manoeuvres", attack.id) and rules.is_for_one_target(attack):
        attacker = attacker.warned(f"{attack.title} is meant for one target, and each of these takes it in full.")
    fight, reports = fight.with_fighters(pay(log_move_warnings(attacker, attack), attack, dice)), []
    for aim, target, outcome in zip(aims, targets, outcomes, strict=True):
        struck, defence = fight.fighter(aim.target_id), target.defence
        if defence.move and defended and not defence.strikes_back:
            struck = pay(struck, defence.move, dice)
        attacker, struck, steps = _land(fight.fighter(attacker_id), struck, outcome, aim, dice)
        attacker, struck = rules.after_attack(attacker, attack, Target(struck, defence), outcome, dice)
        fight = fight.with_fighters(struck, attacker)
        reports.append(TargetReport(target, outcome, steps))
    return fight, reports


def resolve_attack(
    fight: Fight, attacker_id: str, attack: Move, aims: Sequence[Aim], dice: DiceSource
) -> tuple[Fight, list[TargetReport]]:
    """Roll an attack, each target's defence, the damage and any soak, and apply it all. The turn does not pass.

    The reports are for the targets in order, and then for the attacker, once for each target who strikes back.
    """
    ids = [aim.target_id for aim in aims]
    if attacker_id in ids or len(set(ids)) < len(ids):
        raise BadInput("each target must be named once, and cannot be the attacker.")
    fight, reports = _strike(note_action(fight, attacker_id), attacker_id, attack, aims, dice)
    for target, defence in [report.target for report in reports]:
        if defence.strikes_back and defence.move:
            fight, more = _strike(fight, target.id, defence.move, [Aim(attacker_id, UNDEFENDED.id)], dice)
            reports += more
    return fight, reports


def first_hit(outcome: Outcome) -> Hit | None:
    """Return the first of an outcome's results that wounds its target."""
    hits = (each for each in outcome.all_results if isinstance(each, Hit))
    return next((each for each in hits if not each.harmless and not each.on_attacker), None)
