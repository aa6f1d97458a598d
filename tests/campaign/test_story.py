"""The story's date, saved notes, and searching by date."""

from datetime import datetime

import pytest

from witsend import Campaign, Refused
from witsend.campaign.journal.search import search


@pytest.fixture
def story():
    campaign = Campaign("Tuesday", seed=1)
    campaign.add("traveller", name="Eddie", psi=11, end=8, primary="psi")
    return campaign


def times(campaign):
    return [campaign.state.moment(entry) for entry in campaign.journal]


def found(campaign, find):
    return [entry.text or entry.title for _, entry in search(campaign, find)]


def test_the_first_date_dates_the_past_and_a_second_leaves_it_alone(story):
    story.advance(days=2)
    story.set_date("16 March 1926")
    story.set_date("26 May 1926")
    story.note("Spring")
    story.set_date("1 January 1900")
    days = ["14 March 1926", "16 March 1926", "16 March 1926", "26 May 1926", "26 May 1926"]
    expected = [f"{day}, 00:00" for day in (*days, "1 January 1900")]
    assert times(story) == times(Campaign.load(story.export())) == expected
    story.undo()
    assert story.view()["time"] == "26 May 1926, 00:00"


def test_a_scar_keeps_its_dates(story):
    eddie = story.state.characters[0].id
    story.set_date("14 March 1926")
    story.act(eddie, "add_condition", kind="insane", duration="1 day")
    story.set_date("24 May 1926")
    story.advance(days=3)
    (scar,) = story.view(eddie)["you"]["scars"]
    assert (scar["began"], scar["ended"]) == ("14 March 1926", "25 May 1926")


@pytest.mark.parametrize(
    ("typed", "time"),
    [
        ("14 March 1926, 21:30", "21:30"),
        ("March 14th, 1926 at 9.30 p.m.", "21:30"),
        ("9pm, 14 March 1926", "21:00"),
        ("14 March 1926 12 AM", "00:00"),
        ("14/3/1926 noon", "12:00"),
        ("1926-03-14T07:05:00", "07:05"),
        (datetime(1926, 3, 14, 7, 5), "07:05"),  # noqa: DTZ001
    ],
)
def test_a_date_may_have_a_time_of_day(story, typed, time):
    story.advance(hours=2)
    assert story.set_date(typed).title == f"It is 14 March 1926, {time}"
    story.set_date("20 March 1926")
    assert story.view()["time"] == f"20 March 1926, {time}"


@pytest.mark.parametrize("time", ["25:00", "13 pm", "9:75"])
def test_a_time_that_no_clock_shows_is_refused(story, time):
    with pytest.raises(Refused, match="not a time of day"):
        story.set_date(f"14 March 1926, {time}")


def test_a_rule_that_waits_for_midnight_goes_by_the_storys_time(story):
    ned = story.add("cortex", name="Ned", willpower=8, intelligence=6)
    story.set_date("14 March 1926, 11 pm")
    story.act(ned, "edit", stress=5)
    story.act(ned, "intervene", outcome="failure")
    story.advance(hours=1)
    assert story.act(ned, "intervene", outcome="success").parts[0].headline == "Helped"


def test_a_search_for_a_date_finds_that_day(story):
    story.set_date("28 February 1926")
    for days, text in ((1, "First"), (10, "Eleventh"), (4, "Fifteenth")):
        story.advance(days=days)
        story.note(text)
    story.note("The ship sailed on 1 March.")
    assert found(story, "1 March") == ["The ship sailed on 1 March.", "First", "1 day passes"]
    assert found(story, "1 March first") == ["First"]
    for typed in ("March 15th", "1926-03-15", "15 Mar 1926", "the 15th of March", "15/3/1926"):
        assert found(story, typed) == ["The ship sailed on 1 March.", "Fifteenth", "4 days pass"]
    assert found(story, "15 March 1927") == found(story, "192") == []


def test_a_note_is_edited_made_private_and_deleted_each_with_its_undo(story):
    story.note("The butler did it.", shared=True)
    story.note("The butler did it.", shared=True)

    def read():
        view = story.view()
        return [one["text"] for one in filter(None, [view["latest"], *view["past"]])]

    story.edit_note(2, "Someone did it.")
    assert read() == ["The butler did it.", "Someone did it."]
    story.edit_note(3, shared=False)
    assert read() == ["Someone did it."]
    assert "butler" not in story.recap(1) + story.journal_csv()
    story.delete_note(3)
    assert "butler" not in story.recap(1, secrets=True) + story.journal_csv(secrets=True)
    assert found(Campaign.load(story.export()), "did it") == ["Someone did it."]
    with pytest.raises(Refused, match="not a note"):
        story.edit_note(3, "Back")
    for _ in range(3):
        story.undo()
    assert read() == ["The butler did it."] * 2


def test_a_note_that_is_past_undoing_can_still_be_changed_and_found(story):
    story.note("Shared by mistake", shared=True)
    for _ in range(200):
        story.note("Filler")
    story.edit_note(2, "Kept quiet", shared=False)
    assert story.history.pages
    assert (found(story, "quiet"), found(story, "mistake")) == (["Kept quiet"], [])
    assert "Note" not in story.recap(1)


def test_a_note_made_private_stays_so_when_the_check_before_it_is_played_again(story):
    eddie = story.state.characters[0].id
    story.note("Shared by mistake", shared=True)
    story.begin("check", {eddie: {"loss": "0/1"}}, ask="check")
    story.answer(story.questions()[0].id, 1)
    story.edit_note(2, shared=False)
    story.take_back(eddie)
    story.answer(story.questions()[0].id, 2)
    assert "mistake" not in story.recap(1)


def test_undo_after_naming_an_older_madness_takes_back_the_name(story):
    eddie = story.state.characters[0].id
    story.act(eddie, "add_condition", kind="trauma")
    story.begin("check", {eddie: {"loss": "0/1", "source": "Rats"}}, ask="check")
    story.answer(story.questions()[0].id, 100)
    story.name_madness(eddie, "trauma", "Mirrors")
    assert story.undo().title == "A madness is named"
    assert story.state.characters[0].mind.conditions[0].detail is None
    assert (story.journal[-1].title, story.sheet(eddie)["sanity"]) == ("Rats", 76)
