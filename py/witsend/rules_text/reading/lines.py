"""Cleans a game's text as people paste it, and nests its lines by their indentation."""

import re
import unicodedata
from typing import NamedTuple

from witsend.rules_text.limits import MOST_BYTES, MOST_LEVELS
from witsend.rules_text.mistakes import Mistake, Mistakes, Unreadable

_CLEAN = str.maketrans(
    dict.fromkeys("“”„‟", '"')
    | dict.fromkeys("‘’‚‛", "'")
    | dict.fromkeys("–‐‑‒−", "-")
    # Marks that take no room: the byte-order mark, soft hyphens, and changes of direction.
    | dict.fromkeys("\ufeff\u200b\u2060\u00ad\u200e\u200f\u202a\u202b\u202c\u202d\u202e", "")
    | dict.fromkeys("\u2066\u2067\u2068\u2069", "")
)
_ODD_SPACE = re.compile(r"[^\S\t\n]|[\x00-\x08\x0e-\x1f\x7f]")
_FENCE = re.compile(r"```+(?:\w*$)?", re.MULTILINE)
_BEFORE_COMMENT = re.compile(r'(?:[^"#]++|"[^"]*+"|")*+')


class Line(NamedTuple):
    """A line without its indentation and comment, and the lines that are indented beneath it."""

    number: int
    text: str
    beneath: list["Line"]


def nested_lines(text: str, mistakes: Mistakes) -> list[Line]:
    """The lines that are not indented."""
    top: list[Line] = []
    levels: list[tuple[int, list[Line]]] = []  # each open level's indentation, and its lines
    for number, whole in enumerate(_cleaned(text).split("\n"), 1):
        uncommented = _BEFORE_COMMENT.findall(whole)[0].expandtabs(4)
        if not (words := " ".join(uncommented.split())):
            continue
        indent = len(uncommented) - len(uncommented.lstrip())
        if not levels:
            levels.append((indent, top))
        elif indent > levels[-1][0]:
            levels.append((indent, levels[-1][1][-1].beneath))
        if len(levels) > MOST_LEVELS + 1:
            raise Unreadable([Mistake(number, f"Steps can be {MOST_LEVELS} levels deep at most.")])
        while len(levels) > 1 and indent <= levels[-2][0]:
            levels.pop()
        if indent != levels[-1][0]:
            mistakes.add(number, "Its indentation matches no line above it. Line it up with one.")
        levels[-1][1].append(Line(number, words, []))
    return top


def _cleaned(text: str) -> str:
    if len(text) > MOST_BYTES or len(sound := text.encode(errors="replace")) > MOST_BYTES:
        raise Unreadable([Mistake(1, f"A game can be {MOST_BYTES // 1_000} KB long at most.")])
    text = unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", sound.decode()).translate(_CLEAN))
    before, *fenced = _FENCE.split(_ODD_SPACE.sub(" ", text))
    if len(fenced) < 2:  # no fence, or only one of its ends
        return "".join([before, *fenced])
    return "\n" * before.count("\n") + fenced[0]  # what is outside the fence is chat
