"""Suggesting what a madness is, and naming it."""

from typing import get_args

import pytest

from support.campaigns import ids, party
from support.games import printed_table
from support.house import edit_row
from support.savage import FAILED
from witsend import Campaign, Refused
from witsend.campaign.house import COMMON
from witsend.engine.contract import Suggestions
from witsend.engine.tables import THEMES
from witsend.table_files.theme_words import mentioned

TABLES = get_args(Suggestions)
PHOBIA = FAILED | {"fright": 14}


def frightened(count=2, **options):
    """So many characters, who all gain a minor phobia in one check."""
    campaign = Campaign("Tuesday", seed=1, **options)
    for number in range(count):
        campaign.add("savage", name=f"Sam {number}", spirit=8, smarts=6)
    everyone = ids(campaign)
    check = {who: {"source": "Ghoul"} for who in everyone}
    campaign.act_together("check", check, dict.fromkeys(everyone, PHOBIA))
    return campaign, *everyone


def offered(campaign):
    return [[detail.name for detail in one.suggestions] for one in campaign.madnesses()]


def detail_of(campaign, who):
    return campaign.state.character(who).mind.of_kind("phobia")[0].detail


@pytest.mark.parametrize("name", TABLES)
def test_each_table_is_ours_and_has_thirty_whole_rows_whatever_is_veiled(name):
    table = printed_table(COMMON, name)
    assert table.stand_in
    assert len([row for row in table.rows if not row.themes]) >= 30
    for row in table.rows:
        assert row.trigger.endswith(".")
        assert row.text.endswith(".")
        assert set(mentioned(f"{row.name} {row.trigger} {row.text}", THEMES)) <= set(row.themes)


def test_no_two_rows_share_a_name():
    names = [row.name.casefold() for name in TABLES for row in printed_table(COMMON, name).rows]
    assert len(set(names)) == len(names)


def test_twelve_at_once_each_get_three_of_their_own():
    campaign, *_ = frightened(12)
    names = offered(campaign)
    assert [len(three) for three in names] == [3] * 12
    assert len({name for three in names for name in three}) == 36


def test_suggestions_outlast_a_reload_an_undo_and_anyone_being_named():
    campaign, *everyone = frightened(8)
    first = offered(campaign)
    assert offered(Campaign.load(campaign.export())) == first
    for who, three in zip(everyone, first, strict=True):
        campaign.name_madness(who, "phobia", three[1])
        assert offered(campaign) == first
    campaign.undo()
    campaign.redo()
    assert offered(campaign) == first


def test_what_one_has_is_offered_to_no_other_even_if_it_was_typed():
    campaign, ann, _ = frightened()
    theirs = offered(campaign)[1]
    campaign.name_madness(ann, "phobia", theirs[0].upper())
    assert offered(campaign)[1][:2] == theirs[1:]
    assert theirs[0] not in offered(campaign)[1]


def test_a_table_that_runs_short_serves_each_ones_newest_first_and_leaves_no_one_without():
    campaign, *everyone = frightened(4)
    for _ in range(4):
        parts = {who: {"kind": "phobia"} for who in everyone}
        entry = campaign.act_together("add_condition", parts)
    newest = [detail for one in campaign.madnesses(entry) for detail in one.suggestions]
    assert len(set(newest)) == 4 * 3
    assert len(offered(campaign)) == 20
    assert all(offered(campaign))


def test_veils_edits_and_secrets_decide_what_is_suggested():
    campaign, *_ = frightened(12, themes_off=["torture", "eating"])
    edit_row(campaign, COMMON, "fears", "bells", name="Gongs")
    campaign.conceal("Mirror")
    names = {name for three in offered(campaign) for name in three}
    assert "Gongs" in names
    assert not names & {"Restraints", "Needles", "Meat", "Bells", "Mirrors"}


def test_a_name_joins_the_check_that_brought_it_and_changes_no_number():
    campaign, ann, bob = frightened()
    sheet, entries, dice = campaign.sheet(ann), len(campaign.history), campaign.random.getstate()
    detail = campaign.name_madness(ann, "phobia", " mirrors ")
    assert (detail.name, detail.trigger) == ("Mirrors", "Any surface that gives back your face.")
    assert (campaign.sheet(ann), len(campaign.history)) == (sheet, entries)
    assert campaign.random.getstate() == dice
    assert campaign.view(ann)["you"]["conditions"][0]["detail"] == detail.model_dump(
        exclude={"by_player"}
    )
    told = [campaign.chat_text(entries), campaign.recap(1), campaign.journal_csv()]
    told += [campaign.recap(1, secrets=True), campaign.journal_csv(secrets=True)]
    assert all("Minor phobia (Mirrors)" in text for text in told)
    assert "Sam 0: Minor phobia (Mirrors).\nSam 1: Minor phobia." in told[0]
    assert "(secret)" not in told[3]
    assert campaign.undo().title == "Ghoul"
    campaign.redo()
    assert (detail_of(campaign, ann), detail_of(campaign, bob)) == (detail, None)


def test_a_later_name_is_an_entry_of_its_own():
    campaign, ann, _ = frightened()
    check = len(campaign.history)
    campaign.end_scene()
    campaign.name_madness(ann, "phobia", "Gulls", cue="Duck.")
    assert campaign.chat_text(check + 2) == "A madness is named\nSam 0: Minor phobia (Gulls)."
    assert "Minor phobia (Gulls)" in campaign.chat_text(check)
    campaign.name_madness(ann, "phobia", "Gulls")
    assert len(campaign.history) == check + 2
    campaign.name_madness(ann, "phobia", None)
    assert detail_of(campaign, ann) is None
    campaign.undo()
    assert detail_of(campaign, ann).cue == "Duck."


def test_a_new_name_keeps_the_gms_own_cue_but_not_a_suggestions():
    campaign, ann, _ = frightened()
    campaign.name_madness(ann, "phobia", "Guls", cue="Duck.")
    assert campaign.name_madness(ann, "phobia", "Gulls").cue == "Duck."
    assert campaign.name_madness(ann, "phobia", "Bells").cue.startswith("Count the strokes")
    assert campaign.name_madness(ann, "phobia", "Gulls").cue == ""


@pytest.mark.parametrize(
    ("condition", "name", "cue"),
    [
        ("phobia", " ", None),
        ("phobia", "x" * 121, None),
        ("phobia", 7, None),
        ("phobia", "Gulls", "x" * 2_001),
        (99, "Gulls", None),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(condition, name, cue):
    campaign, ann, _ = frightened()
    before = campaign.export()
    with pytest.raises(Refused):
        campaign.name_madness(ann, condition, name, cue=cue)
    assert campaign.export() == before


def answer_all(campaign, rolls):
    while questions := campaign.questions():
        campaign.answer(questions[0].id, rolls.get(questions[0].name))


def rolled_at_the_table():
    campaign = party("savage")
    ann, bob, *_ = ids(campaign)
    campaign.begin("check", {ann: {}, bob: {}}, ask="all")
    answer_all(campaign, PHOBIA)
    return campaign, ann, bob


def test_a_name_outlasts_anothers_answer_being_taken_back_and_a_reload():
    campaign, ann, bob = rolled_at_the_table()
    campaign.name_madness(ann, "phobia", "Bells")
    campaign.name_madness(ann, "phobia", "Gulls")
    campaign.take_back(bob)
    campaign = Campaign.load(campaign.export())
    answer_all(campaign, {"fright": 1})
    assert detail_of(campaign, ann).name == "Gulls"
    assert [part.worst for part in campaign.history.last.parts] == [
        "Minor phobia (Gulls)",
        "Adrenaline",
    ]


@pytest.mark.parametrize(("fright", "named"), [(15, ["Gulls"]), (17, []), (6, [])])
def test_a_name_outlasts_their_own_new_roll_only_if_it_brings_the_same(fright, named):
    campaign, ann, _ = rolled_at_the_table()
    campaign.name_madness(ann, "phobia", "Gulls")
    campaign.take_back(ann)
    answer_all(campaign, {"fright": fright})
    conditions = campaign.state.character(ann).mind.conditions
    assert [one.detail.name for one in conditions if one.detail] == named


def test_naming_an_older_madness_neither_waits_for_a_check_nor_closes_it():
    campaign, ann, bob = rolled_at_the_table()
    campaign.begin("check", {bob: {}}, ask="all")
    campaign.name_madness(ann, "phobia", "Gulls")
    answer_all(campaign, FAILED | {"fright": 1})
    campaign.name_madness(bob, "phobia", "Bells")
    campaign.take_back(bob)
    answer_all(campaign, {"fright": 6})
    assert [entry.kind for entry in campaign.journal[-3:]] == ["correction", "check", "correction"]
    assert [detail_of(campaign, who).name for who in (ann, bob)] == ["Gulls", "Bells"]
    assert "shaken" in campaign.sheet(bob)["conditions"]
