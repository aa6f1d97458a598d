"""Hand-offs of format 1, which hid less, and put "…" for a secret name in a condition's words."""

import re
from collections.abc import Collection, Iterator
from itertools import combinations
from typing import Any

from witsend.base.typed import folded
from witsend.campaign.saves.migrations.format_1_rules import (
    RENAMED_SITUATIONS,
    with_sources_renamed,
)
from witsend.campaign.state import Character, State
from witsend.engine.games import GAMES, shipped
from witsend.sharing.checksums import checksum_of, mind_json

_WORDING = ("name", "effect", "until", "status")
_MOST_TRIED = 6  # secret names, each of which doubles the checksums


def with_our_names(state: State, sent: Character) -> Character:
    """The character with listed situations called what this campaign calls them."""
    kept = {row.name for entry in state.house.tables for row in entry.table.rows}
    pairs = RENAMED_SITUATIONS.items()
    names = {old: new for old, new in pairs if old not in kept}
    names |= {new: old for old, new in pairs if old in kept and new not in kept}
    mind = with_sources_renamed(sent.mind.model_dump(mode="json"), names)
    return sent.but(mind=sent.mind.parse(mind))


def is_shortened(sent: object, own: object) -> bool:
    """Whether a text is our own, with "…" in place of some of its words."""
    if not (isinstance(sent, str) and isinstance(own, str) and "…" in sent):
        return False
    first, *middle, last = sent.split("…")
    place = len(first)
    for words in middle:
        if (place := own.find(words, place + 1)) < 0:
            return False
        place += len(words)
    return own.startswith(first) and own.endswith(last) and place < len(own) - len(last)


def checksums(state: State, character: Character) -> Iterator[str]:
    """Each checksum that format 1 may have given this sheet.

    A horror that is now secret everywhere may have been open on it, so each is tried both ways.
    """
    if character.system not in GAMES:
        return
    mind = mind_json(character.mind)
    things = [one for value in mind.values() if isinstance(value, list) for one in value]
    things = [one for one in things if isinstance(one, dict)]
    if any("uid" in one for one in things):
        return
    text = folded(" ".join(str(value) for one in things for value in one.values()))
    names = [one.get("cause") or one.get("source") for one in things if one.get("secret")]
    names += [horror.name for horror in state.horrors if horror.secret]
    secret = sorted({folded(name) for name in names if name and folded(name) in text})
    sizes = range(len(secret) + 1) if len(secret) <= _MOST_TRIED else [len(secret)]
    old_names = {new: old for old, new in RENAMED_SITUATIONS.items()}
    for hidden in (some for size in sizes for some in combinations(secret, size)):
        shown = _disclosed(mind, hidden, character.system)
        yield checksum_of(character.name, shown)
        yield checksum_of(character.name, with_sources_renamed(shown, old_names))


def _disclosed(mind: dict[str, Any], hidden: Collection[str], game: str) -> dict[str, Any]:
    def item(thing: Any) -> Any:
        if not isinstance(thing, dict):
            return thing
        left_out = ["note", "secret", "printed"]
        left_out += ["cause"] if folded(thing.get("cause", "")) in hidden else []
        return {
            field: _without(value, hidden, game) if field in _WORDING else value
            for field, value in thing.items()
            if field not in left_out
        }

    habits = [one for one in mind.get("habits", ()) if folded(one["source"]) not in hidden]
    return {
        field: list(map(item, value)) if isinstance(value, list) else value
        for field, value in (mind | {"habits": habits}).items()
        if value or field != "habits"
    }


def _without(text: str, names: Collection[str], game: str) -> str:
    for name in () if text in shipped(game).wording else sorted(names, key=len, reverse=True):
        words = r"\s+".join(map(re.escape, name.split()))
        text = re.sub(rf"(?<![a-z0-9]){words}(e?s)?(?![a-z0-9])", "…", text, flags=re.IGNORECASE)
    return text
