"""A campaign's own games, and adding one from a starter, a link, a file or pasted text."""

from contextlib import suppress

from witsend.base.errors import Refused
from witsend.base.typed import folded
from witsend.rules_text.starters import starters
from witsend.sharing.published_games import read_game_text
from witsend.web.files import blaming_the_upload, uploaded
from witsend.web.screens.common.game_choice import chosen_text, first_screen
from witsend.web.screens.games.shared import readable, routes
from witsend.web.visit import Go, Screen, Visit


@routes.get("~/games")
def games(visit: Visit) -> Screen:
    house = visit.campaign.state.house
    values = {
        "books": [visit.campaign.book(own.id) for own in house.games],
        "starters": [one for one in starters() if one.title not in house.titles.values()],
    }
    return Screen("games/list.html", "Your own rules", values)


@routes.post("~/games")
def add(visit: Visit) -> Go:
    return visit.go(first_screen(visit.campaign, visit.form.value("system")))


@routes.post("~/games/open")
def open_text(visit: Visit) -> Go:
    with blaming_the_upload(visit):
        return _in_the_editor(visit, read_game_text(uploaded(visit)))


@routes.get("~/games/open/*")
def open_link(visit: Visit, choice: str) -> Go:
    return _in_the_editor(visit, chosen_text(choice))


def _in_the_editor(visit: Visit, text: str) -> Go:
    """Open a text in the editor. If a game here has its title, it is a new version of that game."""
    path, message = "/games/new", ""
    with suppress(Refused):  # the editor shows its mistakes
        title = readable(text).title
        for own in visit.campaign.state.house.games:
            if folded(own.title) == folded(title):
                path = f"/games/{own.id}/edit"
                message = f"This is a version of {own.title}. Nothing has changed yet."
    return visit.go(path, message)._replace(draft=(("text", text),))


@routes.post("~/games/*/remove")
def remove(visit: Visit, game_id: str) -> Go:
    return visit.go("/games", f"{visit.campaign.remove_game(game_id).title}. Undo brings it back.")
