"""A game whose text does something at the end of a session."""

from support.text_games import playing
from support.web import Tab

SETTLES = "at the end of a session:\n  if Tally > 0:\n    start Scarred"


def forecast(sam):
    adventure = sam.campaign.save_scenario("Imp, 1/1d6", "The crypt")
    tab = Tab.holding(sam.campaign).get(f"~/adventures/{adventure.id}/forecast")
    return " ".join(tab.finish_job().values())


def test_its_forecast_counts_what_falls_due_then():
    assert "Scarred" in forecast(playing("add 1 to Tally", SETTLES))


def test_it_waits_for_someone_who_is_away():
    sam = playing("add 1 to Tally", SETTLES)
    sam.campaign.act(sam.id, "check")
    for away, conditions in ((True, []), (False, ["scarred"])):
        sam.campaign.set_role(sam.id, away=away)
        sam.campaign.end_session()
        assert sam.campaign.sheet(sam.id)["conditions"] == conditions
