"""Turns what was typed into the letters to set, in the order to set them. A PDF does none of this by itself."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff]"
)
_SPACES = re.compile("[\t\x1f\u1680\u2000-\u200a\u205f\u3000]")
_BACKWARDS = "\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_BACKWARDS_RUN = re.compile(f"[{_BACKWARDS}](?:[{_BACKWARDS}\\d\\s.,:;!?'\"-]*[{_BACKWARDS}])?")
_ARABIC_WORD = re.compile("[\u0621-\u06d3]+")
_NEEDS_SHAPING = re.compile("[\u0700-\u074f\u07c0-\u07ff\u0900-\u0dff\u0f00-\u109f\u1780-\u18af]")


@cache
def _arabic_forms() -> dict[tuple[str, str], str]:
    """From a letter and its place in a word, such as "<initial>", to its shape there."""
    parts = ((chr(code), unicodedata.decomposition(chr(code)).split()) for code in range(0xFB50, 0xFEFD))
    return {(chr(int(part[1], 16)), part[0]): shape for shape, part in parts if len(part) == 2 and "<" in part[0]}


def _joined(word: re.Match[str]) -> str:
    forms, letters = _arabic_forms(), list(word[0])
    places = [place for place, letter in enumerate(letters) if not unicodedata.combining(letter)]
    before = False
    for place, following in zip(places, [*(word[0][each] for each in places[1:]), ""], strict=False):
        letter = letters[place]
        after = (letter, "<initial>") in forms and (following, "<final>") in forms
        form = (("<isolated>", "<initial>"), ("<final>", "<medial>"))[before][after]
        letters[place], before = forms.get((letter, form), letter), after
    return "".join(letters)


def visible(text: str) -> str:
    """Composed, with plain spaces, and without the codes that have no shape."""
    if text.isascii() and text.isprintable():
        return text
    plain = _SPACES.sub(" ", _INVISIBLE.sub("", text)).replace("\u2011", "-")
    return unicodedata.normalize("NFC", plain.encode(errors="replace").decode())


def printable(text: str) -> str:
    text = visible(text)
    return text if text.isascii() else _ARABIC_WORD.sub(_joined, text)


def _reversed(run: re.Match[str]) -> str:
    return "".join(reversed(re.findall(r"\d+|.", run[0])))


def left_to_right(line: str) -> str:
    """One line in the order in which its letters stand on the paper."""
    return line if line.isascii() else _BACKWARDS_RUN.sub(_reversed, line)


def unshaped(letters: Iterable[str]) -> list[str]:
    """Those of scripts whose letters merge or change places, which is not done here."""
    return [letter for letter in letters if _NEEDS_SHAPING.match(letter)]
