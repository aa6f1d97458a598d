"""Every number, condition and habituation can be corrected by hand."""

import pytest

from support.playing import Solo
from witsend import Refused


@pytest.fixture
def sam():
    return Solo("traveller", end=10)  # Sanity 70


def test_an_edit_sets_numbers_without_a_roll_and_the_journal_says_so(sam):
    entry = sam.act("edit", sanity="50", end_now=10)
    assert (entry.kind, sam["sanity"], sam["conditions"]) == ("correction", 50, [])
    assert (entry.parts[0].moves, entry.parts[0].steps) == ([("Sanity", 70, 50)], ())
    assert "END now: 10 → 4." in sam.act("edit", end_now=4).words()


def test_a_minute_set_by_hand_is_told_as_a_minute(sam):
    assert "(1 minute)" in sam.act("add_condition", kind="trauma", duration="1 minute").words()
    assert sam.campaign.advance(minutes=1).title == "1 minute passes"


@pytest.mark.parametrize(("field", "value"), [("sanity", -1), ("serial", 9), ("end", "lots")])
def test_one_bad_field_refuses_the_whole_edit(sam, field, value):
    with pytest.raises(Refused) as refused:
        sam.act("edit", end_now=2, **{field: value})
    assert (list(refused.value.fields), sam["end_now"]) == ([field], 10)


def test_a_condition_added_by_hand_is_worded_by_its_kind_unless_told_otherwise(sam):
    sam.act("add_condition", kind="Temporary insanity")
    sam.act("add_condition", kind="trauma", name="Nightmares", source="Ghoul", note="Tuesdays")
    first, second = sam.mind.conditions
    assert (first.kind, first.name) == ("temporary_insanity", "Temporary insanity")
    assert (second.name, second.cause, second.note) == ("Nightmares", "Ghoul", "Tuesdays")


def test_a_condition_with_a_duration_counts_down(sam):
    sam.act("add_condition", kind="trauma", duration="3 hours")
    sam.campaign.advance(hours=2)
    assert sam.mind.conditions[0].left == 3_600
    assert "Trauma ends." in sam.campaign.advance(hours=1).words()
    assert sam["conditions"] == []


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({"kind": "gout"}, "kind"),
        ({"kind": "trauma", "duration": "1d6 hours"}, "duration"),
        ({"kind": "trauma", "duration": "0 hours"}, "duration"),
    ],
)
def test_an_unknown_kind_or_a_duration_that_needs_rolling_is_refused(sam, given, field):
    with pytest.raises(Refused) as refused:
        sam.act("add_condition", **given)
    assert list(refused.value.fields) == [field]


def test_amending_changes_only_what_is_given_and_never_quotes_a_note_or_a_cause(sam):
    sam.act("add_condition", kind="trauma", effect="Cannot sleep.", duration="1 day")
    entry = sam.act("amend_condition", condition="trauma", name="Dread", note="Liar", source="Imp")
    (dread,) = sam.mind.conditions
    assert (dread.name, dread.effect, dread.left) == ("Dread", "Cannot sleep.", 86_400)
    assert "Liar" not in entry.words()
    assert "Imp" not in entry.words()


def test_a_condition_made_endless_outlasts_its_time(sam):
    sam.act("add_condition", kind="trauma", duration="1 day")
    sam.act("amend_condition", condition="trauma", endless=True)
    sam.campaign.advance(months=1)
    assert sam.has("trauma")


def test_a_condition_is_removed_by_its_id_or_as_the_oldest_of_its_kind(sam):
    for name in "ABC":
        sam.act("add_condition", kind="trauma", name=name)
    sam.act("remove_condition", condition=str(sam.mind.conditions[2].id))
    sam.act("remove_condition", condition="trauma")
    assert [condition.name for condition in sam.mind.conditions] == ["B"]
    with pytest.raises(Refused, match="not on the sheet"):
        sam.act("remove_condition", condition="insane")


def test_a_threshold_condition_cleared_by_hand_returns_only_at_the_next_crossing(sam):
    sam.act("edit", sanity=30)
    sam.act("remove_condition", condition="imbalanced")
    sam.act("edit", sanity=20)
    assert not sam.has("imbalanced")
    sam.act("edit", sanity=60)
    sam.act("edit", sanity=39)
    assert sam.has("imbalanced")


def test_correcting_what_a_secret_left_behind_names_its_cause(sam):
    sam.act("check", loss="0/4", source="Imp", secret=True, rolls={"check": 99})
    assert sam.act("remove_condition", condition="trauma").causes == ("Imp",)
    assert sam.act("renew", source="imp").causes == ("imp",)
    assert sam.campaign.state.secrets.covers("imp")


def test_habituation_is_set_and_renewed_by_any_spelling_of_its_source(sam):
    sam.act("habituate", source="Ghoul", count=3)
    assert sam.mind.count(" ghoul ") == 3
    sam.act("renew", source="GHOUL")
    assert sam.mind.habits == ()
    with pytest.raises(Refused, match="Nothing is tracked"):
        sam.act("renew", source="Ghoul")


def test_a_game_without_habituation_refuses_it():
    with pytest.raises(Refused, match="No one grows used"):
        Solo("savage", spirit=6, smarts=6).act("habituate", source="Ghoul", count=1)
