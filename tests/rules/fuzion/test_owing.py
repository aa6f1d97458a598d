"""When a Derangement is owed, and which are offered. WILL 6 breaks above 12."""

import pytest

from support.playing import Solo
from support.web import Tab
from witsend import Refused


@pytest.fixture
def sam():
    sam = Solo("fuzion", will=6)
    sam.act("take", amount=20)
    return sam


@pytest.mark.parametrize(
    ("action", "given"),
    [("take", {"amount": 30}), ("implant", {"humanity_loss": 1}), ("edit", {"temporary": 19})],
)
def test_a_derangement_does_not_excuse_later_points(sam, action, given):
    sam.act("derange", name="A tic", cost=2)
    assert not sam["owes_derangement"]
    sam.act(action, **given)
    with pytest.raises(Refused, match="Pick a Derangement"):
        sam.campaign.end_session()


def test_a_derangement_that_they_have_is_not_offered_again(sam):
    held, other = list(sam.campaign.book("fuzion").rows("derangements").values())[:2]
    sam.act("derange", derangement=held.id)
    sam.act("take", amount=30)
    text = Tab.holding(sam.campaign).get("~/session").text
    assert (f"{held.name} (" in text, f"{other.name} (" in text) == (False, True)
