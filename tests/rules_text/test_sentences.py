"""A game's rules page, written out from its text."""

from support.house import edit_row
from support.text_games import Playing, playing
from witsend import starter
from witsend.engine.reference import reference


def topics(sam):
    return {topic.title: topic for topic in reference(sam.campaign.book(sam.game)).rules}


def test_a_small_game_in_sentences():
    told = topics(Playing(starter("blank").text))
    assert list(told) == ["Characters", "Horrors", "The check", "Every week", "Conditions"]
    assert told["Characters"].text.split("\n") == [
        "Will is from 1 to 6, and is usually 3.",
        "Sanity starts at 10. At best it is 10, and at worst 0.",
    ]
    assert told["The check"].text.split("\n") == [
        "Roll 2d6 + Will for Nerve, needing 8 + Dread or more.",
        "If the test failed, Sanity falls by Dread; then Shaken begins for the scene.",
    ]
    assert "It holds while Sanity is 0. The character cannot act." in told["Conditions"].text


def test_steps_within_steps_are_indented_and_arithmetic_keeps_its_meaning():
    steps = """
    if not (Will > 3 or has Dazed):
      say "Oh."
      if Will mod 2 = 0:
        take (Will + 1) * 2 - (Tally - 1) from Sanity
    """
    assert topics(playing(steps))["The check"].outline == [
        (0, "If it is not so that (Will is over 3 or Dazed is in effect):"),
        (1, "“Oh.”"),
        (1, "If Will is a multiple of 2, Sanity falls by (Will + 1) × 2 − (Tally − 1)."),
    ]


def test_it_gives_the_campaigns_own_numbers_and_the_authors_credit():
    sam = playing(more="by Ada Quill\nnumber Shock: 5")
    edit_row(sam.campaign, sam.game, "numbers", "shock", value=7)
    assert topics(sam)["House numbers"].text == "Shock is 7."
    assert sam.campaign.book(sam.game).game.about.credit == "By Ada Quill."
