"""Seeded play agrees with the exact odds. Play ignores `alike`, so a wrong one shows here."""

from collections import Counter
from math import sqrt
from random import Random

import pytest

from support.playing import Solo
from witsend.engine.contract import system_of
from witsend.engine.narrator import Narrator
from witsend.engine.running import perform, read_action
from witsend.odds.sampling import Sampler

PLAYS = 2_000
# Each close to its thresholds, so that the rare branches come up.
CASES = {
    "traveller": ({"end": 7}, {"sanity": 44}, {"loss": "1d3/2d6"}),
    "palladium": ({"me": 8}, {"points": 5}, {"horror_factor": 17}),
    "fuzion": ({"will": 3}, {"permanent": 26}, {"difficulty": 17}),
    "savage": (
        {"spirit": 4, "smarts": 4, "humanity": 0},
        {"trauma": 2},
        {"severity": "moderate", "modifier": -2, "soak": True},
    ),
    "cortex": ({"willpower": 6, "intelligence": 6}, {}, {"difficulty": 13, "extra_stress": "d4"}),
}


@pytest.mark.parametrize("player", [Narrator, Sampler])
@pytest.mark.parametrize("game", CASES)
def test_play_agrees_with_the_odds(game, player):
    inputs, edits, given = CASES[game]
    sam = Solo(game, **inputs)
    if edits:
        sam.act("edit", **edits)
    book, before, random = sam.campaign.book(game), sam.mind, Random(7)
    check, seen = read_action(book, "check", given), Counter()
    for turn in range(PLAYS):
        mind, play = before.draft(), player(book, random if player is Sampler else str(turn))
        perform(check, mind, play)
        seen.update(
            {system_of(book).loss(before, mind, book), *system_of(book).risks(before, mind, book)}
        )
        seen["held"] += play.held

    odds = sam.campaign.odds(sam.id, "check", **given)
    exact = {"held": odds.held, **odds.losses, **odds.risks}
    assert seen.keys() <= exact.keys()
    for outcome, chance in exact.items():
        spread = sqrt(PLAYS * chance * (1 - chance))
        assert abs(seen[outcome] - PLAYS * chance) <= 4 * spread + 1, outcome
