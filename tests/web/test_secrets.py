"""The player screen, and what a secret check keeps to itself."""

import re

import pytest

from support.campaigns import dread, ids, mixed
from support.web import Tab
from witsend.engine.registry import system_of

SECRET, NOTE = "Nyarlath", "is the traitor"


def haunted():
    campaign = dread(dread(mixed(), "Ghoul"), SECRET, secret=True)
    for character in campaign.state.characters:
        campaign.annotate(character.id, NOTE)
        book = campaign.book(character.system)
        for condition in character.mind.conditions:
            campaign.act(character.id, "amend_condition", condition=condition.id, note=NOTE)
        for offer in list(system_of(book).offers(character.mind, book))[-1:]:
            campaign.act(character.id, offer.action, **offer.given)
    return campaign


def shown(tab, **view):
    return tab.get("~/player").submit("/player", view)


def test_a_secret_check_has_the_effects_of_an_open_one():
    open_, secret = dread(mixed(), "Ghoul"), dread(mixed(), "Ghoul", secret=True)
    assert [open_.sheet(who) for who in ids(open_)] == [secret.sheet(who) for who in ids(secret)]


@pytest.mark.parametrize("hide_numbers", [False, True])
def test_players_see_no_note_and_no_secret(hide_numbers):
    tab = shown(Tab.holding(haunted()), hide_numbers=hide_numbers)
    assert "Ghoul" in tab.text
    assert not re.search(f"{SECRET}|{NOTE}|secret", str(tab.response))


def test_hidden_numbers_leave_no_figure_or_meter():
    tab = shown(Tab.holding(haunted()), hide_numbers=True)
    attributes = [value or "" for _, found in tab.page.tags for value in found.values()]
    assert not re.search(r"\d", tab.text)
    assert [value for value in attributes if re.search(r"\d", value)] == ["-1"]  # a tabindex
    assert "svg" not in {tag for tag, _ in tab.page.tags}


def test_one_characters_screen_shows_no_one_else():
    campaign = haunted()
    tab = shown(Tab.holding(campaign), who=ids(campaign)[2])
    assert [name in tab.text for name in ("Ada", "Bram", "Cleo")] == [False, False, True]


def test_every_address_and_action_stays_inside_until_the_gm_leaves():
    tab = Tab.holding(haunted())
    base = tab.base
    tab = shown(tab).reload()
    for address in ("/", base, f"{base}/journal", "/backup", "/player/x"):
        assert tab.get(address).url == "/player"
    for action in ("/backup/export", f"{base}/entry/undo", f"{base}/player"):
        assert (tab.post(action).url, tab.file, tab.writes) == ("/player", None, [])
    assert tab.submit("/leave").url == "/player"
    assert tab.submit("/leave", {"gm": True}).url == base


@pytest.mark.parametrize(("screen", "action"), [("~/journal", "/csv"), ("~/journal/recap/1", "/1")])
def test_recaps_and_csv_keep_secrets_unless_the_gm_asks(screen, action):
    campaign = haunted()
    campaign.act(ids(campaign)[2], "renew", source=SECRET)
    campaign.end_scene()
    campaign.advance(months=2)
    tab = Tab.holding(campaign).get(screen)
    assert SECRET not in tab.submit(action).file["text"]
    assert SECRET in tab.submit(action, {"secrets": True}).file["text"]
    assert NOTE not in tab.file["text"]


def test_meeting_a_horror_openly_does_not_give_away_a_secret_trauma():
    tab = Tab.holding(dread(dread(mixed(), "Ghoul", secret=True), "Ghoul"))
    assert "this same horror" in tab.get(f"~/entry/{len(tab.campaign.history)}").text
    assert "this same horror" not in tab.get("~/journal").submit("/csv").file["text"]
