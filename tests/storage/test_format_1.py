"""A version 1 backup that uses every feature. It never changes: every release must open it."""

import json
from pathlib import Path

import pytest

from witsend import Campaign

SAVED = (Path(__file__).parent / "format-1.json").read_bytes()


@pytest.fixture
def campaign():
    return Campaign.load(SAVED)


def sheets(campaign):
    return {one.name: campaign.sheet(one.id) for one in campaign.state.characters}


def within(old, new):
    if isinstance(old, dict):
        return all(key in new and within(old[key], new[key]) for key in old)
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


def test_nothing_in_it_is_lost(campaign):
    (old,), (new,) = (json.loads(text)["campaigns"] for text in (SAVED, campaign.export()))
    assert within(old["state"], new["state"])
    assert old["pages"] == new["pages"]
    assert (len(old["recent"]), old["undone"]) == (len(new["recent"]), new["undone"])


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Ada", {"base": 10 + 2 - 2 - 1, "points": 9 - 1 - 5}),
        ("Bram", {"permanent": 24 // 2 // 3 + (13 - 4) // 3, "temporary": 4, "stress": 3}),
        ("Zoë 山田", {"max_sanity": 77, "sanity": 77 - 4 - 2, "conditions": ["trauma"]}),
        ("Dov", {"trauma": 1, "conditions": ["shaken"]}),
        ("Esme", {"stress": 3 - 2, "trauma": 2 - 1, "conditions": ["sedated"]}),
    ],
)
def test_its_sheets_read_as_they_were_played(campaign, name, expected):
    assert expected.items() <= sheets(campaign)[name].items()


def test_its_house_rules_hold(campaign):
    situations = campaign.book("traveller").rows("situations")
    assert (situations["repulsive_alien"].loss, "humiliation" in situations) == ("1/1d8", False)
    assert campaign.book("fuzion").options.dial == 3


def test_its_half_done_check_goes_on(campaign):
    (question,) = campaign.questions()
    assert question.name == "loss"
    campaign.answer(question.id, 3)
    assert sheets(campaign)["Zoë 山田"]["sanity"] == 71 - 3


def test_its_history_redoes_and_undoes(campaign):
    campaign.cancel()
    assert campaign.journal[0].title == "Ada joins"
    assert campaign.redo().title == "Dov is now called Dov the Younger"
    for _ in range(100):
        campaign.undo()
    assert (campaign.state.session, sheets(campaign)["Zoë 山田"]["sanity"]) == (1, 77)
