"""Importing a copy of a campaign that is already here: it updates, warns or reconciles."""

import pytest

from support.campaigns import dread, ids, party
from support.web import Tab
from witsend import Campaign, starter
from witsend.sharing.files import read_pack
from witsend.storage.backups import read_backup

SITE = "https://example.org/"


def play(tab, change):
    change(tab.campaign)
    return tab.get("~")


def arrive(tab, sender):
    text = sender.campaign.export()
    return tab.get("/backup/import").submit("/import", {"text": text})


def listed(tab):
    return [(one.name, one.replaced) for one in Tab(tab.storage).app.storage.summaries()]


def prepare(name):
    return lambda campaign: campaign.save_scenario(f"{name}, 1/1d6", f"{name}’s lair")


@pytest.fixture
def devices():
    laptop = Tab.holding(party())
    return laptop, arrive(Tab(), laptop).submit("/preview")


def test_a_copy_that_continues_this_one_updates_it_in_one_tap(devices):
    laptop, phone = devices
    laptop.get("~/house/import?into=own/new-table").submit("/import", {"text": "1 Fog\n2 Rain"})
    play(phone, lambda campaign: dread(campaign, "Ghoul"))
    assert "This continues the copy here. What is new" in arrive(laptop, phone).text
    assert "1 event of play Ghoul" in laptop.text
    updated = laptop.submit("/preview").reload().campaign
    assert (updated.compare(phone.campaign), updated.journal) == ("same", phone.campaign.journal)
    assert sorted(listed(laptop), key=str) == [("Tuesday", "continued"), ("Tuesday", None)]
    assert "Fog" in laptop.get("~/house/own/new-table/edit?draft=1").html

    before = laptop.get("/").submit("/restore").reload().campaign
    assert (before.state.name, len(before.journal)) == ("Tuesday (brought back)", 4)


def test_weeks_of_updates_keep_one_replaced_copy(devices):
    laptop, phone = devices
    for week in range(6):
        play(laptop, prepare(f"Thing {week}"))
        arrive(laptop, play(phone, Campaign.end_session)).submit("/preview")
        arrive(phone, laptop).submit("/preview")
    for device in devices:
        state = device.reload().campaign.state
        assert (state.name, state.session, len(state.adventures)) == ("Tuesday", 7, 6)
        assert len(listed(device)) == 2


def test_an_update_is_stored_whole_or_not_at_all(devices):
    laptop, phone = devices
    arrive(laptop, play(phone, dread)).submit("/preview")
    assert len(laptop.response["writes"]) == 1  # the page stores a group whole, or holds it


@pytest.mark.parametrize(("ahead", "said"), [(True, "is behind"), (False, "already have this")])
def test_an_old_copy_changes_nothing_unless_a_separate_one_is_asked_for(devices, ahead, said):
    laptop, phone = devices
    ours = (play(laptop, dread) if ahead else laptop).campaign
    before = dict(laptop.storage)
    assert said in arrive(laptop, phone).text
    assert "Tick at least one" in laptop.submit("/preview").refusal
    assert laptop.storage == before
    copy = laptop.submit("/preview", {"0.copy": True}).campaign
    assert (copy.state.name, copy.compare(ours)) == ("Tuesday (imported)", "unrelated")
    assert before.items() < laptop.storage.items()


def test_the_same_play_with_a_half_done_check_is_an_update(devices):
    laptop, phone = devices
    phone.campaign.begin("check", {ids(phone.campaign)[0]: {"loss": "0/1d6"}}, ask="all")
    assert len(arrive(laptop, phone).submit("/preview").campaign.questions()) == 1


@pytest.mark.parametrize("played_on", [0, 1], ids=["here", "there"])
def test_when_one_side_played_and_the_other_prepared_both_are_kept(devices, played_on):
    played, prepared = devices[played_on], devices[1 - played_on]
    characters = play(played, lambda campaign: dread(campaign, "Ghoul")).campaign.state.characters
    play(prepared, prepare("Wight"))
    laptop, phone = devices
    text = arrive(laptop, phone).text
    assert all(words in text for words in ("Both copies have changed", "Ghoul", "Wight’s lair"))
    assert "left out" not in text
    state = laptop.submit("/preview").reload().campaign.state
    assert (state.characters, state.adventures[0].name) == (characters, "Wight’s lair")
    assert laptop.campaign.compare(phone.campaign) == "ahead"


def test_when_both_played_the_gm_must_choose_and_the_other_play_can_be_brought_back(devices):
    laptop, phone = devices
    play(laptop, lambda campaign: campaign.advance(days=2))
    play(phone, lambda campaign: campaign.advance(hours=1))
    assert arrive(laptop, phone).submit("/preview").refusal == "Choose whose play stands."
    laptop.get(laptop.url, {"0.stands": "there"})
    assert "1 event of play on this device will be left out" in laptop.text
    assert laptop.submit("/preview").campaign.state.clock == 3_600
    arrive(phone, laptop).submit("/preview")
    for _ in range(2):
        arrive(laptop, play(phone, dread)).submit("/preview")
    storage = laptop.app.storage
    (dropped,) = (one.id for one in storage.summaries() if one.replaced == "parted")
    assert laptop.post(f"/home/{dropped}/restore").campaign.state.clock == 2 * 86_400


def test_notes_are_kept_from_both_sides_and_other_changes_are_said_to_be_left_out(devices):
    laptop, phone = devices
    first, second, *_ = ids(laptop.campaign)
    dread(phone.campaign).annotate(second, "Saw the well.")
    laptop.campaign.annotate(first, "Owes money.")
    laptop.campaign.annotate(second, "Is lying.")
    laptop.campaign.note("The verger did it.")
    assert "left out" not in arrive(phone.get("~"), laptop).text
    phone.submit("/preview")
    laptop.campaign.set_role(first, player="Sam")
    arrive(phone, laptop).get(phone.url, {"0.stands": "here"})
    assert "1 event of play in the copy that arrived will be left out" in phone.text
    campaign = phone.submit("/preview").campaign
    notes = [campaign.state.character(who).notes for who in (first, second)]
    assert notes == ["Owes money.", "Saw the well.\n\nIs lying."]
    written = [(entry.text, entry.secret) for entry in campaign.journal if entry.kind == "note"]
    assert written == [("The verger did it.", True)]


@pytest.mark.parametrize("played_on", [0, 1], ids=["here", "there"])
def test_characters_added_on_the_other_side_are_brought_in_with_their_game(devices, played_on):
    played, prepared = devices[played_on], devices[1 - played_on].campaign
    dread(played.campaign).add("traveller", name="Nell", end=7)
    prepared.add("traveller", name="Nell", end=9)
    game = prepared.add_game(starter("percentile").text)
    verger = prepared.add(game, name="The verger", power=35, npc=True)
    prepared.annotate(verger, "He did it.")
    laptop, phone = devices
    text = arrive(laptop.get("~"), phone).text
    assert ("has a character of this name" in text, "left out" in text) == (True, False)
    campaign = laptop.submit("/preview").reload().campaign
    assert [one.name for one in campaign.state.characters[-2:]] == ["Nell", "The verger"]
    assert len(campaign.state.characters) == len(prepared.state.characters)
    brought = campaign.state.character(verger)
    assert (campaign.sheet(verger)["sanity"], brought.notes) == (35, "He did it.")
    assert "verger" not in campaign.recap(1)
    # A copy with the Nell who was left out is kept until it is erased.
    assert ("Tuesday", "parted" if played_on else "continued") in listed(laptop)


def test_held_results_that_an_update_leaves_out_are_warned_of_and_can_be_brought_back(devices):
    laptop, phone = devices
    phone.campaign.set_prefs(hold_results=True)
    phone.campaign.begin("check", {ids(phone.campaign)[0]: {"loss": "1/1", "source": "Moths"}})
    arrive(phone.get("~"), play(laptop, prepare("Wight")))
    assert "A half-done check on this device will be left out" in phone.text
    phone.submit("/preview")
    arrive(phone, play(laptop, prepare("Imp"))).submit("/preview")
    (kept,) = (one.id for one in phone.app.storage.summaries() if one.replaced == "parted")
    assert phone.post(f"/home/{kept}/restore").campaign.tell().title == "Moths"


def test_a_half_done_check_in_the_way_of_a_reconciling_is_said_to_be_on_the_other_device(devices):
    laptop, phone = devices
    dread(phone.campaign).begin("check", {ids(phone.campaign)[0]: {"loss": "0/1d6"}}, ask="all")
    play(laptop, lambda campaign: campaign.add("traveller", name="Nell", end=7))
    before = dict(laptop.storage)
    assert "on that device" in arrive(laptop, phone).submit("/preview").refusal
    assert laptop.storage == before


def test_what_both_sides_changed_stays_ours_unless_it_is_ticked(devices):
    laptop, phone = devices
    for tab, loss in ((laptop, "0/1"), (phone, "1/1d6")):
        tab.campaign.save_horror("Ghoul", {"traveller": {"loss": loss}})
    assert "Both copies have changed it." in arrive(laptop.get("~"), phone).text
    assert ["0.here.horror0", "true"] not in laptop.page.forms[0]["fields"]
    (ghoul,) = laptop.submit("/preview", {"0.here.horror0": True}).campaign.state.horrors
    assert ghoul.checks["traveller"]["loss"] == "1/1d6"


def test_a_reveal_stands_in_an_update_and_a_secret_stands_in_a_reconciling(devices):
    laptop, phone = devices
    phone.campaign.save_horror("Ghoul", {"traveller": {"loss": "0/1"}}, secret=True)
    arrive(laptop, phone).submit("/preview")
    phone.campaign.reveal("Ghoul")
    assert not arrive(laptop, phone).submit("/preview").campaign.state.secrets.covers("Ghoul")
    play(laptop, lambda campaign: (campaign.conceal("Ghoul"), prepare("Wight")(campaign)))
    play(laptop, lambda campaign: campaign.set_prefs(hide_numbers=True))
    assert "So Ghoul will be secret again" in arrive(laptop, play(phone, dread)).text
    campaign = laptop.submit("/preview").campaign
    assert "Preparation" in campaign.undo().title
    assert (campaign.state.secrets.covers("Ghoul"), campaign.prefs.hide_numbers) == (True, True)


def test_a_seat_revoked_on_either_side_stays_revoked_and_a_new_one_is_kept(devices):
    laptop, phone = devices
    first, second, *_ = ids(laptop.campaign)
    play(laptop, Campaign.open_table)
    arrive(phone, laptop).submit("/preview")
    old = [laptop.campaign.prefs.live.seat(who).key for who in (first, second)]
    laptop.campaign.revoke(first)
    new_link = laptop.campaign.invite(first, SITE)
    phone.campaign.revoke(second)
    campaign = arrive(laptop.get("~"), play(phone, dread)).submit("/preview").campaign
    assert campaign.invite(first, SITE) == new_link
    brought_back = laptop.get("/").submit("/restore").campaign
    for table in (campaign.prefs.live, brought_back.prefs.live):
        assert set(table.revoked) == set(old)
        assert set(old).isdisjoint(seat.key for seat in table.seats)


def test_numbers_hidden_from_a_seat_on_one_side_stay_hidden_until_they_are_shown(devices):
    laptop, phone = devices
    who = ids(laptop.campaign)[0]
    arrive(phone, play(laptop, Campaign.open_table)).submit("/preview")
    play(laptop, lambda campaign: campaign.hide_numbers_from(who))
    arrive(laptop, play(phone, dread)).submit("/preview")
    assert arrive(phone, laptop).submit("/preview").campaign.prefs.live.seat(who).hide_numbers
    phone.campaign.hide_numbers_from(who, hidden=False)
    assert not arrive(laptop, phone).submit("/preview").campaign.prefs.live.seat(who).hide_numbers


def test_a_pasted_scenario_outlasts_an_update(devices):
    laptop, phone = devices
    laptop.get("~/scenario").submit("/scenario", {"text": "Lantern eel, 0/1d3"})
    arrive(laptop, play(phone, dread)).submit("/preview")
    assert "Lantern eel" in laptop.get("~/scenario/preview").html


def test_a_preview_is_not_applied_to_a_copy_that_has_changed_since(devices):
    laptop, phone = devices
    other_tab = laptop.reload()
    arrive(laptop, play(phone, dread))
    play(other_tab, prepare("Wight"))
    laptop.app.reset(dict(laptop.storage))
    assert "changed meanwhile" in laptop.submit("/preview").refusal
    assert "Both copies have changed" in laptop.text


def test_a_backup_of_all_updates_adds_and_passes_over_each_as_it_stands(devices):
    laptop, phone = devices
    play(phone, dread).app.storage.add(party(name="Friday"))
    text = phone.get("/backup").post("/backup/export").file["text"]
    for _ in range(2):
        laptop.get("/backup/import").submit("/import", {"text": text}).submit("/preview")
    assert "Tick at least one" in laptop.refusal
    storage = laptop.app.storage
    here = [storage.open(one.id).campaign for one in storage.summaries() if not one.deleted]
    pairs = zip(here, read_backup(text).campaigns, strict=True)
    assert [ours.compare(theirs) for ours, theirs in pairs] == ["same", "same"]


def test_an_adventure_goes_in_a_pack_with_its_horrors_and_without_its_play():
    campaign = party()
    campaign.save_horror("Unused", {"traveller": {"loss": "0/1"}})
    campaign.play_step(prepare("Wight")(campaign).id, 1)
    tab = Tab.holding(campaign).get("~/packs").submit("/export", {"sorts[]": ["adventures"]})
    assert [horror.name for horror in read_pack(tab.file["text"]).horrors] == ["Wight"]
    other = Tab.holding(Campaign("Other")).get("~/packs")
    assert "Adventure · 1 step. It brings 1 horror." in other.submit("/import", tab.file).text
    state = other.submit("/preview", {"horror0": False}).campaign.state
    (step,) = state.adventures[0].steps
    assert (step.played, step.horror(state.horrors).loss) == (False, "1/1d6")
    assert state.secrets.covers("Wight")
