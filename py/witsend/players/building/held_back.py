"""Which of the GM's typed texts players do not get, because they name a secret horror."""

from collections.abc import Iterator

from witsend.campaign.journal.entry import Entry
from witsend.campaign.state import Character, State
from witsend.players.building.wording import PlayerWording

_Typed = tuple[str, str]  # a text, and the game whose printed words it might be


def held_back(state: State, *things: Entry | Character | str) -> list[str]:
    """The texts that are held back, of entries, of sheets, or as they are being typed."""
    if not state.secrets.names:
        return []
    words, typed = PlayerWording(state), list[_Typed]()
    for thing in things:
        if isinstance(thing, Entry):
            typed += _in_entry(state, thing)
        elif isinstance(thing, Character):
            typed += ((text, thing.system) for text in _on_sheet(words, thing))
        else:
            typed.append((thing, ""))
    return list({text: None for text, game in typed if words.tells(text, game)})


def _in_entry(state: State, entry: Entry) -> Iterator[_Typed]:
    if entry.secret or entry.kind == "prep":
        return
    yield from ((entry.text, ""), (entry.public_name, ""))
    games = {one.id: one.system for one in state.characters}
    for part in (one for one in entry.parts if not one.hidden):
        steps = part.steps if entry.kind in ("check", "action") else ()
        texts = [*entry.typed, *entry.causes, *part.typed, *([] if part.who else [part.name])]
        texts += [text for step in steps for text in step.typed]
        texts += [one.name for one in part.conditions if one.printed]
        texts += [one.detail for one in part.conditions]
        # A secret horror's own name gets no "Show it anyway". The GM reveals the horror instead.
        yield from (
            (one, games.get(part.who, "")) for one in texts if not state.secrets.covers(one)
        )


def _on_sheet(words: PlayerWording, character: Character) -> Iterator[str]:
    if character.hidden:
        return
    if character.npc:
        yield character.name
    for one in character.mind.conditions:
        # Otherwise players get the rules' words, so nothing is held back.
        if not words.has_secret_cause(one, character.system):
            yield from (one.name, one.effect)
        if one.detail:
            yield from (one.detail.name, one.detail.trigger, one.detail.cue)
