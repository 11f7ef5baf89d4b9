"""One fighter: a sheet together with its state. Every change returns a new fighter."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from sheetapp.combat.state import SOLO, FighterState, Grip, LogEntry, RoundState
from sheetapp.lazy import cached_property
from sheetapp.rules.declarations import Counter
from sheetapp.rules.model import Setting
from sheetapp.rules.rulebook import Rulebook
from sheetapp.rules.source import Source
from sheetapp.sheet.move import Move
from sheetapp.sheet.sheet import Sheet, derive
from sheetapp.sheet.situation import usable_situation

if TYPE_CHECKING:
    from sheetapp.combat.fight_rules import FightRules


@dataclass(frozen=True)
class Fighter:
    """A character, or a copy of one, as things stand. `Fight.fighter` makes one."""

    id: str
    name: str
    base: Sheet
    """The character's sheet as it was built, with nothing of the fight in it."""
    lasting: FighterState = field(default_factory=FighterState)
    current: RoundState = field(default_factory=RoundState)
    round: int = 0
    log: tuple[LogEntry, ...] = ()
    """What has happened to this fighter since they were taken from the fight, for the fight's log."""

    @property
    def book(self) -> Rulebook:
        return self.base.book

    @property
    def rules(self) -> "FightRules":
        if rules := self.base.system.fight_rules:
            return rules
        from sheetapp.combat.fight_rules import FightRules

        return FightRules()

    @cached_property
    def sheet(self) -> Sheet:
        """Return the sheet as things stand: with the fight's weapons, style, qualities, switches and wounds."""
        current = self.current
        sheet = self._changed_sheet() if current.switched or current.effects or self.lasting.on else self.base
        situation = {**usable_situation(self.book, current.situation), **self._switches_set_by_pools(sheet)}
        return sheet.with_situation(**situation) if situation else sheet

    def _changed_sheet(self) -> Sheet:
        """Return the sheet with the fight's weapons, style, qualities and effects."""
        base, current, character = self.base, self.current, self.base.character
        owned = {"active_style": character.styles, "main_hand": character.weapons, "off_hand": character.weapons}
        grips: dict[str, str | None] = {
            grip: what for grip, what in current.switched.items() if what is None or what in owned[grip]
        }
        on = tuple(self.lasting.on)
        effects = [Source("effect", "", each.name, each.modifiers) for each in current.effects]
        # Most steps of a fight change no figure, so the sheet is kept for as long as these stay the same.
        key = ("fighting", *grips.items(), on, repr([(each.name, each.modifiers) for each in effects]))
        return base.cached(key, lambda: derive(base.system, character, {}, grips, on, effects))

    def _switches_set_by_pools(self, sheet: Sheet) -> dict[str, Setting]:
        """Return the switches that follow what a pool has lost, as a wound follows health levels."""
        found: dict[str, Setting] = {}
        for counter_id, counter in self.book.counters.items():
            if counter.sets and (lost := self.spent(counter).get(counter_id)):
                choices = list(self.book.situation[counter.sets].choices)
                # Levels beyond the usual number repeat the first step, and the last level is always the last step.
                extra = self.current.maximums.get(counter_id, sheet.compute(counter.maximum)) - len(choices) + 1
                step = len(choices) - 1 if lost >= len(choices) - 1 + extra else max(1, lost - max(0, extra))
                found[counter.sets] = choices[step] if choices else lost
        return found

    def spent(self, counter: Counter) -> dict[str, int]:
        """Return the losses, by key, of the state in which this counter's are kept."""
        return (self.lasting if counter.lasts == "always" else self.current).spent

    def with_lasting(self, **changes: Any) -> "Fighter":
        return replace(self, lasting=self.lasting.but(**changes))

    def with_current(self, **changes: Any) -> "Fighter":
        return replace(self, current=self.current.but(**changes))

    def logged(self, what: str, result: str = "", warning: bool = False) -> "Fighter":
        who = "" if self.id == SOLO else self.name
        entry = LogEntry(round=self.round, what=what, result=result, who=who, warning=warning)
        return replace(self, log=(*self.log, entry))

    def warned(self, warning: str) -> "Fighter":
        """Log a broken rule. It never blocks, since the GM has the last word."""
        return self.logged(warning, warning=True)


def unhurt(sheet: Sheet) -> Fighter:
    """Return a character as a fighter to whom nothing has happened, with the qualities that are on in this sheet."""
    return Fighter(SOLO, sheet.character.title, sheet, FighterState(on=dict.fromkeys(sheet.build.on)))


def switch_grip(fighter: Fighter, grip: Grip, what: str | None) -> Fighter:
    """Change a hand's weapon or the style. A weapon leaves the other hand, unless the character has a pair of them."""
    character, switched = fighter.base.character, fighter.current.switched | {grip: what}
    other: Grip = "off_hand" if grip == "main_hand" else "main_hand"
    single = grip != "active_style" and what not in (None, character.pair)
    if single and switched.get(other, getattr(character, other)) == what:
        switched[other] = None
    return fighter.with_current(
        switched={each: held for each, held in switched.items() if held != getattr(character, each)}
    )


def take_in_hand(fighter: Fighter, move: Move) -> Fighter:
    """Put the weapon that a move is made with into the main hand, if it is carried and is in neither."""
    now = fighter.sheet.character
    loose = move.weapon_id in now.weapons and move.weapon_id not in (now.main_hand, now.off_hand)
    return switch_grip(fighter, "main_hand", move.weapon_id) if loose else fighter
