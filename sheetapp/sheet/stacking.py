"""Stacks modifiers into a number or into damage, in this order: best, add, at_most, at_least, set."""

from collections.abc import Iterable, Sequence

from sheetapp.dice import Amount, format_dice, mean, signed
from sheetapp.rules.declarations import Stat
from sheetapp.rules.rulebook import Rulebook
from sheetapp.rules.source import SourcedModifier
from sheetapp.rules.value import Damage, Term, Value
from sheetapp.sheet.applying import AppliedModifier, apply_modifier, as_number
from sheetapp.sheet.scope import Scope

_LIMITS = {"at_most": "at most", "at_least": "at least", "set": "set to"}


def _amount(applied: AppliedModifier) -> int:
    assert isinstance(applied.amount, int)
    return applied.amount


def _term(each: AppliedModifier) -> Term:
    shown = each.label, _amount(each), each.skipped, each.ruling, each.group_label, each.warning
    return Term(*shown, each.source, each.tags, each.competes or each.operation == "best", each.name)


def _limit_term(applied: AppliedModifier, total: int) -> Term | None:
    """Return a cap or an override as one more term, so that the terms still add up. A cap not reached gives None."""
    limit, operation = _amount(applied), applied.operation
    unreached = total <= limit if operation == "at_most" else operation == "at_least" and total >= limit
    if unreached and not applied.warning:
        return None
    label = f"{applied.label}: {_LIMITS[operation]} {format_dice(limit)}"
    return _term(applied)._replace(label=label, amount=0 if unreached else limit - total, name=None)


def _only_the_best(candidates: Sequence[AppliedModifier], lower: bool) -> list[AppliedModifier]:
    """Mark every candidate but the best as not counted."""
    counted = [each for each in candidates if not each.skipped]
    winner = (min if lower else max)(counted, key=_amount, default=None)
    beaten = f"{winner.group_label} is as good or better" if winner else None
    return [each if each is winner else each._replace(skipped=each.skipped or beaten) for each in candidates]


def _merge_skipped(adds: Iterable[AppliedModifier]) -> list[AppliedModifier]:
    """Merge into one line the neighbouring bonuses of one source that are left out for one reason."""
    merged: list[AppliedModifier] = []
    for each in adds:
        last = merged[-1] if merged else None
        if (
            last
            and each.skipped
            and (each.skipped, each.group_label, each.ruling) == (last.skipped, last.group_label, last.ruling)
        ):
            merged[-1] = last._replace(label=last.group_label, amount=_amount(last) + _amount(each))
        else:
            merged.append(each)
    return merged


def _skip_without_base(found: list[AppliedModifier]) -> list[AppliedModifier]:
    """Skip bonuses to a target number that has no base value, which would otherwise come to −1."""
    if any(not each.skipped and (each.operation == "best" or _amount(each) > 0) for each in found):
        return found
    return [each._replace(skipped=each.skipped or "nothing gives this yet") for each in found]


def _added_terms(scope: Scope, target: str, modifiers: Iterable[SourcedModifier], lower: bool) -> tuple[Term, ...]:
    """Return the terms of a number before any cap or override."""
    found = list(scope.base(target))
    for each in modifiers:
        if each.modifier.operation not in _LIMITS:
            found += apply_modifier(scope, each)
    found = [as_number(each, target, scope) for each in found]
    if lower and target.startswith("stat.") and not scope.book.stats[target.removeprefix("stat.")].signed:
        found = _skip_without_base(found)
    best = _only_the_best([each for each in found if each.operation == "best"], lower)
    return tuple(map(_term, (*best, *_merge_skipped(each for each in found if each.operation == "add"))))


def _limit_terms(scope: Scope, target: str, limit: SourcedModifier, total: int) -> tuple[Term, ...]:
    terms = [_limit_term(as_number(each, target, scope), total) for each in apply_modifier(scope, limit, total)]
    return tuple(term for term in terms if term)


def _total(terms: Iterable[Term]) -> int:
    return sum(term.amount for term in terms if not term.skipped)


def stack_modifiers(scope: Scope, target: str, declared: Stat | None = None) -> Value:
    """Return a number with all its modifiers. A stat or a move's value is `declared`, and a field is not.

    A player's override stands for the number in the neutral situation. So it counts as the difference that it makes
    there, and a called shot still counts on top of it. A cap that it passes there stays passed.
    """
    lower = declared is not None and declared.better == "lower"
    modifiers = scope.modifiers_to(target)
    terms = _added_terms(scope, target, modifiers, lower)
    limits = [each for each in modifiers if each.modifier.operation in _LIMITS]
    # Qualities keep their own order, and come first: a spell lifts a form's set score, and a campaign caps both.
    limits.sort(key=lambda each: -1 if each.source.kind == "quality" else list(_LIMITS).index(each.modifier.operation))
    if overrides := [each for each in limits if each.overrides]:
        neutral = scope.neutral
        typed = _total(_added_terms(neutral, target, neutral.modifiers_to(target), lower))
        for override in overrides:
            terms += (difference := _limit_terms(neutral, target, override, typed))
            typed += _total(difference)
        limits = [
            each for each in limits if not each.overrides and not _total(_limit_terms(neutral, target, each, typed))
        ]
    for limit in limits:
        terms += _limit_terms(scope, target, limit, _total(terms))
    if declared and declared.least is not None and _total(terms) < declared.least:
        terms += (Term(f"At least {declared.least}", declared.least - _total(terms)),)
    return Value(tuple(sorted(terms, key=lambda term: bool(term.skipped))))


def best_dice(damage: Damage | None, found: Iterable[AppliedModifier], book: Rulebook) -> Damage | None:
    """Apply each `best` modifier, which takes the place of the dice so far if its mean is higher."""
    for each in (each for each in found if each.operation == "best"):
        if damage is None:
            damage = None if each.skipped else Damage.start(each.label, each.dice, each.ruling, each.warning)
            continue
        dice = Amount(each.dice.dice, each.dice.unit or damage.unit)
        better = mean(dice.dice) * book.worth(dice.unit) > mean(damage.dice) * book.worth(damage.unit)
        if better and not each.skipped:
            damage = damage.then(each.label, dice, each.ruling, each.warning)
        else:
            damage = damage.skip(
                each.label, each.skipped or "no better", format_dice(dice.dice), each.ruling, each.warning
            )
    return damage


def added_dice(damage: Damage, found: Iterable[AppliedModifier]) -> Damage:
    """Apply each `add` modifier in turn. One that names another unit is not counted."""
    for each in (each for each in found if each.operation == "add"):
        dice = each.dice
        if skipped := each.skipped or (f"it is in {dice.unit}" if dice.unit not in (None, damage.unit) else None):
            damage = damage.skip(each.label, skipped, signed(dice.dice), each.ruling, each.warning)
        else:
            damage = damage.plus(each.label, dice.dice, ruling=each.ruling)
    return damage


def set_dice(damage: Damage | None, found: Iterable[AppliedModifier]) -> Damage | None:
    """Apply each `set` modifier, which takes the place of the dice so far and keeps their unit unless it names one."""
    for each in (each for each in found if each.operation == "set" and not each.skipped):
        if damage is None:
            damage = Damage.start(each.label, each.dice, each.ruling)
        else:
            damage = damage.then(each.label, Amount(each.dice.dice, each.dice.unit or damage.unit), each.ruling)
    return damage
