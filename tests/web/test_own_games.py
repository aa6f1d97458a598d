"""A GM's own game on its screens: the list, the editor, changing the rules, and publishing."""

import re

import pytest

from support.campaigns import HOSTILE
from support.coin import COIN
from support.web import Page, Tab
from witsend import Campaign, starter, starters
from witsend.campaign.house import set_table


def playing(text=COIN, names=("Ann",)):
    campaign = Campaign("Tuesday", seed=1)
    game = campaign.add_game(text)
    for name in names:
        campaign.add(game, name=name)
    return Tab.holding(campaign), game


def words(html):
    return " ".join("".join(Page(html).words).split())


def odds(tab):
    return words(tab.finish_job().get("trial-odds", tab.html))


def text_on(tab):
    return dict(tab.page.forms[0]["fields"])["text"]


def change_table(tab, game, table_id, change):
    table = tab.campaign.book(game).table(table_id)
    set_table(tab.campaign, game, table.but(rows=tuple(change(*table.rows))))


@pytest.mark.parametrize("one", starters(), ids=lambda one: one.id)
def test_a_starter_is_listed_with_its_line_and_starts_a_campaign(one):
    tab = Tab().get("/home/new")
    assert f"{one.title} {one.line}" in tab.text
    tab.submit("/new", {"name": "Friday", "system": one.id}).submit("/add", {"name": "Ann"})
    (ann,) = tab.campaign.state.characters
    assert tab.campaign.game_text(ann.system) == one.text
    assert "Holds" in odds(tab.get("~/rules"))
    assert one.line in Tab().get(f"/games/{one.id}").text


def test_write_your_own_leads_to_the_editor_and_then_to_a_character():
    tab = Tab().get("/home/new").submit("/new", {"name": "Friday", "system": "blank"})
    assert text_on(tab) == starter("blank").text
    assert tab.campaign.state.house.games == ()
    tab.submit("/games/new", {"text": COIN.replace("\n", "\r\n")}).submit("/add", {"name": "Ann"})
    (ann,) = tab.campaign.state.characters
    assert tab.campaign.game_text(ann.system) == COIN
    assert tab.campaign.sheet(ann.id)["nerve"] == 6


def test_the_editor_gives_the_odds_before_and_after_an_edit():
    tab, game = playing()
    assert "Holds 50% Average cost 1.0" in odds(tab.get(f"~/games/{game}/edit"))
    edited = COIN.replace("usually 5", "usually 2").replace("Toll: 2", "Toll: 6")
    shown = odds(tab.get(tab.url, {"text": edited}))
    assert "Before After Holds 50% 20% Average cost 1.0 4.8" in shown.replace(
        "BeforeAfter", "Before After"
    )
    # Three failures at even odds take a median of 5 or 6 checks, and one at 80% takes 1.
    assert re.search("until they break about [56] about 1 ", shown)
    assert "Gone 0% 80%" in shown
    assert tab.campaign.game_text(game) == COIN


def test_mistakes_are_listed_by_line_beside_the_last_text_that_had_none():
    tab, game = playing()
    good = COIN.replace("usually 5", "usually 9")
    tab.get(f"~/games/{game}/edit", {"text": good})
    tab.get(tab.url, {"text": good.replace("take Toll", "take Tol").replace("t Jumpy", "t Jumy")})
    assert re.findall(r"Line (\d+):", tab.text) == ["11", "11", "15"]
    assert "Holds 50% 90%" in odds(tab)
    tab.submit("/review")
    assert tab.refusal.startswith("Line 11:")
    assert "take Tol " in text_on(tab)


def test_a_fault_that_only_play_finds_is_shown_in_place_of_the_odds():
    tab, game = playing()
    tab.get(f"~/games/{game}/edit", {"text": COIN.replace("take Toll", "take 1 / (Luck - 5)")})
    assert "Line 11" in odds(tab)


def test_the_editor_opens_with_the_house_numbers_written_in():
    tab, game = playing()
    change_table(tab, game, "numbers", lambda toll: [toll.but(value=3)])
    assert text_on(tab.get(f"~/games/{game}/edit")) == COIN.replace("Toll: 2", "Toll: 3")
    tab.submit("/review", {"text": COIN.replace("usually 5", "usually 4")})
    tab.submit("/change")
    assert tab.campaign.book(game).numbers == {"toll": 2}


def test_a_change_is_shown_first_and_a_renamed_meter_keeps_its_value():
    tab, game = playing()
    (ann,) = (one.id for one in tab.campaign.state.characters)
    tab.campaign.act(ann, "edit", nerve=4)
    before = tab.campaign.state
    tab.get(f"~/games/{game}/edit").submit("/review", {"text": COIN.replace("Nerve", "Calm")})
    assert "Nerve is now called Calm, and is 4." in tab.text
    assert tab.campaign.state == before
    assert tab.submit("/change").campaign.sheet(ann)["calm"] == 4
    assert tab.post("~/entry/undo").campaign.state == before


def test_nothing_is_dropped_without_a_tick_for_exactly_that():
    tab, game = playing()
    text = COIN.replace("Nerve", "Calm").replace("6, falls from 6", "3, falls from 3")
    tab.get(f"~/games/{game}/edit").submit("/review", {"text": text})
    assert "Nerve goes from 6 to 3" in tab.text
    (box,) = (name for name, _ in tab.page.forms[0]["fields"] if name.startswith("agreed"))
    assert tab.submit("/change").refusal
    assert tab.submit("/change", {box: True, "renamed.nerve": ""}).refusal
    assert "Nerve (6) is dropped." in tab.text
    assert tab.campaign.game_text(game) == COIN
    assert (
        tab.submit("/change", {box: True, "renamed.nerve": "calm"}).campaign.game_text(game) == text
    )


def test_a_link_carries_the_rules_as_played_with_their_credit():
    tab, game = playing()
    change_table(tab, game, "numbers", lambda toll: [toll.but(value=3)])
    change_table(
        tab,
        game,
        "frights",
        lambda yelp, gulp: [
            yelp.but(effect=""),
            gulp.but(name="No: #1", effect="yelp", themes=("bodily",)),
        ],
    )
    link = tab.get(f"~/games/{game}/publish").submit("/publish", {"by": "R. Vale", "_how": "link"})
    other = Tab().get(link.file["text"].partition("#")[2])
    assert "By R. Vale." in other.text
    assert "Holds 50% Average cost 1.5" in odds(other)
    (start,) = (link for link in other.page.links if link.startswith("#/home/new/"))
    other.get(start[1:]).submit("/new", {"name": "Friday"}).submit("/add", {"name": "Bo"})
    (bo,) = other.campaign.state.characters
    other.campaign.act(bo.id, "check", rolls={"flip": 10, "frights": 2})
    assert other.campaign.sheet(bo.id)["nerve"] == 3
    assert other.campaign.sheet(bo.id)["conditions"] == ["jumpy"]
    assert other.campaign.book(bo.system).table("frights").rows[1].themes == ("bodily",)


@pytest.mark.parametrize("one", starters(), ids=lambda one: one.id)
def test_every_table_of_a_starter_is_published_as_the_campaign_has_it(one):
    tab, game = playing(one.text)
    book = tab.campaign.book(game)
    free = [table.id for table in book.game.tables.values() if not table.fixed]
    for table in free:
        change_table(tab, game, table, lambda *rows: [row.but(name=f"{row.name}!") for row in rows])
    tab.get(f"~/games/{game}/publish").submit("/publish", {"_how": "download"})
    other = Campaign("Friday")
    theirs, ours = other.book(other.add_game(tab.file["text"])), tab.campaign.book(game)
    assert [theirs.table(table) for table in free] == [ours.table(table) for table in free]
    assert theirs.game.about.effects == ours.game.about.effects


@pytest.mark.parametrize("how", ["link", "copy", "download"])
@pytest.mark.parametrize("encoding", ["", "utf-8-sig", "utf-16"])
def test_what_is_published_opens_in_another_campaign(how, encoding):
    tab, game = playing()
    sent = tab.get(f"~/games/{game}/publish").submit("/publish", {"_how": how}).file["text"]
    other = Tab.holding(Campaign("Friday")).get("~/games")
    if encoding:
        other.submit("/open", upload=sent.replace("\n", "\r\n").encode(encoding))
    else:
        other.submit("/open", {"text": sent})
    assert COIN.strip() in text_on(other)
    assert other.submit("/games/new").campaign.state.house.games[0].title == "Coin"


def test_a_new_version_of_a_game_opens_over_it_and_changes_nothing_yet():
    tab, game = playing()
    tab.get("~/games").submit("/open", {"text": COIN.replace("usually 5", "usually 1")})
    assert tab.url.endswith(f"/{game}/edit")
    assert "Holds 50% 10%" in odds(tab)
    assert tab.campaign.game_text(game) == COIN


def test_a_link_that_is_cut_short_says_so():
    tab, game = playing()
    link = tab.get(f"~/games/{game}/publish").submit("/publish", {"_how": "link"}).file["text"]
    assert "cut short" in Tab().get(link.partition("#")[2][:-20]).text


def test_publishing_warns_of_a_secret_horror_in_the_text():
    tab, game = playing(COIN.replace("Loudly", "At Vorthax"))
    assert "secret" not in tab.get(f"~/games/{game}/publish").text
    tab.campaign.conceal("Vorthax")
    assert "names one of your secret horrors" in tab.get(tab.url).text


@pytest.mark.parametrize("hostile", HOSTILE)
def test_a_strangers_words_stay_text(hostile):
    text = COIN.replace("Coin", hostile).replace("Loudly.", f"</textarea>{hostile}")
    tab, game = playing(text)
    link = tab.get(f"~/games/{game}/publish").submit("/publish", {"_how": "link"}).file["text"]
    base = tab.base
    for address in (f"{base}/games", f"{base}/games/{game}/edit", f"{base}/rules", link[1:]):
        assert hostile in tab.get(address).text
        assert not {"img", "script"} & {tag for tag, _ in tab.page.tags}


def test_a_game_that_no_one_plays_can_be_removed():
    tab, game = playing(names=())
    assert tab.get("~/games").submit(f"/{game}/remove").campaign.state.house.games == ()


def test_a_new_name_in_a_declaration_is_offered_everywhere_but_in_longer_names_and_prose():
    text = (
        COIN.replace("Loudly", "A raw nerve")
        + "counter Nerve lost\naction Rest:\n  add Nerve lost to nerve\n"
    )
    tab, game = playing(text)
    tab.get(f"~/games/{game}/edit", {"text": text.replace("meter Nerve", "meter Calm")})
    assert "Rename Nerve to Calm everywhere" in tab.text
    (offered,) = (found["data-text"] for _, found in tab.page.tags if "data-text" in found)
    assert offered == (
        COIN.replace("Nerve", "Calm").replace("Loudly", "A raw nerve")
        + "counter Nerve lost\naction Rest:\n  add Nerve lost to Calm\n"
    )


def test_a_table_that_is_wholly_switched_off_refuses_the_roll_and_says_why():
    text = re.sub("(Loudly|Quietly).\n", "Oh.\n    theme torture\n", COIN)
    tab = Tab.holding(Campaign("Friday", themes_off=["torture"]))
    assert "switch off every row of Frights" in odds(tab.get("~/games/new", {"text": text}))


def test_a_separate_game_needs_a_title_of_its_own():
    tab, game = playing()
    tab.get(f"~/games/{game}/edit")
    assert "already a game called Coin" in tab.post("~/games/new", {"text": COIN}).refusal
    tab.post("~/games/new", {"text": COIN.replace("Coin", "Penny")})
    assert [one.title for one in tab.campaign.state.house.games] == ["Coin", "Penny"]
