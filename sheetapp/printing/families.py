"""Groups a character's moves into families: by weapon, by kind, or round a move that has rules of its own."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sheetapp.printing.card import Row
from sheetapp.printing.shared_rules import rules_of
from sheetapp.rules.declarations import Kind
from sheetapp.sheet.move import Move

_CARD_OF_ITS_OWN = 380
"""The length of a move's own rules from which they would crowd the other moves off their family's card."""


@dataclass(frozen=True, slots=True)
class Family:
    """The moves that share one card of the compact deck."""

    key: str
    name: str
    moves: tuple[Move, ...]
    has_opener: bool = False
    """Whether the card is the first move's own, and the others are its steps."""

    @property
    def kind(self) -> Kind:
        return self.moves[0].kind

    @property
    def weapon_id(self) -> str | None:
        return self.moves[0].weapon_id


def by_kind(moves: Iterable[Move]) -> list[Move]:
    """Sort moves by kind, in the order in which the system declares the kinds."""
    return sorted(moves, key=lambda move: list(move.book.kinds).index(move.kind_id))


def _steps_of(openers: Sequence[Move], steps: Sequence[Move]) -> tuple[Move, ...]:
    opener_ids = {move.id for move in openers}
    return tuple(step for step in steps if opener_ids.intersection(step.book.first_moves(step.id)))


def _with_long_rules(moves: Sequence[Move], steps: Sequence[Move]) -> list[Move]:
    """Return the moves that, with their steps, say much which no other of these says."""

    def said(move: Move) -> set[Row]:
        found = map(rules_of, (move, *_steps_of([move], steps)))
        return {row for each in found for row in (*each.rules, *each.descriptions)}

    rules = {move: said(move) for move in moves}
    times = Counter(row for rows in rules.values() for row in rows)
    return [move for move in moves if sum(len(row.text) for row in rules[move] if times[row] == 1) >= _CARD_OF_ITS_OWN]


def families(moves: Sequence[Move]) -> list[Family]:
    """Return a family for each weapon, and then for each kind, followed by that kind's moves with cards of their own.

    A step joins every family that has a move which opens it. With no such move it joins the rest of its kind.
    """
    openers = [move for move in moves if not move.manoeuvre.step]
    steps = _steps_of(openers, [move for move in moves if move.manoeuvre.step and not move.weapon])
    armed: dict[str, list[Move]] = {}
    kinds: dict[str, list[Move]] = {}
    for move in moves:
        if move.weapon_id:
            armed.setdefault(move.weapon_id, []).append(move)
    for move in by_kind(move for move in moves if not move.weapon_id and move not in steps):
        kinds.setdefault(move.kind_id, []).append(move)

    found = [
        Family(f"(weapon) {weapon_id}", own[0].build.weapons[weapon_id].weapon.name, (*own, *_steps_of(own, steps)))
        for weapon_id, own in armed.items()
    ]
    for kind_id, of_kind in kinds.items():
        apart = _with_long_rules(of_kind, steps)
        if together := [move for move in of_kind if move not in apart]:
            name = together[0].kind.plural if together[1:] else together[0].name
            found.append(Family(f"(kind) {kind_id}", name, (*together, *_steps_of(together, steps)), not together[1:]))
        found += [Family(f"(move) {each.id}", each.name, (each, *_steps_of([each], steps)), True) for each in apart]
    return found
