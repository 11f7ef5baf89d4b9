"""Applies effects in order: best, add, at_most, at_least, set."""

from collections.abc import Callable, Iterable, Sequence

from sheetapp.dice import Amount, mean, signed, tidy
from sheetapp.rules.rulebook import Rulebook
from sheetapp.rules.value import Damage, Term, Value
from sheetapp.sheet.effects import Effect, as_number
from sheetapp.sheet.scope import Scope
from sheetapp.sheet.standing import PLAYER, Carried

_LIMITS = ("at_most", "at_least", "set")


def _amount(effect: Effect) -> int:
    assert isinstance(effect.amount, int)
    return effect.amount


def _term(effect: Effect) -> Term:
    return Term(effect.label, _amount(effect), effect.skipped, effect.ruling, effect.source, effect.warning)


def _limit(effect: Effect, total: int) -> Term | None:
    """A cap or an override is one more term, so that the terms still add up. A cap that is not reached is none."""
    limit = _amount(effect)
    change = {"at_most": min(total, limit), "at_least": max(total, limit), "set": limit}[effect.operation] - total
    if not change and effect.operation != "set" and not effect.warning:
        return None
    words = {"at_most": "at most", "at_least": "at least", "set": "set to"}[effect.operation]
    return _term(effect)._replace(label=f"{effect.label}: {words} {tidy(limit)}", amount=change)


def _best(candidates: Sequence[Effect], lower: bool) -> list[Effect]:
    live = [each for each in candidates if not each.skipped]
    winner = (min if lower else max)(live, key=_amount, default=None)
    beaten = f"{winner.source} is as good or better" if winner else None
    return [each if each is winner else each._replace(skipped=each.skipped or beaten) for each in candidates]


def _gathered(adds: Iterable[Effect]) -> list[Effect]:
    """The levels of one carrier that are not counted, for one reason, need only one line."""
    gathered: list[Effect] = []
    for each in adds:
        last = gathered[-1] if gathered else None
        if (
            last
            and each.skipped
            and (each.skipped, each.source, each.ruling) == (last.skipped, last.source, last.ruling)
        ):
            gathered[-1] = last._replace(label=last.source, amount=_amount(last) + _amount(each))
        else:
            gathered.append(each)
    return gathered


def tally(
    scope: Scope,
    effects: Callable[[Carried, int], list[Effect]],
    target: str,
    base: Sequence[Effect],
    carried: Sequence[Carried],
    lower: bool = False,
) -> Value:
    """A player's override stands for the number in the neutral situation: a called shot still counts on top of it."""
    if not carried and not any(each.skipped or isinstance(each.amount, Amount) for each in base):
        return Value(tuple(map(_term, base)))
    found = list(base)
    limits = []
    for each in carried:
        if each.modifier.operation in _LIMITS:
            limits.append(each)
        else:
            found += effects(each, 0)
    found = [each if isinstance(each.amount, int) else as_number(each, target, scope) for each in found]
    adds = _gathered(each for each in found if each.operation == "add")
    limits.sort(key=lambda each: _LIMITS.index(each.modifier.operation))
    overrides = [each for each in limits if each.key == PLAYER and each.modifier.operation == "set"]
    rules = [each for each in limits if each not in overrides] if overrides else limits
    terms = [_term(each) for each in _best([each for each in found if each.operation == "best"], lower)]
    terms += [_term(each) for each in adds if not (overrides and each.situational)]

    def apply(chosen: Iterable[Carried], wanted: Callable[[Effect], bool] = bool) -> None:
        for one in chosen:
            total = Value(tuple(terms)).total
            limiting = (as_number(effect, target, scope) for effect in effects(one, total))
            terms.extend(filter(None, (_limit(effect, total) for effect in limiting if wanted(effect))))

    if overrides:
        apply(rules, lambda effect: not effect.situational)
        apply(overrides)
        typed = Value(tuple(terms)).total
        terms += [_term(each) for each in adds if each.situational]
        # A cap that the player chose to pass stays passed; one that they kept to still binds the situation.
        apply(rules, lambda effect: effect.situational or _limit(effect, typed) is None)
    else:
        apply(rules)
    return Value(tuple(sorted(terms, key=lambda term: bool(term.skipped))))


def best_dice(damage: Damage | None, found: Iterable[Effect], book: Rulebook) -> Damage | None:
    """Each `best` effect takes the place of the dice so far if its mean is higher."""
    for effect in (each for each in found if each.operation == "best"):
        dice = effect.dice
        if damage is None:
            damage = None if effect.skipped else Damage.start(effect.label, dice, effect.ruling, effect.warning)
            continue
        dice = Amount(dice.dice, dice.unit or damage.unit)
        better = mean(dice.dice) * book.worth(dice.unit) > mean(damage.dice) * book.worth(damage.unit)
        if better and not effect.skipped:
            damage = damage.then(effect.label, dice, effect.ruling, effect.warning)
        else:
            damage = damage.skip(
                effect.label, effect.skipped or "no better", tidy(dice.dice), effect.ruling, effect.warning
            )
    return damage


def added_dice(damage: Damage, found: Iterable[Effect]) -> Damage:
    """Each `add` effect in turn. One that names another unit is not counted."""
    for effect in (each for each in found if each.operation == "add"):
        dice = effect.dice
        skipped = effect.skipped or (f"it is in {dice.unit}" if dice.unit not in (None, damage.unit) else None)
        if skipped:
            damage = damage.skip(effect.label, skipped, signed(dice.dice), effect.ruling, effect.warning)
        else:
            damage = damage.plus(effect.label, dice.dice, ruling=effect.ruling)
    return damage


def set_dice(damage: Damage | None, found: Iterable[Effect]) -> Damage | None:
    """Each `set` effect takes the place of the dice so far, and keeps their unit unless it names one."""
    for effect in (each for each in found if each.operation == "set" and not each.skipped):
        if damage is None:
            damage = Damage.start(effect.label, effect.dice, effect.ruling)
        else:
            damage = damage.then(effect.label, Amount(effect.dice.dice, effect.dice.unit or damage.unit), effect.ruling)
    return damage
