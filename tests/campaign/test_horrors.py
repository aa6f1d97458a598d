import pytest

from witsend import Refused
from witsend.adventures.horrors import delete_horror, save_horror
from witsend.adventures.models.horror import MOST_HORRORS, Horror, SavedHorror
from witsend.campaign.secrets.renaming import renamed_source

GHOUL = SavedHorror(id="ghoul", name="Ghoul", checks={"traveller": {"loss": "1/1d6"}})


def meet(campaign, who, source, **more):
    campaign.act(who, "check", loss="1/1d6", source=source, rolls={"check": 99, "loss": 5}, **more)


def test_habits_and_every_cause_follow_a_rename(campaign, eddie):
    meet(campaign, eddie, "Ghoul")
    meet(campaign, eddie, "Rats")
    mind = renamed_source(campaign.state, " ghoul", "Ghast").character(eddie).mind
    assert [(habit.source, habit.count) for habit in mind.habits] == [("Ghast", 1), ("Rats", 1)]
    assert [mark.cause for mark in mind.conditions + mind.shocks] == ["Ghast", "Rats"] * 2


def test_habits_merge_where_both_names_are_known(campaign, eddie):
    meet(campaign, eddie, "Ghoul", secret=True)
    meet(campaign, eddie, "ghast")
    campaign.act(eddie, "unmoved", source="ghast")
    (habit,) = renamed_source(campaign.state, "Ghoul", "Ghast").character(eddie).mind.habits
    assert (habit.source, habit.count, habit.unmoved, habit.secret) == ("Ghast", 2, True, True)


def test_a_change_of_case_counts_nothing_twice(campaign, eddie):
    meet(campaign, eddie, "ghoul")
    (habit,) = renamed_source(campaign.state, "ghoul", "Ghoul").character(eddie).mind.habits
    assert (habit.source, habit.count) == ("Ghoul", 1)


def test_marks_without_a_cause_are_not_given_one(campaign, eddie):
    meet(campaign, eddie, "")
    assert renamed_source(campaign.state, "", "Ghoul") == campaign.state


def test_renaming_a_saved_horror_is_one_undo_and_leaves_no_stale_name(campaign, eddie):
    save_horror(campaign, GHOUL)
    meet(campaign, eddie, "Ghoul")
    campaign.retire(eddie)
    campaign.set_prefs(recent=(Horror(name="ghoul"), Horror(name="Rats")))
    before = campaign.state
    assert save_horror(campaign, GHOUL.but(name="Ghast")).title == "Ghoul is now called Ghast"
    assert campaign.state.character(eddie).mind.count("Ghast") == 1
    assert [horror.name for horror in campaign.prefs.recent] == ["Rats"]
    campaign.undo()
    assert campaign.state == before


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"name": " GHOUL "}, "another saved horror"),
        ({"name": "Rats", "checks": {"traveller": {}}}, "Pick a situation"),
        ({"name": "Rats", "checks": {"chess": {}}}, "not a system"),
    ],
)
def test_a_faulty_horror_changes_nothing(campaign, changes, cause):
    save_horror(campaign, GHOUL)
    with pytest.raises(Refused, match=cause):
        save_horror(campaign, GHOUL.revised(id="other", **changes))
    assert campaign.state.horrors == (GHOUL,)


def test_the_list_has_a_limit(campaign):
    full = tuple(GHOUL.but(id=f"h{n}", name=f"{n}") for n in range(MOST_HORRORS))
    campaign.commit(campaign.state.but(horrors=full), "prep", "Horrors")
    with pytest.raises(Refused, match="holds 500"):
        save_horror(campaign, GHOUL)


def test_deleting_a_horror_leaves_what_it_did(campaign, eddie):
    save_horror(campaign, GHOUL)
    meet(campaign, eddie, "Ghoul")
    campaign.set_prefs(recent=[Horror(name="Ghoul")])
    delete_horror(campaign, "ghoul")
    assert (campaign.state.horrors, campaign.prefs.recent) == ((), ())
    assert campaign.state.character(eddie).mind.count("Ghoul") == 1
