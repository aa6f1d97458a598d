"""A character on the way to another phone, and what the receiver would make of them."""

from random import Random
from typing import NamedTuple

from pydantic import Field, ValidationInfo, field_validator

from witsend.base.errors import Refused
from witsend.base.model import Frozen
from witsend.base.typed import Id
from witsend.base.words import listed
from witsend.campaign.core import CampaignCore
from witsend.campaign.journal.entry import Entry, Level, Part
from witsend.campaign.journal.parts import journal_part
from witsend.campaign.state import MOST_VERSIONS, Character, Milliseconds, State, read_character
from witsend.engine.book import Book
from witsend.engine.contract import system_of
from witsend.engine.games import OwnGame
from witsend.engine.house import House
from witsend.engine.mind import Mind
from witsend.engine.narrator import Narrator
from witsend.players.building.handoffs import for_handoff
from witsend.rules_text.starters import in_a_starter
from witsend.sharing import format_1
from witsend.sharing.arriving_games import Arrival, arrive, for_a_player, our_version
from witsend.sharing.checksums import checksum
from witsend.sharing.merging import merged

_VERSIONS_SENT = 4
_MOST_FIGURES = 200
# A receiver numbers new marks after a random gap, so that two copies seldom share a number.
_SERIAL_GAP = (1_000, 100_000)
_LAST_SERIAL = 9 * 10**8


class Handoff(Frozen):
    """A character without notes or secrets."""

    games: tuple[OwnGame, ...] = Field((), max_length=1)  # their game, if it is a GM's own
    character: Character
    sheet: dict[Id, Level] = Field({}, max_length=_MOST_FIGURES)  # by the sender's house rules
    made: Milliseconds | None = None  # by the sender's clock; format 1 did not say

    @field_validator("character", mode="before")
    @classmethod
    def _by_its_game(cls, data: object, info: ValidationInfo) -> Character:
        return read_character(data, House.parse({"games": info.data.get("games", ())}))


class HandoffPreview(NamedTuple):
    """What receiving would do. Nothing has changed yet."""

    character: Character
    old: Character | None  # the copy that it would replace
    part: Part
    differences: list[tuple[str, int, int]]  # a figure's name, the sender's value, and ours
    arrival: Arrival
    moved_notes: int = 0  # on marks that are gone, and so now among the character's notes
    same: bool = False  # the copy here is already this one
    changed: bool = False  # the copy here has changes that the sender never had
    older: bool = False  # a later hand-off has already been taken


def send(campaign: CampaignCore, who: str, made: int | None = None) -> Handoff:
    """One of this campaign's characters, to hand over. `made` is the time, in milliseconds."""
    own = campaign.state.character(who)
    if named := campaign.state.secrets_in(*typed_rules(campaign.state, own)):
        raise Refused(f"The game’s rules go with a hand-off, and they name {listed(named)}.")
    character = for_handoff(campaign.state, own).but(versions=own.versions[:_VERSIONS_SENT])
    sheet = _figures(own.mind, campaign.book(own.system))
    games = [for_a_player(one) for one in campaign.state.house.games if one.id == own.system]
    return Handoff(games=tuple(games), character=character, sheet=sheet, made=made)


def typed_rules(state: State, character: Character) -> list[str]:
    """The lines that the GM wrote, of the game's text that would go with a character."""
    games = [for_a_player(one) for one in state.house.games if one.id == character.system]
    lines = (line.strip() for game in games for line in game.text.splitlines())
    return [line for line in lines if not in_a_starter(line)]


def copy_in(state: State, handoff: Handoff) -> Character | None:
    """The character that a hand-off could update."""
    wanted = handoff.character.id, game_in(state, handoff)
    return next((one for one in state.characters if (one.id, one.system) == wanted), None)


def game_in(state: State, handoff: Handoff) -> str:
    """The id that the character's game has, or would have, in this campaign."""
    ours = our_version(state.house, handoff.games[0]) if handoff.games else None
    return ours.id if ours else handoff.character.system


def version(state: State, character: Character) -> str:
    """A checksum of all that a hand-off of this character would say about them."""
    return checksum(for_handoff(state, character))


def consider(
    campaign: CampaignCore, handoff: Handoff, *, update: bool, take_rules: bool = False
) -> HandoffPreview:
    """Work out an update of the copy here, or else a new character, by this campaign's rules."""
    arrival = Arrival(campaign.state, handoff.character)
    if handoff.games:
        arrival = arrive(*arrival[:2], handoff.games[0], take_rules=take_rules)
    state, sent = arrival.state, arrival.character
    old = copy_in(state, handoff) if update else None
    if update and old is None:
        raise Refused(f"{sent.name} is not in that campaign, so there is nothing to update.")
    if old is None:
        state.require_room()
    theirs, known = checksum(handoff.character), old.versions if old else ()
    # The copy here may have been sent or taken when its checksum was worked out as in format 1.
    ours = {version(state, old), *format_1.checksums(state, old)} if old else set()
    sent = format_1.with_our_names(state, sent)
    character, moved_notes = merged(state, old, sent) if old else (sent, 0)

    book = state.house.book(sent.system)
    play = Narrator(book, "", now=state.clock)
    mind = _settled(character.mind, play)
    character = character.but(mind=mind, handoff_made=_latest(old, handoff))
    versions = (theirs, version(state, character), *sent.versions, *known)
    figures = _figures(mind, book)
    return HandoffPreview(
        character.but(versions=tuple(dict.fromkeys(versions))[:MOST_VERSIONS]),
        old,
        journal_part(state, old or character, mind, play).but(
            name=character.name, gained=_gained(old, mind)
        ),
        [
            (_label(mind, name, figures[name]), there, figures[name])
            for name, there in handoff.sheet.items()
            if figures.get(name, there) != there
        ],
        arrival,
        moved_notes,
        same=theirs in ours,
        changed=bool(ours) and ours.isdisjoint((theirs, *sent.versions, *known)),
        older=old is not None and theirs not in ours and _is_older(handoff, old, ours),
    )


def _is_older(handoff: Handoff, old: Character, ours: set[str]) -> bool:
    """Whether a hand-off is from before the latest that the copy here has taken."""
    sent = handoff.character
    if old.versions[:1] and old.versions[0] in sent.versions and not ours.isdisjoint(sent.versions):
        return False  # the sender has had all that is here, whatever their clock says
    if old.handoff_made is not None:
        return (handoff.made or 0) < old.handoff_made
    return handoff.made is None and checksum(sent) in old.versions[1:]


def _latest(old: Character | None, handoff: Handoff) -> int | None:
    times = (old.handoff_made if old else None, handoff.made)
    return max((time for time in times if time is not None), default=None)


def receive(
    campaign: CampaignCore, handoff: Handoff, *, update: bool, take_rules: bool = False
) -> Entry:
    """Update the copy here, or add the character: one entry, and one undo."""
    preview = consider(campaign, handoff, update=update, take_rules=take_rules)
    state, character = preview.arrival.state, preview.character
    if preview.old:
        state, title = state.replacing(character), f"{character.name} is updated by a hand-off"
    else:
        if any(other.id == character.id for other in state.characters):
            character = character.but(id=campaign.new_id())
        state = state.but(characters=(*state.characters, character))
        title = f"{character.name} joins by a hand-off"
    parts = [preview.part.but(who=character.id)]
    return campaign.commit(state, "party", title, parts, what="updated" if preview.old else "joins")


def _settled(sent: Mind, play: Narrator) -> Mind:
    """Settle the mind by this campaign's rules, and validate it, as it may now be out of range."""
    mind = sent.draft()
    mind.serial += Random().randint(*_SERIAL_GAP)
    try:
        system_of(play.book).settle(mind, play)
        if mind.serial <= _LAST_SERIAL:
            return mind.model_validate(mind.model_dump())
    except ValueError:
        pass
    raise Refused("That character is damaged: its numbers do not add up.")


def _label(mind: Mind, name: str, value: int) -> str:
    """What a GM calls a figure. A derived one may share its name with an input."""
    is_field = getattr(mind, name, None) == value
    return mind.label(name) if is_field else name.replace("_", " ").capitalize()


def _figures(mind: Mind, book: Book) -> dict[str, int]:
    tracked = {field: getattr(mind, field) for field in system_of(book).tracked}
    sheet = tracked | system_of(book).sheet(mind, book)
    return {name: value for name, value in sheet.items() if type(value) is int}


def _gained(old: Character | None, mind: Mind) -> tuple[str, ...]:
    had = {(one.id, one.uid) for one in (old.mind if old else mind).conditions}
    return tuple(one.name for one in mind.conditions if (one.id, one.uid) not in had)
