"""V20's rules for a fight. The order of turns is here, and the other modules of this package hold the rest."""

from collections.abc import Mapping, Sequence

from sheetapp.combat.conditions import set_switch
from sheetapp.combat.fight_rules import Box, Defence, FightRules, HitTaken, Status, Target
from sheetapp.combat.fighter import Fighter
from sheetapp.combat.pools import Pool, counter_state, set_left
from sheetapp.dice import DiceSource
from sheetapp.sheet.move import Move
from sheetapp.sheet.outcome import Hit, Outcome
from sheetapp.systems.v20 import being_hit, health, spending
from sheetapp.systems.v20.targets import (
    DEFENCE_THROW,
    TACKLED_NEXT_TURN,
    after_attack,
    against,
    defences_against,
    is_attack,
    roll_attack,
)


class StorytellerFightRules(FightRules):
    """A turn has one pass for everyone's ordinary actions, and then one for each of Celerity's extra actions."""

    hit_details = frozenset({"soak"})
    declares = True
    defender_throws = frozenset({DEFENCE_THROW})

    def status(self, fighter: Fighter) -> Status:
        return health.status_of(fighter)

    def wounds(self, fighter: Fighter) -> Mapping[str, int]:
        return health.wounds_of(fighter)

    def track(self, fighter: Fighter) -> Sequence[Box]:
        return health.boxes_of(fighter)

    def take_hit(self, fighter: Fighter, hit: Hit, dice: DiceSource) -> HitTaken:
        return being_hit.take_hit(fighter, hit, dice)

    def heal(self, fighter: Fighter, amount: int, damage_type: str = "") -> Fighter:
        """Heal wounds of one type, or else the lightest first."""
        wound_types = (being_hit.wound_type(fighter, damage_type),) if damage_type else health.WOUND_TYPES
        return health.heal_wounds(fighter, amount, wound_types)

    def counts_towards_limit(self, move: Move, pool: Pool) -> bool:
        return "tag.outside_the_limit" not in move.labels

    def after_use(self, fighter: Fighter, move: Move, dice: DiceSource) -> Fighter:
        return spending.after_paying(fighter, move)

    def begin_round(self, fighter: Fighter, before: Fighter) -> Fighter:
        """Bring in what the last turn's tackles and dazing blows have left for this one."""
        if before.current.marks.get(TACKLED_NEXT_TURN):
            fighter = set_switch(fighter, "tackled", True)
        if before.current.marks.get(health.DAZED_NEXT_TURN) and not self.status(fighter).fallen:
            fighter = set_switch(fighter, "dazed", True).logged("Dazed", "loses this turn")
            fighter = set_left(fighter, counter_state(fighter, "actions"), 0)
        return fighter

    def break_tie(self, tied: Sequence[Fighter], dice: DiceSource) -> Sequence[Fighter]:
        """Put the higher initiative rating first."""
        return sorted(tied, key=lambda fighter: -fighter.sheet.number("stat.initiative"))

    def next_pass(self, fighter: Fighter, earliest: int) -> int | None:
        if fighter.current.situation.get("dazed"):
            return None
        return earliest if earliest == 1 or counter_state(fighter, "extra_actions").left > 0 else None

    def pass_words(self, number: int) -> str:
        return "Extra actions" if number > 1 else ""

    def after_idle_turn(self, fighter: Fighter, pass_number: int) -> Fighter:
        """Take an extra action that is not used. An ordinary action is kept, since it can still be a defence."""
        extra = counter_state(fighter, "extra_actions")
        return set_left(fighter, extra, extra.left - 1) if pass_number > 1 else fighter

    def is_attack(self, move: Move) -> bool:
        return is_attack(move)

    def is_for_one_target(self, attack: Move) -> bool:
        return "targets" not in attack.switches and attack.labels.isdisjoint(("multiple_shots", "two_weapons"))

    def defences(self, attack: Move | None, target: Fighter) -> Sequence[Defence]:
        return defences_against(attack, target)

    def against(self, attack: Move, target: Target) -> Move:
        return against(attack, target)

    def roll_attack(self, attack: Move, targets: Sequence[Target], dice: DiceSource) -> Sequence[Outcome]:
        return roll_attack(attack, targets, dice)

    def after_attack(
        self, attacker: Fighter, attack: Move, target: Target, outcome: Outcome, dice: DiceSource
    ) -> tuple[Fighter, Fighter]:
        return after_attack(attacker, attack, target.fighter, bool(outcome.success), dice)
