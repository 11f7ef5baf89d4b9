"""What came of a roll, as values that can be applied to a fighter."""

from dataclasses import dataclass

from sheetapp.dice import DiceSource, roll
from sheetapp.rules.value import Damage


@dataclass(frozen=True, slots=True)
class Hit:
    """Damage that reaches a fighter."""

    amount: int
    unit: str = ""
    """The name of one of the system's units, or nothing."""
    damage_type: str = ""
    soaked: bool = False
    """Whether the target's soak has been taken off already."""
    harmless: bool = False
    """Whether the amount only measures something, such as knockback, and wounds nobody."""
    strike: int | None = None
    """The attacker's total, for armour that a good enough strike gets past."""
    direct: bool = False
    """Whether it passes the body's outer pool, and goes straight to its last."""
    rolled_with: bool = False
    """Whether the target has rolled with it, which softens it."""
    soak: int | None = None
    """The target's soak, where it was typed and is not to be rolled."""
    on_attacker: bool = False
    """Whether it hurts whoever made the move."""
    words: str = ""
    """How the system says it, where the amount and the unit are not enough."""

    def __str__(self) -> str:
        return (
            self.words
            or f"{self.amount} {' '.join(filter(None, [self.unit, self.damage_type.replace('_', ' ')])) or 'damage'}"
        )


@dataclass(frozen=True, slots=True)
class Inflict:
    """A condition that befalls a fighter."""

    condition: str
    """The id of a flag in the system's situation."""
    rounds: int | None = None
    """None where it lasts as long as that flag usually does."""
    actions_lost: int = 0
    """Actions that it costs at once, besides what the flag itself does."""
    on_attacker: bool = False
    """Whether it befalls whoever made the move."""
    lifted: bool = False
    """Whether the condition ends instead."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """The result of playing a move out."""

    roll: str
    """The roll in a few words: "17 to hit", "3 successes"."""
    results: tuple[Hit | Inflict, ...] = ()
    """What it does to the target."""
    success: bool | None = None
    """None where it depends on a roll of the foe's that was not made."""
    notes: tuple[str, ...] = ()
    """Remarks such as "natural 20: critical"."""
    parts: tuple["Outcome", ...] = ()
    """One outcome for each shot or each target, where there are several."""
    part_name: str = ""
    """What each of the parts is: "shot" or "target"."""
    total: int | None = None
    """The number that was rolled, where others are compared with it, as for initiative."""
    defended: bool = False
    """Whether it failed because the foe's defence stopped it, and not because it missed."""

    @property
    def all_results(self) -> tuple[Hit | Inflict, ...]:
        """Return its own results and those of its parts."""
        return (*self.results, *(result for part in self.parts for result in part.all_results))

    @property
    def harm(self) -> str:
        """Return the damage in words, such as "14 M.D.", or nothing where none is done."""
        parts = (f"{self.part_name} {number}: {part.summary}" for number, part in enumerate(self.parts, 1))
        return "; ".join([*(str(each) for each in self.results if isinstance(each, Hit)), *parts])

    @property
    def summary(self) -> str:
        return ", ".join(filter(None, [self.roll, self.harm, *self.notes]))


def rolled_hit(damage: Damage, dice: DiceSource) -> Hit:
    """Roll some damage. A result below its least counts as that."""
    return Hit(max(damage.least, roll(damage.dice, dice, "Damage")), damage.unit or "")
