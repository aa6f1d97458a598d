"""The games that a GM can start from, and the short reference. Neither needs the reader."""

import json
import re
from functools import cache
from typing import NamedTuple

from witsend.base.errors import Refused
from witsend.base.words import listed, quoted
from witsend.engine.games import TABLES

STARTERS = ("percentile", "breaking-point", "rising-stress", "stress-dice", "saving-throw")
BLANK = "blank"  # the small game that "Write your own" begins with


class Starter(NamedTuple):
    """A game's text, with a line that helps a GM to recognise their own rules in it."""

    id: str
    title: str
    line: str
    text: str


class Example(NamedTuple):
    """An entry of the reference. A step goes inside a block, and anything else between blocks."""

    title: str
    words: str
    text: str
    is_step: bool


@cache
def starter(starter_id: str) -> Starter:
    """One of `STARTERS`, or `BLANK`."""
    if starter_id not in (*STARTERS, BLANK):
        raise Refused(f"{quoted(starter_id)} is not a starter. Choose {listed(STARTERS, 'or')}.")
    text = (TABLES / "starters" / f"{starter_id}.txt").read_text(encoding="utf-8")
    title, line = (re.findall(rf"(?m)^{word} (.*)", text)[0] for word in ("game", "about"))
    return Starter(starter_id, title, line, text)


def starters() -> list[Starter]:
    """The five starters."""
    return [starter(one) for one in STARTERS]


def in_a_starter(words: str) -> bool:
    """Whether some words of a game are ours, and not a GM's."""
    return any(words in starter(one).text for one in (*STARTERS, BLANK))


def reference(meter: str = "Sanity") -> dict[str, list[Example]]:
    """Every form of the language, by heading, with examples that use this meter's name."""
    groups = json.loads((TABLES / "starters" / "reference.json").read_bytes())
    return {
        group["heading"]: [
            Example(title, words, text.replace("Sanity", meter), group["steps"])
            for title, words, text in group["entries"]
        ]
        for group in groups
    }
