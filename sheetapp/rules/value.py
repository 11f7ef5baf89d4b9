"""Numbers and damage together with their breakdowns. A total is computed from its terms and never stored."""

from dataclasses import dataclass
from typing import NamedTuple

from sheetapp.dice import Amount, Dice, add, format_dice, signed
from sheetapp.lazy import cached_property
from sheetapp.rules.source import Source

DAGGER = "†"


class Term(NamedTuple):
    """One line in the breakdown of a number."""

    label: str
    amount: int
    skipped: str | None = None
    """Why it is shown and not counted."""
    ruling: str | None = None
    """The id of the ruling that it rests on."""
    group_label: str = ""
    """A short name under which terms are summed on a card: "Karate" for "Karate, level 7"."""
    warning: str | None = None
    source: Source | None = None
    tags: tuple[str, ...] = ()
    competes: bool = False
    """Whether it is one of several numbers of which only the best counts, and so is no bonus."""
    name: str | None = None
    """The name that it is the value of, such as "field.brawl". Rules test this, and never the label."""


@dataclass(frozen=True)
class Value:
    """A number, as the terms that add up to it."""

    terms: tuple[Term, ...]

    @cached_property
    def total(self) -> int:
        return sum(term.amount for term in self.terms if not term.skipped)

    @cached_property
    def rulings(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(term.ruling for term in self.terms if term.ruling and not term.skipped))

    def why(self, bonus: bool = True) -> str:
        """Return the breakdown in a few words: "Karate +2, P.P. +3", or "Judo 14, Levels +2" where it is no bonus."""
        sums: dict[str, int] = {}
        for term in self.terms:
            if not term.skipped:
                name = term.group_label or term.label
                sums[name] = sums.get(name, 0) + term.amount
        counted = [(name, amount) for name, amount in sums.items() if amount]
        return ", ".join(
            f"{name} {signed(amount) if bonus or place else format_dice(amount)}"
            for place, (name, amount) in enumerate(counted)
        )


class Step(NamedTuple):
    """One line in the breakdown of some damage."""

    label: str
    so_far: Amount
    """The damage once this step is taken; a skipped step leaves it as it was."""
    change: str = ""
    """What the step adds or would have added, such as "+11". Empty where it reshapes the dice."""
    skipped: str | None = None
    ruling: str | None = None
    warning: str | None = None


@dataclass(frozen=True, slots=True)
class Damage:
    """Damage dice, as the steps that lead to them."""

    steps: tuple[Step, ...]
    shorthand: Dice | None = None
    """Fewer dice with the same range and mean, to offer beside the real ones."""
    least: int = 0
    """The least that it does, whatever the dice show."""

    @staticmethod
    def start(label: str, amount: Amount, ruling: str | None = None, warning: str | None = None) -> "Damage":
        return Damage((Step(label, amount, ruling=ruling, warning=warning),))

    @property
    def amount(self) -> Amount:
        return self.steps[-1].so_far

    @property
    def dice(self) -> Dice:
        return self.amount.dice

    @property
    def unit(self) -> str | None:
        return self.amount.unit

    @property
    def rulings(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(step.ruling for step in self.steps if step.ruling and not step.skipped))

    def then(
        self, label: str, result: Dice | Amount, ruling: str | None = None, warning: str | None = None
    ) -> "Damage":
        """Add a step that reshapes the dice. Bare dice keep the unit."""
        amount = result if isinstance(result, Amount) else Amount(result, self.unit)
        return Damage((*self.steps, Step(label, amount, ruling=ruling, warning=warning)))

    def plus(self, label: str, extra: Dice | int, skipped: str | None = None, ruling: str | None = None) -> "Damage":
        """Add a step that adds dice or a number."""
        amount = self.amount if skipped else Amount(add(self.dice, extra), self.unit)
        return Damage((*self.steps, Step(label, amount, signed(extra), skipped, ruling)))

    def skip(
        self, label: str, reason: str, change: str = "", ruling: str | None = None, warning: str | None = None
    ) -> "Damage":
        """Add a step that is shown and not taken."""
        return Damage((*self.steps, Step(label, self.amount, change, reason, ruling, warning)))

    def __str__(self) -> str:
        return format_dice(self.amount)
