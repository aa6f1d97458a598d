"""Which typed words name a secret horror."""

import pytest

from witsend.campaign.secrets.model import Secrets

NAMED = [
    ("Shoggoths", "A shoggoth was here."),
    ("Shoggoth", "SHOGGOTHS!"),
    ("Rat", "Rats in the walls"),
    ("Zombies", "one zombie"),
    ("Harpy", "three harpies"),
    ("Werewolves", "the werewolf’s den"),
    ("The Pale Man", "pale men on the moor"),
    ("The Drowned Children", "a drowned child"),
    ("Larvae", "a larva"),
    ("Vorthax the Unseen", "Vorthax is coming"),
    ("Vorthax the Unseen", "they woke vorthax"),
    ("vorthax the unseen", "Vorthax's altar"),
    ("Father Dagon", "a Dagonite hymn"),
    ("Avatar of Y'golonac", "Y’golonac stirs"),
    ("Deep One hybrid", "the deep ones"),
    ("The Pale Man of Innsmouth", "a pale man"),
    ("The Thing in the Well", "a thing in a well"),
    ("Mi-Go", "the migo"),
    ("Nightgaunt", "night-gaunts"),
    ("Zorgoth", "Zorgothian rites"),
    ("Élan Vital", "the elan-vital’s eye"),
    ("山田", "恐怖の山田さん"),
    ("Шоггот", "след шоггота"),
    ("🐙", "Beware the 🐙!"),
]
NOT_NAMED = [
    ("A", "They found a key."),
    ("It", "It is raining."),
    ("The", "The end"),
    ("7", "Room 7"),
    ("Rat", "Rather rattled"),
    ("Star", "They start at dawn."),
    ("Ghoul", "A long hou lull"),
    ("Vorthax the Unseen", "The door opened unseen."),
    ("The Thing in the Well", "All is well, and not a thing is missing."),
    ("Father Dagon", "Her father is ill."),
    ("Deep One", "One of them is deep in debt."),
    ("Finding the mutilated corpse", "They find a mutilated book."),
]


@pytest.mark.parametrize(("name", "text"), NAMED)
def test_a_horror_is_found_singular_or_plural_whole_or_by_a_proper_name(name, text):
    assert Secrets(names=(name,)).named_in(text) == (name,)


@pytest.mark.parametrize(("name", "text"), NOT_NAMED)
def test_little_and_everyday_words_hide_nothing(name, text):
    assert Secrets(names=(name,)).named_in(text) == ()


def test_a_name_that_players_have_hides_nothing_when_a_secret_shares_it(campaign, eddie):
    campaign.save_horror("Ghoul", {"traveller": {"loss": "0/1"}})
    campaign.conceal("Eddie’s Double")
    campaign.conceal("Ghoul Priest")
    assert campaign.state.secrets_in("Eddie shot a ghoul.") == []
    assert campaign.state.secrets_in("Eddie's double", "ghoul priests") == [
        "Eddie’s Double",
        "Ghoul Priest",
    ]


def test_a_text_that_is_shown_anyway_is_held_back_for_a_horror_concealed_later():
    text = "Vorthax fed the shoggoth."
    secrets = Secrets(names=("Vorthax",))
    secrets = secrets.showing(secrets.checksums(text))
    assert (secrets.named_in(text), secrets.named_in("Vorthax fed.")) == ((), ("Vorthax",))
    assert secrets.concealing("Shoggoths").named_in(text) == ("Shoggoths",)
