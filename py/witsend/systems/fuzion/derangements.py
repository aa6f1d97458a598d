"""Derangements, which buy off Temporary Insanity, or Permanent Insanity before play."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from witsend.base.errors import Refused
from witsend.base.typed import Name, Text, Whole, folded
from witsend.engine.book import Book
from witsend.engine.contract import Action
from witsend.engine.play import Play
from witsend.engine.tables import Row
from witsend.systems.fuzion.mind import MOST_POINTS, Fuzion, breaking_point, broken
from witsend.systems.fuzion.shocks import scar

OWN = "own"  # in place of a row of the list


class Derange(Action):
    """Take a listed Derangement, or one of the GM's own."""

    title: ClassVar[str] = "Derangement"
    moment: ClassVar[Literal["closing"]] = "closing"
    derangement: Name | None = None  # a row of the list; the next three override it
    name: Name | None = None
    cost: Annotated[Whole, Field(ge=1, le=MOST_POINTS)] | None = None
    effect: Text = ""
    starting: bool = False
    own: bool = False  # those three describe the GM's own, so a listed row ignores them

    @classmethod
    def available(cls, mind: Fuzion, book: Book) -> bool:
        """Whenever there are points to spend."""
        return bool(mind.temporary or (mind.permanent and not mind.in_play))

    @staticmethod
    def on_offer(mind: Fuzion, book: Book, pool: int) -> list[Row]:
        """The listed Derangements that a pool can pay for and they do not have, cheapest first."""
        held = {(one.printed or one).name for one in mind.of_kind("derangement")}
        rows = book.rows("derangements").values()
        return sorted((r for r in rows if price(r) <= pool and r.name not in held), key=price)

    def apply(self, mind: Fuzion, play: Play) -> None:
        """Take the Derangement. It can cost up to the whole pool."""
        if self.starting and mind.in_play:
            raise Refused("Starting points can only be spent before play begins.", "starting")
        row, name, cost, effect = self._chosen(play.book)
        pool = "permanent" if self.starting else "temporary"
        held: int = getattr(mind, pool)
        if cost > held:
            raise Refused(
                f"Cost: {cost} is more than the {held} {mind.label(pool)} they have.",
                "derangement" if self.derangement and not self.cost else "cost",
            )
        mind.deranged |= not self.starting and held > breaking_point(mind, play.book)
        setattr(mind, pool, held - cost)
        scar(mind, play, "derangement", "A new Derangement:", row, name=name, effect=effect)
        play.say(f"It buys off {cost} of {held} {mind.label(pool)}, leaving {held - cost}.")
        play.outcome("Takes a Derangement")

    def _chosen(self, book: Book) -> tuple[Row | None, str, int, str]:
        """The listed row, if there is one, then the name, the cost and the effect."""
        row = self._listed(book)
        if row and self.own and self.derangement != OWN:
            return row, row.name, price(row), row.text
        name, cost = self.name or (row and row.name), self.cost or (row and price(row))
        if not name:
            field = "name" if self.derangement or self.cost else "derangement"
            raise Refused("Pick a Derangement, or name one of your own.", field)
        if not cost:
            raise Refused("Cost: a Derangement of your own needs one.", "cost")
        return row, name, cost, self.effect or (row or book.rows("conditions")["derangement"]).text

    def _listed(self, book: Book) -> Row | None:
        if self.derangement and self.derangement != OWN:
            return book.row("derangements", self.derangement, "derangement")
        rows, key = book.rows("derangements").values(), folded(self.name or "")
        return next((row for row in rows if folded(row.name) == key), None)


def price(row: Row) -> int:
    """What a listed Derangement buys off: at least 1, whatever a house table says."""
    return max(1, row.value or 0)


def take_costliest(mind: Fuzion, play: Play) -> None:
    """If a Derangement is owed, take the one that buys off the most."""
    if not broken(mind, play.book):
        return
    if within := Derange.on_offer(mind, play.book, mind.temporary):
        Derange(derangement=max(within, key=price).id).apply(mind, play)
    else:
        Derange(name=Derange.title, cost=mind.temporary).apply(mind, play)
