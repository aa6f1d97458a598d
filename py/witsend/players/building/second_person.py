"""The rules' sentences about a character, as said to that character's player.

The shipped games always call a character "they", which takes the same verbs as "you".
"""

import re
from collections.abc import Collection

from witsend.engine.games import GAMES

_YOU = {"they": "you", "them": "you", "their": "your", "theirs": "yours", "themselves": "yourself"}
_THEY = rf"\b(?:{'|'.join(_YOU)})\b"


def to_you(text: str, game: str, typed: Collection[str] = ()) -> str:
    """`They lose their turn` is `You lose your turn`. A GM's own words stay as they are."""
    if game not in GAMES:
        return text
    kept = [re.escape(words) for words in sorted(typed, key=len, reverse=True) if words]
    return re.sub("|".join([*(f"({words})" for words in kept), f"(?i:{_THEY})"]), _changed, text)


def _changed(found: re.Match[str]) -> str:
    if found.lastindex:
        return found[0]
    you = _YOU.get(found[0].lower(), found[0])
    return you.capitalize() if found[0].istitle() else you
