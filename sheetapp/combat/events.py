"""Everything that can happen in a fight, as values. A typed line or a click becomes one, and `apply` carries it out."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from sheetapp.combat import rounds
from sheetapp.combat.attack import Aim, resolve_attack
from sheetapp.combat.conditions import inflict, with_rolled_duration
from sheetapp.combat.costs import log_move_warnings, pay, spend
from sheetapp.combat.fight import Fight
from sheetapp.combat.fighter import Fighter
from sheetapp.combat.hits import heal, rest, take_hit
from sheetapp.combat.pools import pool_changes, pools
from sheetapp.combat.qualities import add_effect, switch_off, switch_on
from sheetapp.combat.result import move_words
from sheetapp.combat.state import Effect
from sheetapp.dice import Dice, DiceSource, roll
from sheetapp.sheet.move import Move
from sheetapp.sheet.outcome import Hit, Inflict


@dataclass(frozen=True)
class Start:
    """The fight starts."""


@dataclass(frozen=True)
class NextRound:
    """The next round begins, whoever still had a turn."""


@dataclass(frozen=True)
class NextTurn:
    """The turn passes."""


@dataclass(frozen=True)
class End:
    """The fight ends."""


@dataclass(frozen=True)
class FighterEvent:
    """Something that one fighter does, or that happens to them."""

    fighter_id: str


@dataclass(frozen=True)
class Take(FighterEvent):
    """The fighter is hit."""

    hit: Hit
    dice: Dice | None = None
    """Dice that are rolled for the hit's amount, where it was not typed as a number."""
    soften: bool = False
    """Whether the fighter tries the roll that halves it."""
    losses: Mapping[str, int] = field(default_factory=dict)
    """What pools lose, by their ids, where the player has typed over it."""


@dataclass(frozen=True)
class Heal(FighterEvent):
    """The body gets some points back."""

    amount: Dice
    damage_type: str = ""


@dataclass(frozen=True)
class Rest(FighterEvent):
    """The body is healed, and supplies are refilled."""


@dataclass(frozen=True)
class Spend(FighterEvent):
    """One pool loses or gains some points."""

    pool_id: str
    amount: int
    """Less than 0 is a gain."""


@dataclass(frozen=True)
class SwitchQuality(FighterEvent):
    """A quality is switched on or off."""

    quality_id: str
    on: bool


@dataclass(frozen=True)
class SetCondition(FighterEvent):
    """A condition is put on the fighter, or lifted."""

    condition: Inflict


@dataclass(frozen=True)
class AddEffect(FighterEvent):
    """A bonus or a penalty is added."""

    effect: Effect


@dataclass(frozen=True)
class Use(FighterEvent):
    """A move is paid for and does what needs no roll."""

    move: Move


@dataclass(frozen=True)
class SetInitiative(FighterEvent):
    """A typed initiative takes the place of this round's roll."""

    total: int


@dataclass(frozen=True)
class Delay(FighterEvent):
    """The fighter goes after everyone else for the rest of the round."""


@dataclass(frozen=True)
class Declare(FighterEvent):
    """The fighter says what they will do in this round."""

    words: str


@dataclass(frozen=True)
class Attack(FighterEvent):
    """The fighter makes a move at one or more targets."""

    move: Move
    aims: tuple[Aim, ...]


Event = Start | NextRound | NextTurn | End | FighterEvent


def _with_changes(before: Fighter, after: Fighter, what: str) -> Fighter:
    """Log what was done and the pools that it changed, ahead of any warnings that it brought."""
    head = before.logged(what, ", ".join(pool_changes(before, after))).log
    return replace(after, log=(*head, *after.log[len(before.log) :]))


def _apply_to_fighter(fighter: Fighter, event: FighterEvent, dice: DiceSource) -> Fighter:
    match event:
        case Take():
            hit = replace(event.hit, amount=max(0, roll(event.dice, dice, "Damage"))) if event.dice else event.hit
            return take_hit(fighter, hit, dice, event.soften, event.losses).fighter
        case Heal():
            return heal(fighter, max(0, roll(event.amount, dice, "Healing")), event.damage_type)
        case Rest():
            return rest(fighter)
        case Spend():
            pool = next(each for each in pools(fighter) if each.id == event.pool_id)
            if not event.amount:
                return fighter.logged(pool.name, "nothing changes")
            # A gun's pool is named after the gun, whereas its counter says what is counted.
            amount = fighter.book.counters.get(pool.key.partition(":")[0], pool.counter).amount_words(abs(event.amount))
            what = f"{'Spends' if event.amount > 0 else 'Gains'} {amount}"
            return _with_changes(fighter, spend(fighter, pool, event.amount), what)
        case SwitchQuality():
            return switch_on(fighter, event.quality_id, dice) if event.on else switch_off(fighter, event.quality_id)
        case SetCondition():
            return inflict(fighter, with_rolled_duration(fighter, event.condition, dice))
        case AddEffect():
            return add_effect(fighter, event.effect)
        case Use():
            paid = _with_changes(fighter, pay(fighter, event.move, dice), move_words(event.move))
            return log_move_warnings(paid, event.move)
        case Declare():
            return fighter.with_current(declared=event.words).logged("Declares", event.words)
    raise AssertionError(event)


def _spent_actions(before: Fighter, after: Fighter) -> bool:
    actions = [each for each, counter in before.book.counters.items() if counter.role == "actions"]
    return any(after.current.spent.get(each, 0) > before.current.spent.get(each, 0) for each in actions)


def apply(fight: Fight, event: Event, dice: DiceSource) -> Fight:
    """Return the fight after an event, or refuse with the cause. The result's `news` says what happened."""
    match event:
        case Start():
            return rounds.start(fight, dice)
        case NextRound():
            return rounds.next_round(fight, dice)
        case NextTurn():
            return rounds.next_turn(fight, dice)
        case End():
            return rounds.end(fight)
        case SetInitiative():
            return rounds.set_initiative(fight, event.fighter_id, event.total, dice)
        case Delay():
            return rounds.delay(fight, event.fighter_id)
        case Attack():
            return resolve_attack(fight, event.fighter_id, event.move, event.aims, dice)[0]
    before = fight.fighter(event.fighter_id)
    after = _apply_to_fighter(before, event, dice)
    if isinstance(event, Use | SwitchQuality | Spend) and _spent_actions(before, after):
        fight = rounds.note_action(fight, before.id)
    return fight.with_fighters(after)
