"""The public API: characters, actions, the clock and the journal."""

import pytest

from support.campaigns import without_identity
from witsend import Campaign, Refused


def test_a_check_changes_the_sheet_and_returns_its_journal_entry(campaign, eddie):
    entry = campaign.act(eddie, "check", loss="1/1d6", rolls={"check": 80, "loss": 4})
    sheet, (part,) = campaign.sheet(eddie), entry.parts
    assert (sheet["sanity"], sheet["conditions"]) == (73, ["trauma"])
    assert (part.held, part.before, part.after, part.gained) == (False, 77, 73, ("Trauma",))
    assert campaign.journal[-1] == entry


def played(seed, *, stumble=False):
    campaign = Campaign("Tuesday", seed=seed)
    who = campaign.add("traveller", end=12)
    for _ in range(5):
        if stumble:
            with pytest.raises(Refused):
                campaign.act(who, "check", loss="1d6/1d6", rolls={"loss": 7})
        campaign.act(who, "check", loss="1d4/1d10")
    return without_identity(campaign)


def test_a_seed_repeats_a_campaign_and_a_refusal_uses_up_no_dice():
    assert played(3) == played(3, stumble=True) != played(4)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda c, who: c.add("chess"), "not a system"),
        (lambda c, who: c.add("traveller"), "END: this is needed"),
        (lambda c, who: c.add("traveller", name=" ", end=7), "Name: this is needed"),
        (lambda c, who: c.add("traveller", name="\ud800", end=7), "Name"),
        (lambda c, who: c.sheet("nobody"), "not in this campaign"),
        (lambda c, who: c.act(who, "dance"), "not an action"),
        (lambda c, who: c.act(who, "check"), "Pick a situation"),
        (lambda c, who: c.act(who, "check", loss="1/"), "Sanity loss: Write the loss"),
        (lambda c, who: c.act(who, "check", loss="1", luck=1), "“luck” is not known"),
        (lambda c, who: c.advance(), "moves forward"),
        (lambda c, who: c.advance(hours=-1), "not a number of hours"),
        (lambda c, who: c.advance(days=1, care={"nobody": {"kind": "rest"}}), "not in this"),
        (lambda c, who: c.rename(who, ""), "Name"),
        (lambda c, who: c.set_options("traveller", dial=1), "not known"),
        (lambda c, who: c.redo(), "nothing to redo"),
    ],
)
def test_bad_input_is_refused_by_cause_and_changes_nothing(campaign, eddie, call, cause):
    before = campaign.export()
    with pytest.raises(Refused, match=cause):
        call(campaign, eddie)
    assert campaign.export() == before


@pytest.mark.parametrize(
    "name", ["Zoë", "山田", "🐙", "שרה", "<img src=x onerror=alert(1)>", "{{7*7}}", "{0}", "=1+1"]
)
def test_names_and_notes_are_kept_as_typed(campaign, name):
    who = campaign.add("traveller", name=name, end=7)
    campaign.annotate(who, name)
    campaign.act(who, "check", loss="1", source=name)
    loaded = Campaign.load(campaign.export())
    assert loaded.sheet(who)["name"] == loaded.state.character(who).notes == name
    assert loaded.journal[-1].title == name


def test_only_advancing_moves_the_clock_and_only_ending_a_session_counts_one(campaign):
    assert campaign.advance(hours=1).title == "1 hour passes"
    campaign.end_scene()
    assert campaign.end_session().title == "Session 1 ends"
    entry = campaign.advance(hours=2, minutes=30)
    assert (entry.title, entry.clock, entry.session) == ("2 hours 30 minutes pass", 12_600, 2)


def test_time_starts_the_care_it_is_given_and_tells_only_of_those_it_changed(campaign, eddie, rhee):
    campaign.act(eddie, "edit", sanity=70)
    entry = campaign.advance(months=2, care={eddie: {"kind": "rest"}})
    assert [(part.name, part.after) for part in entry.parts] == [("Eddie", 72)]


def test_past_entries_keep_a_name_through_renaming_and_deleting(campaign, eddie):
    campaign.rename(eddie, "Edward")
    assert campaign.sheet(eddie)["name"] == "Edward"
    campaign.delete(eddie)
    titles = [entry.title for entry in campaign.journal]
    assert titles == ["Eddie joins", "Eddie is now called Edward", "Edward is deleted"]
    assert campaign.state.characters == ()


def test_the_retired_are_left_out_of_checks_and_time_until_they_return(campaign, eddie):
    campaign.retire(eddie)
    campaign.act(eddie, "add_condition", kind="trauma", duration="1 hour")
    campaign.advance(days=1)
    with pytest.raises(Refused, match="Eddie is retired"):
        campaign.act(eddie, "check", loss="1")
    assert campaign.sheet(eddie)["conditions"] == ["trauma"]
    campaign.retire(eddie, retired=False)
    campaign.advance(hours=1)
    assert campaign.sheet(eddie)["conditions"] == []


def test_a_secret_check_has_the_effects_of_an_open_one(campaign, eddie):
    check = {"loss": "0/1d10", "source": "Imp", "rolls": {"check": 99, "loss": 9}}
    campaign.act(eddie, "check", **check)
    in_the_open = campaign.sheet(eddie)
    campaign.undo()
    assert campaign.act(eddie, "check", secret=True, **check).secret
    mind = campaign.state.character(eddie).mind
    assert campaign.sheet(eddie) == in_the_open
    assert all(mark.secret for mark in (*mind.marks(), *mind.habits))


def test_a_campaign_holds_100_characters(campaign):
    assert len({campaign.add("traveller", end=7) for _ in range(100)}) == 100
    with pytest.raises(Refused, match="holds 100 characters"):
        campaign.add("traveller", end=7)
