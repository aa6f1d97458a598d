"""What a fright leaves to play out: flight, a phobia's penalty and a heart attack."""

from fractions import Fraction

import pytest

from support.playing import Solo
from support.savage import FAILED, HIT, SHATTERED, survivor
from witsend import Refused
from witsend.engine.contract import system_of


def frightened(fright, sam=None, **given):
    sam = sam or survivor()
    sam.act("check", rolls=FAILED | {"fright": fright}, **given)
    return sam


def offers(sam):
    book = sam.campaign.book("savage")
    return {offer.label: offer for offer in system_of(book).offers(sam.mind, book)}


def tap(sam, label, **rolls):
    offer = offers(sam)[label]
    return sam.act(offer.action, **offer.given, rolls=rolls)


def holds(sam, roll, **given):
    entry = sam.act("check", rolls={"fear": roll, "fear_wild": 2, "fright": 1}, **given)
    return entry.parts[0].held


@pytest.mark.parametrize("frights", [[9], [5, 12]])
def test_flight_is_on_the_card_even_if_they_were_already_shaken(frights):
    sam = survivor()
    for fright in frights:
        frightened(fright, sam)
    assert [(one.name, one.status) for one in sam.mind.conditions] == [("Shaken", "Flees")]


def test_the_roll_to_recover_is_the_players_and_due_once_a_round():
    sam = frightened(5)
    assert all(offer.players for offer in offers(sam).values())
    assert offers(sam)["Roll to recover"].due
    tap(sam, "Roll to recover", recover=2, recover_wild=2)
    assert not offers(sam)["Roll to recover"].due
    sam.campaign.advance(rounds=1)
    assert offers(sam)["Roll to recover"].due


@pytest.mark.parametrize(("frights", "needed"), [([13], 5), ([17], 7), ([17, 13], 7)])
def test_the_worst_phobia_counts_against_the_horror_that_caused_it(frights, needed):
    sam = survivor()
    for fright in frights:
        frightened(fright, sam, source="Ghoul")
    assert holds(sam, needed, source=" ghoul ")
    assert not holds(sam, needed - 1, source=" ghoul ")
    assert holds(sam, 3, source="Rats")


def test_the_gm_may_set_a_phobia_aside_or_apply_it_to_another_horror():
    sam = frightened(17, source="Ghoul")
    assert holds(sam, 3, source="Ghoul", phobia="none")
    assert not holds(sam, 4, source="Rats", phobia="minor")


def test_a_phobia_does_not_worsen_the_fright_and_is_in_the_odds():
    sam = frightened(13, source="Ghoul")
    frightened(4, sam, source="Ghoul")
    assert sam["conditions"] == ["phobia"]
    fails = Fraction(4, 8) * Fraction(4, 6)  # both dice under 5
    assert sam.campaign.odds(sam.id, "check", source="Ghoul").held == 1 - fails


def test_a_major_phobia_stays_major_when_renamed_or_added_by_hand():
    renamed, added = frightened(17, source="Ghoul"), survivor()
    renamed.act("amend_condition", condition="phobia", name="Teeth")
    added.act("add_condition", kind="phobia", name="major phobia", source="Ghoul")
    assert not holds(renamed, 6, source="Ghoul")
    assert not holds(added, 6, source="Ghoul")


def test_no_open_step_ties_a_horror_to_a_phobia_from_a_secret_check():
    sam = frightened(13, source="Ghoul", secret=True)
    steps = sam.act("check", source="Ghoul", rolls={"fear": 7}).parts[0].steps
    assert "phobia" not in " ".join(s.text for s in steps if s.tone != "secret").lower()


def test_a_heart_attack_waits_for_the_vigor_roll():
    sam = frightened("Heart attack")
    sam.campaign.end_scene()
    due = [label for label, offer in offers(sam).items() if offer.due]
    assert due == ["Vigor passed", "Vigor failed"]


@pytest.mark.parametrize(
    ("label", "rounds", "after"), [("Vigor passed", 4, []), ("Vigor failed", 12, ["dead"])]
)
def test_they_come_round_in_1d4_rounds_or_die_in_2d6(label, rounds, after):
    sam = frightened("Heart attack", source="Ghoul")
    with pytest.raises(Refused, match="cannot show"):
        tap(sam, label, rounds=rounds + 1)
    tap(sam, label, rounds=rounds)
    assert list(offers(sam)) == ["Mark as healed"]
    sam.campaign.advance(rounds=rounds - 1)
    assert sam["conditions"] == ["incapacitated"]
    sam.campaign.advance(rounds=1)
    assert [(one.kind, one.cause) for one in sam.mind.conditions] == [(k, "Ghoul") for k in after]


def test_healing_in_time_saves_them():
    sam = frightened("Heart attack")
    tap(sam, "Vigor failed", rounds=2)
    sam.campaign.advance(rounds=1)
    tap(sam, "Mark as healed")
    sam.campaign.advance(hours=1)
    assert sam["conditions"] == []


def test_the_dead_make_no_checks():
    sam = frightened("Heart attack")
    tap(sam, "Vigor failed", rounds=2)
    sam.campaign.advance(minutes=1)
    assert sam.act("check").parts[0].held is None


def test_a_shattered_mind_takes_no_vigor_roll():
    sam = survivor()
    sam.act("check", rolls=SHATTERED)
    with pytest.raises(Refused, match="No Vigor roll"):
        sam.act("vigor", passed=True)


@pytest.mark.parametrize(("given", "bennies"), [({}, 0), ({"bennies": 2}, 2)])
def test_an_extra_starts_with_no_bennies_unless_given_some(given, bennies):
    extra = Solo("savage", spirit=6, smarts=6, wild_card=False, **given)
    assert extra["bennies"] == bennies
    extra.campaign.end_session()
    assert extra["bennies"] == bennies


def test_raising_spirit_does_not_bring_back_the_lost_but_a_correction_does():
    sam = survivor()
    sam.act("edit", sanity_lost=6)
    sam.act("edit", spirit="d12")
    assert (sam["sanity"], sam["conditions"]) == (0, ["lost"])
    sam.act("edit", sanity_lost=1)
    assert (sam["sanity"], sam["conditions"]) == (7, [])


def test_shaken_for_a_length_set_by_hand_outlasts_the_scene_a_soak_and_a_benny():
    sam = frightened(5)
    sam.act("amend_condition", condition="shaken", duration="3 days")
    sam.campaign.end_scene()
    sam.act("check", soak=True, rolls=HIT | {"damage": 10, "soak": 5})
    with pytest.raises(Refused, match="how long"):
        sam.act("recover", benny=True)
    assert (sam["conditions"], offers(sam)) == (["shaken"], {})
    sam.campaign.advance(days=3)
    assert sam["conditions"] == []


def test_trauma_taken_without_a_check_shakes_and_past_three_risks_insanity():
    sam = survivor()
    sam.act("take", amount=2)
    assert (sam["trauma"], sam["conditions"]) == (2, ["shaken"])
    failing = dict.fromkeys(("insanity", "insanity_wild", "psychosis", "psychosis_wild"), 2)
    sam.act("take", amount=2, rolls=failing)
    assert (sam["trauma"], sam.mind.conditions[-1].until) == (3, "for good")
    sam.act("give", amount=5)
    assert (sam["trauma"], sam.has("psychosis")) == (0, True)


def test_trauma_taken_without_a_check_can_be_soaked():
    sam = survivor()
    sam.act("take", amount=2, rolls={"benny": "spend", "soak": 4, "soak_wild": 1})
    assert (sam["trauma"], sam["bennies"]) == (1, 2)


def test_the_next_roll_to_heal_is_due_five_days_after_the_trauma():
    sam = survivor()
    sam.act("edit", trauma=1)
    sam.campaign.advance(days=2)
    book = sam.campaign.book("savage")
    assert [seconds for seconds, _ in system_of(book).next_due(sam.mind, book)] == [3 * 86_400]
