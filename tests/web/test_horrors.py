import re

import pytest

from support.campaigns import HOSTILE, ids, mixed, party
from support.games import EVERY_GAME, system
from support.sharing import GHOUL, prepared
from support.web import Tab
from witsend import Campaign
from witsend.adventures.horrors import save_horror
from witsend.engine.games import GAMES


def saved(tab):
    return tab.campaign.state.horrors


@pytest.mark.parametrize("game", EVERY_GAME)
def test_a_saved_horror_is_rolled_from_the_check_form_and_saves_again_unchanged(game):
    numbers = next(iter(system(game).sample_horrors.values()))
    fields = {
        f"{game}.{name}{'[]' if isinstance(value, list) else ''}": value
        for name, value in numbers.items()
    }
    tab = Tab.holding(party(game)).get("~/horrors/new", fields)
    tab.submit("/new", {"name": "Wraith", "notes": "Hates salt", "secret": True})
    (horror,) = saved(tab)
    assert tab.get(f"~/horrors/edit/{horror.id}").submit(horror.id).message == "Nothing changed."
    assert "Hates salt" in tab.get(f"~/check?horror={horror.id}").text
    assert not tab.submit("/check").refusal
    assert tab.campaign.state.secrets.covers("Wraith")


def test_a_fault_is_shown_beside_its_own_games_field_and_a_game_can_be_left_out():
    own = {"palladium._typed": True, "palladium._in": True, "traveller._in": True}
    tab = Tab.holding(mixed()).get("~/horrors/new", own)
    tab.submit("/new", {"name": "Rats", "palladium.loss": "0/1", "traveller.loss": "1/"})
    invalid = [tag["name"] for _, tag in tab.page.tags if "aria-invalid" in tag]
    assert (invalid, saved(tab)) == (["traveller.loss"], ())
    tab.submit("/new", {"traveller._in": False})
    assert [(one.name, one.checks) for one in saved(tab)] == [
        ("Rats", {"palladium": {"loss": "0/1"}})
    ]


def test_a_rename_leaves_one_chip_and_keeps_habituation():
    campaign = party()
    save_horror(campaign, GHOUL)
    tab = Tab.holding(campaign).get("~/check?horror=ghoul").submit("/check")
    tab.get("~/horrors/edit/ghoul").submit("/edit/ghoul", {"name": "Ghast"})
    assert "Ghoul" not in tab.get("~/check").text
    assert tab.campaign.state.character(ids(campaign)[0]).mind.count("Ghast") == 1
    assert "Nothing lurks" in tab.post("~/horrors/delete/ghoul").text


def test_a_name_is_needed_and_must_be_distinct():
    tab = Tab.holding(prepared()).get("~/horrors/new")
    assert "needed" in tab.submit("/new", {"traveller.loss": "0/1"}).refusal
    assert "another saved horror" in tab.submit("/new", {"name": "GHOUL"}).refusal
    assert 'value="0/1"' in tab.html


def test_a_recent_horror_can_be_saved():
    tab = Tab.holding(party()).get("~/check")
    tab.submit("/check", {"source": "Rats & mice", "traveller.loss": "0/1"}).get("~/horrors")
    tab.get(next(link for link in tab.page.links if "from=" in link)[1:]).submit("/new")
    assert (saved(tab)[0].name, saved(tab)[0].checks["traveller"]) == (
        "Rats & mice",
        {"loss": "0/1"},
    )


def test_with_no_party_every_game_is_offered():
    tab = Tab.holding(Campaign("Empty")).get("~/horrors/new")
    assert all(name in tab.text for name in GAMES.values())


@pytest.mark.parametrize("name", HOSTILE)
def test_names_stay_text_in_lists_and_packs(name):
    campaign = party(name=name)
    save_horror(campaign, GHOUL.but(name=name))
    tab = Tab.holding(campaign).get("~/horrors")
    assert f"{name} 1/1d6" in tab.text
    text = tab.get("~/packs").submit("/export").file["text"]
    other = Tab.holding(party()).get("~/packs").submit("/import", {"text": text})
    assert other.text.count(name) == 2
    assert not {"img", "script"} & {tag for tag, _ in other.page.tags}


def test_a_pack_replaces_only_what_is_ticked():
    sender = Tab.holding(prepared()).get("~/packs")
    assert "Shy" not in sender.submit("/export").file["text"]
    pack = sender.submit("/export", {"notes": True}).file["text"].encode()
    campaign = party()
    save_horror(campaign, GHOUL.but(notes="Bold"))
    tab = Tab.holding(campaign).get("~/packs").submit("/import", upload=pack)
    assert "Insanity Dial: 2 → 4" in tab.text
    assert "replaces your notes" in tab.text.partition("Would replace yours")[2]
    tab.submit("/preview")
    assert (saved(tab)[0].notes, len(tab.campaign.state.house.tables)) == ("Bold", 2)
    tab.get("~/packs").submit("/import", upload=pack)
    assert "at least one" in tab.submit("/preview").refusal
    assert saved(tab.submit("/preview", {"horror0": True}))[0].notes == "Shy"
    tab.get("~/packs").submit("/import", upload=pack)
    assert "nothing in this pack" in tab.text


def concealed_after_play(name="Zorgoth"):
    campaign = party()
    campaign.save_horror(name, {"traveller": {"loss": "1/1"}})
    campaign.act(ids(campaign)[0], "check", source=name, loss="1/1")
    campaign.conceal(name)
    return Tab.holding(campaign).get(f"~/horrors/edit/{campaign.state.horrors[0].id}")


def test_the_form_shows_the_secret_and_unticking_reveals_it_in_the_same_undo():
    tab = concealed_after_play()
    campaign = tab.campaign
    assert ["secret", "true"] in tab.page.forms[0]["fields"]
    assert "Zorgoth" not in tab.response["title"]
    tab.submit(saved(tab)[0].id, {"secret": False, "notes": "Known now"})
    assert "Zorgoth" in campaign.recap(1)
    campaign.undo()
    assert ("Zorgoth" in campaign.recap(1), saved(tab)[0].notes) == (False, "")


def test_a_renamed_secret_keeps_its_old_name_secret():
    tab = concealed_after_play()
    tab.submit(saved(tab)[0].id, {"name": "The lodger"})
    assert not {"Zorgoth", "lodger"} & set(re.findall(r"\w+", tab.campaign.recap(1)))
    assert tab.campaign.state.secrets.covers("Zorgoth")


def test_saving_a_name_that_is_already_secret_does_not_reveal_it():
    campaign = party()
    campaign.conceal("Zorgoth")
    tab = Tab.holding(campaign).get("~/horrors/new")
    tab.submit("/new", {"name": "zorgoth", "traveller.loss": "0/1"})
    assert saved(tab)[0].secret


def test_one_loss_is_enough_for_a_mixed_party():
    tab = Tab.holding(mixed()).get("~/horrors/new", {"name": "Imp", "loss": "0/1D2"})
    assert all(brief in tab.text for brief in ("HF 5", "Difficulty 5", "Mundane", "Easy 3"))
    (imp,) = saved(tab.submit("/new"))
    assert (imp.loss, imp.checks) == ("0/1d2", {})
