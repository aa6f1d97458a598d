"""Each route by which a secret horror's name could reach a player."""

import csv
import io
import json
from pathlib import Path

import pytest

from witsend import Campaign
from witsend.adventures import horrors
from witsend.sharing.files import write_handoff
from witsend.sharing.handoff import send


def everything(campaign):
    """All that players get, as one text."""
    cast = [one.id for one in campaign.state.party if not one.npc]
    texts = [json.dumps(campaign.view(who), ensure_ascii=False) for who in (None, *cast)]
    texts += [campaign.recap(number + 1) for number in range(campaign.state.session)]
    texts += [write_handoff(send(campaign, who)) for who in cast]
    return "\n".join([*texts, campaign.journal_csv()])


def traumatize(campaign, who, source, **more):
    return campaign.act(who, "check", source=source, loss="0/4", rolls={"check": 100}, **more)


@pytest.mark.parametrize("name", ["Fury at Zorgoth", "Fury at the eyeless one"])
def test_a_reworded_condition_has_the_rules_words_until_its_horror_is_revealed(
    campaign, eddie, name
):
    traumatize(campaign, eddie, "Zorgoth", secret=True)
    campaign.act(eddie, "amend_condition", condition="trauma", name=name, effect=f"{name}!")
    (condition,) = campaign.view(eddie)["you"]["conditions"]
    row = campaign.book("traveller").rows("conditions")["trauma"]
    assert (condition["name"], condition["effect"], condition["cause"]) == (row.name, row.text, "")
    campaign.act(eddie, "remove_condition", condition="trauma")
    assert "Fury" not in everything(campaign)
    assert "Recovered from: Trauma." in campaign.recap(1)
    campaign.reveal("Zorgoth")
    assert f"Recovered from: {name}." in campaign.recap(1)


def test_a_derangement_that_a_secret_check_led_to_is_not_named(campaign):
    bram = campaign.add("fuzion", name="Bram", will=3)
    campaign.act(bram, "check", source="Zorgoth", difficulty=30, secret=True, rolls={"check": 5})
    cost = campaign.sheet(bram)["temporary"]
    campaign.end_session(choices={bram: {"name": "Fear of the eyeless one", "cost": cost}})
    assert "eyeless" not in everything(campaign)
    assert "Living with: Derangement." in campaign.recap(1)


@pytest.mark.parametrize("typed", ["Deep One", " deep  one", "Deep-One", "The Deep Ones"])
def test_a_saved_secret_is_secret_however_it_is_typed(campaign, eddie, typed):
    campaign.save_horror("Deep One", {"traveller": {"loss": "0/1"}}, secret=True)
    traumatize(campaign, eddie, typed)
    campaign.act(eddie, "habituate", source=typed, count=2)
    campaign.act(eddie, "unmoved", source=typed)
    assert "deep" not in everything(campaign).lower()
    assert campaign.view(eddie)["latest"]["title"] == "Horror check"


def test_making_a_cause_secret_covers_its_check_and_is_not_announced(campaign, eddie):
    traumatize(campaign, eddie, "Zorgoth")
    campaign.act(eddie, "amend_condition", condition="trauma", hidden=True)
    assert not [word for word in ("Zorgoth", "secret") if word in everything(campaign)]


def test_notes_and_preparation_change_nothing_that_players_get(campaign, eddie):
    traumatize(campaign, eddie, "Ghoul")
    before = everything(campaign)
    campaign.annotate(eddie, "The traitor")
    campaign.act(eddie, "amend_condition", condition="trauma", note="Will turn")
    campaign.note("Private")
    campaign.save_horror("Rats", {"traveller": {"loss": "0/1"}}, notes="In the walls")
    assert everything(campaign) == before


def test_a_secret_check_shows_only_on_the_sheet(campaign):
    ada = campaign.add("palladium", name="Ada", me=10)
    campaign.act(ada, "check", source="Zorgoth", loss="1/1", secret=True, rolls={"check": 1})
    campaign.end_session()
    view = campaign.view(ada)
    assert view["you"]["meters"][0]["value"] == view["you"]["meters"][0]["of"] - 1
    assert view["latest"] is None
    assert "horror" not in (campaign.recap(1) + campaign.journal_csv()).lower()


def test_a_renamed_or_deleted_secret_horror_stays_secret_under_every_name(campaign, eddie):
    campaign.save_horror("Pale Man", {"traveller": {"loss": "0/1"}})
    traumatize(campaign, eddie, "Pale Man")
    saved = campaign.state.horrors[0]
    horrors.save_horror(campaign, saved.but(name="Hollow King", secret=True))
    horrors.delete_horror(campaign, saved.id)
    traumatize(campaign, eddie, "Hollow King")
    assert not [name for name in ("Pale", "Hollow") if name in everything(campaign)]


@pytest.mark.parametrize("name", ["Trauma", "Sanity", "Shocked", "check"])
def test_a_horror_named_like_the_rules_own_words_leaves_no_hole_in_them(campaign, eddie, name):
    traumatize(campaign, eddie, "Ghoul")
    before = everything(campaign)
    campaign.conceal(name)
    assert everything(campaign) == before


def test_an_npc_gives_nothing_until_shown_and_nothing_once_deleted(campaign, eddie):
    before = everything(campaign)
    npc = campaign.add("traveller", name="Varga", end=7, npc=True)
    traumatize(campaign, npc, "Ghoul")
    campaign.rename(npc, "Varga the Elder")
    assert everything(campaign) == before
    assert campaign.view(npc) == campaign.view()
    campaign.set_role(npc, shown=True)
    assert [one["name"] for one in campaign.view()["party"]] == ["Eddie", "Varga the Elder"]
    campaign.undo()
    campaign.delete(npc)
    assert everything(campaign) == before


def test_with_secrets_included_the_recap_and_csv_mark_them(campaign, eddie):
    traumatize(campaign, eddie, "Ghoul")
    traumatize(campaign, eddie, "Zorgoth", secret=True)
    traumatize(campaign, eddie, "Zorgoth")
    rows = csv.DictReader(io.StringIO(campaign.journal_csv(secrets=True)))
    marked = [(row["Event"], row["Secret"]) for row in rows][1:]
    assert marked == [("Ghoul", "no"), ("Zorgoth", "yes"), ("Zorgoth", "yes")]
    recap = campaign.recap(1, secrets=True)
    assert (recap.count("**Zorgoth** *(secret)*"), recap.count("(secret)")) == (2, 2)


def test_entries_of_save_format_1_are_protected_too():
    saved = Path(__file__).parents[1] / "storage" / "format-1-secrets.json"
    campaign = Campaign.load(saved.read_bytes())
    names = ["zorgoth", "yibb", "pale man", "hollow king"]
    paraphrases = ["eyeless", "white faces", "drowned bells"]
    told, whole = everything(campaign).lower(), campaign.journal_csv(secrets=True).lower()
    assert [one for one in names + paraphrases if one in told or one not in whole] == []
    assert "**Ghoul**" in campaign.recap(1)
    # A listed situation in a secret check is no secret when it is met openly.
    assert "revolting alien" not in campaign.recap(1)
    assert "revolting alien" in campaign.recap(2)
    campaign.reveal("Hollow King")
    assert "**Pale Man**" in campaign.recap(1)
    assert "Dread of white faces" in campaign.recap(2)


def test_an_open_check_of_format_1_does_not_tell_of_an_earlier_secret_one():
    # Ada met the corpse once in secret, Bram twice and Cleo never. Then each met it openly.
    saved = Path(__file__).parents[1] / "storage" / "format-1-meetings.json"
    campaign = Campaign.load(saved.read_bytes())
    assert ["met this before" in one.words() for one in campaign.journal[-3:]] == [1, 1, 0]
    assert "met this before" not in everything(campaign)
    cleo = campaign.state.characters[2].id
    assert campaign.view(cleo)["latest"]["outcomes"][0]["headline"] == "Keeps control"


def test_an_attack_by_a_secret_horror_is_not_titled_with_it(campaign, dov):
    campaign.conceal("Zorgoth")
    entry = campaign.act(dov, "attack", source="Zorgoth")
    assert entry.title == "Zorgoth"
    assert "Zorgoth" not in everything(campaign)
    assert campaign.view(dov)["latest"]["outcomes"][0]["headline"] == entry.parts[0].headline
