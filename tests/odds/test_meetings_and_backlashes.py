"""Exact odds against seeded play, for checks that depend on what came before them."""

from collections import Counter
from fractions import Fraction
from math import sqrt
from random import Random

import pytest

from support.playing import Solo
from witsend.engine.contract import system_of
from witsend.engine.running import perform, read_action
from witsend.odds.sampling import Sampler

PLAYS = 2_000


def met(times):
    sam = Solo("traveller", end=10)
    for _ in range(times):
        sam.campaign.end_scene()
        sam.act("check", source="Ghoul", loss="0/1d6", rolls={"check": 1})
    return sam


def fainted():
    sam = Solo("palladium", me=8)
    sam.act("check", loss="1/2d6", rolls={"check": 20, "loss": 3, "backlash": "faint"})
    return sam


GHOUL = {"source": "Ghoul", "loss": "0/1d6"}
# Each with its mean loss by the rules. Traveller's 70 fails 3 times in 10.
CASES = {
    "the same fight": (lambda: met(1), "check", GHOUL, Fraction(3, 10) * 2),
    "a worse shock": (lambda: met(3), "check", GHOUL | {"loss": "2/2d10"}, Fraction(14 + 33, 10)),
    "a phobia with no penalty": (lambda: met(3), "check", GHOUL | {"phobia": 0}, Fraction(21, 20)),
    "a missed Horror Factor": (
        lambda: Solo("palladium", me=10),
        "check",
        {"horror_factor": 13},
        Fraction(12, 20) * Fraction(2 + 7, 4),
    ),
    "a listed situation": (
        lambda: Solo("palladium", me=10),
        "check",
        {"situation": "friend_killed"},
        Fraction(2 + 7, 4),
    ),
    "waking from a faint": (
        fainted,
        "follow_up",
        {"condition": "backlash", "step": "wake"},
        Fraction(5 * 1 + 15 * 7, 20),  # 6 points pass on 1–5
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_the_odds_follow_the_rules_and_play_follows_the_odds(case):
    make, action, given, mean = CASES[case]
    sam = make()
    odds = sam.campaign.odds(sam.id, action, **given)
    assert odds.expected_loss == mean

    book = sam.campaign.book(sam.campaign.state.character(sam.id).system)
    system, before, random, seen = system_of(book), sam.mind, Random(7), Counter()
    for _ in range(PLAYS):
        mind, play = before.draft(), Sampler(book, random)
        perform(read_action(book, action, given), mind, play)
        seen.update({system.loss(before, mind, book), *system.risks(before, mind, book)})
        seen["held"] += play.held
    exact = {"held": odds.held, **odds.losses, **odds.risks}
    assert seen.keys() <= exact.keys()
    for outcome, chance in exact.items():
        spread = sqrt(PLAYS * chance * (1 - chance))
        assert abs(seen[outcome] - PLAYS * chance) <= 4 * spread + 1, outcome
