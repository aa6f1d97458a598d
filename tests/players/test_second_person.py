"""A player's page says "you" where the words are the app's."""

import re

from support.campaigns import dread, ids, mixed
from witsend import Campaign
from witsend.engine.games import GAMES, shipped
from witsend.players.building.second_person import OPENINGS, to_you


def test_no_effect_or_step_of_a_shipped_game_calls_the_reader_they():
    campaign = dread(dread(mixed(), "Ghoul"), "Wight")
    for who in ids(campaign):
        view = campaign.view(who)
        steps = [one["text"] for one in view["latest"]["outcomes"][0]["steps"]]
        effects = [one["effect"] for one in view["you"]["conditions"]]
        assert steps
        assert not re.search(r"\b(they|them|their)\b", " ".join(steps + effects), re.IGNORECASE)


def test_the_gms_words_and_the_journal_stay_as_they_were_written():
    campaign = Campaign("Tuesday", seed=1)
    who = campaign.add("savage", name="Lorna", spirit=8, smarts=6)
    entry = campaign.act(who, "check", modifier=-4, rolls={"fear": 2, "fear_wild": 2, "fright": 10})
    assert "stays with you" in campaign.view(who)["you"]["conditions"][0]["effect"]
    assert "stays with them" in entry.parts[0].steps[-1].text
    campaign.act(who, "amend_condition", condition=1, effect="Rats: they are everywhere.")
    assert campaign.view(who)["you"]["conditions"][0]["effect"] == "Rats: they are everywhere."
    step = "They saw them rise: they blame themselves. Their theme ends."
    told = "They saw them rise: you blame yourself. Your theme ends."
    assert to_you(step, "savage", ["They saw them rise"]) == told
    assert to_you(step, "g0123456789") == step


def test_an_effect_with_no_subject_is_given_one():
    printed = " ".join(text for game in GAMES for text in shipped(game).wording)
    assert [opening for opening in OPENINGS if opening not in printed] == []
    told = to_you("Finds plots and watchers wherever they look.", "palladium")
    assert told == "You find plots and watchers wherever you look."


def test_a_starters_sentences_are_said_to_the_player_and_a_gms_are_left_alone():
    step = "Rooted. They stare, and hear nothing that is said. They come out of the walls."
    told = "Rooted. You stare, and hear nothing that is said. They come out of the walls."
    assert to_you(step, "g0123456789") == told
