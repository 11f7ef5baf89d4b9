"""Changes one part of a TOML file, and leaves every comment and every other line as it was.

tomlkit takes seconds over a large pack, so the text is cut into statements and it is shown only those that change.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import tomli
import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, InlineTable

Keys = tuple[str, ...]

_STRING = r'"""(?:\\.|[^\\])*?"{3,5}|' + r"'''.*?'{3,5}|" + r'"(?:\\.|[^"\\\n])*"|' + r"'[^'\n]*'"
_TOKEN = re.compile(rf"{_STRING}|#[^\n]*|[\[\]{{}}\n]", re.DOTALL)
_PART = r"""[\w-]+|"(?:\\.|[^"\\\n])*"|'[^'\n]*'"""
_START = re.compile(rf"[ \t]*(\[*)[ \t]*((?:{_PART})(?:[ \t]*\.[ \t]*(?:{_PART}))*)")


class Statement(NamedTuple):
    """A header, a key with its value, or a line with neither."""

    text: str
    keys: Keys = ()
    """From the top of the file."""
    table: Keys = ()
    """Those of the header that it stands under, or is."""

    @property
    def is_header(self) -> bool:
        return bool(self.keys) and self.keys == self.table


Statements = tuple[Statement, ...]


def _cut(text: str) -> Iterator[str]:
    start = depth = 0
    for token in _TOKEN.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if token[0] == "\n" and not depth:
            yield text[start : token.end()]
            start = token.end()
    if start < len(text):
        yield f"{text[start:]}\n"


def statements(text: str, table: Keys = ()) -> Statements:
    """Of valid TOML."""
    found = []
    for line in _cut(text):
        if start := _START.match(line):
            parts = re.findall(_PART, start[2])
            keys = tuple(tomli.loads(f"key = {part}")["key"] if part[0] in "\"'" else part for part in parts)
            table = keys if start[1] else table
            found.append(Statement(line, keys if start[1] else (*table, *keys), table))
        else:
            found.append(Statement(line, (), table))
    return tuple(found)


def _key(*keys: str) -> str:
    return ".".join(key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _inline(key) for key in keys)


def _inline(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{_key(key)} = {_inline(each)}' for key, each in value.items())} }}" if value else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    return tomlkit.item(value).as_string()


def _written(value: object) -> str:
    """A list of tables has a line for each."""
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + "".join(f"  {_inline(each)},\n" for each in value) + "]"
    return _inline(value)


def lines_of(table: Mapping[str, object]) -> str:
    return "".join(f"{_key(key)} = {_written(value)}\n" for key, value in table.items())


def _comments(text: str) -> Counter[str]:
    return Counter(token.rstrip() for token in _TOKEN.findall(text) if token[0] == "#")


def _at(tree: Any, keys: Keys) -> Any:
    for key in keys:
        tree = tree.get(key) if isinstance(tree, dict) else None
    return tree


def _merge(holder: Any, key: str | int, old: object, new: object) -> None:
    """Touches only what differs, since a comment goes with the item that it stands beside."""
    if old == new and type(old) is type(new):
        return
    item = holder[key]
    bare = isinstance(item, InlineTable) and not _comments(item.as_string())
    if isinstance(old, dict) and isinstance(new, dict) and not bare:
        for gone in old.keys() - new.keys():
            del item[gone]
        for inner, value in new.items():
            if inner in old:
                _merge(item, inner, old[inner], value)
            else:
                item[inner] = tomlkit.value((_inline if isinstance(item, InlineTable) else _written)(value))
    elif isinstance(old, list) and isinstance(new, list) and (isinstance(item, AoT) or _comments(item.as_string())):
        _merge_list(item, list(old), new)
    else:
        within = isinstance(holder, InlineTable) or isinstance(key, int)
        holder[key] = tomlkit.value((_inline if within else _written)(new))


def _merge_list(item: Any, old: list[object], new: list[object]) -> None:
    while len(old) > len(new):
        gone = next((place for place, each in enumerate(new) if each != old[place]), len(new))
        del item[gone], old[gone]
    for place, value in enumerate(new):
        if place < len(old):
            _merge(item, place, old[place], value)
        else:
            item.append(value if isinstance(item, AoT) else tomlkit.value(_inline(value)))


def _in_place(span: Statements, keys: Keys, value: object) -> str | None:
    """None where tomlkit cannot do it, or its result would not read back as what was meant."""
    table = () if span[0].is_header else span[0].table
    text, inner = "".join(each.text for each in span), keys[len(table) :]
    with suppress(TOMLKitError, tomli.TOMLDecodeError, LookupError, ValueError, TypeError):
        document = tomlkit.parse(text)
        _merge(_at(document, inner[:-1]), inner[-1], _at(tomli.loads(text), inner), value)
        text = document.as_string().rstrip("\n") + "\n"
        # A new header among keys would take the keys after it for its own.
        captures = not span[0].is_header and any(each.is_header for each in statements(text))
        if not captures and _at(tomli.loads(text), inner) == value:
            return text
    return None


def _added(whole: Statements, keys: Keys, value: object, comments: str = "") -> Statements:
    if isinstance(value, dict):
        gap = "\n" if whole and whole[-1].text.strip() else ""
        return whole + statements(f"{gap}{comments}[{_key(*keys)}]\n{lines_of(value)}", whole[-1].table)
    after = 1 + max((place for place, each in enumerate(whole) if each.keys and not each.table), default=-1)
    return whole[:after] + statements(f"{comments}{_key(*keys)} = {_written(value)}\n") + whole[after:]


def _as_lines(comments: Counter[str]) -> str:
    return "".join(f"{comment}\n" for comment in comments.elements())


def rewritten(whole: Statements, keys: Keys, tree: Mapping[str, object]) -> Statements:
    """The file with what `tree` holds at `keys`, or without those keys if it holds nothing there."""
    top = keys[:1]
    near = [(place, each) for place, each in enumerate(whole) if keys[-1] in each.keys or each.keys == top]
    keys = next((each.keys for _, each in near if each.keys == keys[: len(each.keys)] and not each.is_header), keys)
    places, value = [place for place, each in near if each.keys[: len(keys)] == keys], _at(tree, keys)
    if not places:
        return whole if value is None else _added(whole, keys, value)
    first, last = places[0], places[-1] + 1
    span = whole[first:last]
    together = sum(bool(each.keys) for each in span) == len(places)
    if together and value is None:
        gap = first > 0 and not whole[first - 1].text.strip() and not "".join(s.text for s in whole[last:][:1]).strip()
        return whole[: first - gap] + whole[last:]
    if together and (text := _in_place(span, keys, value)) is not None:
        # A comment whose key has gone is kept on a line of its own.
        lost = _comments("".join(each.text for each in span)) - _comments(text)
        return whole[:first] + statements(text + _as_lines(lost), span[0].table) + whole[last:]
    rest = tuple(each for place, each in enumerate(whole) if place not in places)
    comments = _as_lines(_comments("".join(whole[place].text for place in places)))
    return rest if value is None else _added(rest, keys, value, comments)
