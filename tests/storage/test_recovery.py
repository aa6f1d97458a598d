"""Recovery keeps only what is whole, keeps all that is whole, and lists the rest."""

import json
from random import Random

import pytest

from support.campaigns import dread, ids, party, rounds
from support.house import switch_off
from support.sharing import own_table
from witsend import Campaign, Refused
from witsend.adventures import planning
from witsend.campaign.saves.save import FORMAT
from witsend.storage.campaigns import CampaignStorage
from witsend.storage.recovery import recover
from witsend.storage.recovery.head import read_head
from witsend.storage.store import Store


def stored(campaign):
    items = {}
    campaign_id = CampaignStorage(Store(items)).add(campaign).id
    return items, campaign_id, f"witsend:c:{campaign_id}"


def full_campaign():
    campaign = Campaign("Tuesday", seed=1)
    eddie = campaign.add("traveller", name="Eddie", end=11)
    campaign.add("fuzion", name="John", will=6)
    campaign.annotate(eddie, 'Says {"id":"c1","name":"No one","system":"fuzion"}')
    campaign.set_house(campaign.state.house.revised(tables=[own_table("Weather")]), "Added")
    campaign.set_options("traveller", lasting_scars=True)
    campaign.set_options("fuzion", dial=4)
    switch_off(campaign, "traveller/situations/corpse", themes=["torture"])
    campaign.save_horror("Ghoul", {"traveller": {"loss": "1/1d6"}})
    campaign.save_horror("Zorgoth", {"traveller": {"loss": "1/1d6"}}, secret=True)
    campaign.conceal("Lurker")
    planning.create(campaign, "The Wreck")
    for name in ("Ghoul", "Zorgoth"):
        campaign.act(eddie, "check", source=name, loss="0/19", rolls={"check": 100})
    campaign.note("The Lurker waits.", shared=True)
    campaign.advance(hours=3)
    campaign.set_prefs(hide_numbers=True)
    return campaign


CAMPAIGN = full_campaign()
ITEMS, ID, KEY = stored(CAMPAIGN)
HEAD = ITEMS[KEY]
STATE, PREFS = json.loads(HEAD)["state"], json.loads(HEAD)["prefs"]
FIELDS = {name: value for name, value in (STATE | STATE["house"]).items() if name != "house"}
LISTS = {name: FIELDS.pop(name) for name in ("characters", "tables", "horrors", "adventures")}


def span(value, key=""):
    """Where a part lies in the head. A field's reaches to the marks that show it has ended."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    start = HEAD.index(text := f'"{key}":{text}' if key else text)
    return range(start, start + len(text) + (len('}},"') if key else 0))


FIELD_SPANS = {name: span(value, name) for name, value in FIELDS.items()}
ITEM_SPANS = [(name, item, span(item)) for name in LISTS for item in LISTS[name]]


def check(text, damage):
    """`damage` is the range of the head that is missing or changed."""

    def touched(where):
        return where.start < damage.stop and damage.start < where.stop

    parts = read_head(text, FORMAT)
    for name, item, where in ITEM_SPANS:
        assert item in parts.lists[name] or (touched(where) and name in parts.lost)
    for name, items in parts.lists.items():
        assert items == [item for item in LISTS[name] if item in items]
    for name, value in FIELDS.items():
        if name in parts.lost:
            assert touched(FIELD_SPANS[name])
            assert parts.fields.get(name, {}).items() <= FIELDS["options"].items()
        else:
            assert parts.fields[name] == value
    assert parts.prefs.items() <= PREFS.items()
    assert PREFS.keys() - parts.prefs.keys() <= parts.lost


def test_a_head_cut_at_every_length():
    for end in range(len(HEAD)):
        check(HEAD[:end], range(end, len(HEAD)))


def test_a_head_with_one_bad_byte():
    random, tried = Random(1), 0
    for place in range(0, len(HEAD), 2):
        text = HEAD[:place] + random.choice('"{}[],:\\\0x7') + HEAD[place + 1 :]
        try:
            CampaignStorage(Store(ITEMS | {KEY: text})).open(ID)
        except Refused:  # otherwise it is still a save, and there is nothing to recover
            check(text, range(place, place + 1))
            tried += 1
    assert tried > len(HEAD) // 3


def public(campaign):
    views = [campaign.view(who) for who in ids(campaign)]
    return campaign.recap(1) + campaign.journal_csv() + json.dumps(views)


@pytest.mark.parametrize("second_copy", [True, False])
def test_a_recovered_campaign_plays_on_and_tells_no_secret(second_copy):
    items = {key: value for key, value in ITEMS.items() if second_copy or ":1w-" not in key}
    for end in range(0, HEAD.index('"live"'), 97):
        campaign, losses = recover(Store(items | {KEY: HEAD[:end]}), ID)
        assert losses
        assert campaign.journal == CAMPAIGN.journal
        assert campaign.state.clock == 3 * 3600
        assert campaign.prefs.hide_numbers
        assert not any(name in public(campaign) for name in ("Zorgoth", "Lurker"))
        if second_copy:
            assert campaign.state.secrets == CAMPAIGN.state.secrets
            assert campaign.state.house.themes_off == ("torture",)
            assert campaign.state.house.rows_off == ("traveller/situations/corpse",)
            assert "Ghoul" in public(campaign)
        campaign.end_scene()
        assert Campaign.load(campaign.export()).state == campaign.state


def test_the_losses_are_named():
    losses = recover(Store(ITEMS | {KEY: HEAD.partition('"John"')[0]}), ID).losses
    assert losses[0] == "Characters: “John”, and perhaps others."
    assert "Saved horrors: “Ghoul” and “Zorgoth”, and perhaps others." in losses
    for words in ("House tables", "Adventures", "House options", "Undo"):
        assert any(loss.startswith(words) for loss in losses)


def test_a_bad_byte_among_the_settings_costs_neither_characters_nor_undo():
    hurt = HEAD.replace('"show_odds":true', '"show_odds":tr?e')
    campaign, losses = recover(Store(ITEMS | {KEY: hurt}), ID)
    assert campaign.state == CAMPAIGN.state
    assert losses == ["The check form’s settings, such as who rolls real dice."]
    campaign.undo()
    assert campaign.state.clock == 0


def test_a_damaged_record_costs_its_entry_and_the_undo_behind_it():
    campaign = rounds(dread(party()), 245)
    campaign.undo()
    items, campaign_id, _ = stored(campaign)
    record = next(key for key in items if ":1r240-" in key)
    found, losses = recover(Store(items | {record: items[record][:-3]}), campaign_id)
    journal = campaign.journal
    assert (found.state, found.journal) == (campaign.state, journal[:239] + journal[240:])
    assert losses == ["1 journal entry.", "Undo, beyond 9 events."]
    found.redo()
    for _ in range(10):
        found.undo()
    assert found.state.clock == 235 * 15
    with pytest.raises(Refused, match="cannot be undone"):
        found.undo()


def test_the_second_copy_of_the_secrets_follows_them():
    items = {}
    storage = CampaignStorage(Store(items))
    kept = storage.add(party())
    for change, secret in ((Campaign.conceal, True), (Campaign.reveal, False)):
        change(kept.campaign, "Zorgoth")
        storage.save(kept)
        hurt = Store(items | {f"witsend:c:{kept.id}": ""})
        assert recover(hurt, kept.id).campaign.state.secrets.covers("Zorgoth") == secret
