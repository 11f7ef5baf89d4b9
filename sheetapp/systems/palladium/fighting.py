"""Palladium's rules for a fight: being hit, the passes of a round, and attacks on a target."""

from collections.abc import Sequence
from dataclasses import replace

from sheetapp.combat.costs import pay
from sheetapp.combat.fight_rules import Defence, FightRules, HitTaken, Status, Target
from sheetapp.combat.fighter import Fighter
from sheetapp.combat.hits import apply_result
from sheetapp.combat.pools import Pool, counter_state, set_left
from sheetapp.dice import DiceSource
from sheetapp.sheet.move import Move
from sheetapp.sheet.outcome import Hit, Inflict, Outcome
from sheetapp.systems.palladium import layers
from sheetapp.systems.palladium.defences import aimed_at, defences_against
from sheetapp.systems.palladium.recovering import recovery_made, with_recovery
from sheetapp.systems.palladium.rolling import FOE_DEFENCE, FOE_GRIP, RolledHit, roll_counter


def _least_alive(fighter: Fighter) -> int:
    return -fighter.sheet.number("field.pe")


def _with_repeated_knockdown(outcome: Outcome, target: Fighter) -> Outcome:
    """Charge a fighter who is down already for another knockdown. The condition itself costs an attack only once."""
    if not target.sheet.holds("situation.knocked_down"):
        return outcome
    results = (
        replace(each, actions_lost=each.actions_lost + 1)
        if isinstance(each, Inflict) and each.condition == "knocked_down"
        else each
        for each in outcome.results
    )
    return replace(outcome, results=tuple(results))


def _after_counter(attacker: Fighter, defender: Fighter, move: Move, dice: DiceSource) -> tuple[Fighter, Fighter]:
    """Land what a defence that has worked does to the attacker, and return the attacker and the defender."""
    outcome = _with_repeated_knockdown(roll_counter(move, dice), attacker)
    defender = defender.logged(f"{move.name} at {attacker.name}", outcome.summary)
    for result in outcome.results:
        if result.on_attacker:
            defender = apply_result(defender, result, dice)
        elif isinstance(result, Inflict) or layers.layers_of(attacker) or layers.body_of(attacker):
            attacker = apply_result(attacker, result, dice)
    return attacker, defender


class PalladiumFight(FightRules):
    """The rules of a fight, in which everyone takes one action in turn until all are spent."""

    hit_details = frozenset({"strike", "rolled"})
    defender_throws = frozenset({FOE_DEFENCE, FOE_GRIP})

    def layers(self, fighter: Fighter) -> Sequence[Pool]:
        return [each.pool for each in layers.layers_of(fighter)]

    def status(self, fighter: Fighter) -> Status:
        life = layers.life_of(fighter)
        if life is None or life.left > 0:
            return Status()
        if life.left < _least_alive(fighter):
            return Status("dead", "Dead", fallen=True)
        return Status("coma", "In a coma", fallen=True)

    def take_hit(self, fighter: Fighter, hit: Hit, dice: DiceSource) -> HitTaken:
        return layers.take_hit(fighter, hit)

    def softening_move(self, fighter: Fighter, hit: Hit) -> Move | None:
        move = fighter.sheet.move("roll_with_punch")
        if isinstance(hit, RolledHit):
            if not hit.is_blunt:
                return None
            move = move.with_situation(foe_natural_20=hit.natural == 20)
        return move if hit.strike is None else move.with_situation(foe_strike=hit.strike)

    def body(self, fighter: Fighter) -> Sequence[Pool]:
        return layers.body_of(fighter)

    def acts_last(self, fighter: Fighter) -> bool:
        return any(fighter.current.situation.get(each) for each in ("knocked_down", "stunned"))

    def break_tie(self, tied: Sequence[Fighter], dice: DiceSource) -> Sequence[Fighter]:
        """Order those who are tied by rolling again, as often as it takes."""
        by_total: dict[int, list[Fighter]] = {}
        for each in tied:
            total = dice.total(1, 20, f"{each.name}'s tied initiative") + each.sheet.number("stat.initiative")
            by_total.setdefault(total, []).append(each.logged("Rolls again for a tie", str(total)))
        groups = (by_total[total] for total in sorted(by_total, reverse=True))
        return [each for group in groups for each in (self.break_tie(group, dice) if group[1:] else group)]

    def next_pass(self, fighter: Fighter, earliest: int) -> int | None:
        """Return the pass of a fighter's next action. One that has gone early, as on a dodge, takes its turn along."""
        actions = counter_state(fighter, "actions")
        gone = actions.maximum - actions.left + bool(fighter.current.situation.get("knocked_down"))
        return max(earliest, gone + 1) if actions.left > 0 else None

    def pass_words(self, number: int) -> str:
        return f"Pass {number}"

    def after_idle_turn(self, fighter: Fighter, pass_number: int) -> Fighter:
        # An action that went during the turn itself, on a dodge or to a knockdown, has paid for it.
        if self.next_pass(fighter, pass_number) != pass_number:
            return fighter
        actions = counter_state(fighter, "actions")
        return set_left(fighter, actions, actions.left - 1).logged("Lets an action go by")

    def is_attack(self, move: Move) -> bool:
        return not move.labels.isdisjoint(("attack", "roll.tighten", "roll.keep", "roll.escape"))

    def is_for_one_target(self, attack: Move) -> bool:
        return attack.labels.isdisjoint(("burst_fire", "roll.blast")) and not attack.holds("weapon.kind=flamethrower")

    def defences(self, attack: Move | None, target: Fighter) -> Sequence[Defence]:
        return defences_against(attack, target)

    def against(self, attack: Move, target: Target) -> Move:
        return aimed_at(attack, target)

    def roll_attack(self, attack: Move, targets: Sequence[Target], dice: DiceSource) -> Sequence[Outcome]:
        outcomes = zip(super().roll_attack(attack, targets, dice), targets, strict=True)
        return [
            _with_repeated_knockdown(with_recovery(attack, target, outcome, dice), target.fighter)
            for outcome, target in outcomes
        ]

    def after_attack(
        self, attacker: Fighter, attack: Move, target: Target, outcome: Outcome, dice: DiceSource
    ) -> tuple[Fighter, Fighter]:
        struck, defence = target.fighter, target.defence.move
        if recovery := recovery_made(target, outcome):
            struck = pay(struck, recovery, dice)
        counters = defence and not defence.labels.isdisjoint(("automatic", "combination"))
        if defence and counters and outcome.defended:
            return _after_counter(attacker, struck, defence, dice)
        kills = "death_blow" in attack.labels and attack.holds("ruling.death_blow=fatal")
        if kills and outcome.success is not False and (life := layers.life_of(struck)):
            struck = set_left(struck, life, min(life.left, _least_alive(struck) - 1)).logged(attack.name, "Dead")
        return attacker, struck
