"""sheetapp odds"""

import re
from argparse import ArgumentParser, Namespace

from sheetapp.cli.as_json import amount_json
from sheetapp.cli.output import heading, say, say_json
from sheetapp.cli.who import plain_parser
from sheetapp.dice import Amount, distribution, percent, read_dice, spread, tidy
from sheetapp.systems import all_units

MOST_BARS = 30
LONGEST_BAR = 40


def dice_parser(command: str) -> ArgumentParser:
    parser = plain_parser(command)
    parser.add_argument("dice", metavar="DICE", nargs="+", help="such as 2d6+1 or 1D4x10")
    parser.add_argument("--json", action="store_true", help="print JSON")
    return parser


def parsed(parser: ArgumentParser, typed: list[str]) -> Namespace:
    """With a space before it, -1d6 is not taken for a flag."""
    return parser.parse_intermixed_args([f" {each}" if re.match(r"-\d*[dD(]", each) else each for each in typed])


def typed_dice(arguments: Namespace) -> Amount:
    return read_dice(" ".join(arguments.dice), all_units)


def run(typed: list[str]) -> None:
    parser = dice_parser("odds")
    parser.add_argument("--at-least", type=int, metavar="N", help="the chance of this result or more")
    arguments = parsed(parser, typed)
    amount, floor = typed_dice(arguments), arguments.at_least
    counted = distribution(amount.dice)
    if arguments.json:
        asked = {} if floor is None else {"at_least": {"result": floor, "chance": float(counted.at_least(floor))}}
        return say_json(
            {**amount_json(amount), "shorthand": None, "steps": [], **asked, "distribution": counted.chances()}
        )
    heading(f"{tidy(amount)}: {spread(amount.dice)}")
    if floor is not None:
        say(f"{tidy(floor)} or more: {percent(counted.at_least(floor), 1)}")
    bars = counted.bars(MOST_BARS)
    labels = [tidy(bar.low) if bar.low == bar.high else f"{tidy(bar.low)} to {tidy(bar.high)}" for bar in bars]
    width, tallest = max(6, *map(len, labels)), max(bar.chance for bar in bars)
    say(f"\n{'Result':>{width}}  {'Chance':>10}  {'At least':>10}")
    for label, bar in zip(labels, bars, strict=True):
        drawn = "█" * round(LONGEST_BAR * bar.chance / tallest)
        say(f"{label:>{width}}  {percent(bar.chance, 1):>10}  {percent(bar.at_least, 1):>10}  {drawn}".rstrip())
    return None
