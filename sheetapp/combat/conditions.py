"""The switches that outlast a strike, such as being stunned, and the rounds that they last."""

from dataclasses import replace

from sheetapp.combat.fighter import Fighter
from sheetapp.combat.pools import counter_state, pools_with_role, set_left
from sheetapp.combat.result import switch_words
from sheetapp.dice import DiceSource, read_dice, roll
from sheetapp.english import counted
from sheetapp.rules.model import Setting
from sheetapp.sheet.outcome import Inflict


def set_switch(fighter: Fighter, field_id: str, setting: Setting | None, dice: DiceSource | None = None) -> Fighter:
    """Set a lasting switch. In a fight, a condition that has a duration gets it rolled, if there are dice."""
    field = fighter.book.situation[field_id]
    if leader := next((each for each, counter in fighter.book.counters.items() if counter.sets == field_id), None):
        # Otherwise the next point that the pool lost would put the switch back.
        pool, choices = counter_state(fighter, leader), list(field.choices)
        lost = choices.index(str(setting or field.start)) if choices else int(setting or 0)
        extra = max(0, pool.maximum - len(choices) + 1) if choices and lost > 1 else 0
        return set_left(fighter, pool, pool.maximum - lost - extra)
    situation = {each: value for each, value in fighter.current.situation.items() if each != field_id}
    if setting is None or setting == field.start:
        return set_duration(fighter.with_current(situation=situation), field_id, None)
    fighter = fighter.with_current(situation=situation | {field_id: setting})
    if not dice or field_id in fighter.current.rounds_left:
        return fighter
    if not (rounds := with_rolled_duration(fighter, Inflict(field_id), dice).rounds):
        return fighter
    lasting = set_duration(fighter, field_id, rounds)
    return lasting.logged(switch_words(field, setting), f"for {counted(rounds, 'round')}")


def set_duration(fighter: Fighter, field_id: str, rounds: int | None) -> Fighter:
    others = {each: left for each, left in fighter.current.rounds_left.items() if each != field_id}
    return fighter.with_current(rounds_left=others | {field_id: rounds} if rounds else others)


def with_rolled_duration(fighter: Fighter, condition: Inflict, dice: DiceSource) -> Inflict:
    """Roll the rounds of a condition that was given none, if its rules have dice for that and a fight is on."""
    field = fighter.book.situation.get(condition.condition)
    if condition.rounds or condition.lifted or not (field and field.duration and fighter.round):
        return condition
    return replace(condition, rounds=max(1, roll(read_dice(field.duration).dice, dice, field.name)))


def inflict(fighter: Fighter, result: Inflict) -> Fighter:
    """Put a condition on a fighter, or lift it. One that is on already keeps the longer of the two durations."""
    if (field := fighter.book.situation.get(result.condition)) is None:
        return fighter
    if result.lifted:
        return set_switch(fighter, result.condition, None).logged(field.name, "over")
    rounds = max(result.rounds or 0, fighter.current.rounds_left.get(result.condition, 0))
    fighter = set_duration(set_switch(fighter, result.condition, True), result.condition, rounds)
    for pool in pools_with_role(fighter, "actions")[:1]:
        fighter = set_left(fighter, pool, pool.left - result.actions_lost)
    return fighter.logged(field.name, f"for {counted(rounds, 'round')}" if rounds else "")


def expire_conditions(fighter: Fighter) -> tuple[Fighter, list[str]]:
    """End the switches that last no longer than this round. Also return the names of those whose rounds ran out."""
    fields, situation, rounds_left = fighter.book.situation, fighter.current.situation, fighter.current.rounds_left
    if not situation and not rounds_left:
        return fighter, []
    timed = [each for each, rounds in rounds_left.items() if rounds <= 1 and each in fields]
    brief = [each for each in situation if each in fields and each not in rounds_left and fields[each].lasts != "fight"]
    return fighter.with_current(
        situation={each: setting for each, setting in situation.items() if each not in (*timed, *brief)},
        rounds_left={each: rounds - 1 for each, rounds in rounds_left.items() if rounds > 1},
    ), [fields[each].name for each in timed]
