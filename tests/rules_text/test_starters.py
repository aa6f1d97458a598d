"""What each starter does beyond one check: Bonds, recovery and actions."""

import pytest

from support.games import TEXTS
from support.house import switch_off
from support.text_games import Playing
from witsend.engine.contract import system_of
from witsend.engine.tables import THEMES


@pytest.mark.parametrize("game", [game for game in TEXTS if game != "coin"])
def test_a_starter_is_finished_and_plays_with_every_theme_off(game):
    sam = Playing(TEXTS[game])
    switch_off(sam.campaign, themes=list(THEMES))
    book = sam.campaign.book(sam.game)
    assert all(row.text for row in book.rows("conditions").values())
    assert any(row.themes for table in book.game.tables.values() for row in table.rows)
    for inputs in system_of(book).sample_party.values():
        sam.campaign.add(sam.game, **inputs)
    for situation in book.rows("situations"):
        assert sam.act("check", situation=situation).parts[0].steps
    assert len(sam.campaign.state.party) == 5


def test_percentile_takes_no_more_than_a_horrors_worst_and_therapy_mends():
    sam = Playing(TEXTS["percentile"], power=20)
    for _ in range(2):
        sam.act("check", loss="0/1d6", source="Ghoul", rolls={"check": 90, "cost": 4})
    assert (sam["sanity"], sam.has("indefinite_insanity")) == (14, True)
    rolls = {"sanity": [1, 3], "breakthrough": [16, 18]}
    sam.campaign.advance(months=2, care={sam.id: {"kind": "in_therapy"}}, rolls=rolls)
    assert (sam["sanity"], sam["conditions"]) == (18, ["in_therapy"])


def test_breaking_point_offers_each_bond_that_is_left_and_says_what_is_at_stake():
    sam = Playing(TEXTS["breaking_point"], first_bond=0, second_bond=9, third_bond=2)
    sam.campaign.begin("check", {sam.id: {"loss": "4/4"}})
    [question] = sam.campaign.questions()
    assert list(question.prompt.choices.values()) == ["No", "My second Bond", "My third Bond"]
    sam.campaign.cancel()
    sam.act("check", loss="4/4", rolls={"choice": "My third Bond", "strain": 3})
    assert [sam[key] for key in ("sanity", "willpower", "second_bond", "third_bond")] == [
        59,
        9,
        9,
        0,
    ]
    sam.campaign.advance(months=1, care={sam.id: {"kind": "at_home"}})
    assert [sam[key] for key in ("willpower", "second_bond", "third_bond")] == [12, 10, 0]

    sam.campaign.begin("check", {sam.id: {"loss": "1d1/1d1"}})
    [shown], [hidden] = (sam.campaign.view(sam.id, numbers=n)["questions"] for n in (True, False))
    assert shown["label"] == f"Cost: 1. {hidden['label']}"
    assert hidden["label"] == "Take it out on someone you love?"


def test_the_breaking_point_is_marked_on_the_meter_and_moves():
    sam = Playing(TEXTS["breaking_point"], power=12)
    book = sam.campaign.book(sam.game)
    assert system_of(book).meters(sam.mind, book)[0].marks[-1] == (48, "Breaking point")
    sam.act("take", amount=13)
    assert system_of(book).meters(sam.mind, book)[0].marks[-1] == (35, "Breaking point")


def test_rising_stress_rests_by_the_last_digit():
    sam = Playing(TEXTS["rising_stress"], nerve=30)
    sam.act("edit", stress=12)
    for shown, stress in ((27, 5), (31, 6), (9, 2)):
        sam.act("rest_somewhere_safe", rolls={"rest": shown})
        assert sam["stress"] == stress


@pytest.mark.parametrize(
    ("game", "edit", "mood"),
    [
        ("percentile", {}, "Steady"),
        ("percentile", {"sanity": 40}, "Worn"),
        ("percentile", {"sanity": 20}, "Fraying"),
        ("percentile", {"sanity": 0}, "Shattered"),
        ("rising_stress", {}, "Steady"),
        ("rising_stress", {"stress": 17}, "Coming apart"),
        ("rising_stress", {"stress": 20}, "On the brink"),
    ],
)
def test_a_mood_goes_by_the_way_from_where_the_meter_started(game, edit, mood):
    sam = Playing(TEXTS[game])
    sam.act("edit", **edit)
    assert sam.campaign.view(sam.id)["you"]["mood"] == mood
