import pytest

from support.playing import Solo
from witsend.engine.contract import system_of


class Sleuth(Solo):
    """M.E. 12 at level 1 unless told otherwise: 13 points, and Shock at a loss of 6."""

    def __init__(self, options=None, seed=1, **inputs):
        super().__init__("palladium", options, seed, **{"me": 12, **inputs})

    def fail(self, cost, backlash=5, rolls=None, **given):
        """Fail a check for a flat loss. By default, faint for two rounds."""
        dice = {"check": 20, "backlash": backlash, "backlash_duration": 2, **(rolls or {})}
        return self.act("check", loss=f"0/{cost}", rolls=dice, **given)

    def only(self, kind):
        (condition,) = self.mind.of_kind(kind)
        return condition

    def ask(self, hook, *given):
        """What one of the system's hooks says."""
        book = self.campaign.book("palladium")
        return getattr(system_of(book), hook)(*given, book)

    def offers(self):
        return list(self.ask("offers", self.mind))

    def steps(self):
        return [offer.given.get("step", offer.action) for offer in self.offers()]

    def take(self, step, **rolls):
        """Tap the offer of a follow-up."""
        offer = self.offers()[self.steps().index(step)]
        return self.act(offer.action, rolls=rolls, **offer.given)


@pytest.fixture
def sleuth():
    return Sleuth


@pytest.fixture
def sam():
    return Sleuth()
