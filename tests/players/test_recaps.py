"""Recaps and the journal's CSV."""

import csv
import io

import pytest

from witsend import Campaign, Refused


@pytest.fixture
def evening(campaign, eddie):
    mara, jo = (
        campaign.add("traveller", name=name, psi=11, end=8, primary="psi")
        for name in ("Mara", "Jo")
    )
    check = {"source": "Ghoul", "loss": "0/4"}
    rolls = {eddie: {"check": 1}, mara: {"check": 100}, jo: {"check": 1}}
    campaign.act_together("check", dict.fromkeys(rolls, check), rolls)
    for _ in range(3):
        campaign.advance(rounds=1)
    campaign.note("They burned the book.", shared=True)
    campaign.advance(days=1)
    campaign.advance(days=1)
    campaign.end_session()
    return mara


STORY = """\
# Tuesday, session 1

## The party

**Eddie**: Sanity 77

- Held against “Ghoul”.
- No lasting conditions.

**Mara**: Sanity 73 (from 77)

- Marked by “Ghoul”: Trauma.
- Living with: Trauma.

**Jo**: Sanity 77

- Held against “Ghoul”.
- No lasting conditions.

## What happened

Eddie, Mara and Jo join (Day 1).

**Ghoul**

- **Mara**: Shocked. Trauma. Sanity 77 → 73.
- **Eddie and Jo**, each: Keeps control.

**Note**

> They burned the book.
"""


def test_a_recap_leads_with_each_character_and_then_tells_the_horrors(campaign, evening):
    assert campaign.recap(1) == STORY


def test_later_play_does_not_change_an_earlier_sessions_standings(campaign, eddie, evening):
    campaign.act(evening, "remove_condition", condition="trauma")
    campaign.act(eddie, "check", loss="0/9", secret=True, rolls={"check": 100})
    campaign.add("traveller", name="Newcomer", end=7)
    assert campaign.recap(1) == STORY
    assert "**Eddie**: Sanity 68 (from 77)" in campaign.recap(2)


def test_deleting_or_retiring_a_character_later_leaves_them_in_the_old_recap(campaign, evening):
    bram = campaign.add("fuzion", name="Bram", will=6)
    campaign.add("traveller", name="Varga", end=7, npc=True)
    campaign.end_session()
    recaps = [campaign.recap(session, secrets=how) for session in (1, 2) for how in (False, True)]
    campaign.act(evening, "remove_condition", condition="trauma")
    campaign.retire(bram)
    for one in campaign.state.characters[1:]:
        campaign.delete(one.id)
    campaign.end_session()
    later = Campaign.load(campaign.export())
    assert [later.recap(n, secrets=how) for n in (1, 2) for how in (False, True)] == recaps
    assert "**Bram**: Permanent Insanity 0, Temporary Insanity 0" in recaps[2]
    assert ("Varga" in recaps[2], "Varga" in recaps[3], "Jo" in later.recap(4)) == (0, 1, 0)


def test_retiring_and_returning_stay_in_the_recap_after_a_new_name(campaign, eddie):
    npc = campaign.add("traveller", name="Varga", end=7, npc=True)
    for who in (eddie, npc):
        campaign.retire(who)
        campaign.retire(who, retired=False)
    campaign.rename(eddie, "Edward")
    campaign.delete(npc)
    assert campaign.recap(1).endswith(
        "Edward joins (Day 1).\n\nEdward retires.\n\nEdward returns.\n"
    )


def test_the_clockwork_is_in_neither_the_recap_nor_the_tables_view(campaign):
    ada = campaign.add("palladium", name="Ada", me=10)
    campaign.act(
        ada, "check", source="Ghoul", horror_factor=8, rolls={"horror": 1, "check": 1, "loss": 1}
    )
    (fleeting,) = (one.name for one in campaign.state.character(ada).mind.conditions)
    campaign.advance(rounds=1)
    campaign.end_scene()
    assert campaign.view(ada)["latest"]["outcomes"][0]["ended"] == [fleeting]
    assert "1 round passes" in campaign.journal_csv()
    assert (campaign.view()["latest"]["title"], campaign.view()["past"]) == ("Ghoul", [])
    recap = campaign.recap(1)
    assert not [words for words in ("round", "scene", " ends", "Recovered") if words in recap]


def test_hidden_numbers_hold_in_a_recap_but_not_in_the_gms_own(campaign, evening):
    campaign.set_prefs(hide_numbers=True)
    assert "**Mara**\n\n- Marked by “Ghoul”: Trauma.\n- Living with: Trauma." in campaign.recap(1)
    assert "77" not in campaign.recap(1) + campaign.journal_csv()
    assert campaign.recap(1, secrets=True) == STORY


@pytest.mark.parametrize("session", [0, 2, "1", None])
def test_a_session_that_has_not_been_is_refused(campaign, session):
    with pytest.raises(Refused, match="no such game session"):
        campaign.recap(session)


@pytest.mark.parametrize(("opener", "closer"), [("\u202e", "\u202c"), ("\u2067", "\u2069")])
def test_a_change_of_writing_direction_ends_with_the_name_that_has_it(campaign, opener, closer):
    who = campaign.add("traveller", name=f"Ed{opener}die", end=7)
    campaign.act(who, "check", source=f"Gho{opener}ul", loss="0/1")
    campaign.act(who, "add_condition", kind="trauma", name=f"Dre{opener}ad")
    for text in (campaign.recap(1), campaign.recap(1, secrets=True), campaign.chat_text(2)):
        assert {rest.partition(closer)[0] for rest in text.split(opener)[1:]} <= {"die", "ul", "ad"}
        assert opener in text


def test_csv_has_every_meter_that_moved(campaign):
    bram = campaign.add("fuzion", name="Bram", will=6)
    campaign.act(bram, "edit", temporary=4)
    campaign.end_session()
    *_, row = csv.DictReader(io.StringIO(campaign.journal_csv()))
    moved = [[row[name + n] for name in ("Meter", "Before", "After")] for n in ("", " 2")]
    assert moved == [["Permanent Insanity", "0", "2"], ["Temporary Insanity", "4", "0"]]
