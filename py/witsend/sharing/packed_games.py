"""A GM's own games in a pack: matching them to the receiver's, and taking them."""

from collections.abc import Iterable
from typing import TypeVar

from witsend.adventures.models.adventure import AdventureStep
from witsend.adventures.models.horror import SavedHorror
from witsend.campaign.state import State
from witsend.engine.games import OwnGame
from witsend.engine.house import House
from witsend.sharing.arriving_games import our_version
from witsend.sharing.packs import Pack

Checked = TypeVar("Checked", SavedHorror, AdventureStep)


def with_our_game_ids(pack: Pack, house: House) -> Pack:
    """The pack, with our id for each of its games that we have a version of."""
    ids = {game.id: game.id for game in pack.games}
    for game in pack.games:
        if (ours := our_version(house, game)) and ours.id not in ids.values():
            ids[game.id] = ours.id

    def checked(one: Checked) -> Checked:
        return one.but(checks={ids.get(game, game): given for game, given in one.checks.items()})

    return pack.but(
        games=tuple(game.but(id=ids[game.id]) for game in pack.games),
        options={ids.get(game, game): chosen for game, chosen in pack.options.items()},
        tables=tuple(one.but(system=ids.get(one.system, one.system)) for one in pack.tables),
        rows=tuple(one.but(system=ids.get(one.system, one.system)) for one in pack.rows),
        horrors=tuple(map(checked, pack.horrors)),
        adventures=tuple(one.but(steps=tuple(map(checked, one.steps))) for one in pack.adventures),
    )


def with_games(state: State, games: Iterable[OwnGame]) -> tuple[State, list[str]]:
    """Add these games, or replace ours. Return the state, and what characters would lose."""
    losses = []
    for game in games:
        from witsend.campaign.house.games import changed_game, with_game  # these load the reader

        if game.id in state.house.titles:
            change = changed_game(state, game.id, game.text)
            state = change.state
            losses += change.losses
        else:
            state = with_game(state, game)
    return state, losses
