"""Undo and redo, and the journal's pages."""

import pytest

from witsend import Campaign, Refused
from witsend.campaign.saves.opening import save_of


def test_every_kind_of_event_is_undone_and_redone_whole(campaign):
    states = [campaign.state]

    def then(result):
        states.append(campaign.state)
        return result

    ada, bo = (then(campaign.add("traveller", end=end)) for end in (9, 7))
    then(campaign.act(ada, "check", loss="9/9", source="Ghoul"))
    then(campaign.advance(months=1, care={ada: {"kind": "rest"}}))
    then(campaign.set_options("traveller", lasting_scars=True))
    then(campaign.end_session())
    then(campaign.retire(bo))
    then(campaign.delete(ada))
    journal = campaign.journal
    for state, entry in zip(states[-2::-1], journal[::-1], strict=True):
        assert (campaign.undo(), campaign.state) == (entry, state)
    with pytest.raises(Refused, match="nothing to undo"):
        campaign.undo()
    for state, entry in zip(states[1:], journal, strict=True):
        assert (campaign.redo(), campaign.state) == (entry, state)


def test_an_undone_event_leaves_the_journal_and_a_new_one_drops_it_for_good(campaign):
    campaign.advance(hours=1)
    campaign.undo()
    assert (campaign.journal, campaign.history.next.title) == ([], "1 hour passes")
    campaign.end_scene()
    with pytest.raises(Refused, match="nothing to redo"):
        campaign.redo()


@pytest.mark.parametrize("events", [100, 199, 200, 201, 300])
def test_undo_goes_100_deep_after_a_reload_wherever_the_pages_break(campaign, events):
    for _ in range(events):
        campaign.advance(minutes=1)
    loaded = Campaign.load(campaign.export())
    for _ in range(100):
        loaded.undo()
    assert (loaded.state.clock, len(loaded.journal)) == ((events - 100) * 60, events - 100)
    loaded = Campaign.load(loaded.export())
    for _ in range(100):
        loaded.redo()
    assert save_of(loaded).but(line=campaign.line) == save_of(campaign)


@pytest.fixture(scope="module")
def long_campaign():
    """Entries 1 to 320 are sessions 1 to 4, 80 to each. Only entry 42 mentions Zoë."""
    campaign = Campaign("Long", seed=1)
    for number in range(1, 321):
        if number == 42:
            campaign.add("traveller", name='Zoë "Z"', end=7)
        elif number % 80:
            campaign.advance(minutes=1)
        else:
            campaign.end_session()
    return campaign


def test_the_journal_reads_the_same_backwards_across_its_pages(long_campaign):
    numbered = list(enumerate(long_campaign.journal, 1))
    assert list(long_campaign.history.newest()) == numbered[::-1]
    assert list(long_campaign.history.newest(before=150)) == numbered[148::-1]


def test_the_journal_is_read_by_game_session(long_campaign):
    numbers = [number for number, _ in long_campaign.history.newest(session=2)]
    assert numbers == list(range(160, 80, -1))


def test_a_search_skips_only_the_pages_without_a_mention(long_campaign):
    numbers = {number for number, _ in long_campaign.history.newest(mentions=['ZOË "z'])}
    assert 42 in numbers
    assert not numbers & set(range(101, 201))
