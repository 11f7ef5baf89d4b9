"""English plurals, articles, lists and numbered names."""

import re
from collections.abc import Iterable, Sequence


def counted(count: int, one: str, many: str = "") -> str:
    """Return text such as "1 card" or "2 cards". `many` is for a plural that is not made with an s."""
    return f"{count} {one if count == 1 else many or f'{one}s'}"


def with_article(noun: str) -> str:
    """Return text such as "a Burst" or "an Aimed Shot"."""
    return f"{'an' if noun.lower().startswith(tuple('aeiou')) else 'a'} {noun}"


def numbered(name: str, taken: Iterable[str]) -> str:
    """Return the name for one more of the same: "Raider 2" after "Raider", and "Raider 4" if 3 is the highest taken."""
    stem = re.sub(r" [0-9]{1,6}$", "", name)
    numbers = (re.fullmatch(rf"{re.escape(stem)} ([0-9]{{1,6}})", each) for each in (name, *taken))
    return f"{stem} {max((int(match[1]) for match in numbers if match), default=1) + 1}"


def listed(words: Sequence[str]) -> str:
    """Return words as a sentence lists them, such as "Ann, Bob and Cy"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
