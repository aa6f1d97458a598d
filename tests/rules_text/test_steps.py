"""What each step and value does, what the story tells of it, and how the odds count it."""

from fractions import Fraction

import pytest

from support.house import edit_row, switch_off
from support.text_games import Playing, game_text, playing
from witsend import Refused, starter
from witsend.engine.contract import system_of
from witsend.engine.running import read_check
from witsend.odds.exact import OddsCalculation


@pytest.mark.parametrize(
    ("value", "result"),
    [
        ("2 + 3 * 4", 14),
        ("(2 + 3) * 4", 20),
        ("10 - 3 - 2", 5),
        ("7 / 2", 3),
        ("-7 / 2", -4),
        ("47 mod 10", 7),
        ("-Will", -10),
        ("min(Will, 3, 8) + max(1, 2)", 5),
        ("(Will >= 10) + (Will > 10) + (Will != 3) + (Will = 10)", 3),
        ("1 or 0 and 0", 1),
        ("not Will < 5 and not has Dazed", 1),
        ("most(2d6) + most((Will)d4)", 52),
        ("3d1 + (Will / 5)d1 + 0d6 + (-2)d6", 5),
        ("highest of (0)d6 + count of 1 in (0)d6", 0),
        ("(2d1)d1", 2),
    ],
)
def test_values(value, result):
    sam = playing(f"set Tally to {value}")
    sam.act("check")
    assert sam["tally"] == result
    assert type(sam["tally"]) is int


def test_the_example_in_the_docs_plays_and_tells_its_story():
    sam = Playing(starter("percentile").text, power=60)
    rolls = {"check": 80, "cost": 5, "understanding": 10, "temporary_insanity": 3}
    entry = sam.act("check", loss="1/1d6", rolls=rolls | {"bout_of_madness": 4, "bouts": 2})
    assert (sam["sanity"], sam["conditions"]) == (55, ["temporary_insanity", "bout_of_madness"])
    assert [line.split(". ")[0] for line in sam.story] == [
        "Check against Sanity, needing 60 or less: failed.",
        "Cost: 5.",
        "Sanity falls by 5, to 55.",
        "Understanding against Intelligence, needing 65 or less: passed.",
        "They grasp what they have seen.",
        "Temporary insanity (3 hours)",
        "Bout of madness (4 rounds)",
        "Bolting",
        "Lost today: 0 → 5.",
    ]
    assert (entry.parts[0].held, entry.parts[0].worst) == (False, "Bolting")


def test_scores_stay_in_range_and_a_negative_amount_is_nothing():
    sam = playing("add 99 to Sanity\ntake -5 from Will\nadd -5 to Will\ntake 3 from Tally")
    sam.act("check")
    assert (sam["sanity"], sam["will"], sam["tally"]) == (60, 10, -3)
    with pytest.raises(Refused, match="Sanity: the most is 60"):
        sam.act("edit", sanity=61)


def test_a_range_and_a_while_follow_every_step():
    more = """
    meter Hope: starts at Will, falls from Will to 0
    condition Bleak: while Hope < 5
    """
    sam = playing("take 7 from Will\nset Tally to Hope + 10 * has Bleak\nadd 7 to Will", more)
    sam.act("check")
    assert (sam["tally"], sam["hope"], sam["conditions"]) == (13, 3, ["bleak"])
    assert "Hope can now be no more than 3." in sam.story
    with pytest.raises(Refused, match="Hope: the most is 10"):
        sam.act("edit", hope=11)
    sam.act("edit", hope=10)
    sam.act("edit", will=12)
    assert (sam["hope"], sam["conditions"]) == (12, [])


def test_scores_start_after_those_that_they_need_and_may_be_rolled():
    more = "stat Half: 0 to 99, starts at Luck / 2\nstat Luck: 0 to 99, starts at 9d1 + Will"
    sam = playing(more=more, will=3)
    assert (sam["luck"], sam["half"], sam.story) == (12, 6, ["Luck starts at 12."])


WHEN = """
when Sanity worsens:
  add the change to Tally
  take 1 from Sanity
"""


def test_when_gets_the_real_change_and_is_not_set_off_again_or_by_set():
    sam = playing("set Sanity to 8\nadd 1 to Sanity\ntake 3 from Sanity\ntake 99 from Sanity", WHEN)
    sam.act("check")
    assert (sam["sanity"], sam["tally"]) == (0, 3 + 5)


def test_give_and_take_move_the_first_meter_and_take_sets_off_when():
    sam = playing(more=WHEN)
    assert sam.act("take", amount=4).parts[0].headline == "Loses 4 Sanity"
    assert sam.act("give", amount=99).parts[0].headline == "Regains 15 Sanity"
    assert (sam["sanity"], sam["tally"]) == (60, 4)
    assert sam.act("take", amount=0).parts[0].headline == "Loses no Sanity"
    rising = Playing(game_text().replace("50, falls from 60 to 0", "2, rises from 0 to 9"))
    rising.act("take", amount=3)
    assert (rising["sanity"], rising.odds("take", amount="1d2").expected_loss) == (
        5,
        Fraction(3, 2),
    )


def test_only_the_first_test_in_the_checks_own_steps_says_who_holds():
    more = "rule Other:\n  test Fails: 1d6 needs 7 or more"
    assert playing("do Other", more).odds().held == 1
    steps = "do Other\ntest First: 1d6 needs 2 or less\ntest Second: 1d6 needs 7 or more"
    assert playing(steps, more).odds().held == Fraction(1, 3)


def test_a_lasting_condition_is_added_again_and_any_other_keeps_the_longer_time():
    more = "horror Length: 1 to 9, usually 1"
    sam = playing("start Scarred\nstart Dazed for Length hours", more)
    for length in (2, 5, 3):
        sam.act("check", length=length)
    assert sam["conditions"] == ["scarred", "dazed", "scarred", "scarred"]
    assert sam.mind.of_kind("dazed")[0].left == 5 * 3600
    assert sam.story[-1] == "Dazed goes on (5 hours)."


TABLE = """
horror Push: -9 to 9, usually 0
table Frights: 1d6
  2-3 Gasp: A sharp breath.
  4 Faint: Out cold.
    theme bodily
    start Dazed for the scene
  5 Scream
    take 5 from Sanity
"""


def test_a_row_is_told_and_runs_its_steps_and_past_either_end_the_nearest_is_used():
    sam = playing("roll on Frights plus Push", TABLE)
    sam.act("check", push=1, rolls={"frights": 3})
    assert sam.story == ["Frights +1: Faint. Out cold.", "Dazed (until the scene ends). Stares."]
    assert [(one.name, one.effect) for one in sam.mind.conditions] == [("Faint", "Out cold.")]
    assert sam.odds(push=0).of("sanity") == {45: Fraction(2, 6), 50: Fraction(4, 6)}
    assert sam.odds(push=9).of("sanity") == {45: 1}
    assert playing("look up Push on Frights", TABLE).odds(push=-9).of("sanity") == {50: 1}


def test_house_tables_and_veils_work_on_a_games_own_tables_and_numbers():
    sam = playing("roll on Frights\nadd Shock to Tally", f"{TABLE}number Shock: 5")
    switch_off(sam.campaign, themes=["bodily"])
    assert (sam.odds().chance("dazed"), sam.odds().of("sanity")[45]) == (0, Fraction(2, 5))
    edit_row(sam.campaign, sam.game, "frights", "gasp", effect="scream")
    edit_row(sam.campaign, sam.game, "numbers", "shock", value=7)
    assert (sam.odds().of("sanity"), sam.odds().of("tally")) == ({45: 1}, {7: 1})


ASKS = """
ask the player "Look closer?":
  "No"
  "Yes, of course":
    take 2 from Sanity
    ask the GM "Does it notice?":
      "It does":
        start Dazed
      "Not yet"
  "With the lens", if Will > 10:
    take 9 from Sanity
"""


def test_a_question_takes_its_default_or_an_answer_by_its_words():
    sam = playing(ASKS)
    assert (sam.odds().of("sanity"), sam.odds().assumed) == (
        {50: 1},
        ("“No”, not “Yes, of course”",),
    )
    with pytest.raises(Refused, match="not a choice"):
        sam.act("check", rolls={"choice": "With the lens"})
    sam.act("check", rolls={"choice": ["Yes, of course", "not yet"]})
    assert (sam["sanity"], sam["conditions"]) == (48, [])
    assert "notice" not in str(sam.campaign.view(sam.id))


def test_each_question_goes_to_whoever_is_asked():
    sam = playing(ASKS)
    sam.campaign.begin("check", {sam.id: {}})
    [first] = sam.campaign.questions()
    sam.campaign.answer(first.id, "yes_of_course")
    assert (first.audience, sam.campaign.questions()[0].audience) == ("player", "gm")


@pytest.mark.parametrize(
    ("test", "needs", "passes", "fails"),
    [
        ("1d100 needs Sanity or less", "50 or less", 50, 51),
        ("1d20 + 2 needs 14 or more", "12 or more", 12, 11),
        ("Will - 12 + 1d20 needs 14 or more", "16 or more", 16, 15),
        ("1d20 + 1d4 + 1 needs 14 or more", "13 or more", 13, 12),
        ("highest of 2d20 + 3 needs 10 or more", "7 or more", 7, 6),
        ("count of 1 in 5d6 needs 0 or less", "no ones", 0, 1),
        ("1d10 * 10 needs 55 or less", "5 or less", 5, 6),
        ("Will - 1d6 needs 7 or more", "3 or less", 3, 4),
        ("Loss on a failure needs 4 or more", "3 or more", 3, 2),
    ],
)
def test_a_stated_target_is_what_the_dice_must_show(test, needs, passes, fails):
    sam = playing(f"test Save: {test}\nroll Other: 1d6", "horror Loss: a loss")
    for shown, held in ((passes, True), (fails, False)):
        sam.campaign.begin("check", {sam.id: {"loss": "0/1d6+1"}}, ask="check")
        [question] = sam.campaign.questions()
        assert question.prompt.needs == needs
        assert sam.campaign.answer(question.id, shown).parts[0].held == held


def test_no_target_is_stated_where_the_passing_totals_are_scattered():
    sam = playing("test Save: 1d6 mod 2 needs 1 or more")
    sam.campaign.begin("check", {sam.id: {}}, ask="check")
    [question] = sam.campaign.questions()
    sam.campaign.answer(question.id, 3)
    assert (question.prompt.needs, sam.story) == (
        "",
        ["Save comes to 1, needing 1 or more: passed."],
    )


def paths(sam, **given):
    book = sam.campaign.book(sam.game)
    return len(list(OddsCalculation(read_check(book, given), sam.mind, book)))


@pytest.mark.parametrize(
    ("steps", "count"),
    [
        ("test Check: 1d100 needs Sanity or less", 2),
        ("if 1d100 <= Sanity:\n  start Dazed for 1d100 rounds", 2),
        ("roll X: 1d100\nif X = 100 or (Sanity < 60 and X > 95):\n  start Dazed", 2),
        ("test X: 1d100 needs 50 or less\ntake 1 from Will\nif X mod 11 = 0:\n  start Dazed", 4),
    ],
)
def test_a_d100_that_is_only_compared_is_a_few_paths(steps, count):
    assert paths(playing(steps)) == count


def test_a_result_is_compared_with_a_score_as_it_is_by_then():
    sam = playing("roll X: 1d100\ntake 1d2 * 10 from Sanity\nif X <= Sanity:\n  start Dazed")
    assert sam.odds().chance("dazed") == Fraction(35, 100)


def test_a_counter_for_each_horror_is_kept_by_name_and_is_not_on_the_sheet():
    sam = playing("add 1 to Met\ntake Met from Sanity", "counter Met: for each horror")
    for source in ("Ghoul", "ghoul", "Wight", ""):
        sam.act("check", source=source)
    assert (sam["sanity"], sam.mind.count("Ghoul")) == (50 - 1 - 2 - 1, 2)
    assert "met" not in sam.campaign.sheet(sam.id)


def test_players_never_learn_of_counters():
    more = "counter Doom: resets each scene\nevery 1 day:\n  add 1d6 to Doom"
    sam = playing("add 1d6 to Doom\nadd 1 to Tally", more)
    sam.act("check")
    sam.campaign.advance(days=2)
    sam.campaign.end_scene()
    sam.act("edit", doom=3)
    told = str([sam.campaign.view(sam.id), sam.campaign.recap(1), sam.campaign.journal_csv()])
    assert [word for word in ("Doom", "Tally", "1d6") if word in told] == []


def test_words_that_may_tell_of_a_secret_meeting_are_kept_from_players():
    steps = 'if Met > 0:\n  say "Not again."\nadd 1 to Met'
    sam = playing(steps, "counter Met: for each horror")
    sam.act("check", source="Ghoul", secret=True)
    sam.act("check", source="Ghoul")
    assert "Not again." in sam.story
    assert "Not again." not in str(sam.campaign.view(sam.id))


def test_a_players_action_is_offered_only_while_its_test_holds():
    sam = playing(more="player action Pray, if Sanity < 51:\n  add 1 to Sanity")
    [offer] = sam.campaign.view(sam.id)["you"]["offers"]
    assert sam.campaign.take_offer(sam.id, offer["key"]).title == "Pray"
    assert (sam["sanity"], sam.campaign.view(sam.id)["you"]["offers"]) == (51, [])
    with pytest.raises(Refused, match="only while Sanity is under 51"):
        sam.act("pray")


HORRORS = """
horror Dread: 1 to 6, usually 2
horror Kind: one of Sight, Cold blood
situation A body: Dread 3, Kind Cold blood
from a loss:
  let Dread = severity / 2
  if severity > 20:
    let Kind = Cold blood
"""


def test_a_horrors_fields_have_defaults_and_come_from_a_situation_or_a_loss():
    sam = playing("take Dread + 10 * (Kind is Cold blood) from Sanity", HORRORS)
    assert sam.odds().losses == {2: 1}
    assert sam.odds(kind="cold_blood").losses == {12: 1}
    assert sam.odds(situation="A body").losses == {13: 1}
    edit_row(sam.campaign, sam.game, "situations", "a_body", value=5)
    assert sam.odds(situation="A body").losses == {15: 1}
    # 1 + 3.5 is 4, and 5.5 + 50.5 is 56.
    assert sam.campaign.convert("1/1d6", sam.game) == {"dread": 2}
    assert sam.campaign.convert("1d10/1d100", sam.game) == {"dread": 6, "kind": "Cold blood"}
    book = sam.campaign.book(sam.game)
    for dread in (1, 2, 3):
        loss = system_of(book).to_loss(read_check(book, {"dread": dread}), book)
        assert sam.campaign.convert(str(loss), sam.game) == {"dread": dread}


def test_the_group_names_a_lasting_condition_from_the_list_that_the_text_gives():
    sam = playing("start Scarred\nstart Phobia\nstart Dazed", "condition Phobia: named from fears")
    madnesses = sam.campaign.madnesses(sam.act("check"))
    assert {one.condition.kind for one in madnesses} == {"scarred", "phobia"}


FAN_OUT = "".join(f"rule R{n}:\n" + f"  do R{n + 1}\n" * 10 for n in range(9))


@pytest.mark.parametrize(
    ("step", "more", "cause"),
    [
        ("take 5 / Tally from Sanity", "", "Line 10 .* divides by 0"),
        ("set Tally to Will * 1000000", "", "Line 10 .* beyond 1,000,000"),
        ("roll X: (Will * 11)d6", "", "Line 10 .* more than 100 dice"),
        ("do R0", f"{FAN_OUT}rule R9:\n  end Dazed", "more than 10,000 steps"),
        ("do R6", f"{FAN_OUT}rule R9:\n  start Scarred", "more than 200 conditions"),
        ("take 1 from Will", "condition Odd: while 1 / (Will - 9) > 5", "Line 11 .* divides by 0"),
    ],
    ids=range(6),
)
def test_what_only_play_can_find_refuses_that_event_and_changes_nothing(step, more, cause):
    sam = playing(f"take 1 from Sanity\n{step}", more)
    before = sam.campaign.export()
    with pytest.raises(Refused, match=cause):
        sam.act("check")
    assert sam.campaign.export() == before


def test_odds_with_too_many_paths_are_estimated():
    odds = playing("add 1d100 to Tally\n" * 4 + "test Check: 1d4 needs 1 or less").odds()
    assert odds.estimated == 2_000
    assert abs(odds.held - Fraction(1, 4)) < 0.03


def test_how_many_horrors_until_they_break():
    def until(*text):
        sam = playing(*text)
        return sam.campaign.until_broken(sam.id)

    steady = until("take 10 from Sanity")
    assert (str(steady), steady.how) == ("About 5", {"Sanity at its worst": 1})
    # With 2 back each day: 40, 32, 24, 16, 8 and 0.
    assert until("take 10 from Sanity", "every 1 day:\n  add 2 to Sanity").middle == 6
    assert str(until("start Dazed", "condition Hard: lasting, while Sanity > 1")) == "More than 50"
    # One chance in five each time: 20% by the first, 49% by the third, 89% by the tenth.
    chancy = until("if 1d5 = 1:\n  start Scarred")
    assert (chancy.low, chancy.middle in (3, 4), chancy.high in range(8, 14)) == (1, True, True)


def test_a_loss_with_equal_halves_still_goes_through_the_games_own_check():
    sam = Playing(starter("breaking-point").text)
    sam.act("check", loss="1/1", kind="Violence")
    assert (sam["sanity"], sam["violence_seen"]) == (59, 1)
