"""The narrator answers from a script, then asks a person or rolls, and keeps the story."""

import pytest

from witsend import Refused
from witsend.dice import D6, D20, Dice
from witsend.engine.house import House
from witsend.engine.narrator import FOR_ME, Narrator, Rolled, Step, Unanswered

CHOICES = {"stay": "Stay", "run": "Run"}
NO_ADRENALINE = House(rows_off=("savage/fright/adrenaline",))  # 1 to 4 on the d20


def narrator(house=None, asks=(), seed=1, **script):
    play = Narrator((house or House()).book("savage"), str(seed))
    play.script, play.asks = script, lambda prompt: prompt.kind in asks
    return play


def test_a_supplied_roll_leaves_out_the_flat_modifier():
    assert narrator(loss=[3]).roll("loss", Dice((4,), 1), "Loss") == 4


def test_a_plain_number_asks_nothing():
    assert narrator(asks={"roll"}).roll("loss", Dice((), 2), "Loss") == 2


def test_answers_are_taken_in_order_and_then_the_person_is_asked():
    play = narrator(asks={"roll"}, loss=[5, "2"])
    assert [play.roll("loss", D6, "Loss") for _ in range(2)] == [5, 2]
    with pytest.raises(Unanswered) as pause:
        play.roll("loss", D6, "Loss")
    assert pause.value.prompts[0][:4] == ("roll", "loss", "Loss", D6)


def test_roll_it_for_me_rolls_that_one():
    play = narrator(asks={"roll"}, loss=[FOR_ME])
    assert play.roll("loss", D20, "Loss") == narrator().roll("loss", D20, "Loss")


def test_an_impossible_roll_is_refused_by_name():
    with pytest.raises(Refused, match="Loss: 1d6 cannot show 7") as refused:
        narrator(loss=[7]).roll("loss", D6, "Loss")
    assert list(refused.value.fields) == ["loss"]


@pytest.mark.parametrize("given", [9, "12", "flight", " FLEES "])
def test_a_row_is_rolled_or_picked_by_id_or_name(given):
    assert narrator(fright=[given]).pick("fright", "fright").id == "flight"


def test_a_modifier_moves_the_roll_along_the_table_and_stops_at_its_ends():
    assert narrator(fright=[19]).pick("fright", "fright", 2).id == "heart_attack"
    assert narrator(fright=[2]).pick("fright", "fright", -5).id == "adrenaline"


def test_a_switched_off_row_is_never_rolled_or_picked():
    play = narrator(NO_ADRENALINE)
    assert "adrenaline" not in {play.pick("fright", "fright").id for _ in range(200)}
    with pytest.raises(Refused, match="not in play"):
        narrator(NO_ADRENALINE, fright=["adrenaline"]).pick("fright", "fright")


def test_real_dice_that_land_on_a_switched_off_row_are_asked_for_again():
    with pytest.raises(Unanswered) as pause:
        narrator(NO_ADRENALINE, asks={"pick"}, fright=[2]).pick("fright", "fright")
    assert pause.value.prompts[0].again
    assert "adrenaline" not in pause.value.prompts[0].choices


def test_a_decision_left_out_takes_its_default_and_an_unknown_one_is_refused():
    assert narrator().decide("flee", "Flee?", CHOICES, "stay") == "stay"
    assert narrator(flee=["run"]).decide("flee", "Flee?", CHOICES, "stay") == "run"
    with pytest.raises(Refused, match="Choose stay or run"):
        narrator(flee=["hide"]).decide("flee", "Flee?", CHOICES, "stay")


def test_a_rolled_duration_is_at_least_one_unit():
    assert narrator(out=[1]).duration("out", "1d4-2 hours", "Out for") == 3_600


def test_a_step_shows_the_dice_rolled_since_the_last():
    play = narrator(loss=["3 4"])
    play.roll("loss", Dice((6, 6), 1), "Loss")
    play.say("Ouch.", "bad")
    play.say("That is all.")
    assert play.steps == (
        Step("Ouch.", "bad", (Rolled("2d6+1", 7, (3, 4)),)),
        Step("That is all.", "", ()),
    )


def test_a_tally_is_one_step_however_often_it_comes_up():
    play = narrator()
    for points in (2, 0, 3):
        play.tally("Healed {points}.", points=points)
        play.say("A night passes.")
    assert [step.text for step in play.steps] == ["Healed 5.", *["A night passes."] * 3]


def test_the_apps_dice_stay_the_same_whatever_else_is_answered():
    def rolls(play):
        return [play.roll(name, Dice((1_000,)), "Roll") for name in ("check", "loss", "check")]

    assert rolls(narrator(check=[7])) == [7, *rolls(narrator())[1:]]
