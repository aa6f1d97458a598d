"""Adding a GM's own game to a campaign, and changing its rules once characters play it."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar, cast

from witsend.adventures.models.adventure import AdventureStep
from witsend.adventures.models.horror import Horror
from witsend.base.errors import Refused
from witsend.base.words import listed
from witsend.campaign.core import CampaignCore
from witsend.campaign.journal.entry import Entry
from witsend.campaign.state import State
from witsend.engine.book import Book
from witsend.engine.contract import system_of
from witsend.engine.games import MOST_GAMES, OwnGame
from witsend.engine.house import House
from witsend.engine.house_tables import HouseTable
from witsend.engine.narrator import Narrator
from witsend.engine.running import read_check
from witsend.rules_text.carrying import Carrier
from witsend.rules_text.game import TextGame
from witsend.rules_text.reading import read_rules
from witsend.rules_text.renames import Match

Prepared = TypeVar("Prepared", bound=Horror | AdventureStep)


class Effect(NamedTuple):
    """What new rules do to one character, or with no `who`, to the campaign's house tables."""

    who: str
    name: str
    changes: list[str]
    losses: list[str]  # the GM must confirm these


class GameChange(NamedTuple):
    """A campaign under a game's new text, and how it differs."""

    state: State
    game_id: str
    title: str
    effects: list[Effect]  # one for each of its characters, changed or not
    matches: list[Match]  # what has become of each name that is gone

    @property
    def losses(self) -> list[str]:
        """All that would be lost, in sentences."""
        return [f"{one.name}: {loss}" for one in self.effects for loss in one.losses]


def own_game(game_id: str, text: str) -> OwnGame:
    """A game as a campaign stores it. A text with mistakes raises `Unreadable`."""
    if not isinstance(text, str):
        raise Refused("Give the game as text.", "text")
    text = text.encode(errors="replace").decode()  # half of an emoji could not be saved
    return OwnGame.parse({"id": game_id, "title": read_rules(text).title, "text": text})


def with_game(state: State, game: OwnGame) -> State:
    """The state with one more game."""
    if len(state.house.games) >= MOST_GAMES:
        raise Refused(f"A campaign holds {MOST_GAMES} games of its own. Remove one first.")
    return state.but(house=state.house.revised(games=(*state.house.games, game)))


def add_game(campaign: CampaignCore, text: str, game_id: str = "") -> str:
    """Add a game, and return its id."""
    game = own_game(game_id or campaign.new_id(), text)
    campaign.commit(with_game(campaign.state, game), "prep", f"The game {game.title} is added")
    return game.id


def remove_game(campaign: CampaignCore, game_id: str) -> Entry:
    """Remove a game that no character plays, with its house tables."""
    state, house = campaign.state, campaign.state.house
    game = house.own_game(game_id)
    if players := [one.name for one in state.characters if one.system == game_id]:
        raise Refused(f"{game.title} is played by {listed(players)}. Delete them first.")
    house = house.revised(
        games=[one for one in house.games if one is not game],
        tables=[one for one in house.tables if one.system != game_id],
        rows_off=[key for key in house.rows_off if not key.startswith(f"{game_id}/")],
        options={key: chosen for key, chosen in house.options.items() if key != game_id},
    )
    state = _with_horrors(state, campaign.book(game_id), None, None).but(house=house)
    return campaign.commit(state, "prep", f"The game {game.title} is removed")


def changed_game(
    state: State, game_id: str, text: str, renamed: Mapping[str, str] | None = None
) -> GameChange:
    """Work out what a new text does to a campaign. It changes nothing."""
    was, game = state.house.own_game(game_id), own_game(game_id, text)
    carrier = Carrier(cast("TextGame", was.game), cast("TextGame", game.game), renamed)
    house, tables = _house_with(state.house, game, carrier)
    book, effects, characters = house.book(game_id), [], []
    for one in (one for one in state.characters if one.system == game_id):
        # Seeded by the character, so that a new stat's dice fall as the preview showed.
        play = Narrator(book, f"{one.id} {one.mind.serial}", now=state.clock)
        try:
            mind, changes, losses = carrier.mind(one.mind, play)
        except Refused as refused:
            raise Refused(f"{one.name}: {refused}", "text") from None
        characters.append(one.but(mind=mind))
        effects.append(Effect(one.id, one.name, changes, losses))
    state = _with_horrors(state, state.house.book(game_id), book, carrier)
    state = state.replacing(*characters).but(house=house)
    effects += [tables] if tables.losses else []
    return GameChange(state, game_id, game.title, effects, carrier.renames.matches)


def set_game(
    campaign: CampaignCore,
    game_id: str,
    text: str,
    renamed: Mapping[str, str] | None = None,
    *,
    confirmed: bool = False,
) -> Entry:
    """Play by a new text from now on. Unless `confirmed`, refuse if anything would be lost."""
    change = changed_game(campaign.state, game_id, text, renamed)
    if change.losses and not confirmed:
        raise Refused(f"{' '.join(change.losses[:10])} Confirm this to change the rules.", "text")
    return make_change(campaign, change)


def make_change(campaign: CampaignCore, change: GameChange) -> Entry:
    """Keep a change that `changed_game` has worked out, as one undo."""
    campaign.require_idle()
    told = [
        f"{one.name}: {' '.join(one.changes + one.losses)}"
        for one in change.effects
        if one.changes or one.losses
    ]
    title = f"The rules of {change.title} change"
    old, new = (state.house.book(change.game_id) for state in (campaign.state, change.state))
    entry = campaign.commit(change.state, "prep", title, text="\n".join(told))
    # Undo leaves recent horrors alone, so one that no longer fits becomes a loss, which suits any
    # rules.
    campaign.set_prefs(
        recent=[
            one if _check(new, one.checks.get(new.id, {})) else _as_a_loss(one, old)
            for one in campaign.prefs.recent
        ]
    )
    return entry


def _house_with(house: House, game: OwnGame, carrier: Carrier) -> tuple[House, Effect]:
    """The house rules with a game's new text. Its house tables and veils follow their rows."""
    tables, effect = [], Effect("", "House tables", [], [])
    for entry in house.tables:
        if entry.system != game.id:
            tables.append(entry)
        elif (table := carrier.house_table(entry.table)) is None:
            fate = (
                "gives way to the new text's" if entry.table.id in carrier.tables else "is dropped"
            )
            effect.losses.append(f"Your copy of {entry.table.title} {fate}.")
        elif table != carrier.new.tables[table.id]:
            tables.append(HouseTable(system=game.id, table=table))
    rows = {table: carrier.rows(table) for table in carrier.tables}
    rows_off = []
    for key in house.rows_off:
        system, of, row = [*key.split("/"), "", ""][:3]
        if system != game.id:
            rows_off.append(key)
        elif of in rows:
            rows_off.append(f"{system}/{carrier.tables[of]}/{rows[of].get(row, row)}")
    games = [game if one.id == game.id else one for one in house.games]
    return house.revised(games=games, tables=tables, rows_off=rows_off), effect


def _with_horrors(state: State, old: Book, new: Book | None, carrier: Carrier | None) -> State:
    """Saved horrors and planned steps, for new rules or for none.

    Numbers that the new rules cannot take are kept as a loss, from which they are converted.
    """

    def carried(horror: Prepared) -> Prepared:
        if old.id in horror.checks and new and carrier:
            given = carrier.check(horror.checks[old.id])
            if _check(new, given):
                return cast("Prepared", horror.but(checks=horror.checks | {old.id: given}))
        return _as_a_loss(horror, old)

    def step_carried(step: AdventureStep) -> AdventureStep:
        kinds = carrier.rows("care") if carrier else {}
        playing = {one.id for one in state.characters if one.system == old.id}
        care = {
            who: kinds.get(str(own.get("kind"))) for who, own in step.own.items() if who in playing
        }
        own = {who: given for who, given in step.own.items() if who not in care}
        own |= {
            who: {"kind": kind}
            for who, kind in care.items()
            if kind and new and "care" in new.game.tables
        }
        return carried(step).but(own=own)

    adventures = (one.but(steps=tuple(map(step_carried, one.steps))) for one in state.adventures)
    return state.but(horrors=tuple(map(carried, state.horrors)), adventures=tuple(adventures))


def _as_a_loss(horror: Prepared, book: Book) -> Prepared:
    """A horror without its numbers for one game, and with a loss to convert them from."""
    if book.id not in horror.checks:
        return horror
    check = _check(book, horror.checks[book.id])
    loss = horror.loss or (check and str(system_of(book).to_loss(check, book)))
    others = {game: given for game, given in horror.checks.items() if game != book.id}
    return cast("Prepared", horror.but(checks=others, loss=loss))


def _check(book: Book, given: Mapping[str, Any]) -> Any:
    try:
        return read_check(book, given)
    except Refused:
        return None
