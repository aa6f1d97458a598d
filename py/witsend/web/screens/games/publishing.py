"""Publishing a game, and the rules page that its link opens."""

from witsend.base.errors import Refused
from witsend.engine.games import OwnGame
from witsend.rules_text.as_played import with_heading
from witsend.rules_text.reading import read_rules
from witsend.sharing.published_games import for_a_forum, text_as_played, write_game_link
from witsend.storage.veils import all_veils
from witsend.web.charts.qr import qr_code
from witsend.web.files import offer
from witsend.web.screens.common.game_choice import chosen_text
from witsend.web.screens.games.shared import readable, routes
from witsend.web.screens.games.trying import try_out
from witsend.web.screens.rules import rules_page
from witsend.web.visit import File, Screen, Visit


@routes.get("~/games/*/publish")
def form(visit: Visit, game_id: str) -> Screen:
    state, game, link, obstacle = visit.campaign.state, None, None, ""
    try:
        game = _published(visit, game_id)
        link = write_game_link(visit.request.site, game.text)
    except Refused as refused:
        obstacle = str(refused)
    changed = [one.table for one in state.house.tables if one.system == game_id]
    values = {
        "game_id": game_id,
        "obstacle": obstacle,
        "address": link and "".join(link).removeprefix(visit.request.site),
        "code": link and qr_code(*link),
        "left_out": [one.title for one in changed if one.fixed and one.id != "numbers"],
        "tells_secret": game and state.secrets.named_in(game.text),
    }
    return Screen("games/publish.html", f"Publish {state.house.own_game(game_id).title}", values)


@routes.post("~/games/*/publish")
def take_away(visit: Visit, game_id: str) -> File:
    game, how = _published(visit, game_id), visit.form.value("_how")
    if how == "link":
        if (link := write_game_link(visit.request.site, game.text)) is None:
            raise Refused("This game is too long for a link. Send the file.")
        return File("link.txt", "text/plain", "".join(link), "copy")
    return offer(visit, game.title, "txt", for_a_forum(game.text) if how == "copy" else game.text)


def _published(visit: Visit, game_id: str) -> OwnGame:
    """The game as this campaign plays it, under the title and credit on the form."""
    house, form = visit.campaign.state.house, visit.form
    rules = read_rules(house.own_game(game_id).text)
    form.fill({"title": rules.title, "by": rules.by})
    title, by = form.value("title").strip() or rules.title, form.value("by").strip()
    return readable(with_heading(text_as_played(house, game_id), title, by))


@routes.get("/games/*")
def opened(visit: Visit, choice: str) -> Screen:
    """The rules page of a link's game or a starter. Its address holds the game, for bookmarks."""
    try:
        game = readable(chosen_text(choice))
    except Refused as refused:
        return Screen("games/unreadable.html", "These rules cannot be read", {"why": str(refused)})
    book = all_veils(visit.app.store).but(games=(game,)).book(game.id)
    trial, job = try_out(visit, book)
    values = rules_page(book) | {
        "trial": trial,
        "choice": choice,
        "text": game.text,
        "campaigns": [
            one for one in visit.app.storage.summaries() if one.readable and not one.deleted
        ],
    }
    return Screen("games/opened.html", game.title, values, job)
