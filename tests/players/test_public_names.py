"""What players get of a secret horror: their dice, its public name, its line, and whispers."""

import json

import pytest

from witsend import Campaign
from witsend.adventures import horrors
from witsend.players.seats import seat_views

WELL, LINE = "Something in the well", "The rope goes taut."


@pytest.fixture
def shoggoth(campaign):
    checks = {"traveller": {"loss": "0/1d6"}}
    campaign.save_horror("Shoggoth", checks, secret=True, public_name=WELL, line=LINE)
    return {"source": "shoggoth", "loss": "0/1d6"}


def rolls(event):
    return [roll for step in event["outcomes"][0]["steps"] for roll in step["rolls"]]


@pytest.mark.parametrize("meetings", [1, 2])
def test_a_player_sees_their_own_dice_against_a_secret_horror(campaign, eddie, shoggoth, meetings):
    for _ in range(meetings):
        campaign.advance(days=1)
        sanity = campaign.sheet(eddie)["sanity"]
        campaign.act(eddie, "check", **shoggoth, rolls={"check": 90, "loss": 2})
    check, loss = rolls(campaign.view(eddie)["latest"])
    assert (check["total"], check["needs"], check["passed"]) == (90, f"{sanity} or less", False)
    assert loss["total"] == 2
    (hidden,) = rolls(campaign.view(eddie, numbers=False)["latest"])
    assert (hidden["total"], hidden["needs"], hidden["passed"]) == (90, "", False)


def test_the_public_name_and_line_stand_from_the_question_until_the_reveal(
    campaign, eddie, shoggoth
):
    campaign.begin("check", {eddie: shoggoth}, ask="check")
    for who in (eddie, None):
        check = campaign.view(who)["check"]
        assert (check["title"], check["line"]) == (WELL, LINE)
    campaign.answer(campaign.questions()[0].id, 1)
    latest = campaign.view(eddie)["latest"]
    assert (latest["title"], latest["line"], latest["text"]) == (WELL, LINE, "")
    assert f"Held against “{WELL}”." in campaign.recap(1)
    assert campaign.chat_text(3).splitlines()[:2] == [WELL, LINE]
    campaign.reveal("Shoggoth")
    assert campaign.view()["latest"]["title"] == "shoggoth"


def test_a_public_name_that_is_given_later_or_outlives_a_rename_reaches_back(campaign, eddie):
    campaign.save_horror("Pale Man", {"traveller": {"loss": "0/1"}}, secret=True)
    campaign.act(eddie, "check", source="Pale Man", loss="0/1", rolls={"check": 1})
    assert "Held against a nameless horror." in campaign.recap(1)
    assert campaign.view()["latest"]["title"] == "Horror check"
    horrors.save_horror(campaign, campaign.state.horrors[0].but(name="King", public_name=WELL))
    assert campaign.view()["latest"]["title"] == WELL


def test_a_secret_check_gives_neither_and_no_cause(campaign, eddie, shoggoth):
    campaign.act(eddie, "check", **shoggoth, secret=True, rolls={"check": 100, "loss": 6})
    told = json.dumps(campaign.view(eddie)) + campaign.recap(1) + campaign.journal_csv()
    assert ("Trauma" in told, WELL in told, LINE in told) == (True, False, False)


def test_a_public_name_or_line_that_names_the_horror_is_held_back(campaign, eddie, shoggoth):
    campaign.save_horror("Shoggoth", {}, public_name="Two shoggoths", line="A shoggoth rises.")
    campaign.act(eddie, "check", **shoggoth)
    latest = campaign.view(eddie)["latest"]
    assert (latest["title"], latest["line"]) == ("Horror check", "")
    campaign.show_anyway("A shoggoth rises.")
    assert campaign.view(eddie)["latest"]["line"] == "A shoggoth rises."


def test_a_prepared_whisper_goes_to_whoever_failed_or_to_its_character(campaign, eddie, shoggoth):
    mara, jo = (campaign.add("traveller", name=name, end=8) for name in ("Mara", "Jo"))
    whispers = [("It knows you.", ""), ("It has your face.", mara), ("You were not there.", jo)]
    campaign.save_horror("Shoggoth", {}, whispers=whispers)
    campaign.open_table()
    dice = {eddie: {"check": 100}, mara: {"check": 1}}
    campaign.act_together("check", dict.fromkeys(dice, shoggoth), dice)
    assert "It knows" not in json.dumps([view for _, view in seat_views(campaign)])
    campaign = Campaign.load(campaign.export())
    assert campaign.send_whispers(len(campaign.journal)) == ["Eddie", "Mara"]
    assert campaign.send_whispers(len(campaign.journal)) == []
    sent = {
        seat.who: [one["text"] for one in view["whispers"]] for seat, view in seat_views(campaign)
    }
    assert sent == {eddie: ["It knows you."], mara: ["It has your face."], jo: [], None: []}


def test_other_characters_come_with_only_what_is_drawn_of_them(campaign, eddie, dov):
    campaign.act(eddie, "check", source="Ghoul", loss="0/4", rolls={"check": 100})
    campaign.name_madness(eddie, "trauma", "Mirrors", trigger="Any glass", cue="Look away")
    for who in (dov, None):
        theirs = next(one for one in campaign.view(who)["party"] if one["id"] == eddie)
        assert ([one["name"] for one in theirs["conditions"]], theirs["facts"]) == (["Trauma"], [])
        assert not [one for one in ("Ghoul", "Any glass", "Look away") if one in str(theirs)]
    assert rolls(campaign.view()["latest"]) == []
    assert "Any glass" in str(campaign.view(eddie)["you"])


@pytest.mark.parametrize("helper", ["Doctor Varga", "varga"])
def test_a_hidden_npc_is_not_named_as_a_helper_even_once_deleted(campaign, helper):
    ned = campaign.add("cortex", name="Ned", willpower=8, intelligence=6)
    npc = campaign.add("cortex", name="Doctor Varga", willpower=8, intelligence=6, npc=True)

    def helped():
        campaign.advance(days=1)
        campaign.act(ned, "edit", stress=5)
        campaign.act(ned, "intervene", helper=helper, outcome="success")
        return (json.dumps(campaign.view(ned)) + campaign.journal_csv()).lower()

    assert "varga" not in helped()
    campaign.delete(npc)
    assert "varga" not in campaign.journal_csv().lower()
    assert "varga" in helped()
