"""A GM's own game that arrives with a character, and the receiver's version of it."""

from typing import NamedTuple, cast

from witsend.base.typed import folded
from witsend.campaign.state import Character, State
from witsend.engine.games import OwnGame
from witsend.engine.house import House
from witsend.engine.narrator import Narrator


class Arrival(NamedTuple):
    """A campaign that can play a character's game, and the character by that campaign's rules."""

    state: State
    character: Character
    rules_differ: bool = False  # the campaign had another version of the game
    news: tuple[str, ...] = ()  # what that does, in sentences


def our_version(house: House, game: OwnGame) -> OwnGame | None:
    """Our game of that id, or else of that title: two GMs may have picked the same starter."""
    same = [one for one in house.games if one.id == game.id]
    same += [one for one in house.games if folded(one.title) == folded(game.title)]
    return next(iter(same), None)


def for_a_player(game: OwnGame) -> OwnGame:
    """The game without the GM's comments, listed situations or sample party."""
    from witsend.rules_text.as_played import rules_alone

    return game.but(text=rules_alone(game.text))


def arrive(state: State, sent: Character, game: OwnGame, *, take_rules: bool) -> Arrival:
    """Add a character's game if it is new here. Of two versions, keep ours unless `take_rules`."""
    from witsend.campaign.house.games import changed_game, with_game
    from witsend.rules_text.carrying import Carrier
    from witsend.rules_text.game import TextGame

    if (ours := our_version(state.house, game)) is None:
        return Arrival(
            with_game(state, game), sent, news=(f"{game.title} is added to the campaign’s games.",)
        )
    differ, news = for_a_player(ours).text != for_a_player(game).text, []
    if differ and take_rules:
        change = changed_game(state, ours.id, game.text)
        state, news = change.state, change.losses
    book = state.house.book(ours.id)
    carrier = Carrier(cast("TextGame", game.game), cast("TextGame", book.game))
    mind, changes, losses = carrier.mind(sent.mind, Narrator(book, sent.id, now=state.clock))
    character = sent.but(system=ours.id, mind=mind)
    return Arrival(state, character, differ, (*news, *losses, *changes))
