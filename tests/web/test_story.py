"""Notes, held-back words, the story's date and the CSV's filter, on their screens."""

import csv
import io

import pytest

from support.web import Tab
from witsend import Campaign


@pytest.fixture
def tab():
    campaign = Campaign("Tuesday", seed=1)
    campaign.add("traveller", name="Eddie", psi=11, end=8, primary="psi")
    campaign.add("cortex", name="Ned", willpower=8, intelligence=6)
    campaign.conceal("Vorthax the Unseen")
    return Tab.holding(campaign)


def show_anyway(tab):
    (button,) = (one for _, one in tab.page.tags if one.get("form") == "show-anyway")
    return tab.post("~/secrets/show", {button["name"]: button["value"]})


def latest_note(tab):
    latest = tab.campaign.view()["latest"]
    return latest and latest["text"]


def test_the_gm_is_told_while_typing_a_note_and_can_show_it_anyway(tab):
    fields = {"text": "VORTHAX is daubed\r\non the wall.", "shared": True}
    assert "Held back" not in tab.get("~/note", fields | {"shared": False}).text
    assert "Held back from players: this names Vorthax the Unseen" in tab.get("~/note", fields).text
    show_anyway(tab).post("~/note", fields)
    assert (tab.message, latest_note(tab)) == (
        "Noted. Players can read it.",
        "VORTHAX is daubed\non the wall.",
    )
    assert tab.campaign.state.secrets.covers("Vorthax the Unseen")


def test_the_journal_marks_what_is_held_back_and_one_tap_shows_it(tab):
    tab.get("~/note").submit("/note", {"text": "They fear Vorthax.", "shared": True})
    assert tab.url.endswith("/journal")
    assert ("held back" in tab.message, latest_note(tab)) == (True, None)
    assert "Held back" not in show_anyway(tab).text
    assert latest_note(tab) == "They fear Vorthax."
    assert "Held back" in tab.post("~/entry/undo").get("~/journal").text


def test_a_sheet_says_that_its_words_are_held_back(tab):
    eddie = tab.campaign.state.characters[0].id
    tab.campaign.act(eddie, "add_condition", kind="trauma", name="Dread of Vorthax")
    assert tab.campaign.view(eddie)["you"]["conditions"][0]["name"] == "Trauma"
    show_anyway(tab.get(f"~/character/{eddie}"))
    assert tab.campaign.view(eddie)["you"]["conditions"][0]["name"] == "Dread of Vorthax"


def test_a_check_against_a_secret_horror_offers_reveal_and_not_show_it_anyway(tab):
    eddie = tab.campaign.state.characters[0].id
    tab.campaign.act(eddie, "check", source="Vorthax the Unseen", loss="0/1")
    text = tab.get(f"~/entry/{len(tab.campaign.history)}").text
    assert ("Reveal" in text, "Held back" in text) == (True, False)


def test_a_saved_note_is_made_private_edited_and_deleted(tab):
    tab.get("~/note").submit("/note", {"text": "The butler.", "shared": True})
    tab.get("~/entry/4").submit("/readers")
    assert (tab.message, latest_note(tab)) == ("Only you can read it.", None)
    tab.get("~/note/4").submit("/note/4", {"text": "The cook."})
    assert ("The cook." in tab.text, latest_note(tab)) == (True, None)
    assert "The cook." in tab.reload().get("~/previously").text
    assert "The cook." not in tab.get("~/entry/4").submit("/delete").text


@pytest.mark.parametrize(("passes", "left"), [(True, []), (False, ["insane"])])
def test_a_later_date_offers_to_pass_the_time_between(tab, passes, left):
    eddie = tab.campaign.state.characters[0].id
    tab.campaign.act(eddie, "add_condition", kind="insane", duration="70 days")
    tab.get("~/clock").submit("/date", {"date": "14 March 1926"})
    assert "24 May 1926 is 71 days away" in tab.submit("/date", {"date": "24 May 1926"}).text
    if passes:
        tab.post("~/clock/until", {"_until": "24 May 1926"})
    else:
        tab.submit("/date")
    assert tab.campaign.view()["time"] == "24 May 1926, 00:00"
    assert tab.campaign.sheet(eddie)["conditions"] == left
    assert "Eddie joins 14 March 1926, 00:00" in tab.get("~/journal").text


def test_the_csv_follows_the_journals_filter_and_keeps_the_clockwork(tab):
    eddie, ned = (one.id for one in tab.campaign.state.characters)
    tab.campaign.act_together("take", {eddie: {"amount": 1}, ned: {"amount": 1}})
    tab.campaign.advance(rounds=1)

    def rows(address):
        text = tab.get(address).submit("/csv").file["text"].removeprefix("\ufeff")
        return [(row["Event"], row["Character"]) for row in csv.DictReader(io.StringIO(text))]

    assert ("1 round passes", "") in rows("~/journal")
    assert rows(f"~/journal?who={ned}") == [("Ned joins", "Ned"), ("A loss", "Ned")]
    assert "only the entries that match" in tab.text


def test_a_reason_in_one_games_box_is_everyones(tab):
    amounts = {"traveller.amount": "2", "cortex.amount": "1 for the séance"}
    entry = tab.get("~/adjust").submit("/adjust", {"way": "take", **amounts}).campaign.journal[-1]
    assert (entry.title, len(entry.parts)) == ("For the séance", 2)
