"""Following all the largest losses as one path gives the odds of following each."""

from fractions import Fraction

import pytest

from support.house import edit_row
from support.playing import Solo
from witsend.engine.running import read_action
from witsend.odds.exact import OddsCalculation


@pytest.mark.parametrize("points", [15, 1, -3, -12, -13, -9_990])
@pytest.mark.parametrize(
    "given",
    [
        {"loss": "1d10/10d10"},
        {"loss": "1d40/1d6+30", "willing": True},
        {"loss": "0/1d50", "source": "Ghoul"},
        {"horror_factor": 18},
    ],
)
def test_the_figures_are_those_of_every_loss_followed(points, given):
    sam = Solo("palladium", me=12, level=3)
    edit_row(sam.campaign, "palladium", "numbers", "lost_for_good", value=5)
    sam.act("edit", points=points)
    sam.act("habituate", source="Ghoul", count=65)  # so the cap leaves 35
    book = sam.campaign.book("palladium")
    check = read_action(book, "check", given)
    quick, plain = (
        OddsCalculation(check, sam.mind, book, summary=s).finish() for s in (True, False)
    )
    assert (quick.held, quick.losses, quick.risks) == (plain.held, plain.losses, plain.risks)
    assert quick.of("points") == plain.of("points")


def test_ninety_one_losses_take_few_paths_and_each_keeps_its_chance():
    sam = Solo("palladium", me=12)  # 13 points, so 8 rolls in 20 fail
    book = sam.campaign.book("palladium")
    working = OddsCalculation(read_action(book, "check", {"loss": "1d10/10d10"}), sam.mind, book)
    # Ten losses on a pass. On a failure, 10 to 25 and then the rest, with or without an insanity.
    assert len(list(working)) == 10 + 17 * 2
    assert working.finish().losses[100] == Fraction(8, 20) / 10**10
