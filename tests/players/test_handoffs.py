"""A hand-off keeps no record of a secret check, and its return costs the GM none."""

from witsend.sharing.handoff import receive, send


def sent(campaign, who):
    return send(campaign, who).character.mind


def test_only_open_shocks_are_sent_and_the_secret_ones_outlast_an_update(campaign):
    john = campaign.add("fuzion", name="John", will=6)
    for source, secret in (("Zorgoth", True), ("Rats", False)):
        campaign.act(john, "check", source=source, difficulty=15, rolls={"check": 5}, secret=secret)
    assert [shock.cause for shock in sent(campaign, john).worst] == ["Rats"]
    receive(campaign, send(campaign, john), update=True)
    kept = campaign.state.character(john).mind.worst
    assert [(one.cause, one.secret) for one in kept] == [("Zorgoth", True), ("Rats", False)]


def test_a_mortality_check_is_not_told_and_not_forgotten(campaign):
    john = campaign.add("fuzion", name="John", will=6)
    rows = campaign.book("fuzion").rows("situations").values()
    mortal = next(row.id for row in rows if "mortality" in (row.effect, row.group.lower()))
    campaign.act(john, "check", situation=mortal, rolls={"check": 17}, secret=True)
    assert not sent(campaign, john).faced_death
    receive(campaign, send(campaign, john), update=True)
    assert campaign.state.character(john).mind.faced_death


def test_the_margin_of_a_failure_is_not_sent(campaign):
    ned = campaign.add("cortex", name="Ned", willpower=8, intelligence=6)
    campaign.act(ned, "check", exact=7, rolls={"check": 4}, secret=True)
    assert campaign.state.character(ned).mind.failed_by == 3
    assert sent(campaign, ned).failed_by == 0


def test_a_secret_check_whose_points_are_gone_leaves_no_trace(campaign):
    john = campaign.add("fuzion", name="John", will=6)
    campaign.act(john, "check", source="Rats", difficulty=15, rolls={"check": 5})
    before = sent(campaign, john)
    campaign.act(john, "check", source="Zorgoth", difficulty=15, rolls={"check": 5}, secret=True)
    campaign.act(john, "edit", temporary=before.temporary)
    assert dict(sent(campaign, john)) == dict(before)
