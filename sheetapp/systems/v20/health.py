"""The health track: marking wounds on it, healing them, and what a full track means."""

from collections import Counter
from collections.abc import Mapping

from sheetapp.combat.fight_rules import Box, Status
from sheetapp.combat.fighter import Fighter
from sheetapp.combat.pools import counter_state, set_left
from sheetapp.dice import signed

WOUND_TYPES = ("bashing", "lethal", "aggravated")
"""The types of wound, from the lightest to the worst. A fighter's lasting marks hold a count of each."""
DAZED_NEXT_TURN = "dazed_next_turn"
"""The mark that a dazing blow leaves for the rest of its round."""

_BOX_MARKS = {"bashing": "/", "lethal": "X", "aggravated": "✱"}
_LATEST_TYPE = "latest_wound_type"
_PAST_THE_TRACK = {"dead": "Dead", "torpor": "In torpor"}


def is_vampire(fighter: Fighter) -> bool:
    return fighter.sheet.holds("field.nature=vampire")


def wounds_of(fighter: Fighter) -> dict[str, int]:
    """Return the number of wounds of each type.

    The health pool has the last word, since a player can type over it. Levels that were added or taken away like
    that are of the latest wound's type, and after that of the lightest.
    """
    marks, health = fighter.lasting.marks, counter_state(fighter, "health")
    wounds = {each: max(0, marks.get(each, 0)) for each in WOUND_TYPES}
    latest = WOUND_TYPES[marks.get(_LATEST_TYPE, 0) % len(WOUND_TYPES)]
    for each in (latest, *WOUND_TYPES):
        unaccounted = health.maximum - max(0, health.left) - sum(wounds.values())
        wounds[each] = max(0, wounds[each] + unaccounted)
    return wounds


def _past_the_track(fighter: Fighter) -> str | None:
    """Return "dead" or "torpor" for a fighter who was hurt with a full track, and whose track is still full."""
    marked = next((each for each in _PAST_THE_TRACK if fighter.lasting.marks.get(each)), None)
    return marked if marked and counter_state(fighter, "health").left <= 0 else None


def _with_wounds(fighter: Fighter, wounds: Mapping[str, int], latest: str, past_the_track: str | None) -> Fighter:
    marks = {
        **wounds,
        _LATEST_TYPE: WOUND_TYPES.index(latest),
        **{each: each == past_the_track for each in _PAST_THE_TRACK},
    }
    health = counter_state(fighter, "health")
    fighter = fighter.with_lasting(marks={key: int(count) for key, count in marks.items() if count})
    return set_left(fighter, health, health.maximum - sum(wounds.values()))


def mark_wounds(fighter: Fighter, levels: int, wound_type: str) -> Fighter:
    """Mark levels on the track. Those that do not fit count as further damage."""
    wounds, past_the_track = Counter(wounds_of(fighter)), _past_the_track(fighter)
    marked = min(levels, max(0, counter_state(fighter, "health").left))
    wounds[wound_type] += marked
    if further := levels - marked:
        if not is_vampire(fighter):
            worsened = min(further, wounds["bashing"])
            wounds.update(bashing=-worsened, lethal=worsened)
            past_the_track = "dead" if further > worsened else past_the_track
        else:
            past_the_track = "dead" if wound_type == "aggravated" else past_the_track or "torpor"
    return _with_wounds(fighter, wounds, wound_type, past_the_track)


def heal_wounds(fighter: Fighter, levels: int, wound_types: tuple[str, ...]) -> Fighter:
    """Clear up to this many levels, taking the given types in their order."""
    before = wounds_of(fighter)
    wounds = dict(before)
    for each in wound_types:
        healed = min(levels, wounds[each])
        wounds[each], levels = wounds[each] - healed, levels - healed
    return fighter if wounds == before else _with_wounds(fighter, wounds, "bashing", None)


def status_of(fighter: Fighter) -> Status:
    """Return the worst thing that is true of a fighter, from dead down to dazed."""
    situation, health = fighter.current.situation, counter_state(fighter, "health")
    if past_the_track := _past_the_track(fighter):
        return Status(past_the_track, _PAST_THE_TRACK[past_the_track], fallen=True)
    if situation.get("staked"):
        return Status("paralysed", "Paralysed", fallen=True)
    if health.maximum and health.left <= 0:
        return Status("incapacitated", "Incapacitated", fallen=True)
    if situation.get("dazed"):
        return Status("dazed", "Loses this turn")
    return Status("dazed", "Dazed: loses the next turn") if fighter.current.marks.get(DAZED_NEXT_TURN) else Status()


def boxes_of(fighter: Fighter) -> list[Box]:
    """Return the track from the top down, with the worst wounds first. Extra levels are extra Bruised boxes."""
    size, names = counter_state(fighter, "health").maximum, fighter.book.situation["wounds"].choices
    _, *usual, last = names
    levels = [*(usual[:1] * (size - len(usual) - 1) + usual)[: size - 1], last][:size]
    wounds = wounds_of(fighter)
    marks = [_BOX_MARKS[each] for each in reversed(WOUND_TYPES) for _ in range(wounds[each])]

    def penalty(level: str) -> str:
        dice = fighter.sheet.neutral.with_situation(wounds=level).number("stat.wound_penalty")
        return signed(dice) if dice else ""

    return [Box(names[level], mark, penalty(level)) for level, mark in zip(levels, marks + [""] * size, strict=False)]
