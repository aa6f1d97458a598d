"""What a roll says that its dice must show, where modifiers and criticals come into it."""

import pytest

from support.playing import Solo
from witsend.dice import D20, Dice, or_less, or_more


def asked(sam, *answers, action="check", **given):
    """The question that follows these answers."""
    sam.campaign.begin(action, {sam.id: given}, ask="all")
    for answer in answers:
        sam.campaign.answer(sam.campaign.questions()[0].id, answer)
    return sam.campaign.questions()[0].prompt


@pytest.mark.parametrize(
    ("target", "dice", "words"),
    [
        (or_more(12), D20, "12 or more"),
        (or_more(20), D20, "exactly 20"),
        (or_less(1), D20, "exactly 1"),
        (or_more(1), D20, "anything"),
        (or_less(22), D20, "anything"),
        (or_more(21), D20, "21 or more, which cannot come up"),
        (or_more(9), Dice((6,), acing=True), "9 or more"),
        (or_less(6), Dice((6,), acing=True), "6 or less"),
        (or_more(2), Dice((6,), 3), "2 or more"),
    ],
)
def test_a_target_in_words(target, dice, words):
    assert target.words(dice) == words


def test_lore_comes_off_the_horror_factor_and_the_result_keeps_the_target():
    sam = Solo("palladium", me=12, skills=["lore_magic"])
    rolled = sam.act("check", horror_factor=14, rolls={"horror": 12}).parts[0].steps[0].rolls[0]
    assert (rolled.label, rolled.needs, rolled.passed) == ("Horror Factor", "12 or more", True)
    prompt = asked(sam, horror_factor=14)
    assert (prompt.needs, prompt.adds) == ("12 or more", 2)


@pytest.mark.parametrize(
    ("difficulty", "needs"),
    [
        (0, "4 or more"),  # a 3 can lose up to 12 more
        (20, "15 or more"),
        (23, "exactly 18"),
        (35, "exactly 18, then a further roll"),
        (36, "31 or more, which cannot come up"),
    ],
)
def test_fuzion_says_where_a_critical_comes_into_it(difficulty, needs):
    assert asked(Solo("fuzion", will=5), difficulty=difficulty).needs == needs


def test_a_roll_that_a_critical_decides_has_neither_passed_nor_failed():
    entry = Solo("fuzion", will=5).act("check", difficulty=30, rolls={"check": 18, "critical": 7})
    rolls = [roll for step in entry.parts[0].steps for roll in step.rolls]
    assert [(roll.needs, roll.passed) for roll in rolls] == [
        ("exactly 18", None),
        ("7 or more", True),
    ]


def test_a_savage_worlds_attack_states_what_makes_it_miss():
    # It hits on Humanity 4, at −1 for positive Humanity.
    prompt = asked(Solo("savage", spirit=8, smarts=6), action="attack")
    assert prompt.needs == "4 or less on both dice"


def test_with_numbers_hidden_each_benny_question_says_what_it_would_do():
    sam = Solo("savage", spirit=8, smarts=6)
    sam.campaign.set_prefs(hide_numbers=True)
    asked(sam, 1, 2)
    (question,) = sam.campaign.view(sam.id)["questions"]
    assert "attack on your Sanity. Spend a Benny to roll again" in question["label"]
    sam.campaign.cancel()
    asked(sam, 7, 1, 15, action="attack")
    (question,) = sam.campaign.view(sam.id)["questions"]
    assert "Trauma. Spend a Benny on a Smarts roll to soak it?" in question["label"]
    assert [choice["label"] for choice in question["choices"]] == [
        "Benny: soak it",
        "Take the Trauma",
    ]
