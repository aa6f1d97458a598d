"""Seeded play agrees with the exact odds of rerolls, phobias and Trauma dealt by hand."""

import pytest

from support.agreement import assert_play_agrees_with_odds
from support.savage import FAILED, survivor

HORROR = {"severity": "moderate", "modifier": -2, "source": "Ghoul", "soak": True}


@pytest.mark.parametrize(
    ("action", "given", "decisions"),
    [
        ("check", HORROR, {"reroll": "yes"}),
        ("check", HORROR, {"reroll": "yes", "reroll_again": "yes"}),
        ("take", {"amount": "1d4"}, {"benny": "spend"}),
    ],
)
def test_play_agrees_with_the_odds(action, given, decisions):
    sam = survivor(spirit=4, smarts=4, humanity=0, bennies=2)
    sam.act("check", source="Ghoul", rolls=FAILED | {"fright": 13})
    sam.act("edit", trauma=1)
    assert_play_agrees_with_odds(sam, action, given, decisions, ["bennies", "trauma"])
