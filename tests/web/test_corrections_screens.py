"""What the GM sets by hand, on the character's forms and the Time screen, holds."""

import pytest

from support.campaigns import ids, party
from support.games import EVERY_GAME, printed_table, system
from support.web import Tab
from witsend.engine.games import GAMES

DAY = 86_400
KINDS = [(game, row.id) for game in GAMES for row in printed_table(game, "conditions").rows]


def with_condition(game, kind, **given):
    """A tab at the form of the first character's new condition, and a way to read that."""
    campaign = party(game)
    who = ids(campaign)[0]
    campaign.act(who, "add_condition", kind=kind, **given)
    which = campaign.state.character(who).mind.of_kind(kind)[-1].id
    tab = Tab.holding(campaign).get(f"~/character/{who}/condition/{which}")

    def condition():
        mind = tab.campaign.state.character(who).mind
        return next((one for one in mind.conditions if one.id == which), None)

    return tab, condition


@pytest.mark.parametrize(("game", "kind"), KINDS)
@pytest.mark.parametrize(
    ("chosen", "left"), [({"duration": "3 days"}, 3 * DAY - 8 * 3_600), ({"endless": True}, None)]
)
def test_a_length_set_by_hand_outlasts_the_scene_and_a_night(game, kind, chosen, left):
    tab, condition = with_condition(game, kind, duration="1 round")
    tab.submit(f"/condition/{condition().id}", chosen)
    assert "now lasts" in tab.message
    tab.get("~").submit("/scene").get("~/clock").submit("/clock", {"_span": "A night"})
    assert condition().left == left


@pytest.mark.parametrize(("game", "kind"), KINDS)
def test_saving_an_unchanged_condition_adds_no_entry_and_keeps_redo(game, kind):
    tab, condition = with_condition(game, kind, effect="One.\nTwo.", note="\nA\nB", source="Imp")
    form = tab.url
    entries = len(tab.get("~").submit("/scene").get("~").submit("/undo").campaign.history)
    as_a_browser_sends = {"effect": "One.\r\nTwo.", "note": "A\r\nB"}
    tab.get(form).submit(f"/condition/{condition().id}", as_a_browser_sends)
    assert (tab.message, len(tab.campaign.history)) == ("Nothing changed.", entries)
    assert tab.campaign.history.next.title == "The scene ends"


def test_a_length_and_no_end_together_are_refused():
    tab, condition = with_condition("traveller", "trauma", duration="1 day")
    tab.submit("/condition/1", {"duration": "3 days", "endless": True})
    assert ("not both" in tab.refusal, condition().left) == (True, DAY)


def test_the_secret_tick_conceals_and_reveals_the_horror_everywhere():
    tab, _ = with_condition("traveller", "trauma", source="Zorgoth", name="Fear of Zorgoth")
    form = tab.url
    assert "in the whole campaign" in tab.text
    assert tab.submit("/condition/1", {"hidden": True}).campaign.state.secrets.covers("zorgoth")
    assert "Zorgoth" not in tab.get(form).response["title"]
    assert not tab.submit("/condition/1", {"hidden": False}).campaign.state.secrets.names


@pytest.mark.parametrize("game", EVERY_GAME)
def test_a_number_left_empty_is_never_called_none(game):
    campaign = party(game)
    tab, form = Tab.holding(campaign), f"~/character/{ids(campaign)[0]}/edit"
    refusals = [tab.get(form).submit("/edit", {f: ""}).refusal for f in system(game).tracked]
    assert any(refusal.endswith("this is needed.") for refusal in refusals)
    assert "None" not in "".join(refusals)


def test_a_cause_is_concealed_and_revealed_from_the_characters_page():
    tab, _ = with_condition("traveller", "trauma", source="Zorgoth")
    page = tab.get(tab.url.partition("/condition")[0]).url
    assert tab.submit("/conceal").campaign.state.secrets.covers("Zorgoth")
    assert (tab.url, tab.submit("/reveal").campaign.state.secrets.names) == (page, ())


def test_a_die_is_told_as_its_game_writes_it():
    campaign = party("savage")  # Dutch has Spirit d4
    assert "Spirit: d4 → d12+1." in campaign.act(ids(campaign)[3], "edit", spirit="d12+1").words()


def test_a_correction_is_told_once():
    campaign = party()  # Doc Okonjo has END 7, and so Sanity 49
    tab = Tab.holding(campaign).get(f"~/character/{ids(campaign)[2]}/edit")
    assert tab.submit("/edit", {"sanity": 45}).message == "Sanity: 49 → 45."
    assert tab.get("~/journal").text.count("49 → 45") == 1


@pytest.mark.parametrize("game", [game for game in GAMES if "care" in system(game).actions])
@pytest.mark.parametrize("button", ["round", "scene", "session"])
def test_care_chosen_on_the_time_screen_is_kept_by_every_button(game, button):
    campaign = party(game)
    first, second, *_ = ids(campaign)
    kind = next(row.id for row in printed_table(game, "care").rows if row.id != "none")
    tab = Tab.holding(campaign).get("~/clock")
    assert f'formaction="#{tab.base}/clock/{button}"' in tab.html
    tab.post(f"~/clock/{button}", dict(tab.page.forms[0]["fields"]) | {f"{first}.kind": kind})
    assert [tab.campaign.sheet(who)["care"] for who in (first, second)] == [kind, "none"]


def test_going_to_end_the_session_with_care_unchanged_records_nothing():
    tab = Tab.holding(party()).get("~/clock")
    tab.post("~/clock/session", dict(tab.page.forms[0]["fields"]))
    assert (tab.url, tab.writes) == (f"{tab.base}/session", [])
