"""Secret horrors that are named in a GM's own game, on the join screen, or by no name at all."""

import json

import pytest

from support.games import TEXTS
from support.house import edit_row
from support.web import Tab
from witsend import Campaign
from witsend.players.joining import menu
from witsend.players.seats import seat_views

FAILS = {"check": 90, "understanding": 1, "bouts": 1}
ROOTED = "Rooted: They stare, and hear nothing that is said."


def playing(text=TEXTS["percentile"], name="Night"):
    campaign = Campaign(name, seed=1)
    game = campaign.add_game(text)
    who = campaign.add(game, name="Ann", power=60)
    campaign.conceal("Vorthax the Unseen")
    campaign.open_table()
    return campaign, game, who


def all_that_players_get(campaign):
    views = [view for _, view in seat_views(campaign)]
    return json.dumps([views, menu(campaign, ()), campaign.recap(1), campaign.journal_csv()])


def test_the_join_screen_and_the_sheets_do_not_name_a_secret_in_a_title():
    text = TEXTS["percentile"].replace("game Percentile sanity", "game Rules for Vorthax")
    campaign, _, _ = playing(text, "The Coming of Vorthax")
    assert "Vorthax" not in all_that_players_get(campaign)
    campaign.reveal("Vorthax the Unseen")
    shown = menu(campaign, ())
    assert (shown["campaign"], shown["game"]) == ("The Coming of Vorthax", "Rules for Vorthax")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (ROOTED, "Calling Vorthax: Stares."),
        (ROOTED, "Rooted: Hears only Vorthax."),
        ("Temporary insanity", "Touched by Vorthax"),
        ("A voice in an empty house", "Vorthax at the window"),
    ],
)
def test_a_row_of_a_games_text_is_held_back_as_a_house_tables_is(old, new):
    campaign, game, who = playing(TEXTS["percentile"].replace(old, new))
    situation = next(iter(campaign.book(game).rows("situations")))
    campaign.act(who, "check", situation=situation, rolls={"check": 1})
    campaign.begin("check", {who: {"loss": "0/6", "source": "Rats"}}, ask="all")
    while questions := campaign.questions():
        assert "Vorthax" not in all_that_players_get(campaign)
        campaign.answer(questions[0].id, FAILS.get(questions[0].name, 1))
    assert "Vorthax" not in all_that_players_get(campaign)
    assert len(campaign.view(who)["you"]["conditions"]) == 2
    assert "Held back from players" in Tab.holding(campaign).get("~/journal").text
    campaign.reveal("Vorthax the Unseen")
    assert "Vorthax" in json.dumps(campaign.view(who))


OMEN = """game Omens
meter Calm: starts at 10, falls from 10 to 0
check:
  test {test}: 1d6 needs 4 or more
  roll {roll}: 1d6
  take {roll} from Calm
  say "{say}"
  ask the player "{question}":
    "{answer}":
      take 1 from Calm
    "Look away":
      say "Wise."
player action {button}:
  add 1 to Calm
"""
PLAIN = {"test": "Nerve", "roll": "Chill", "say": "It is cold.", "question": "Look closer?"}
PLAIN |= {"answer": "Look", "button": "Pray"}


@pytest.mark.parametrize("place", PLAIN)
def test_what_a_games_steps_say_ask_and_roll_is_held_back_while_it_names_a_secret(place):
    campaign = Campaign("Night", seed=1)
    who = campaign.add(
        campaign.add_game(OMEN.format(**PLAIN | {place: "Hear Vorthax"})), name="Ann"
    )
    campaign.conceal("Vorthax the Unseen")
    campaign.open_table()
    campaign.begin("check", {who: {"source": "Rats"}}, ask="all")
    while questions := campaign.questions():
        assert "Vorthax" not in all_that_players_get(campaign)
        campaign.answer(questions[0].id, questions[0].prompt.default or 2)
    told = all_that_players_get(campaign)
    assert "Vorthax" not in told
    assert ("It is cold." in told) == (place != "say")
    campaign.reveal("Vorthax the Unseen")
    assert "Hear Vorthax" in all_that_players_get(campaign)


def test_a_player_is_not_asked_to_roll_on_a_table_by_a_title_that_names_a_secret():
    campaign, _, who = playing(TEXTS["percentile"].replace("Bouts", "Gifts of Vorthax"))
    campaign.begin("check", {who: {"loss": "0/6"}}, ask="all")
    while (question := campaign.questions()[0]).prompt.kind != "pick":
        campaign.answer(question.id, FAILS.get(question.name, 1))
    assert [one["label"] for one in campaign.view(who)["questions"]] == ["Your roll"]


def test_a_house_row_stays_held_back_once_it_is_written_into_the_games_text():
    campaign, game, who = playing()
    row = campaign.book(game).table("bouts").rows[0]
    edit_row(campaign, game, "bouts", row.id, name="Calling Vorthax")
    campaign.act(who, "check", loss="0/6", rolls=FAILS)
    text = TEXTS["percentile"].replace("Rooted", "Calling Vorthax")
    campaign.set_game(game, text, confirmed=True)
    assert "Vorthax" not in all_that_players_get(campaign)


def test_a_hand_off_does_not_carry_rules_that_name_a_secret_until_the_gm_says_so():
    campaign, _, who = playing(TEXTS["percentile"].replace("Rooted", "Calling Vorthax"))
    tab = Tab.holding(campaign).get(f"~/handoff/{who}")
    assert "the game’s text names Vorthax the Unseen" in tab.text
    assert tab.post(f"~/handoff/{who}/file").file is None
    (button,) = (tag for _, tag in tab.page.tags if tag.get("name") == "checksums")
    tab.post("~/secrets/show", {"checksums": button["value"]})
    assert "Calling Vorthax" in tab.post(f"~/handoff/{who}/file").file["text"]


def test_a_starters_own_words_are_never_held_back():
    campaign, _, who = playing()
    campaign.conceal("Rooted")
    campaign.act(who, "check", loss="0/6", rolls=FAILS)
    assert "Rooted" in json.dumps(campaign.view(who)["you"]["conditions"])


def test_a_horror_that_is_saved_under_its_first_words_hides_only_those_words():
    campaign, game, who = playing()
    scenario = (
        "Anyone who lifts the sheet must make a Sanity roll (0/1D3).\n\n"
        "If the investigators open the cold store, they lose 1/1D4 SAN.\n\n"
        "When Mrs Pell turns round, everyone loses 0/1D2 SAN."
    )
    adventure = campaign.save_scenario(scenario, "The morgue")
    campaign.add(game, name="Mrs Pell", npc=True, shown=True)
    notes = ["Anyone may rest.", "The investigators find a store of sheets.", "Pell made tea."]
    for note in notes:
        campaign.note(note, shared=True)
    for number in (1, 2, 3):
        campaign.play_step(adventure.id, number, [who])
    told = all_that_players_get(campaign)
    assert all(words in told for words in (*notes, "Mrs Pell"))
    assert not any(words in told for words in ("lifts the sheet", "cold store", "turns round"))
    assert campaign.state.secrets_in("Woe to anyone who lifts the sheet")
