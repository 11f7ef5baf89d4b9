"""The `encounter` command, which creates an encounter or changes who is in it."""

import os
import re
from pathlib import Path

from sheetapp.cli.arguments import open_character, plain_parser
from sheetapp.cli.output import say
from sheetapp.combat.naming import find_fighter
from sheetapp.dice import RandomDice
from sheetapp.english import counted
from sheetapp.problems import BadInput, quoted
from sheetapp.rules.model import LONGEST_NAME
from sheetapp.storage.encounters import (
    EncounterFile,
    add_fighters,
    fight_of,
    link_to,
    load_encounter,
    remove_fighter,
    save_encounter,
)
from sheetapp.storage.files import name_in
from sheetapp.storage.packs import with_packs_inside


def _add(file: EncounterFile, text: str, beside: Path) -> EncounterFile:
    numbered = None if os.path.lexists(text) else re.fullmatch(r"(.+)=\s*(-?[0-9]{1,9})\s*", text)
    path = Path(numbered[1] if numbered else text)
    character = with_packs_inside(open_character(path), path)
    if numbered:
        return add_fighters(file, character, RandomDice(), copies=int(numbered[2]))
    return add_fighters(file, character, RandomDice(), link=link_to(path, beside))


def run(typed: list[str]) -> None:
    parser = plain_parser("encounter")
    parser.add_argument("file", metavar="FILE", type=Path, help="an encounter, which is created if it is not there")
    add_help = "link a character, whose wounds stay its own; or put in that many numbered copies"
    parser.add_argument("--add", metavar="CHARACTER[=COPIES]", action="append", default=[], help=add_help)
    parser.add_argument("--remove", metavar="NAME", action="append", default=[], help="take a fighter out")
    parser.add_argument("--name", metavar="TEXT", help="the encounter's name")
    arguments = parser.parse_intermixed_args(typed)
    path = arguments.file
    file = load_encounter(path) if os.path.lexists(path) else EncounterFile(name=name_in(path))
    if len(arguments.name or "") > LONGEST_NAME:
        raise BadInput(f"--name: a name may have at most {LONGEST_NAME:,} characters.")
    file = file if arguments.name is None else file.but(name=arguments.name)
    for flag, text in [*(("remove", each) for each in arguments.remove), *(("add", each) for each in arguments.add)]:
        try:
            file = _add(file, text, path) if flag == "add" else remove_fighter(file, find_fighter(fight_of(file), text))
        except BadInput as error:
            raise error.at(f"--{flag} {quoted(text)}") from None
    save_encounter(file, path)
    names = [member.name for member in file.members.values()]
    say(
        f"Saved {path}: {counted(len(names), 'fighter')}"
        + f" ({', '.join(names[:12])}{', …' * (len(names) > 12)})" * bool(names)
    )
