"""The house tables' screens."""

import pytest

from support.web import Tab
from witsend import Campaign
from witsend.campaign.house import add_table, veil_rows, veil_themes
from witsend.engine.games import GAMES
from witsend.engine.printed import table_ids
from witsend.engine.tables import Table

BACKLASH = "~/house/palladium/backlash"
HOSTILE = "<img src=x onerror=alert(1)>{{7*7}}"


@pytest.fixture
def tab():
    campaign = Campaign("Tuesday", seed=1)
    campaign.add("palladium", name="Ada", me=12)
    return Tab.holding(campaign)


def do(tab, command, changes=None):
    return tab.submit("/edit", {"_do": command, **(changes or {})})


def table(tab, system="palladium", table_id="backlash"):
    return tab.campaign.state.house.table(system, table_id)


def paste(tab, text, into=""):
    return tab.get(f"~/house/import?into={into}").submit("/import", {"text": text})


@pytest.mark.parametrize("game", GAMES)
def test_every_table_opens_and_saves_unchanged(tab, game):
    for table_id in table_ids(game):
        last = table(tab, game, table_id).rows[-1]
        do(tab.get(f"~/house/{game}/{table_id}/edit"), f"open {last.id}").submit("/edit")
        assert (tab.message, last.name in tab.text) == ("Saved.", True)
    assert len(tab.campaign.journal) == 1


def test_a_reworded_row_keeps_its_effect_until_another_is_chosen(tab):
    do(tab.get(f"{BACKLASH}/edit"), "open faint")
    do(tab, "open flee", {"row.faint.name": "Swoon", "row.faint.duration": "2 Hours"})
    assert "Screams until shaken out of it" in tab.text
    tab.submit("/edit", {"row.flee.effect": "scream"})
    faint, flee = table(tab.reload()).rows[:2]
    assert (faint.name, faint.effect, faint.duration) == ("Swoon", "faint", "2 hours")
    assert flee.effect == "scream"
    assert "Blackout" in tab.submit("/reset").text


def test_gaps_and_overlaps_show_while_typing(tab):
    do(tab.get(f"{BACKLASH}/edit"), "open faint")
    assert "gap at 16–17" in tab.get(tab.url, {"row.faint.range": "1-15"}).text
    assert "(1–20) overlaps “Headlong flight”" in tab.get(tab.url, {"row.faint.range": "1-20"}).text
    assert "overlaps" not in tab.get(tab.url, {"row.faint.range": "01–17"}).text


def test_a_refusal_opens_the_bad_row_and_loses_nothing(tab):
    do(tab.get(f"{BACKLASH}/edit"), "open faint")
    do(tab, "open flee", {"row.faint.duration": "ages", "title": "Panic"})
    tab.submit("/edit", {"row.flee.name": "Bolts"})
    assert 'value="ages"' in tab.html
    assert '<p class="error" id="f-row-faint-duration-says">Write dice' in tab.html
    assert "unsaved changes" in tab.get("~/house").text
    tab.get(f"{BACKLASH}/edit").submit("/edit", {"row.faint.duration": ""})
    assert (table(tab).title, table(tab).rows[1].name) == ("Panic", "Bolts")


def test_discarding_forgets_the_changes(tab):
    do(tab.get(f"{BACKLASH}/edit"), "discard", {"title": "Panic"})
    assert "Panic" not in tab.get(f"{BACKLASH}/edit").html


def test_a_number_outside_what_the_rules_can_use_is_answered_beside_it(tab):
    do(tab.get("~/house/palladium/numbers/edit"), "open cap")
    assert "1 to 99" in tab.submit("/edit", {"row.cap.value": "0"}).refusal
    assert "none can come or go" in do(tab, "add").refusal


def test_rows_come_and_go_and_the_die_keeps_up(tab):
    do(tab.get("~/house/palladium/psychosis/edit"), "add")
    do(tab, "open voices", {"row.r1_1.name": "Static"}).submit("/edit")
    assert table(tab, table_id="psychosis").dice == "1d7"
    assert "gap at 1" in do(tab.get(f"{tab.url}/edit"), "remove voices").text
    do(tab, "spread", {"dice": "d12"}).submit("/edit")
    assert table(tab, table_id="psychosis").rows[-1].range == "11–12"


def test_a_new_table_is_typed_rolled_and_deleted(tab):
    tab.get("~/house/own/new-table/edit")
    assert "cannot be left empty" in do(tab, "remove r1_1").refusal
    assert "needed" in tab.submit("/edit").refusal
    do(tab, "add", {"title": "Omens", "row.r1_1.name": "Crows"})
    tab.submit("/edit", {"row.r1_2.name": "Fog"})
    assert "1 to 2" in tab.submit("/roll", {"roll": "3"}).refusal
    assert "Fog" in tab.submit("/roll", {"roll": "2"}).response["say"]
    page = tab.url
    assert "Rolled on Omens" in tab.get("~/journal").text
    assert "Omens" not in tab.get(page).submit("/delete").text.replace("Omens, nightmares", "")


def test_an_import_is_previewed_before_it_takes_a_tables_place(tab):
    paste(tab, "1-17 Swoon\n18-00 Bolts", "palladium/backlash")
    assert "effect of “Blackout”" in tab.text
    assert tab.campaign.state.house.tables == ()
    tab.submit("/edit")
    assert [(row.name, row.effect) for row in table(tab).rows] == [
        ("Swoon", "faint"),
        ("Bolts", ""),
    ]


def test_a_bad_paste_is_answered_beside_it_and_kept(tab):
    paste(tab, "1-3 Faint\n5-6 Run", "savage/fright")
    assert 'id="f-text-says">There is a gap at 4' in tab.html
    assert tab.page.forms[0]["fields"] == [
        ["text", "1-3 Faint\n5-6 Run"],
        ["into", "savage/fright"],
    ]


@pytest.mark.parametrize("kind", ["csv", "foundry"])
def test_an_exported_file_comes_back_as_a_new_table(tab, kind):
    text = tab.get(BACKLASH).submit("/export", {"format": kind}).file["text"]
    tab.get("~/house/import").submit("/import", upload=text.encode()).submit("/edit")
    (copy,) = tab.campaign.state.house.own()
    assert [row.but(id="x") for row in copy.rows] == [row.but(id="x") for row in table(tab).rows]


def test_a_switched_off_row_shows_only_in_the_fold_that_brings_it_back(tab):
    tab.get("~/house/veils").submit("/veils", {"themes_off[]": ["bodily"]})
    tab.get(f"{BACKLASH}/veils").submit("/veils", {"rows[]": ["faint"]})
    seen = [tab.html, tab.submit("/export").file["text"], tab.get(f"{BACKLASH}/edit").html]
    seen.append(do(tab, "open faint").submit("/edit", {"row.faint.range": "1-5"}).html)
    assert "gap at 6–17, between “Switched off”" in tab.refusal
    seen.append(do(tab, "open flee").html)
    for words in ("Blackout", "Faints", "bladder", "stay standing"):
        assert not any(words in html for html in seen)
    before, _, fold = tab.get(f"{BACKLASH}/veils").html.partition('<details class="more" id="off">')
    assert "Blackout" not in before + fold.partition("</details>")[2]
    assert "bladder" not in tab.html
    assert "Blackout" in tab.submit("/veils", {"rows[]": [""]}).text


def test_switching_off_every_row_is_refused_and_the_ticks_stay(tab):
    ids = [row.id for row in table(tab).rows]
    tab.get(f"{BACKLASH}/veils").submit("/veils", {"rows[]": ids})
    assert "no rows" in tab.refusal
    assert tab.html.count(" checked") == len(ids)


@pytest.mark.parametrize("fixed", [False, True])
def test_whatever_a_backup_can_hold_is_drawn_as_text(fixed):
    campaign = Campaign("Odd")
    words = dict.fromkeys(("name", "text", "effect", "group"), HOSTILE)
    rows = [
        {"id": "a", **words, "high": 4, "bounds": [-5, 5], "loss": "1", "themes": ["sex"]},
        {"id": "b", **words, "value": -100_000, "dice": "0"},
    ]
    head = {"id": "odd", "title": HOSTILE, "about": HOSTILE, "stand_in": True, "fixed": fixed}
    columns = {"columns": {"value": HOSTILE, "dice": ""}, "optional": ["value", "dice", "loss"]}
    page = f"~/house/own/{add_table(campaign, Table.parse({**head, **columns, 'rows': rows}))}"
    veil_themes(campaign, ["sex"])
    veil_rows(campaign, "palladium", "horror_factors", ["hf_5"])
    tab = Tab.holding(Campaign.load(campaign.export()))
    seen = [tab.get(url).html for url in ("~/house", "~/house/import", f"{page}/veils", page)]
    seen += [tab.submit("/roll").html, do(tab.get(f"{page}/edit"), "open b").html]
    seen.append(tab.submit("/edit").html)
    assert tab.message == "Saved."
    assert all("&lt;img" in html and "<img" not in html for html in seen)


@pytest.mark.parametrize("path", ["own/gone", "own/gone/edit", "chess/x/veils", "savage/about"])
def test_an_unknown_table_is_said_to_be_so(tab, path):
    assert "There is no table" in tab.get(f"~/house/{path}").message
