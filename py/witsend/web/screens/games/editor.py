"""The editor: a game's text beside what it does, drawn again as the GM types."""

from weakref import WeakKeyDictionary

from witsend.api import Campaign
from witsend.base.errors import Refused
from witsend.base.typed import folded
from witsend.campaign.house.games import make_change, own_game
from witsend.engine.book import Book
from witsend.engine.contract import system_of
from witsend.rules_text.mistakes import Mistake, Unreadable
from witsend.rules_text.renaming import renaming
from witsend.rules_text.starters import BLANK, reference, starter
from witsend.sharing.published_games import text_as_played
from witsend.table_files.theme_words import shown_about
from witsend.web.screens.games.review import review
from witsend.web.screens.games.shared import UNSAVED, edited, readable, routes, typed_text
from witsend.web.screens.games.trying import try_out
from witsend.web.visit import Go, Screen, Visit

# The game that was last edited, and its last readable version. A half-typed line is a mistake, so
# without this the preview would go blank at most keystrokes.
_last_read: WeakKeyDictionary[Campaign, tuple[str, Book]] = WeakKeyDictionary()


@routes.get("~/games/new")
def new_form(visit: Visit) -> Screen:
    return _editor(visit, "", starter(BLANK).text)


@routes.get("~/games/*/edit")
def edit_form(visit: Visit, game_id: str) -> Screen:
    return _editor(visit, game_id, text_as_played(visit.campaign.state.house, game_id, "numbers"))


def _editor(visit: Visit, game_id: str, saved: str) -> Screen:
    campaign, text, mistakes = visit.campaign, typed_text(visit, saved), []
    before = campaign.book(game_id) if game_id else None
    try:
        book = before if before and text == saved else _book(campaign, game_id, text)
    except Refused as refused:
        mistakes = (
            refused.mistakes if isinstance(refused, Unreadable) else [Mistake(1, str(refused))]
        )
        last_id, last = _last_read.get(campaign, ("", None))
        book = last if last and last_id == game_id else before or _book(campaign, "", saved)
    _last_read[campaign] = game_id, book
    trial, job = try_out(visit, book, None if book is before else before)
    house_tables = (one.table for one in book.house.tables if one.system == book.id)
    last_text = book.house.own_game(book.id).text
    pane = visit.form.value("pane")  # hidden panes are not redrawn at each keystroke
    values = {
        "game_id": game_id,
        "text": text,
        "mistakes": mistakes,
        "renaming": mistakes and renaming(last_text, text, {one.line for one in mistakes}),
        "book": book,
        "trial": trial,
        "about": shown_about(book) if pane == "words" else None,
        "examples": reference(system_of(book).loss_unit) if pane == "examples" else {},
        "house_tables": [table for table in house_tables if table.id != "numbers"],
        "played": any(one.system == game_id for one in campaign.state.characters),
    }
    title = before.game.title if before else "Write your own rules"
    stored = game_id and campaign.game_text(game_id)
    return Screen("games/editor.html", title, values, job, about=stored)


def _book(campaign: Campaign, game_id: str, text: str) -> Book:
    """The text under this campaign's house tables and veils."""
    if not game_id:
        house = campaign.state.house
        return house.but(games=(*house.games, own_game(UNSAVED, text))).book(UNSAVED)
    rules_alone = campaign.state.but(characters=(), horrors=(), adventures=())
    return edited(rules_alone, game_id, text).state.house.book(game_id)


@routes.post("~/games/new")
def add(visit: Visit) -> Go:
    game = readable(typed_text(visit))
    if folded(game.title) in map(folded, visit.campaign.state.house.titles.values()):
        raise Refused(f"There is already a game called {game.title}. Change its “game” line.")
    return visit.go(f"/add/{visit.campaign.add_game(game.text)}", f"{game.title} is added.")


@routes.post("~/games/*/review")
def save(visit: Visit, game_id: str) -> Screen | Go:
    """Save the text, after a review if it changes any character or loses anything."""
    campaign, text = visit.campaign, readable(typed_text(visit)).text
    if text == text_as_played(campaign.state.house, game_id, "numbers"):
        return visit.go("/games", "Nothing changed.")
    if (change := edited(campaign.state, game_id, text)).effects:
        return review(visit, game_id)
    return visit.go("/games", f"{make_change(campaign, change).title}.")
