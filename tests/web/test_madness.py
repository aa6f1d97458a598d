"""Naming a madness from a result, the party screen and a sheet, and the scars that stay."""

import re

from support.campaigns import ids, party
from support.savage import FAILED
from support.web import NOW, Tab
from witsend.engine.clock import DAY

PHOBIA = FAILED | {"fright": 14}


def result(campaign):
    return Tab.holding(campaign).get(f"~/entry/{len(campaign.history)}")


def picks(tab, who):
    """The field that a character's suggestions are sent in, and their names."""
    buttons = [
        one for tag, one in tab.page.tags if tag == "button" and "_pick" in one.get("name", "")
    ]
    theirs = [one for one in buttons if one["name"].startswith(who)]
    return theirs[0]["name"], [one["value"] for one in theirs]


def post(tab, who, **fields):
    _, condition, _ = picks(tab, who)[0].split(".")
    given = {f"{who}.{condition}.{field}": value for field, value in fields.items()}
    return tab.post(f"~/madness/{who}/{condition}", given)


def frightened():
    """Two gain a phobia, with dice that can be taken back."""
    campaign = party("savage")
    ann, bob, *_ = ids(campaign)
    campaign.begin("check", {who: {"source": "Ghoul"} for who in (ann, bob)}, ask="all")
    while questions := campaign.questions():
        campaign.answer(questions[0].id, PHOBIA.get(questions[0].name))
    return result(campaign), ann, bob


def test_a_tap_names_it_and_leaves_the_result_as_it_was():
    tab, ann, bob = frightened()
    url, offered = tab.url, [picks(tab, who) for who in (ann, bob)]
    buttons = re.findall(r'name="_(?:back|question)" value="\w+"', tab.html)
    assert buttons
    assert tab.text.count("Minor phobia. What is it?") == 2
    assert "which the player will read" in tab.text
    chosen = offered[0][1][2]
    post(tab, ann, _pick=chosen)
    assert tab.message.endswith(f": Minor phobia ({chosen}).")
    for shown in (tab, tab.reload()):
        assert shown.url == url
        assert [picks(shown, who) for who in (ann, bob)] == offered
        assert re.findall(r'name="_(?:back|question)" value="\w+"', shown.html) == buttons
        assert shown.text.count("What is it?") == shown.html.count('aria-pressed="true"') == 1
    assert f"Minor phobia: {chosen}" in tab.get("~").text
    assert f"Minor phobia ({chosen})." in tab.get("~/journal").text


def test_naming_after_concealing_keeps_the_gm_on_the_latest_result():
    tab, ann, bob = frightened()
    tab.submit("/conceal")
    post(tab, ann, name="<b>Gulls</b>")
    post(tab, bob, name="Ghouls")
    assert "kept from the player" in tab.message
    assert "Next round" in tab.text
    assert "Minor phobia (<b>Gulls</b>)" in tab.text
    assert "Ghoul" not in tab.post("~/player").html


def test_a_tap_that_a_new_roll_has_overtaken_names_nothing():
    tab, ann, _ = frightened()
    campaign = tab.campaign
    campaign.take_back(ann)
    campaign.answer(campaign.questions()[0].id, 6)
    post(tab, ann, _pick=picks(tab, ann)[1][0])
    assert "rolled again" in tab.refusal
    assert [one.detail for one in campaign.state.character(ann).mind.conditions] == [None]


def test_naming_between_sessions_is_not_play():
    tab, ann, _ = frightened()
    tab.campaign.set_prefs(last_played=NOW - 14 * DAY)
    post(tab.get("~/madness"), ann, name="Gulls")
    assert "Last played 2 weeks ago" in tab.get("~").text


def test_an_empty_field_is_refused_beside_it():
    tab, ann, _ = frightened()
    post(tab, ann, name=" ")
    assert "Say what it is" in tab.refusal
    assert [one["name"][: len(ann)] for _, one in tab.page.tags if "aria-invalid" in one] == [ann]


def test_what_is_left_for_later_is_named_from_the_party_screen_and_changed_from_the_sheet():
    tab, ann, bob = frightened()
    offered = picks(tab, bob)
    tab.submit("/scene").get("~")
    assert "Name a madness 2 unnamed" in tab.text
    assert picks(tab.get("~/madness"), bob) == offered
    post(tab, ann, name="Gulls")
    assert "Name a madness 1 unnamed" in tab.get("~").text
    (link,) = (one for one in tab.get(f"~/character/{ann}").page.links if "/madness/" in one)
    assert "33 more suggestions" in tab.get(link[1:]).text
    post(tab, ann, name="Gulls", trigger="Wings.", cue="Duck.")
    (phobia,) = tab.get(f"~/player/sheet/{ann}").players_view["you"]["conditions"]
    assert phobia["detail"] == {"name": "Gulls", "trigger": "Wings.", "cue": "Duck."}
    post(tab.get(link[1:]), ann, _clear="true")
    assert "Name a madness 2 unnamed" in tab.get("~").text


def test_a_result_that_brings_nothing_to_name_or_is_old_asks_nothing():
    campaign = party("savage")
    assert campaign.act(ids(campaign)[0], "check", rolls=FAILED | {"fright": 6}).parts[0].gained
    assert "What is it?" not in result(campaign).text
    tab, *_ = frightened()
    url = tab.url
    assert "What is it?" not in tab.submit("/scene").get(url).text


def test_a_derangement_taken_as_the_session_ends_is_asked_about():
    campaign = party("fuzion")
    who = ids(campaign)[0]
    campaign.act(who, "check", difficulty=30, rolls={"check": 5})
    campaign.end_session(choices={who: {"derangement": "delusion"}})
    tab = Tab.holding(campaign).get("~/session/ended")
    chosen = picks(tab, who)[1][0]
    post(tab, who, _pick=chosen)
    assert (tab.url[-6:], tab.campaign.state.session) == ("/ended", 2)
    assert f"Consuming delusion ({chosen})" in tab.campaign.recap(1)


def test_a_sheet_keeps_past_scars_and_the_player_gets_no_secret_cause():
    campaign = party("savage")
    who = ids(campaign)[0]
    for number in range(13):
        source = "Zorgoth" if number == 12 else f"Imp {number}."
        campaign.act(who, "add_condition", kind="phobia", source=source, duration="1 day")
        campaign.advance(days=1)
    campaign.conceal("Zorgoth")
    tab = Tab.holding(campaign).get(f"~/character/{who}")
    assert "None, so far" not in tab.text
    assert "Past scars Phobia Day 13 to Day 14, session 1 Cause: Zorgoth secret" in tab.text
    assert tab.text.count("Cause: ") == 12
    assert tab.get(f"~/character/{who}?scars=all").text.count("Cause: ") == 13
    told = tab.post("~/player", {"who": who}).html
    scar = tab.players_view["you"]["scars"][0]
    assert (scar["name"], scar["dates"]) == ("Phobia", "Day 13 to Day 14, session 1")
    assert "Zorgoth" not in told
