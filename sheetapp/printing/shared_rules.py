"""Sorts the rules of several moves into those that they share and those that each has of its own."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from sheetapp.printing.card import Row, text_of
from sheetapp.printing.tracks import weapon_tracks
from sheetapp.rules.value import DAGGER
from sheetapp.sheet.move import Move
from sheetapp.sheet.scope import Phrase
from sheetapp.views.move_text import Figure, Line, MoveText

_WORTH_SHARING = 15
"""The letters that must be saved before rules that several moves have are given once, under all their names."""


class MoveRules(NamedTuple):
    """What a move says besides its roll, its damage and its cost."""

    move: Move
    text: MoveText
    previews: list[Row]
    rules: list[Row]
    descriptions: list[Row]
    """Its text and the player's note."""
    rulings: tuple[str, ...]


class SortedRules(NamedTuple):
    """The rules of a family of moves, each given once. Moves are named by their keys."""

    common: list[Row]
    """The rules of most of the moves. Any other move is named in the rule, or has its own rule with that label."""
    of_some: dict[tuple[str, ...], list[Row]]
    own: dict[str, list[Row]]


def does_damage(move: Move) -> bool:
    return move.sheet.system.average(move) > 0


def is_rolled(move: Move) -> bool:
    """Return whether a move's roll has a figure in it, which words such as "No roll" have not."""
    return any(map(str.isdigit, move.brief.text))


def column_headings(listed: Sequence[MoveRules]) -> tuple[str, str, str]:
    """Return what to call the roll, the effect and the cost of these moves. The system's own words suit attacks."""
    roll, effect, cost = listed[0].move.book.game.columns
    if any(does_damage(each.move) for each in listed):
        return roll, effect, cost
    # What stands in the roll's column need not be a roll, as when it is the blood that a move costs.
    labels = {
        next((figure.label for figure in each.text.figures if figure.text.text == each.move.brief.text), roll)
        for each in listed
    }
    label = labels.pop() if len(labels) == 1 else roll
    return roll if label in ("", "Effect", cost) else label, "Effect", cost


def plain(text: object) -> str:
    """Return a text without its †."""
    return str(text).removesuffix(f"\u00a0{DAGGER}")


def joined_names(names: Sequence[str]) -> str:
    """Join names into a list whose lines break between the names, where they can."""
    whole = (name.replace(" ", "\u00a0") for name in names) if names[1:] else names
    return ("; " if any("," in name for name in names) else ", ").join(whole)


def as_sentences(rows: Sequence[Row]) -> str:
    """Return rules as one paragraph, such as "Needs: A shield. On a hit: The foe falls."."""
    sentences = (f"{label}: {text}" if label else text for label, text in rows)
    whole = ((plain(each), each.removeprefix(plain(each))) for each in sentences)
    return " ".join(text + "." * (not text.endswith((".", "!", "?"))) + dagger for text, dagger in whole)


def _repeats_the_row(figure: Figure, move: Move) -> bool:
    """Return whether a large figure says only what the move's roll, effect and cost, and its weapon's boxes, say."""
    pools = " ".join(str(track.maximum) for track in weapon_tracks(move)) if move.weapon else ""
    in_row = set(f"{move.brief.text} {move.effect.text} {move.cost.text} {pools}".casefold().replace(",", " ").split())
    words = figure.text.text.casefold().replace(",", " ").split()
    return in_row.issuperset([word for word in words if any(map(str.isdigit, word))] or words)


def figure_rules(move: Move, text: MoveText) -> list[Row]:
    """Return the large figures that a move's row would not show, as rules."""
    return [
        Row(figure.label, str(Phrase(", ".join(filter(None, [figure.text.text, figure.note])), figure.text.rulings)))
        for figure in text.figures
        if not _repeats_the_row(figure, move)
    ]


def _is_shipped(move: Move) -> bool:
    return move.book.is_shipped("manoeuvres", move.id) and move.id not in move.sheet.character.own_moves


def _opened(move: Move, line: Line, beside: Sequence[str]) -> str:
    opened = () if line.earlier else line.links
    return "; ".join(move.book.manoeuvres[each].name for each in opened if each not in beside)


def rules_of(move: Move, beside: Sequence[str] = (), figures_shown: bool = False) -> MoveRules:
    """Return what a move says, less what only describes it or restates its figures.

    A link to the moves that it follows is given at their end, and one to the moves `beside` it needs no words.
    """
    text, game, shipped = text_of(move), move.book.game, _is_shipped(move)
    own_labels = () if shipped else move.book.manoeuvres[move.id].lines
    kept = [line for line in text.lines if line.label not in game.restated_lines or line.label in own_labels]
    lines = [Row(line.label, _opened(move, line, beside) if line.links else str(line.text)) for line in kept]
    lines = [line for line in lines if line.text]
    only_describes = shipped and move.id in game.plain_moves
    descriptions = [Row("", "" if only_describes else str(text.text)), Row("Note", text.note.strip())]
    phrases = [move.brief, move.effect, move.cost, text.cost_words, *[text.text] * (not only_describes)]
    phrases += [each.text for each in text.figures] + [each.text for each in (*text.previews, *kept)]
    return MoveRules(
        move,
        text,
        [Row(line.label, str(line.text)) for line in text.previews],
        lines if figures_shown else figure_rules(move, text) + lines,
        [each for each in descriptions if each.text],
        tuple(ruling for phrase in phrases for ruling in phrase.rulings),
    )


def _holders(rules: Mapping[str, Sequence[Row]]) -> Iterator[tuple[Row, tuple[str, ...]]]:
    """Yield each distinct rule with the keys of the moves that have it."""
    found: dict[Row, dict[str, None]] = {}
    for key, rows in rules.items():
        for row in rows:
            found.setdefault(row, {})[key] = None
    return ((row, tuple(keys)) for row, keys in found.items())


def sort_rules(rules: Mapping[str, Sequence[Row]], moves: Sequence[Move]) -> SortedRules:
    """Sort each move's rules, given by the move's key, so that as little as possible is said twice."""
    names = {move.key: move.name for move in moves}
    # Nobody takes an attack's rules to be those of a move such as reloading, so that is not named as an exception.
    attacks = {move.key for move in moves if does_damage(move)}
    unrolled = {move.key for move in moves if not is_rolled(move)} - attacks
    common: dict[Row, Row] = {}
    of_some: dict[tuple[str, ...], list[Row]] = {}
    for row, keys in _holders(rules):
        others = (key for key in rules if key not in unrolled or not attacks.issuperset(keys))
        without = [names[key] for key in others if all(each.label != row.label for each in rules[key])]
        mostly = row.label and 2 * len(keys) > len(rules) and len(without) <= min(2, len(keys) - 2)
        if len(keys) == len(rules) or mostly:
            common[row] = Row(row.label, f"{row.text} (not {joined_names(without)})") if without else row
        elif len(keys) > 1:
            of_some.setdefault(keys, []).append(row)
    of_some = {
        keys: rows
        for keys, rows in of_some.items()
        if len(as_sentences(rows)) * (len(keys) - 1) >= _WORTH_SHARING + sum(len(names[key]) for key in keys)
    }
    shared = {*common, *(row for rows in of_some.values() for row in rows)}
    own = {key: [row for row in rows if row not in shared] for key, rows in rules.items()}
    return SortedRules(list(common.values()), of_some, own)
