"""What players get of a check that is half done, or whose results the GM holds."""

import json
from contextlib import suppress
from random import Random

import pytest

from support.campaigns import ids, party
from support.games import EVERY_GAME, system
from support.web import Tab
from witsend import Campaign, Refused
from witsend.campaign.events.playing import Event
from witsend.campaign.pending import answering
from witsend.sharing.files import write_handoff
from witsend.sharing.handoff import send


def travellers():
    campaign = Campaign("Night", seed=1)
    return campaign, *(campaign.add("traveller", name=name, end=8) for name in ("Ann", "Bo"))


def test_a_sheet_agrees_with_its_outcome_while_others_still_roll():
    campaign, ann, bo = travellers()
    campaign.begin("check", {who: {"loss": "0/2"} for who in (ann, bo)}, ask="check")
    campaign.answer(campaign.questions()[0].id, 100)
    view = campaign.view(ann)
    (move,) = view["check"]["outcomes"][0]["moves"]
    assert (move["before"], move["after"], view["you"]["meters"][0]["value"]) == (56, 54, 54)
    assert view["check"]["waiting_for"] == ["Bo"]
    campaign.cancel()
    assert campaign.view(ann)["you"]["meters"][0]["value"] == 56


def test_a_check_does_not_wait_for_a_player_while_the_gm_picks_their_row():
    campaign = Campaign("Night", seed=1)
    who = campaign.add("savage", name="Ann", spirit=6, smarts=6)
    campaign.act(who, "edit", bennies=0)
    answering.begin(
        campaign, Event(kind="act", action="check", parts={who: {}}), ask="check", picking=True
    )
    trait, wild = campaign.questions()
    campaign.answer(wild.id, 2)
    view = campaign.view(who)
    assert [(one["place"], one["shows"]) for one in view["thrown"]] == [(1, "2")]
    assert view["check"]["waiting_for"] == ["Ann"]
    campaign.answer(trait.id, 2)
    assert campaign.questions()[0].audience == "gm"
    assert campaign.view(who)["check"]["waiting_for"] == []


def test_3d6_is_one_tap_for_the_gm_and_for_a_player():
    campaign, ann, _ = travellers()
    campaign.begin("check", {ann: {"loss": "0/3d6"}}, ask="all")
    campaign.answer(campaign.questions()[0].id, 100)
    tags = Tab.holding(campaign).get("~/ask").page.tags
    keys = [one["value"] for _, one in tags if one.get("name") == "given" and one["value"] != "?"]
    assert campaign.view(ann)["questions"][0]["dice"]["faces"] == list(range(3, 19))
    assert keys == [str(total) for total in range(3, 19)]


def outputs(campaign):
    """All that players can get, and apart from it, what their views say of the open check."""
    views = [
        campaign.view(who, numbers=shown)
        for who in (*ids(campaign), None)
        for shown in (True, False)
    ]
    checks = [view.pop("check") for view in views]
    texts = [json.dumps(views), campaign.recap(1), campaign.journal_csv()]
    texts += [write_handoff(send(campaign, who)) for who in ids(campaign)]
    for number in range(1, len(campaign.history) + 2):
        with suppress(Refused):
            texts.append(campaign.chat_text(number))
    return texts, checks


@pytest.mark.parametrize("game", EVERY_GAME)
def test_no_output_tells_of_held_results_whatever_the_dice_until_the_gm_does(game):
    fresh = party(game)
    worst = list(system(game).sample_horrors.values())[-1] | {"source": "Ghoul"}
    parts, (before, _), held = dict.fromkeys(ids(fresh), worst), outputs(fresh), []
    for seed, ask in enumerate(["none", "check", "all"]):
        campaign, unheld = (Campaign.load(fresh.export(), seed) for _ in range(2))
        campaign.set_prefs(hold_results=True)
        for one in (campaign, unheld):
            one.begin("check", parts, ask=ask)
        random = Random(seed)
        while questions := campaign.questions():
            question = random.choice(questions)
            for one in (campaign, unheld):
                one.answer(question.id, None)
            check = campaign.view()["check"]
            assert not any(one["summary"] or one["steps"] for one in check["outcomes"])
            assert all(one["held"] is None for one in check["outcomes"])
        texts, checks = outputs(Campaign.load(campaign.export()))
        assert texts == before
        held.append(checks)
        assert campaign.tell() == unheld.journal[-1]
        assert outputs(campaign) == outputs(unheld)
        assert "Ghoul" in campaign.recap(1)
    assert held[0] == held[1] == held[2]
    assert (held[0][0]["untold"], held[0][0]["waiting_for"]) == (True, [])


def test_results_cannot_be_told_before_everyone_has_rolled():
    campaign, ann, _ = travellers()
    campaign.set_prefs(hold_results=True)
    campaign.begin("check", {ann: {"loss": "0/2"}}, ask="check")
    with pytest.raises(Refused, match="still has to roll"):
        campaign.tell()
    assert campaign.roll_the_rest() is None
    assert campaign.tell().kind == "check"
