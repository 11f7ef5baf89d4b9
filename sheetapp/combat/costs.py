"""Paying for a move or a quality. Overspending warns and never blocks, since the GM has the last word."""

from collections.abc import Mapping

from sheetapp.combat.conditions import set_switch
from sheetapp.combat.fighter import Fighter, take_in_hand
from sheetapp.combat.pools import Pool, counter_state, set_left
from sheetapp.combat.result import Result
from sheetapp.dice import DiceSource, RandomDice
from sheetapp.sheet.move import Move
from sheetapp.sheet.scope import Scope

Cost = tuple[Pool, int]


def costs_of(fighter: Fighter, uses: Mapping[str, int | str], scope: Scope, level: int | None = None) -> list[Cost]:
    """Return what some `uses` take from each pool. Outside a fight, only pools that last are paid from."""
    costs = []
    for target, formula in uses.items():
        counter = scope.book.counters.get(counter_id := target.rpartition(".")[2])
        if counter and not target.startswith("situation.") and (fighter.round or counter.lasts == "always"):
            costs.append((counter_state(fighter, counter_id, scope), scope.compute(formula, level)))
    return [(pool, cost) for pool, cost in costs if cost]


def _move_costs(fighter: Fighter, move: Move) -> list[Cost]:
    costs = costs_of(fighter, move.manoeuvre.uses, move)
    emptied = move.manoeuvre.empties
    return [
        (pool, max(cost, pool.left) if pool.id in emptied else cost)
        for pool, cost in costs
        if pool.maximum or pool.counter.owed
    ]


def overspending(fighter: Fighter, move: Move) -> list[str]:
    """Return a warning for each cost that the next use of a move could not pay."""
    short = [(pool, cost) for pool, cost in _move_costs(fighter, move) if fighter.round and cost > max(0, pool.left)]
    return [f"{pool.name} left: {max(0, pool.left)}. The next use would take {cost}." for pool, cost in short]


def spend(fighter: Fighter, pool: Pool, cost: int, limited: bool = True) -> Fighter:
    """Take a cost from a pool; less than 0 refills it. If `limited`, it counts towards the pool's limit for a round."""
    counter = pool.counter
    if not pool.maximum and not counter.owed:
        return fighter.warned(f"There is no {pool.name} to pay {cost} from.") if cost > 0 else fighter
    if cost > max(0, pool.left) and counter.role != "body":
        owed = " The rest comes off the next round." * counter.owed
        fighter = fighter.warned(f"{pool.name} overspent: {max(0, pool.left)} left, and this took {cost}.{owed}")
    if limited and fighter.round and counter.per_round is not None and cost > 0:
        so_far = fighter.current.spent_this_round.get(pool.key, 0) + cost
        fighter = fighter.with_current(spent_this_round=fighter.current.spent_this_round | {pool.key: so_far})
        if so_far > (most := fighter.sheet.compute(counter.per_round)):
            fighter = fighter.warned(f"{pool.name}: {so_far} spent in this round, and the limit is {most}.")
    # Refilling a supply starts from empty, however far it was overspent.
    from_empty = cost < 0 and counter.role != "body" and not counter.owed
    return set_left(fighter, pool, (max(0, pool.left) if from_empty else pool.left) - cost)


def _set_switches(fighter: Fighter, move: Move) -> Fighter:
    for target, formula in move.manoeuvre.uses.items():
        field = move.book.situation.get(field_id := target.removeprefix("situation."))
        if field is None or field_id == target:
            continue
        if field.type == "choice" and formula in field.choices:
            fighter = set_switch(fighter, field_id, formula)
        elif field.type in ("flag", "integer") and (amount := move.compute(formula)):
            so_far = max(field.minimum, min(field.limit, move.number(target) + amount))
            fighter = set_switch(fighter, field_id, amount > 0 if field.type == "flag" else so_far)
    return fighter


def log_move_warnings(fighter: Fighter, move: Move) -> Fighter:
    """Log that a move is ruled out, if it is, or else each of its warnings."""
    barred = move.knowledge.barred
    for warning in [f"{move.title} is ruled out: {move.knowledge.origin}."] if barred else move.warnings:
        fighter = fighter.warned(warning)
    return fighter


def pay(fighter: Fighter, move: Move, dice: DiceSource | None = None) -> Fighter:
    """Spend a move's costs, take its weapon in hand, and do whatever it does without a roll."""
    for pool, cost in _move_costs(fighter, move):
        fighter = spend(fighter, pool, cost, limited=fighter.rules.counts_towards_limit(move, pool))
    fighter = _set_switches(take_in_hand(fighter, move), move)
    return fighter.rules.after_use(fighter, move, dice or RandomDice())


def use(fighter: Fighter, move: Move, result: Result | None = None, dice: DiceSource | None = None) -> Fighter:
    """Log a move and pay for it. Outside a fight a move is only being looked up, so nothing happens."""
    if not fighter.round:
        return fighter
    return pay(
        fighter.logged(result.what, result.outcome.summary) if result else fighter.logged(move.title), move, dice
    )
