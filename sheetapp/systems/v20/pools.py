"""Pools of d10s, counted exactly and read from their faces. Nothing here knows of a character."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from sheetapp.dice import DiceSource, Distribution

SIDES = 10
STANDARD = 6
"""The difficulty of damage, of soak and of the foe's defence."""


@dataclass(frozen=True, slots=True)
class Pool:
    dice: int
    difficulty: int = STANDARD
    ones: bool = True
    """Each 1 takes a success away."""
    specialty: bool = False
    willpower: bool = False

    def worth(self, face: int) -> int:
        if face >= self.difficulty:
            return 2 if self.specialty and face == SIDES else 1
        return -1 if self.ones and face == 1 else 0

    def count(self, faces: Sequence[int]) -> int:
        """Net successes, never below 0."""
        return max(0, sum(map(self.worth, faces))) + self.willpower

    def botched(self, faces: Sequence[int]) -> bool:
        return not self.willpower and 1 in faces and max(faces) < self.difficulty

    def roll(self, source: DiceSource, purpose: str) -> int:
        return self.count(source.faces(self.dice, SIDES, purpose))

    @property
    def botch(self) -> Fraction:
        """Every die fails, less the rolls in which none of them shows a 1."""
        failing = self.difficulty - 1
        return Fraction(0 if self.willpower else failing**self.dice - (failing - 1) ** self.dice, SIDES**self.dice)


def _power(die: Sequence[int], dice: int) -> list[int]:
    """A polynomial's power by Miller's recurrence, which takes one pass and not one pass for each die."""
    ways = [die[0] ** dice]
    for place in range(1, (len(die) - 1) * dice + 1):
        steps = range(1, min(place, len(die) - 1) + 1)
        ways.append(
            sum((step * (dice + 1) - place) * die[step] * ways[place - step] for step in steps) // (place * die[0])
        )
    return ways


@lru_cache(maxsize=512)
def successes(pool: Pool) -> Distribution:
    worths = [pool.worth(face) for face in range(1, SIDES + 1)]
    least = min(worths)
    ways = _power([worths.count(worth) for worth in range(least, max(worths) + 1)], pool.dice)
    net = Distribution({total: count for total, count in enumerate(ways, least * pool.dice) if count})
    return net.map(lambda total: max(0, total) + pool.willpower)


def less(mine: int, theirs: int) -> int:
    return max(0, mine - theirs)


@dataclass(frozen=True, slots=True)
class Attack:
    pool: Pool
    defence: Pool
    targets: int = 1

    def share(self, rolled: int, target: int = 0) -> int:
        """Successes are dealt round the targets one at a time."""
        return (rolled + self.targets - 1 - target) // self.targets


@lru_cache(maxsize=256)
def margins(attack: Attack, target: int = 0) -> Distribution:
    """The successes that are left after one target's defence."""
    shares = successes(attack.pool).map(lambda rolled: attack.share(rolled, target))
    return shares.combine(successes(attack.defence), less)


@dataclass(frozen=True, slots=True)
class Blow:
    """What follows a hit."""

    dice: int
    ones: bool
    soak: Pool
    halved: bool

    def damage(self, margin: int) -> Pool:
        return Pool(self.dice + margin - 1, ones=self.ones)

    def levels(self, damage: int, soaked: int) -> int:
        return less(damage, soaked) // (2 if self.halved else 1)


def health_levels(hits: Distribution, blow: Blow) -> Distribution:
    """From the margins of an attack, misses included."""
    miss = Distribution({0: 1})
    damage = Distribution.mixed(
        (ways, successes(blow.damage(margin)) if margin else miss) for margin, ways in hits.ways.items()
    )
    return damage.combine(successes(blow.soak), blow.levels)


def mean_levels(hits: Distribution, blow: Blow) -> float:
    """The mean of `health_levels`, from parts that most of a character's moves share."""
    chances = hits.chances().items()
    return sum(
        chance * _mean_of_hit(Blow(blow.dice + margin - 1, blow.ones, blow.soak, blow.halved))
        for margin, chance in chances
        if margin
    )


@lru_cache(maxsize=4096)
def _mean_of_hit(blow: Blow) -> float:
    return float(successes(blow.damage(1)).combine(successes(blow.soak), blow.levels).mean)
