"""`sheetapp check` reports the faults in characters, encounters and packs."""

from collections.abc import Sequence
from pathlib import Path

from sheetapp.cli.arguments import plain_parser
from sheetapp.cli.output import print_errors, say, warn
from sheetapp.english import counted
from sheetapp.problems import BadInput
from sheetapp.sheet.sheet import derive
from sheetapp.storage.characters import load_character, pack_paths
from sheetapp.storage.encounters import load_encounter, refresh_links, sheets_for
from sheetapp.storage.files import encoding_warnings
from sheetapp.storage.kinds import file_kind
from sheetapp.storage.packs import check_alone, load_pack, system_for


def _report_warnings(summary: str, path: Path, warnings: Sequence[str]) -> str:
    """Print a file's warnings, and return its summary with their number."""
    warn(f"{path}: {warning}" for warning in warnings)
    return summary + (f", with {counted(len(warnings), 'warning')}" if warnings else "")


def _check_character(path: Path) -> str:
    character = load_character(path)
    warn(encoding_warnings(pack_paths(character, path)))
    sheet = derive(system_for(character, path), character)
    return _report_warnings(f"{character.title}, {sheet.subtitle}", path, sheet.warnings)


def _check_encounter(path: Path) -> str:
    file, warnings = refresh_links(load_encounter(path), path)
    warnings += [f"{sheet.character.title}: {each}" for sheet in sheets_for(file).values() for each in sheet.warnings]
    return _report_warnings(f"an encounter of {counted(len(file.members), 'fighter')}", path, warnings)


def _check_pack(path: Path) -> str:
    found = load_pack(path)
    check_alone(found)
    return f"the pack {found.pack_file.pack.name}, for {found.pack_file.pack.system}"


def run(argv: list[str]) -> int:
    parser = plain_parser("check")
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path, help="a character, an encounter or a pack")
    checks = {"character": _check_character, "encounter": _check_encounter, "pack": _check_pack}
    status = 0
    for path in parser.parse_intermixed_args(argv).files:
        warn(encoding_warnings([path]))
        try:
            say(f"{path}: ok: {checks[file_kind(path)](path)}")
        except BadInput as error:
            print_errors(*error.problems)
            status = 1
    return status
