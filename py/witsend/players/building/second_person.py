"""The rules' sentences about a character, as said to that character's player.

Our games and starters always call a character "they", which takes the same verbs as "you".
"""

import re
from collections.abc import Collection

from witsend.engine.games import GAMES

_YOU = {"they": "you", "them": "you", "their": "your", "theirs": "yours", "themselves": "yourself"}
# Effects that omit "they". They are patched here, since saves hold the tables' exact words.
OPENINGS = {
    "Sees, hears or believes": "You see, hear or believe",
    "Finds plots": "You find plots",
    "Twitches and trembles": "You twitch and tremble",
    "Stands, and can be led through simple tasks, but starts nothing and cares": (
        "You stand, and can be led through simple tasks, but start nothing and care"
    ),
    "Drops senseless": "You drop senseless",
    "Flees flat out, and tackles": "You flee flat out, and tackle",
    "Weeps and begs": "You weep and beg",
    "Wants the horror dead, but strikes": "You want the horror dead, but strike",
    "Sees a plot": "You see a plot",
    "Locks up when": "You lock up when",
    "Responds to nothing": "You respond to nothing",
    "Barely responds": "You barely respond",
}
_CHANGES = OPENINGS | _YOU | {they.title(): you.title() for they, you in _YOU.items()}
_THEY = rf"\b(?:{'|'.join(_CHANGES)})\b"


def to_you(text: str, game: str, typed: Collection[str] = ()) -> str:
    """`They lose their turn` is `You lose your turn`. A GM's own words stay as they are."""
    if game in GAMES:
        return _changed(text, typed)
    from witsend.rules_text.starters import in_a_starter

    sentences = re.split(r"(?<=\.) ", text)
    return " ".join(_changed(one, typed) if in_a_starter(one) else one for one in sentences)


def _changed(text: str, typed: Collection[str]) -> str:
    kept = [f"({re.escape(words)})" for words in sorted(typed, key=len, reverse=True) if words]
    pattern = "|".join([*kept, _THEY])
    return re.sub(pattern, lambda found: found[0] if found.lastindex else _CHANGES[found[0]], text)
