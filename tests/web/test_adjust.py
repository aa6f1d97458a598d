"""Giving to, and taking from, several characters at once."""

import pytest

from support.campaigns import ids, mixed, party
from support.web import Tab
from witsend import Refused


def test_one_loss_reaches_those_who_are_here_as_one_entry_with_its_reason():
    campaign = party()
    *here, away = ids(campaign)
    campaign.set_role(away, away=True)
    before = [campaign.sheet(who)["sanity"] for who in ids(campaign)]
    tab = Tab.holding(campaign).get("~/adjust")
    tab.submit("/adjust", {"way": "take", "traveller.amount": "2 for reading the diary"})
    after = [tab.campaign.sheet(who)["sanity"] for who in ids(campaign)]
    assert [old - new for old, new in zip(before, after, strict=True)] == [2, 2, 2, 0]
    entry = tab.campaign.history.last
    assert (entry.title, [part.who for part in entry.parts]) == ("For reading the diary", here)


def test_each_game_of_a_mixed_party_takes_its_own_unit():
    campaign = mixed()
    tab = Tab.holding(campaign).get("~/adjust", {"way": "take"})
    assert "Trauma added (Savage Worlds)" in tab.text
    assert "Sanity lost (Traveller)" in tab.text
    amounts = {f"{game}.amount": 1 for game in campaign.state.systems}
    tab.submit("/adjust", amounts | {"savage.amount": "lots"})
    assert (tab.writes, tab.html.count("aria-invalid")) == ([], 1)
    parts = tab.submit("/adjust", amounts).campaign.roll_the_rest().parts  # no Benny is spent
    assert [abs(part.first_move[1] - part.first_move[2]) for part in parts] == [1] * len(parts)


@pytest.mark.parametrize("typed", [2, "2", " ２ ", "−2", "2 SAN", "2 points of Sanity.", "1D4-1"])
def test_an_amount_is_read_as_people_type_it(typed):
    campaign = party()
    doc = ids(campaign)[2]  # Sanity 49
    campaign.act(doc, "take", amount=typed, rolls={"amount": 3} if "D" in str(typed) else None)
    assert campaign.sheet(doc)["sanity"] == 47


@pytest.mark.parametrize(
    ("game", "action", "typed"),
    [
        ("traveller", "give", "-2"),
        ("traveller", "take", "+2"),
        ("savage", "give", "+1"),
        ("savage", "take", "-1"),
        ("traveller", "give", "1/1d6"),
        ("traveller", "give", "1 Trauma"),
        ("traveller", "give", " "),
    ],
)
def test_a_sign_that_says_the_opposite_or_another_unit_is_refused(game, action, typed):
    campaign = party(game)
    with pytest.raises(Refused) as refused:
        campaign.act(ids(campaign)[0], action, amount=typed)
    assert list(refused.value.fields) == ["amount"]


def test_with_no_one_ticked_the_amount_is_kept():
    tab = Tab.holding(party()).get("~/adjust")
    tab.submit("/adjust", {"who[]": "", "traveller.amount": "1d6"})
    assert (tab.refusal, 'value="1d6"' in tab.html) == ("Tick at least one character.", True)
