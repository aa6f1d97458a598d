"""Adding a game to a campaign, and changing its text once it has been played."""

import pytest

from support.house import edit_row, switch_off
from support.text_games import Playing
from witsend import Campaign, Refused, starter

TEXT = starter("percentile").text


@pytest.fixture
def ann():
    """She has lost 12 of 60 Sanity to a ghoul, which is a fifth."""
    ann = Playing(TEXT, power=60)
    ann.act("check", loss="0/12", source="Ghoul", rolls={"check": 90})
    assert ann["conditions"] == ["indefinite_insanity", "bout_of_madness"]
    return ann


def test_adding_a_game_is_one_undo_and_its_text_is_kept_as_typed():
    campaign = Campaign("Tuesday")
    game = campaign.add_game(f"{TEXT}# Ours.\r\n")
    assert Campaign.load(campaign.export()).game_text(game) == f"{TEXT}# Ours.\r\n"
    campaign.undo()
    with pytest.raises(Refused, match="not one of this campaign's own games"):
        campaign.game_text(game)


def test_renamed_things_keep_their_values_and_the_past_stays_and_it_is_one_undo(ann):
    campaign, before, past = ann.campaign, ann.campaign.state, ann.campaign.journal
    text = TEXT.replace("Sanity", "Reason").replace("Indefinite insanity", "Ruin")
    text = text.replace("Lost today", "Gone").replace("Power", "Grit")
    [effect] = campaign.preview_game(ann.game, text).effects
    assert (effect.name, effect.losses, campaign.state) == ("Sam", [], before)
    assert "Sanity is now called Reason, and is 48." in effect.changes
    assert "Indefinite insanity is now called Ruin." in effect.changes
    campaign.set_game(ann.game, text)
    assert (ann["reason"], ann["grit"], ann["gone"], ann.mind.count("Ghoul")) == (48, 60, 12, 12)
    assert (ann.mind.conditions[0].name, ann.mind.conditions[0].cause) == ("Ruin", "Ghoul")
    assert campaign.journal[:-1] == past
    after = Campaign.load(campaign.export())
    after.undo()
    assert after.state == before
    after.redo()
    assert after.sheet(ann.id) == campaign.sheet(ann.id)


def without(text, *words):
    return "\n".join(line for line in text.split("\n") if not any(one in line for one in words))


@pytest.mark.parametrize(
    ("text", "loss"),
    [
        (
            without(TEXT, "stat Intelligence", "sample").replace("s Intelligence or", "s 60 or"),
            "Intelligence (65) is dropped.",
        ),
        (TEXT.replace("99 - Forbidden lore to", "40 to"), "Sanity goes from 48 to 40"),
        (
            "game A\nmeter Sanity: starts at 5, falls from 99 to 0\ncheck:\n  take 1 from Sanity",
            "Indefinite insanity is taken off the sheet.",
        ),
    ],
    ids=["a stat", "a range", "a condition"],
)
def test_nothing_is_dropped_unless_it_is_confirmed(ann, text, loss):
    before = ann.campaign.export()
    with pytest.raises(Refused) as refused:
        ann.campaign.set_game(ann.game, text)
    assert loss in str(refused.value)
    assert ann.campaign.export() == before
    ann.campaign.set_game(ann.game, text, confirmed=True)
    assert Campaign.load(ann.campaign.export()).game_text(ann.game) == text


def test_the_gm_can_overrule_a_guessed_rename(ann):
    text = (
        without(TEXT, "sample").replace("Intelligence", "Luck").replace("usually 65", "usually 7")
    )
    [match] = ann.campaign.preview_game(ann.game, text).matches
    assert (match.was, match.now, match.options) == ("Intelligence", "luck", {"luck": "Luck"})
    with pytest.raises(Refused, match="one of the new names"):
        ann.campaign.set_game(ann.game, text, renamed={match.key: "power"})
    ann.campaign.set_game(ann.game, text, renamed={match.key: ""}, confirmed=True)
    assert ann["luck"] == 7


def test_a_rename_is_told_from_a_new_meter_beside_it(ann):
    new = "meter Hope: starts at 2d6, falls from 12 to 0\nmeter Reason"
    text = TEXT.replace("Sanity", "Reason").replace("meter Reason", new)
    [effect] = ann.campaign.preview_game(ann.game, text).effects
    ann.campaign.set_game(ann.game, text)
    assert ann["reason"] == 48
    assert f"Hope is new, and starts at {ann['hope']}." in effect.changes


def test_a_new_threshold_takes_hold_at_once_and_timers_go_on(ann):
    ann.campaign.advance(days=20, care={ann.id: {"kind": "in_therapy"}})
    text = f"{TEXT}condition Low: while Sanity < 50".replace("In therapy", "Analysed")
    assert "Low begins." in ann.campaign.preview_game(ann.game, text).effects[0].changes
    ann.campaign.set_game(ann.game, text)
    ann.campaign.advance(days=10, rolls={"sanity": 3, "breakthrough": 100})
    assert (ann["sanity"], ann.has("low")) == (51, False)


def test_house_numbers_tables_and_veils_follow_the_change(ann):
    campaign, game = ann.campaign, ann.game
    edit_row(campaign, game, "numbers", "shock", value=8)
    edit_row(campaign, game, "bouts", "rooted", name="Stock still")
    switch_off(campaign, f"{game}/situations/the_sky_looks_back")
    text = TEXT.replace("Bouts", "Fits").replace("number Shock", "number More: 1\nnumber Shock")
    text = text.replace("sky looks back", "stars look back").replace("Percentile", "Our")
    campaign.set_game(game, text)
    book = campaign.book(game)
    assert (book.numbers, book.names("fits")["rooted"]) == ({"more": 1, "shock": 8}, "Stock still")
    assert "The stars look back" not in book.names("situations").values()
    text = text.replace("Shock: 5", "Shock: 6").replace("2 Bolting", "2 Running")
    assert campaign.preview_game(game, text).losses == [
        "House tables: Your copy of Fits gives way to the new text's."
    ]
    campaign.set_game(game, text, confirmed=True)
    assert (campaign.book(game).numbers["shock"], campaign.state.house.tables) == (6, ())


def test_saved_horrors_follow_a_renamed_field_and_outlive_a_dropped_one(ann):
    campaign = ann.campaign
    campaign.save_horror("Wight", {ann.game: {"loss": "1/1d8"}})
    campaign.set_game(ann.game, TEXT.replace("Loss", "Toll"))
    assert campaign.state.horrors[0].checks == {ann.game: {"toll": "1/1d8"}}
    campaign.set_game(ann.game, starter("saving-throw").text, confirmed=True)
    assert (campaign.state.horrors[0].checks, campaign.state.horrors[0].loss) == ({}, "1/1d8")


def test_the_rules_cannot_change_under_a_half_done_check(ann):
    ann.campaign.begin("check", {ann.id: {"loss": "0/1"}}, ask="check")
    with pytest.raises(Refused, match="half done"):
        ann.campaign.set_game(ann.game, TEXT.replace("Shock: 5", "Shock: 6"))


def test_a_game_is_removed_only_once_no_one_plays_it(ann):
    edit_row(ann.campaign, ann.game, "numbers", "shock", value=8)
    with pytest.raises(Refused, match="played by Sam"):
        ann.campaign.remove_game(ann.game)
    ann.campaign.delete(ann.id)
    ann.campaign.remove_game(ann.game)
    assert ann.campaign.state.house == Campaign("New").state.house
    assert "Ghoul" in ann.campaign.recap(1)


def test_a_horror_keeps_its_weight_when_its_field_becomes_another_kind():
    sam = Playing(starter("saving-throw").text)
    campaign, hard = sam.campaign, {"difficulty": 14}  # 10 and a severity of 4, as of 1/1d6
    campaign.save_horror("Wight", {sam.game: hard})
    campaign.save_horror("Tome", {sam.game: {"automatic_loss": "2"}})
    campaign.set_prefs(recent=[{"name": "Rat", "checks": {sam.game: hard}}])
    campaign.set_game(sam.game, TEXT, confirmed=True)
    wight, tome = campaign.state.horrors
    assert [(one.checks, one.loss) for one in (wight, *campaign.prefs.recent)] == [
        ({}, "1/1d6")
    ] * 2
    assert tome.checks == {sam.game: {"automatic_loss": "2"}}


def test_a_horror_does_not_turn_into_the_usual_one_when_its_field_goes(ann):
    ann.campaign.save_horror("Wight", {ann.game: {"loss": "1d4/2d6"}})
    ann.campaign.set_game(ann.game, starter("stress-dice").text, confirmed=True)
    assert (ann.campaign.state.horrors[0].checks, ann.campaign.state.horrors[0].loss) == (
        {},
        "1d4/2d6",
    )
