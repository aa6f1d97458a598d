"""The Fear check and the Fright table."""

import pytest

from support.savage import ATTACKED, FAILED, dice_rolled, survivor

MISS = {"attack": 2, "attack_wild": 2}


def held(sam, fear, wild=None, **given):
    rolls = {"fear": fear, "fright": 1} | MISS | ({"fear_wild": wild} if wild else {})
    return sam.act("check", rolls=rolls, **given).parts[0].held


@pytest.mark.parametrize(("fear", "wild", "passes"), [(4, 2, True), (2, 4, True), (3, 3, False)])
def test_the_higher_die_needs_4(fear, wild, passes):
    assert held(survivor(humanity=0), fear, wild) is passes


@pytest.mark.parametrize(("humanity", "needed"), [(4, 3), (0, 4), (-2, 5)])
def test_humanity_moves_the_roll_by_one(humanity, needed):
    assert held(survivor(humanity=humanity), needed, 2)
    assert not held(survivor(humanity=humanity), needed - 1, 2)


def test_each_trauma_is_minus_one():
    sam = survivor()
    sam.act("edit", trauma=3)
    assert held(sam, 6, 2)
    assert not held(sam, 5, 2)


def test_both_dice_ace():
    assert held(survivor(), "8+8+3", 2, modifier=-16)
    assert held(survivor(), 2, "6+6+2", modifier=-11)


def test_two_ones_fail_whatever_the_modifiers():
    assert not held(survivor(), 1, 1, modifier=10)
    assert held(survivor(), 1, 2, modifier=10)


def test_an_extra_has_no_wild_die_so_any_1_is_a_critical_failure():
    assert not held(survivor(wild_card=False), 2, 5)
    assert not held(survivor(wild_card=False), 1, modifier=10)


def test_a_d12_plus_1_adds_one_whichever_die_is_kept():
    assert held(survivor(spirit="d12+1", humanity=0), 3, 2)
    assert held(survivor(spirit="d12+1", humanity=0), 2, 3)
    assert not held(survivor(spirit="d12+1", humanity=0), 2, 2)


def test_a_success_rolls_nothing_more():
    entry = survivor().act("check", severity="extreme", rolls={"fear": 3, "fear_wild": 1})
    assert dice_rolled(entry) == ["1d8", "1d6"]
    assert entry.parts[0].headline == "Keeps it together"


def test_a_1_on_the_spirit_die_is_an_attack_even_on_a_success():
    entry = survivor().act("check", rolls=ATTACKED | MISS)
    assert dice_rolled(entry) == ["1d8", "1d6", "1d8", "1d6"]


def test_a_failure_with_a_1_is_a_fright_and_then_an_attack():
    entry = survivor().act("check", rolls={"fear": 1, "fear_wild": 2, "fright": 1} | MISS)
    assert dice_rolled(entry) == ["1d8", "1d6", "1d20", "1d8", "1d6"]


@pytest.mark.parametrize(
    ("totals", "conditions", "says"),
    [
        (range(1, 5), [], "+2 on their next action"),
        (range(5, 9), ["shaken"], "Frozen"),
        (range(9, 13), ["shaken"], "Flees"),
        (range(13, 17), ["phobia"], "Minor phobia"),
        (range(17, 19), ["phobia"], "Major phobia"),
        (range(19, 21), ["shaken"], "Marked by fear"),
        (range(21, 25), ["incapacitated"], "Vigor at −2"),
    ],
)
def test_each_fright_does_what_its_row_says(totals, conditions, says):
    for total in totals:
        sam, die = survivor(), min(total, 20)
        entry = sam.act("check", modifier=die - total, rolls=FAILED | {"fright": die})
        assert sam["conditions"] == conditions
        assert sam["marked"] == (total in (19, 20))
        assert says in entry.words()


def test_only_the_horrors_penalty_worsens_the_fright():
    for given in ({"bonus": -4}, {"modifier": 1, "bonus": -1}):
        sam = survivor()
        sam.act("check", rolls=FAILED | {"fright": 4}, **given)
        assert sam["conditions"] == []


def test_a_characters_own_modifier_counts_for_the_fear_check():
    assert held(survivor(), 2, 2, bonus=1)


def test_the_gm_may_pick_the_fright():
    sam = survivor()
    sam.act("check", rolls=FAILED | {"fright": "Major phobia"})
    assert "−4" in sam.mind.conditions[0].effect


def test_a_new_phobia_joins_the_old_but_no_one_is_shaken_twice_over():
    sam = survivor()
    for fright in (13, 5, 17, 9):
        sam.act("check", rolls=FAILED | {"fright": fright})
    assert sam["conditions"] == ["phobia", "shaken", "phobia"]
    assert sam["trauma"] == 0


@pytest.mark.parametrize(("secret", "tone"), [(False, ""), (True, "secret")])
def test_a_phobia_is_brought_up_when_its_horror_returns(secret, tone):
    sam = survivor()
    sam.act("check", source="Ghoul", secret=secret, rolls=FAILED | {"fright": 13})
    first = sam.act("check", source=" ghoul ", rolls={"fear": 5}).parts[0].steps[0]
    assert ("flares up" in first.text, first.tone) == (True, tone)
    assert "flares up" not in sam.act("check", source="Rats", rolls={"fear": 5}).words()


def test_the_story_gives_the_reason_for_every_number():
    sam = survivor()
    sam.act("edit", trauma=1)
    story = sam.act("check", modifier=-2, rolls={"fear": 11, "fear_wild": 2}).words()
    assert (
        "Fear check: 9 against 4, a success with a raise."
        " Rolled 11, +1 for Humanity, −1 for Trauma and −2 for the horror."
    ) in story
