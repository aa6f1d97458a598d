"""Trait dice, Sanity, Humanity and Bennies."""

import pytest

from support.savage import survivor
from witsend import Refused


def test_a_new_character_is_a_wild_card_with_humanity_4_and_3_bennies():
    sam = survivor()
    assert [sam[n] for n in ("wild_card", "humanity", "bennies", "trauma")] == [True, 4, 3, 0]


@pytest.mark.parametrize(
    ("spirit", "sanity"), [(4, 4), (6, 5), (8, 6), (10, 7), (12, 8), ("d12+1", 8), ("d12+2", 9)]
)
def test_sanity_is_2_and_half_the_spirit_die(spirit, sanity):
    assert survivor(spirit=spirit)["sanity"] == sanity


@pytest.mark.parametrize(
    ("typed", "die"),
    [("d8", "d8"), ("D8", "d8"), ("8", "d8"), (" 1d8 ", "d8"), ("D12 + 1", "d12+1")],
)
def test_a_die_is_read_as_people_write_it(typed, die):
    assert survivor(smarts=typed)["smarts_die"] == die


@pytest.mark.parametrize("typed", ["d7", 7, "d14", "d20", "d8+1", "2d6", "", True])
def test_another_die_is_refused_with_the_sizes(typed):
    with pytest.raises(Refused, match="d4, d6, d8, d10, d12, d12") as refused:
        survivor(spirit=typed)
    assert list(refused.value.fields) == ["spirit"]


def test_a_die_step_adds_a_point_of_sanity_and_what_was_lost_stays_lost():
    sam = survivor()
    sam.act("edit", sanity_lost=2)
    assert "from 4 to 5" in sam.act("edit", spirit="d10").words()
    assert sam["sanity"] == 5


@pytest.mark.parametrize(
    ("humanity", "trauma", "modifier"),
    [(4, 0, 1), (1, 0, 1), (0, 0, 0), (-1, 0, -1), (-5, 0, -1), (4, 1, 0), (0, 2, -2), (-1, 3, -4)],
)
def test_spirit_rolls_take_the_sign_of_humanity_less_trauma(humanity, trauma, modifier):
    sam = survivor(humanity=humanity)
    sam.act("edit", trauma=trauma)
    assert sam["spirit_modifier"] == modifier


def test_trauma_cannot_be_set_above_3():
    with pytest.raises(Refused, match="the most is 3") as refused:
        survivor().act("edit", trauma=4)
    assert list(refused.value.fields) == ["trauma"]


def test_the_gm_erodes_and_raises_humanity_with_a_reason():
    sam = survivor()
    story = sam.act("humanity", change="−5", reason="Left the gate shut").words()
    assert "from 4 to −1: Left the gate shut" in story
    assert "−1 to Spirit rolls" in story
    sam.act("humanity", change="+2", reason="Went back")
    assert sam["humanity"] == 1


@pytest.mark.parametrize(
    ("action", "given", "field"),
    [
        ("humanity", {"change": 1}, "reason"),
        ("humanity", {"change": 0, "reason": "None"}, "change"),
        ("humanity", {"change": 17, "reason": "Sainthood"}, "change"),
        ("bennies", {"change": -4}, "change"),
    ],
)
def test_a_change_that_cannot_be_made_names_its_field(action, given, field):
    with pytest.raises(Refused) as refused:
        survivor().act(action, **given)
    assert list(refused.value.fields) == [field]


@pytest.mark.parametrize("change", [-4, 2])
def test_a_new_game_session_resets_bennies(change):
    sam = survivor(bennies=4)
    sam.act("bennies", change=change)
    assert sam["bennies"] == 4 + change
    sam.campaign.end_session()
    assert sam["bennies"] == 4


def test_correcting_bennies_leaves_the_next_sessions_alone():
    sam = survivor()
    sam.act("edit", bennies=0)
    sam.campaign.end_session()
    assert sam["bennies"] == 3
    sam.act("edit", session_bennies=5)
    sam.campaign.end_session()
    assert sam["bennies"] == 5
