"""Following a new name through a game's text, once its declaration has been changed."""

import re
from collections.abc import Container
from typing import NamedTuple

from witsend.base.typed import folded

_DECLARED = re.compile(
    r"(?im)^(?:stat|meter|counter|number|horror|condition|table|rule|(?:player )?action)"
    r" ++([^:,#\n]{1,80})"
)


class Renaming(NamedTuple):
    """An old name, a new one, and the text with the new one throughout."""

    old: str
    new: str
    text: str


def renaming(before: str, text: str, faulty: Container[int]) -> Renaming | None:
    """The rest of a rename, if one declared name has given way to another since `before`.

    Letter case tells a name from an ordinary word, except on the `faulty` lines.
    """
    were, are = _names(before), _names(text)
    gone, come = were.keys() - are, are.keys() - were
    if not len(gone) == len(come) == 1:
        return None
    old, new = were[gone.pop()], are[come.pop()]
    # The longest name wins, as when the text is read.
    names = sorted([old, *are.values()], key=len, reverse=True)
    pattern = re.compile(rf"(?i)(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")

    def renamed(number: int, line: str) -> str:
        def is_old(name: str) -> bool:
            return folded(name) == folded(old) if number in faulty else name == old

        return pattern.sub(lambda found: new if is_old(found[0]) else found[0], line)

    whole = "\n".join(renamed(*line) for line in enumerate(text.split("\n"), 1))
    return Renaming(old, new, whole) if whole != text else None


def _names(text: str) -> dict[str, str]:
    return {folded(name): name.strip() for name in _DECLARED.findall(text) if name.strip()}
