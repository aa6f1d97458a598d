"""The player screen, and what a secret check keeps to itself."""

import re

import pytest

from support.campaigns import dread, ids, mixed, party
from support.web import Tab
from witsend.engine.contract import system_of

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
    assert "Ghoul" in str(tab.players_view)
    assert not re.search(f"{SECRET}|{NOTE}|secret", tab.html + tab.response["title"])


def test_hidden_numbers_leave_no_score_or_meter_but_a_condition_keeps_its_penalty():
    tab = Tab.holding(haunted())
    base = tab.base
    shown(tab, hide_numbers=True)
    view = tab.players_view
    assert not any(one["meters"] for one in view["party"])
    assert not re.search(r"→|\d of \d|Rolls against", str(view))
    campaign = tab.app.open(base.split("/")[2]).campaign
    own = [campaign.view(one["id"])["you"] for one in view["party"]]
    assert "−2 to trait rolls" in str(own)
    assert not any(one["meters"] for one in own)
    assert tab.submit("/leave", {"gm": True}).get(base).campaign.prefs.hide_numbers


def test_one_characters_screen_shows_no_one_else():
    campaign = haunted()
    tab = shown(Tab.holding(campaign), who=ids(campaign)[2])
    assert [name in tab.html for name in ("Ada", "Bram", "Cleo")] == [False, False, True]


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


def test_conceal_and_reveal_are_a_tap_and_an_undo_each():
    tab = Tab.holding(dread(party(), "Ghoul")).get("~/secrets")
    assert tab.submit("/conceal").message == "Ghoul is concealed."
    assert "Ghoul" not in tab.campaign.recap(1)
    assert tab.submit("/reveal").message == "Ghoul is revealed."
    assert "Ghoul" in tab.campaign.recap(1)
    assert "Ghoul" not in tab.post("~/entry/undo").campaign.recap(1)


def test_any_name_can_be_concealed_before_it_is_met_but_not_an_empty_one():
    tab = Tab.holding(party()).get("~/secrets")
    assert "Name of the horror: this is needed" in tab.submit("/conceal", {"name": " "}).text
    tab.submit("/conceal", {"name": SECRET})
    assert SECRET not in dread(tab.campaign, SECRET).recap(1)


def test_no_page_title_has_a_typed_word_since_the_back_list_keeps_it():
    campaign = dread(party(), "Ghoul")
    campaign.save_horror("Ghoul", {"traveller": {"loss": "0/1"}})
    tab = Tab.holding(campaign)
    horror = campaign.state.horrors[0].id
    for address in (f"~/entry/{len(campaign.history) - 1}", f"~/horrors/{horror}", "~/check"):
        assert "Ghoul" in tab.get(address).html
        assert "Ghoul" not in tab.response["title"]


def printed(tab, address):
    return next(found["data-print-shows"] for _, found in tab.get(address).page.tags[:1])


def test_with_a_secret_only_the_players_pages_print_until_the_gm_allows_it():
    tab = Tab.holding(dread(party(), "Ghoul"))
    gms = ["~", "~/check", "~/horrors", "~/adventures", "~/journal", "~/entry/5"]
    players = [f"~/player/sheet/{ids(tab.campaign)[0]}", "~/journal/recap/1"]
    assert {printed(tab, address) for address in gms} == {"open"}
    tab.post("~/secrets/conceal", {"horror": "Ghoul"})
    assert {printed(tab, address) for address in gms} == {"none"}
    assert {printed(tab, address) for address in players} == {"open"}
    tab.get("~/secrets").submit("/settings", {"printing": True})
    assert {printed(tab, address) for address in gms} == {"all"}
    assert not any("Ghoul" in tab.get(address).html for address in players)


def test_copy_for_chat_gives_a_result_without_its_secret():
    campaign = party()
    doc = ids(campaign)[2]
    campaign.conceal(SECRET)
    campaign.act(doc, "check", source=SECRET, loss="1/2", rolls={"check": 100})
    campaign.act(doc, "check", loss="1/2", secret=True)
    tab = Tab.holding(campaign).get("~/entry/6")
    file = tab.submit("/journal/chat/6").file
    assert file["text"] == "Horror check\nDoc Okonjo: Shocked. Sanity 49 → 47."
    assert file["how"] == "copy"
    assert "nothing to copy" in tab.post("~/journal/chat/7").refusal
