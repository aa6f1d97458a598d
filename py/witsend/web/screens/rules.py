"""The rules reference, drawn from the tables that the rules run on."""

from witsend.engine.book import Book
from witsend.engine.games import GAMES
from witsend.engine.tables import Row, Table
from witsend.rules_text.starters import starters
from witsend.storage.veils import all_veils
from witsend.table_files.theme_words import mentioned, shown_about, without_themes
from witsend.web.visit import Routes, Screen, Visit

routes = Routes()


@routes.get("/rules")
@routes.get("~/rules")
def usual_game(visit: Visit) -> Screen:
    in_use = visit.campaign.state.systems if visit.campaign_id else []
    return one_game(visit, [*in_use, *GAMES][0])


@routes.get("/rules/*")
@routes.get("~/rules/*")
def one_game(visit: Visit, system_id: str) -> Screen:
    """One game's rules, by a campaign's tables. Outside one, every campaign's veils apply."""
    house = visit.campaign.state.house if visit.campaign_id else all_veils(visit.app.store)
    game, book = house.game(system_id), house.book(system_id)
    values, job = rules_page(book) | {"starters": starters(), "trial": None}, None
    if game.id not in GAMES:
        from witsend.web.screens.games.trying import try_out

        values["trial"], job = try_out(visit, book)
    return Screen("rules.html", game.title, values, job)


def rules_page(book: Book) -> dict[str, object]:
    """What any rules page draws."""
    return {
        "book": book,
        "about": shown_about(book),
        "tables": {name: _table(book, name) for name in book.game.tables},
        "edited": {one.table.id for one in book.house.tables if one.system == book.id},
    }


def _table(book: Book, table_id: str) -> tuple[Table, list[Row]]:
    """A table and the rows to show. A row that the rules need is hidden by its name."""
    table, off = book.table(table_id), book.house.themes_off
    rows = [
        row.but(text=without_themes(row.text, off))
        for row in book.rows(table_id).values()
        if not (table.fixed and mentioned(row.name, off))
    ]
    return table.but(about=without_themes(table.about, off)), rows
