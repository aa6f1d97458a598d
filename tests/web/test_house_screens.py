"""The house tables' screens."""

import pytest

from support.games import printed_table, table_ids
from support.web import Tab
from witsend import Campaign
from witsend.adventures.horrors import save_horror
from witsend.adventures.models.adventure import Adventure, AdventureStep
from witsend.adventures.models.horror import SavedHorror
from witsend.campaign.house import add_table, veil_rows, veil_themes
from witsend.engine.games import GAMES, shipped
from witsend.engine.house_tables import COMMON
from witsend.engine.tables import THEMES, Table
from witsend.sharing.packs import make_pack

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
    assert tab.writes == []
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
    do(tab, "open voices", {"row.new1.name": "Static"}).submit("/edit")
    assert table(tab, table_id="psychosis").dice == "1d7"
    assert "gap at 1" in do(tab.get(f"{tab.url}/edit"), "remove voices").text
    do(tab, "spread", {"dice": "d12"}).submit("/edit")
    assert table(tab, table_id="psychosis").rows[-1].range == "11–12"


def test_a_new_table_is_typed_rolled_and_deleted(tab):
    tab.get("~/house/own/new-table/edit")
    assert "cannot be left empty" in do(tab, "remove new1").refusal
    assert "needed" in tab.submit("/edit").refusal
    do(tab, "add", {"title": "Omens", "row.new1.name": "Crows"})
    tab.submit("/edit", {"row.new2.name": "Fog"})
    assert "1 to 2" in tab.submit("/roll", {"roll": "3"}).refusal
    assert "Fog" in tab.submit("/roll", {"roll": "2"}).response["say"]
    page = tab.url
    assert "Rolled on Omens" in tab.get("~/journal").text
    assert "Omens" not in tab.get(page).submit("/delete").text.replace("Omens, nightmares", "")


def test_an_import_is_previewed_before_it_takes_a_tables_place(tab):
    paste(tab, "1-17 Swoon\n18-00 Bolts", "palladium/backlash")
    assert "Faints, and checks again on waking, as “Blackout” did in this range" in tab.text
    assert "Confirm them first" in tab.submit("/edit").refusal
    do(tab, "confirm")
    assert tab.campaign.state.house.tables == ()
    tab.submit("/edit")
    assert [(row.name, row.effect) for row in table(tab).rows] == [
        ("Swoon", "faint"),
        ("Bolts", ""),
    ]


def test_a_bad_paste_is_answered_beside_it_and_kept(tab):
    paste(tab, "1-3 Faint\n5-6 Run", "savage/fright")
    assert 'id="f-text-says">There is a gap at 4' in tab.html
    fields = dict(tab.page.forms[0]["fields"])
    assert (fields["text"], fields["into"]) == ("1-3 Faint\n5-6 Run", "savage/fright")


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


def test_a_draft_outlasts_a_reload_and_another_import(tab):
    do(tab.get(f"{BACKLASH}/edit"), "open faint")
    do(tab, "stay", {"row.faint.name": "Swoon"})
    edited = paste(tab.reload(), "1-50 Hums\n51-00 Hides", "palladium/backlash")
    paste(edited, "Omens\n1 Crows\n2 Fog")
    paste(edited, "Dreams\n1 Teeth\n2 Falling")
    later = Tab(tab.storage).get(f"{tab.base}/house")
    links = [link[1:] for link in later.page.links if "/edit?draft=" in link][:4]
    found = [later.get(link).html for link in links]
    assert all(map(str.__contains__, found, ("Teeth", "Crows", "Hums", "Swoon")))
    later.submit("/edit")
    assert table(later).rows[0].name == "Swoon"
    assert len([key for key in tab.storage if ":draft:" in key]) == 3


def test_a_damaged_draft_gives_way_to_a_fresh_one(tab):
    do(tab.get(f"{BACKLASH}/edit"), "stay", {"title": "Panic"})
    (key,) = (key for key in tab.storage if ":draft:" in key)
    tab.storage[key] = tab.storage[key][:-40]
    assert 'value="Backlash"' in tab.reload().html


def test_a_draft_goes_on_when_its_table_is_undone(tab):
    paste(tab, "Omens\n1 Crows\n2 Fog").submit("/edit")
    do(tab.get(f"{tab.url}/edit"), "stay", {"title": "Signs"})
    tab.campaign.undo()
    tab.get(tab.url).submit("/edit")
    assert [own.title for own in tab.campaign.state.house.own()] == ["Signs"]


def test_the_preview_shows_each_lines_use_and_reads_again_by_the_gms_columns(tab):
    paste(tab, "Omens\n1\tCrows\tp. 3\n2\tFog\tp. 4")
    assert "OmensTitle 1 · Crows · p. 3Row 1" in tab.text
    do(tab, "stay", {"column.2": "skip", "title": "Signs"}).submit("/edit")
    (own,) = tab.campaign.state.house.own()
    assert (own.title, [(r.name, r.text) for r in own.rows]) == (
        "Signs",
        [("Crows", ""), ("Fog", "")],
    )


def test_a_text_that_can_be_read_two_ways_asks_which(tab):
    paste(tab, "1 Crows 3 Fog\n2 Bells 4 Rain")
    assert "Which is it?" in tab.text
    tab.submit("/import", {"dice": "1d4"}).submit("/edit")
    assert len(tab.campaign.state.house.own()[0].rows) == 4


def test_a_file_that_fits_no_dice_opens_in_the_box_with_its_columns(tab):
    tab.get("~/house/import").submit("/import", upload="3,Crows\n3,Zoë".encode("cp1252"))
    assert "overlaps" in tab.refusal
    assert "3,Zoë" in dict(tab.page.forms[0]["fields"])["text"]
    tab.submit("/import", {"column.0": "weight"}).submit("/edit")
    assert [row.range for row in tab.campaign.state.house.own()[0].rows] == ["1–3", "4–6"]


def test_only_the_guesses_that_stay_ticked_are_taken(tab):
    paste(tab, "1-10 Shaken: drops things\n11-20 A new phobia", "savage/fright")
    do(tab, "confirm", {"guesses[]": ["new2-effect"]}).submit("/edit")
    assert [row.effect for row in table(tab, "savage", "fright").rows] == ["", "phobia"]


def test_the_preview_names_the_saved_horrors_that_will_lose_their_numbers(tab):
    for name, check in (("Ghoul", {"situation": "corpse"}), ("Rat", {"loss": "0/1"})):
        save_horror(
            tab.campaign, SavedHorror(id=name.lower(), name=name, checks={"traveller": check})
        )
    paste(tab, "Name,Loss\nA bat,0/1", "traveller/situations")
    assert "will need new numbers: Ghoul." in tab.text


def test_the_preview_names_the_steps_that_will_lose_their_numbers(tab):
    steps = [
        AdventureStep(id=f"s{number}", kind="horror", checks={"traveller": check})
        for number, check in enumerate([{"loss": "0/1"}, {"situation": "corpse"}])
    ]
    crypt = Adventure(id="crypt", name="The crypt", steps=steps)
    tab.campaign.commit(tab.campaign.state.but(adventures=(crypt,)), "prep", "Planned")
    paste(tab, "Name,Loss\nA bat,0/1", "traveller/situations")
    assert "will need new numbers: step 2 of The crypt." in tab.text


@pytest.mark.parametrize("game", GAMES)
def test_no_rules_page_shows_a_theme_that_is_switched_off(tab, game):
    tab.get("~/house/veils").submit("/veils", {"themes_off[]": list(THEMES)})
    shipped = (printed_table(game, table_id) for table_id in table_ids(game))
    names = [row.name for one in shipped for row in one.rows if row.themes]
    for page in (f"{tab.base}/rules/{game}", f"/rules/{game}"):
        text = tab.get(page).text
        assert [word for word in (*names, "ortur", "ddict") if word in text] == []
    assert all(name in Tab().get(f"/rules/{game}").text for name in names)


def test_erasing_a_campaign_erases_its_drafts(tab):
    paste(tab, "1 Crows\n2 Fog")
    assert tab.app.store.under("witsend:draft:")
    tab.app.erase(tab.base.rpartition("/")[2])
    assert tab.app.store.under("witsend:draft:") == []


def test_a_table_for_any_game_is_listed_edited_veiled_packed_and_reset(tab, monkeypatch):
    rows = [{"id": "dark", "name": "Dark", "trigger": "Cellars"}, {"id": "deep", "name": "Deep"}]
    data = {"title": "Dreads", "stand_in": True, "columns": {"trigger": "Trigger"}, "rows": rows}
    tables = {**shipped(COMMON).tables, "dreads": Table.parse({"id": "dreads", **data})}
    monkeypatch.setattr(shipped(COMMON), "tables", tables)
    assert "Dreads" in tab.get("~/house").text.partition("For any game")[2]
    do(tab.get("~/house/common/dreads/edit"), "open dark")
    assert "Trigger: Attics" in tab.submit("/edit", {"row.dark.trigger": "Attics"}).text
    tab.get("~/house/common/dreads/veils").submit("/veils", {"rows[]": ["deep"]})
    assert [row.trigger for row in tab.campaign.book(COMMON).rows("dreads").values()] == ["Attics"]
    (packed,) = make_pack(tab.campaign.state, ["tables"], notes=False).tables
    assert (packed.system, packed.table.id) == (COMMON, "dreads")
    assert "Trigger: Cellars" in tab.submit("/reset").text
