"""Formulas: integers, names, + - * //, min, max and table look-ups. They are read with `ast` and never run as code."""

import ast
import operator
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple, Protocol

from sheetapp.problems import BadInput, quoted

MOST_CHARACTERS = 300
DEEPEST = 20
LARGEST = 1_000_000

_OPERATORS: dict[type[ast.operator], Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
}
_ALLOWED = "use whole numbers, names such as field.level, + - * //, min(), max() and table.NAME()"
# Python's keywords make good ids ("class", "return"), so each part of a name is disguised before it is parsed.
_NAME_PART = re.compile(r"(?<=[a-z0-9_])\.(?=[a-z])")


class Numbers(Protocol):
    """What a formula asks for the numbers that it names."""

    def number(self, name: str) -> int: ...
    def cell(self, table: str, key: int) -> int: ...


Compute = Callable[[Numbers], int]


class Addend(NamedTuple):
    """One part of a formula's outermost sum, so that each can be a term of its own in the working."""

    sign: int
    compute: Compute
    name: str | None = None
    """The name, where the part is a bare name. For a bare look-up it is the table's name."""
    key: Compute | None = None
    """The key of a bare look-up."""


class Formula(NamedTuple):
    """A formula that has been read: its outermost sum, and every name in it."""

    addends: tuple[Addend, ...]
    names: tuple[str, ...]

    def compute(self, numbers: Numbers) -> int:
        return sum(addend.sign * addend.compute(numbers) for addend in self.addends)


@lru_cache(maxsize=8192)
def is_formula(text: str) -> bool:
    """Tell a formula from dice, which hold no names, calls or //."""
    return bool(re.search(r"[A-Za-z_]{3}\.[A-Za-z]|//|[a-z]{3}\s*\(", text))


def _name(node: ast.expr) -> str | None:
    match node:
        case ast.Name(id=word):
            return word
        case ast.Attribute(value=owner, attr=word) if (start := _name(owner)) is not None:
            return f"{start}.{word.removeprefix('_')}"
    return None


def _compile(node: ast.expr, names: list[str], depth: int = 0) -> Compute:
    if depth > DEEPEST:
        raise BadInput(f"it is nested more than {DEEPEST} deep")
    match node:
        case ast.Constant(value=int(number)) if not isinstance(number, bool):
            if number > LARGEST:
                raise BadInput(f"the limit on a number is {LARGEST:,}")
            return lambda _: number
        case ast.Name() | ast.Attribute() if (name := _name(node)) is not None:
            names.append(name)
            return lambda numbers: numbers.number(name)
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as op, operand=operand):
            inner, sign = _compile(operand, names, depth + 1), -1 if isinstance(op, ast.USub) else 1
            return lambda numbers: sign * inner(numbers)
        case ast.BinOp(op=ast.Div()):
            raise BadInput("write // to divide, rounding down")
        case ast.BinOp(left=first, op=op, right=second) if type(op) in _OPERATORS:
            before = len(names)
            right = _compile(second, names, depth + 1)
            if isinstance(op, ast.FloorDiv) and len(names) == before and right(_NO_NAMES) == 0:
                raise BadInput("it divides by zero")
            left, join = _compile(first, names, depth + 1), _OPERATORS[type(op)]
            return lambda numbers: join(left(numbers), right(numbers))
        case ast.Call(func=ast.Name(id="min" | "max" as which), args=[_, _, *_] as arguments, keywords=[]):
            choose = min if which == "min" else max
            options = [_compile(argument, names, depth + 1) for argument in arguments]
            return lambda numbers: choose(option(numbers) for option in options)
        case ast.Call(func=function, args=[argument], keywords=[]) if (table := _name(function) or "").startswith(
            "table."
        ):
            names.append(table)
            key = _compile(argument, names, depth + 1)
            return lambda numbers: numbers.cell(table.removeprefix("table."), key(numbers))
    raise BadInput(_ALLOWED)


class _NoNames:
    """Stands in for a character while a part that holds no names is computed."""

    def number(self, name: str) -> int:
        raise AssertionError(name)

    def cell(self, table: str, key: int) -> int:
        raise AssertionError(table)


_NO_NAMES = _NoNames()


def _addends(node: ast.expr, names: list[str], sign: int = 1) -> Iterator[Addend]:
    match node:
        case ast.BinOp(left=left, op=ast.Add() | ast.Sub() as op, right=right):
            yield from _addends(left, names, sign)
            yield from _addends(right, names, sign if isinstance(op, ast.Add) else -sign)
        case ast.UnaryOp(op=ast.USub(), operand=ast.Attribute() as operand):
            yield from _addends(operand, names, -sign)
        case ast.Call(func=ast.Attribute() as table, args=[key]):
            yield Addend(sign, _compile(node, names), _name(table), _compile(key, []))
        case ast.Attribute() if (_name(node) or "").startswith("table."):
            raise BadInput("a table needs a key in brackets, such as table.NAME(field.level)")
        case _:
            yield Addend(sign, _compile(node, names), _name(node))


@lru_cache(maxsize=8192)
def read_formula(text: str) -> Formula:
    names: list[str] = []
    try:
        if len(text) > MOST_CHARACTERS:
            raise BadInput(f"the limit is {MOST_CHARACTERS} characters")
        source = " ".join(text.replace("−", "-").split())
        # A digit that runs into a letter is dice, or something that Python would only warn about.
        if not re.fullmatch(r"[A-Za-z0-9_.,+\-*/() ]*", source) or re.search(r"(?<![\w.])[0-9.]+[A-Za-z_]", source):
            raise BadInput(_ALLOWED)
        tree = ast.parse(_NAME_PART.sub("._", source), mode="eval").body
        return Formula(tuple(_addends(tree, names)), tuple(dict.fromkeys(names)))
    except (SyntaxError, MemoryError, RecursionError):
        raise BadInput(f"cannot read the formula {quoted(text)}: {_ALLOWED}.") from None
    except BadInput as error:
        raise BadInput(f"cannot read the formula {quoted(text)}: {error}.") from None


@lru_cache(maxsize=8192)
def moves_named(quantity: int | str, value: str) -> tuple[str, ...]:
    """Return the ids of the moves whose value of this name a formula uses."""
    return tuple(re.findall(rf"\bmoves\.(\w+)\.{value}\b", str(quantity)))
