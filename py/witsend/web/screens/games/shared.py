"""What the screens for a GM's own games have in common."""

from collections.abc import Mapping

from witsend.base.errors import Refused
from witsend.campaign.house.games import GameChange, changed_game, own_game
from witsend.campaign.state import State
from witsend.engine.games import OwnGame
from witsend.web.visit import Routes, Visit

routes = Routes()
UNSAVED = "unsaved"  # the id of a game that is in no campaign


def typed_text(visit: Visit, default: str = "") -> str:
    """The text on the form. A browser may send its line ends as CRLF."""
    return visit.form.value("text", default).replace("\r\n", "\n")


def readable(text: str) -> OwnGame:
    """The game in a text, or a refusal that gives its first mistake."""
    try:
        return own_game(UNSAVED, text)
    except Refused as refused:
        first, *others = str(refused).splitlines()
        raise Refused(f"{first} There are more." if others else first) from None


def edited(
    state: State, game_id: str, text: str, renamed: Mapping[str, str] | None = None
) -> GameChange:
    """What the editor's text would do. It has the house numbers in it, so it replaces them."""
    tables = (
        one for one in state.house.tables if (one.system, one.table.id) != (game_id, "numbers")
    )
    return changed_game(
        state.but(house=state.house.but(tables=tuple(tables))), game_id, text, renamed
    )
