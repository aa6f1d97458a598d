"""Rolling a table on its own. It goes in the journal, and changes no one."""

from witsend.base.errors import Refused
from witsend.base.model import Frozen
from witsend.base.words import figure, signed
from witsend.campaign.core import CampaignCore
from witsend.campaign.journal.entry import Entry, Part
from witsend.dice import Dice, read_throw
from witsend.engine.book import Book
from witsend.engine.narrator import Rolled, Step, throw_among
from witsend.engine.tables import Number, Row
from witsend.table_files.wording import numbers_of


class _Asked(Frozen):
    modifier: Number
    secret: bool


def table_dice(book: Book, table_id: str) -> Dice:
    """The dice to roll. A table without any gets a die with a side for each row in play."""
    return book.dice(table_id) if book.table(table_id).dice else Dice((len(book.rows(table_id)),))


def roll_table(
    campaign: CampaignCore,
    system_id: str,
    table_id: str,
    roll: int | str | None = None,
    *,
    modifier: int | str = 0,
    secret: bool = False,
) -> Entry:
    """Roll a table, or look up the `roll` that real dice show."""
    campaign.require_idle()
    asked = _Asked.parse({"modifier": modifier, "secret": secret})
    state, book = campaign.state, campaign.book(system_id)
    table, dice = book.table(table_id), table_dice(book, table_id)
    faces = _faces(book, table_id, asked.modifier)
    try:
        thrown = (
            throw_among(dice, faces, campaign.random) if roll is None else read_throw(dice, roll)
        )
    except Refused as refused:
        raise Refused(str(refused), "roll") from None
    if thrown.total not in faces:
        raise Refused("That falls on a row that is switched off. Roll again.", "roll")
    row = faces[thrown.total]
    total = book.results(table_id, asked.modifier)[thrown.total] if table.dice else thrown.total
    formula = f"{dice} with {signed(asked.modifier)}" if asked.modifier else dice
    lines = filter(None, (row.text, numbers_of(table, row)))
    steps = (
        Step(f"{formula} gives {figure(total)}.", "", (Rolled(str(dice), *thrown),)),
        *(Step(line, "", (), book.house_words_in(line)) for line in lines),
    )
    part = Part(who="", name=row.name, steps=steps)
    title, typed = f"Rolled on {table.title}", book.house_words_in(table.title)
    return campaign.commit(state, "action", title, [part], secret=asked.secret, typed=typed)


def _faces(book: Book, table_id: str, modifier: int) -> dict[int, Row]:
    if book.table(table_id).dice:
        return book.faces(table_id, modifier)
    if modifier:
        raise Refused("This table has no dice of its own, so it takes no modifier.", "modifier")
    return dict(enumerate(book.rows(table_id).values(), 1))
