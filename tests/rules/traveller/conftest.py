import pytest

from support.playing import Solo
from witsend.engine.clock import DAY
from witsend.engine.contract import system_of


class Spacer(Solo):
    """END 10 and untested unless told otherwise: Sanity 70, a trauma at 4, insanity at 8."""

    def __init__(self, options=None, seed=1, **inputs):
        super().__init__("traveller", options, seed, **{"end": 10, **inputs})

    def fail(self, cost, **given):
        """Fail a check for a flat loss."""
        return self.act("check", loss=f"0/{cost}", rolls={"check": 100}, **given)

    def holds(self, roll, **given):
        """Whether this d100 passes a check that costs nothing."""
        return self.act("check", loss="0/0", rolls={"check": roll}, **given).parts[0].held

    def ask(self, hook, *given):
        """What one of the system's hooks says."""
        book = self.campaign.book("traveller")
        return getattr(system_of(book), hook)(*given, book)

    def due(self):
        """What is coming, and in how many days."""
        return sorted((seconds / DAY, what) for seconds, what in self.ask("next_due", self.mind))

    def offered(self):
        return [offer.action for offer in self.ask("offers", self.mind)]

    def lines(self):
        return [(shock.cause, shock.lost, shock.healed) for shock in self.mind.shocks]


@pytest.fixture
def spacer():
    return Spacer


@pytest.fixture
def sam():
    return Spacer()
