"""One horror, several characters: one entry, and one undo."""

import pytest

from witsend import Refused

GHOUL = {"source": "Ghoul", "loss": "1/1d6"}


def test_a_mixed_party_meets_one_horror_in_one_entry_with_one_undo(campaign, eddie, rhee, lorna):
    before = campaign.state
    rolls = {"check": 99, "loss": 2, "fear": 2, "fear_wild": 2, "fright": 5}
    entry = campaign.act_together("check", {eddie: GHOUL, lorna: {"source": "Ghoul"}}, rolls)
    assert (entry.title, [part.name for part in entry.parts]) == ("Ghoul", ["Eddie", "Lorna"])
    assert [campaign.sheet(who)["sanity"] for who in (eddie, rhee)] == [75, 70]
    assert campaign.sheet(lorna)["conditions"] == ["shaken"]
    campaign.undo()
    assert campaign.state == before


def test_each_character_takes_their_own_modifiers(campaign, eddie, rhee):
    parts = {eddie: GHOUL | {"phobia": 20}, rhee: GHOUL}
    entry = campaign.act_together("check", parts, {"check": 65})
    assert [part.held for part in entry.parts] == [False, True]


def test_one_characters_refusal_leaves_everyone_untouched(campaign, eddie, rhee):
    before = campaign.export()
    with pytest.raises(Refused, match=r"Rhee: .* cannot show 101") as refused:
        campaign.act_together("check", {eddie: GHOUL, rhee: GHOUL}, {rhee: {"check": 101}})
    assert (refused.value.who, campaign.export()) == (rhee, before)


def test_a_check_needs_someone_to_make_it(campaign):
    with pytest.raises(Refused, match="at least one"):
        campaign.act_together("check", {})
