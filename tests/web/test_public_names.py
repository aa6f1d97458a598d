"""Setting up a horror's public name, line and whispers, and sending those from its result."""

import pytest

from support.web import Tab
from witsend import Campaign
from witsend.adventures import planning

WELL = "Something in the well"


@pytest.fixture
def tab():
    campaign = Campaign("Tuesday", seed=1)
    campaign.add("traveller", name="Eddie", psi=11, end=8, primary="psi")
    return Tab.holding(campaign)


def fields(tab):
    return dict(next(one for one in tab.page.forms if one["action"].endswith("/check"))["fields"])


def roll_first_chip(tab):
    tab.get("~/check")
    key = next(one["value"] for _, one in tab.page.tags if one.get("name") == "_horror")
    return tab.get("~/check", fields(tab) | {"_horror": key}).submit("/check")


def latest(tab):
    event = tab.campaign.view()["latest"]
    return event and (event["title"], event["line"])


def test_a_saved_horror_is_told_by_its_public_name_and_its_whisper_is_one_tap(tab):
    eddie = tab.campaign.state.characters[0].id
    tab.campaign.open_table()
    told = {"name": "Shoggoth", "secret": True, "public_name": WELL, "line": "The rope goes taut."}
    whisper = {"whispers.0.whisper": "It knows\r\nyour name.", "whispers.0.to": eddie}
    tab.get("~/horrors/new").submit("/new", told | whisper | {"traveller.loss": "0/1"})
    tab.get(f"~/horrors/edit/{tab.campaign.state.horrors[0].id}")
    assert "Whisper 2" in tab.text
    assert tab.submit(tab.url).message == "Nothing changed."
    assert "Send to Eddie" in roll_first_chip(tab).text
    assert latest(tab) == (WELL, "The rope goes taut.")
    assert "Sent to Eddie" in tab.submit(f"/whispers/{len(tab.campaign.history)}").text
    assert [one.text for one in tab.campaign.prefs.live.seat(eddie).whispers] == [
        "It knows your name."
    ]
    tab.submit("/secrets/reveal")
    assert latest(roll_first_chip(tab)) == ("Shoggoth", "The rope goes taut.")


def test_a_line_that_names_the_horror_being_concealed_is_flagged_before_it_is_saved(tab):
    typed = {"name": "Vorthax the Unseen", "line": "Vorthax rises."}
    assert "Held back" not in tab.get("~/horrors/new", typed).text
    assert "Held back from players" in tab.get("~/horrors/new", typed | {"secret": True}).text
    typed = {"source": "Shoggoths", "public_name": "A shoggoth"}
    assert "Held back from players" in tab.get("~/check", typed).text


def test_a_whisper_that_is_too_long_is_refused_beside_its_box(tab):
    given = {"name": "Ghoul", "traveller.loss": "0/1", "whispers.0.whisper": "x" * 501}
    assert "Whisper: keep it to 500" in tab.get("~/horrors/new").submit("/new", given).refusal
    assert 'id="f-whispers-0-whisper-says"' in tab.html


def test_a_public_name_on_the_check_form_conceals_and_is_not_saved_on_the_horror(tab):
    tab.campaign.save_horror("Ghoul", {"traveller": {"loss": "0/1"}})
    tab.get("~/check").submit("/check", {"source": "Ghoul", "_loss": "0/1", "public_name": WELL})
    assert latest(tab) == (WELL, "")
    assert tab.campaign.state.horrors[0].public_name == ""
    assert "Ghoul" not in tab.campaign.recap(1)


@pytest.mark.parametrize("saved", [False, True])
@pytest.mark.parametrize(
    ("given", "told"), [({"secret": True}, None), ({"public_name": WELL}, (WELL, ""))]
)
def test_after_undo_a_concealed_horrors_chip_does_not_roll_in_the_open(tab, saved, given, told):
    if saved:
        tab.campaign.save_horror("Zorgoth", {"traveller": {"loss": "0/1"}})
    tab.get("~/check").submit("/check", {"source": "Zorgoth", "_loss": "0/1", **given})
    assert latest(roll_first_chip(tab.post("~/entry/undo"))) == told
    tab.submit("/secrets/reveal")
    assert latest(roll_first_chip(tab)) == ("Zorgoth", "")


def test_a_step_has_its_own_public_name_and_line(tab):
    adventure = planning.create(tab.campaign, "The farm")
    given = {"source": "Shoggoth", "traveller.loss": "0/1", "public_name": WELL, "line": "Drip."}
    tab.get(f"~/adventures/{adventure.id}/add/horror").submit("/horror", given)
    assert tab.campaign.state.secrets.covers("Shoggoth")
    tab.campaign.play_step(adventure.id, 1)
    assert latest(tab) == (WELL, "Drip.")
    tab.campaign.reveal("Shoggoth")
    tab.campaign.play_step(adventure.id, 1)
    assert latest(tab) == ("Shoggoth", "Drip.")
