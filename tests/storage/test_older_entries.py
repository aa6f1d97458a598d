"""Entries of formats 1 and 2 are converted as they are read."""

import json
from pathlib import Path

import pytest

from witsend import Campaign
from witsend.campaign.journal.compressed import Compressed
from witsend.campaign.journal.history import Record

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "format-2-released.json").read_text(encoding="utf-8"))


def stored(**entry):
    """An entry as the app reads it from a record that has these fields."""
    record = {"entry": {"session": 1, "clock": 0, **entry}}
    return Compressed.join([json.dumps(record).encode()]).open(Record).entry


@pytest.mark.parametrize(
    ("kind", "title", "what", "name"),
    [
        ("party", "Rhee retires", "retires", "Rhee"),
        ("party", "Rhee returns", "returns", "Rhee"),
        ("party", "Rhee is now called He who returns", "", ""),
        ("time", "1 round passes", "round", ""),
        ("time", "2 hours pass", "", ""),
        ("correction", "A madness is named", "madness_named", ""),
    ],
)
def test_what_happened_is_read_from_the_title_once(kind, title, what, name):
    entry = stored(kind=kind, title=title, causes=[])
    assert (entry.what, entry.name) == (what, name)
    assert Compressed.wrap(Record(entry=entry)).open(Record).entry == entry


def test_a_parts_typed_words_go_to_the_steps_that_have_them():
    steps = [["Failed.", "bad", []], ["Fury at Yibb ends.", "good", []]]
    part = {"who": "a", "name": "Ada", "steps": steps, "typed": ["Fury at Yibb"]}
    entry = stored(kind="check", title="Horror check", causes=[], parts=[part])
    assert [step.typed for step in entry.parts[0].steps] == [(), ("Fury at Yibb",)]


def test_a_note_that_the_release_stored_can_be_made_private():
    campaign = Campaign.load(RELEASED["backup"])
    notes = [(n, one) for n, one in enumerate(campaign.journal, 1) if one.kind == "note"]
    number, note = next(one for one in notes if one[1].text in campaign.journal_csv())
    campaign.cancel()
    campaign.edit_note(number, shared=False)
    assert note.text not in Campaign.load(campaign.export()).journal_csv()
