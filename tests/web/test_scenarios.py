"""From a pasted scenario to saved horrors, an adventure, and its steps in any order."""

from pathlib import Path

import pytest

from support.campaigns import HOSTILE, ids, mixed, party
from support.web import Page, Tab
from witsend import Campaign, Refused

PAGE = (Path(__file__).parents[1] / "adventures" / "lighthouse.txt").read_text(encoding="utf-8")


def pasted(campaign, text=PAGE):
    return Tab.holding(campaign).get("~/scenario").submit("/scenario", {"text": text})


def horrors(tab):
    return [(one.name, one.loss) for one in tab.campaign.state.horrors]


def invalid(tab):
    return [tag["name"] for _, tag in tab.page.tags if "aria-invalid" in tag]


def opened(tab, number):
    """The check form, from a step's Play on the adventure's screen."""
    tab.get(f"~/adventures/{tab.campaign.state.adventures[0].id}")
    return tab.get([link for link in tab.page.links if "step=" in link][number - 1][1:])


def played(tab):
    return [n for n, step in enumerate(tab.campaign.state.adventures[0].steps, 1) if step.played]


def test_the_preview_outlasts_a_reload_and_saves_what_is_ticked_in_one_undo():
    tab = pasted(party())
    before = tab.campaign.state
    tab = tab.reload()
    assert "Anyone who lifts the tarpaulin must make a Sanity roll (0/1D3 loss)." in tab.text
    unticked = {f"{place}.chosen": False for place in (1, 2, 3)}
    tab.submit("/preview", {"0.name": "The keeper", "4.loss": "2 / 2D8", "1.loss": "?", **unticked})
    assert horrors(tab) == [
        ("The keeper", "0/1d3"),
        ("Tallowman", "2/2d8"),
        ("The Unlit Flame", "1d10/1d100"),
    ]
    assert "The Light at Skerry End 0 of 3 steps played" in tab.text
    assert tab.campaign.prefs.scenario is None
    tab.campaign.undo()
    assert tab.campaign.state == before


def test_a_suggestion_shows_its_odds_and_can_be_changed_without_losing_other_choices():
    campaign = Campaign("Odds")
    campaign.add("cortex", willpower=6, intelligence=6)
    tab = pasted(campaign, "Imp, 1/1d6\nHag, 0/1d2")
    assert "Cortex Classic Average 7" in tab.text
    assert "58% to hold" in tab.finish_job()["party-odds-1"]  # 21 of 36 throws of 2d6 reach 7
    tab.post("~/scenario/preview/1", {"0.name": "Wight", "1.chosen": False, "secret": False})
    assert "Suggested for 1/1d6" in tab.text
    tab.get(tab.url, {"cortex._in": True})
    assert ["cortex.difficulty", "average"] in tab.page.forms[0]["fields"]
    tab = tab.submit("/numbers/1", {"cortex.difficulty": "hard"}).reload()
    assert "set by hand Hard 11" in tab.text
    (wight,) = tab.submit("/preview").campaign.state.horrors
    assert (wight.name, wight.loss, wight.secret) == ("Wight", "1/1d6", False)
    assert wight.checks["cortex"]["difficulty"] == "hard"


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("1.name", ""),
        ("1.name", " IMP"),
        ("1.name", "x" * 121),
        ("0.loss", "1/"),
        ("0.loss", ""),
        ("name", ""),
    ],
)
def test_a_fault_is_shown_beside_its_field_and_saves_nothing(field, typed):
    tab = pasted(party(), "Imp, 1/1d6\nHag, 0/1d2").submit("/preview", {field: typed})
    assert (invalid(tab), horrors(tab)) == ([field], [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "Paste some"),
        ("A 50/50 chance.", "No loss was found"),
        ("\n".join(f"Imp {n}, 0/1d4" for n in range(201)), "201 losses, and the most is 200"),
    ],
    ids=["empty", "no loss", "too many"],
)
def test_a_text_that_will_not_do_is_refused_and_kept(text, cause):
    tab = pasted(party(), text)
    assert cause in tab.refusal
    assert text.strip()[:15] in tab.html


def test_a_long_list_is_saved_as_horrors_alone():
    tab = pasted(party(), "\n".join(f"Imp {n}, 0/1d4" for n in range(60)))
    assert "holds 50 steps" in tab.submit("/preview", {"as_adventure": True}).refusal
    tab.submit("/preview", {"as_adventure": False})
    assert (len(horrors(tab)), tab.campaign.state.adventures) == (60, ())


def test_a_saved_horror_is_used_again_and_never_replaced():
    tab = pasted(party(), "Imp, 0/1d4\nHag, 0/1d2\nImp, 0/1d4").submit("/preview")
    tab.get("~/scenario").submit("/scenario", {"text": "imp, 0/1d4\nHag, 1/1d8"})
    assert "other numbers" in tab.submit("/preview", {"1.name": "Hag"}).refusal
    tab.get("~/scenario/preview").submit("/preview")
    assert horrors(tab) == [("Imp", "0/1d4"), ("Hag", "0/1d2"), ("Hag (2)", "1/1d8")]
    first, second = tab.campaign.state.adventures
    assert first.steps[0].saved == second.steps[0].saved


def test_steps_are_played_in_any_order_and_again_by_those_chosen_then():
    tab = pasted(mixed()).submit("/preview")
    everyone = ids(tab.campaign)
    opened(tab, 5).submit("/check")
    assert [part.who for part in tab.campaign.history.last.parts] == everyone
    assert "Play step 6 of 6" in tab.get("~").text
    opened(tab, 2).submit("/check", {f"{who}._in": False for who in everyone[2:]})
    assert [part.who for part in tab.campaign.history.last.parts] == everyone[:2]
    opened(tab, 5).submit("/check")
    assert (tab.campaign.history.last.title, played(tab)) == ("Tallowman", [2, 5])
    assert "Play step 3 of 6" in tab.get("~").text
    tab.post("~/entry/undo").post("~/entry/undo")
    assert played(tab) == [5]


def test_the_forecast_covers_what_is_unplayed(monkeypatch):
    monkeypatch.setattr("witsend.web.screens.adventures.forecast.PLAYS", 10)
    tab = pasted(party(), "Imp, 1/1\nHag, 2/2\nElk, 4/4\nOwl, 0/1d2".replace(",", " SAN"))
    tab.submit("/preview", {"3.chosen": False})
    opened(tab, 2).submit("/check")
    tab.get(f"~/adventures/{tab.campaign.state.adventures[0].id}/forecast")
    words = " ".join("".join(Page(tab.finish_job()["forecast-results"]).words).split())
    assert "Captain Ilse Marrow Sanity 61 now, ending at 56" in words
    assert "Hag" not in words


def test_players_roll_but_learn_no_name_until_it_is_revealed():
    tab = pasted(party()).submit("/preview")
    campaign = opened(tab, 5).submit("/check").campaign
    assert not campaign.history.last.secret
    told = f"{campaign.view()}{campaign.recap(1)}{campaign.journal_csv()}"
    assert not [word for word in ("Tallowman", "Skerry", "tarpaulin") if word in told]
    campaign.reveal("Tallowman")
    assert "Tallowman" in campaign.recap(1)


def test_pasted_words_stay_text():
    tab = pasted(mixed(), "\n".join(f"{name} imp, 0/1d4" for name in HOSTILE))
    pages = [tab.html, tab.post("~/scenario/preview/1").html]
    pages += [tab.get("~/scenario/preview").submit("/preview").html, tab.get("~").html]
    assert f"{HOSTILE[0]} imp" in "".join(Page(pages[2]).words)
    assert not {"img", "script"} & {tag for page in pages for tag, _ in Page(page).tags}


def test_a_program_can_do_the_same():
    campaign = party()
    first, second, *_ = ids(campaign)
    crypt = campaign.save_scenario("Imp SAN 1/1\nWight SAN 4/4", "The crypt")
    campaign.play_step(crypt.id, 2, [second])
    assert [campaign.sheet(who)["sanity"] for who in (first, second)] == [63, 77 - 4]
    assert list(campaign.state.adventures[0].unplayed) == [0]
    with pytest.raises(Refused, match="not in this adventure"):
        campaign.play_step(crypt.id, 0)


def test_a_pack_brings_a_horrors_loss():
    sender, receiver = party(), party()
    sender.save_scenario("Imp, 1/1d8\nHag, 0/1d2")
    receiver.save_scenario("Imp, 0/1d4")
    pack = Tab.holding(sender).get("~/packs").submit("/export").file["text"]
    tab = Tab.holding(receiver).get("~/packs").submit("/import", {"text": pack})
    assert horrors(tab.submit("/preview", {"horror0": True})) == [
        ("Imp", "1/1d8"),
        ("Hag", "0/1d2"),
    ]


PROSE = """Anyone who opens the trunk must roll SAN (0/1D3). It is worse in the attic.
Anyone who opens the trunk must roll SAN (0/1D3). Call for a Sanity roll if they linger.
The wail costs 1D4 SAN."""


def test_finds_with_no_name_are_marked_and_never_share_one():
    tab = pasted(party(), PROSE)
    assert "2 of 3 need a name" in tab.text
    assert horrors(tab.submit("/preview")) == [
        ("Anyone who opens the trunk…", "0/1d3"),
        ("Anyone who opens the trunk… (2)", "0/1d3"),
        ("The wail", "0/1d4"),
    ]
    other = "Anyone who opens the trunk must scream (0/1D3 SAN)."
    tab.get("~/scenario").submit("/scenario", {"text": other}).submit("/preview")
    assert len({name for name, _ in horrors(tab)}) == 4


def test_an_unread_sentence_and_a_horror_by_hand_are_added_and_keep_the_corrections():
    tab = pasted(party(), PROSE)
    assert "Call for a Sanity roll if they linger. Add" in tab.text
    add = next(
        tag["formaction"] for _, tag in tab.page.tags if "/add/" in tag.get("formaction", "")
    )
    tab.post(add[1:], {"0.name": "The trunk", "1.chosen": False})
    tab.post("~/scenario/add", {"3.name": "Lingering"}).reload()
    assert "if they linger. Add" not in tab.text
    assert invalid(tab.submit("/preview")) == ["3.loss"]
    tab.submit("/preview", {"3.loss": "0/1", "4.name": "Rats", "4.loss": "1/1W4"})
    assert [step.name for step in tab.campaign.state.adventures[0].steps] == [
        "The trunk",
        "Lingering",
        "The wail",
        "Rats",
    ]


def test_a_text_with_only_unread_sentences_still_lists_them():
    assert "Roll Sanity as you like. Add" in pasted(party(), "Roll Sanity as you like.").text
