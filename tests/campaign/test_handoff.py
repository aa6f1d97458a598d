import pytest

from support.campaigns import ids, party
from support.games import EVERY_GAME
from support.house import edit_row
from support.sharing import scarred
from witsend import Campaign, Refused
from witsend.adventures.horrors import save_horror
from witsend.adventures.models.horror import SavedHorror
from witsend.campaign.state import MOST_CHARACTERS
from witsend.sharing.handoff import consider, receive, send


@pytest.fixture
def player():
    return Campaign("Phone", seed=2)


def hand(sender, receiver, who):
    receive(receiver, send(sender, who), update=who in ids(receiver))


def preview(sender, receiver, who):
    return consider(receiver, send(sender, who), update=True)


def scar(campaign, who, source="", secret=False, **given):
    campaign.act(who, "add_condition", kind="trauma", source=source, secret=secret, **given)


def shock(campaign, who, source, secret=False):
    rolls = {"check": 100}
    campaign.act(who, "check", loss="0/5", source=source, secret=secret, rolls=rolls)


def mind(campaign, who):
    return campaign.state.character(who).mind


@pytest.mark.parametrize("game", EVERY_GAME)
def test_secrets_stay_behind_and_a_clean_round_trip_changes_nothing(game, player):
    gm = scarred(party(game), "Wraith", secret=True)
    who = ids(gm)[0]
    gm.annotate(who, "Is a clone")
    before, text = gm.state.character(who), send(gm, who).model_dump_json()
    assert "Wraith" in before.model_dump_json()
    assert not any(word in text for word in ("Wraith", "clone"))
    hand(gm, player, who)
    assert player.sheet(who) == gm.sheet(who)
    arrival = preview(player, gm, who)
    assert (arrival.same, arrival.changed, arrival.older) == (True, False, False)
    assert (arrival.differences, arrival.part.steps) == ([], ())
    hand(player, gm, who)
    after = gm.state.character(who)
    assert after.notes == "Is a clone"
    assert dict(after.mind) == dict(before.mind) | {"serial": after.mind.serial}
    gm.undo()
    assert gm.state.character(who) == before


@pytest.mark.parametrize("game", EVERY_GAME)
def test_time_left_is_the_same_on_another_clock(game, player):
    gm = party(game)
    gm.advance(days=40, hours=21)
    who = ids(scarred(gm))[0]
    kind = next(iter(gm.book(game).rows("conditions")))
    gm.act(who, "add_condition", kind=kind, name="Timed", duration="3 hours")
    gm.advance(hours=1)
    hand(gm, player, who)
    conditions = tuple(one.but(printed=None) for one in mind(gm, who).conditions)
    differs = {"serial": mind(player, who).serial, "conditions": conditions}
    differs |= {"failed_by": 0} if game == "cortex" else {}  # a record of the check stays behind
    assert dict(mind(player, who)) == dict(mind(gm, who)) | differs
    assert [c.left for c in mind(player, who).conditions if c.name == "Timed"] == [7_200]
    player.advance(hours=2)
    assert "Timed" not in [c.name for c in mind(player, who).conditions]


def test_a_name_that_is_secret_anywhere_is_nowhere_in_it(campaign, eddie, player):
    shock(campaign, eddie, "Pale Man")
    wording = {"name": "Dread of pale  mans", "effect": "Sees the Pale Man in mirrors."}
    campaign.act(eddie, "amend_condition", condition="trauma", hidden=True, **wording)
    shock(campaign, eddie, "Choir")
    save_horror(campaign, SavedHorror(id="choir", name="choir", secret=True))
    before, text = mind(campaign, eddie), send(campaign, eddie).model_dump_json().lower()
    assert "pale" not in text
    assert "choir" not in text
    hand(campaign, player, eddie)
    assert (
        mind(player, eddie).conditions[0].effect
        == campaign.book("traveller").rows("conditions")["trauma"].text
    )
    hand(player, campaign, eddie)
    assert list(mind(campaign, eddie).marks()) == list(before.marks())
    assert mind(campaign, eddie).habits == before.habits


def test_the_rules_own_wording_is_left_whole(campaign, eddie):
    shock(campaign, eddie, "Trauma", secret=True)
    assert send(campaign, eddie).character.mind.conditions[0].name == "Trauma"


def test_play_on_either_phone_in_turn_never_warns(campaign, eddie, player):
    hand(campaign, player, eddie)
    for sender, receiver in [(player, campaign)] * 3 + [(campaign, player), (player, campaign)] * 4:
        scar(sender, eddie, "Rats")
        receiver.annotate(eddie, f"Note {len(receiver.journal)}")
        arrival = preview(sender, receiver, eddie)
        assert (arrival.changed, arrival.older, arrival.same) == (False, False, False)
        hand(sender, receiver, eddie)


def test_a_change_that_the_sender_never_had_warns(campaign, eddie, player):
    hand(campaign, player, eddie)
    scar(campaign, eddie)
    send(campaign, eddie)  # shown, but never scanned
    assert preview(player, campaign, eddie).changed


def test_an_old_link_is_noticed(campaign, eddie, player):
    first = send(campaign, eddie)
    hand(campaign, player, eddie)
    scar(campaign, eddie)
    hand(campaign, player, eddie)
    assert consider(player, first, update=True).older


def test_an_older_link_that_was_never_opened_is_noticed_after_a_newer_one(campaign, eddie, player):
    hand(campaign, player, eddie)
    player.act(eddie, "edit", sanity=60)
    older = send(player, eddie, made=1_000)
    player.act(eddie, "edit", sanity=50)
    newer = send(player, eddie, made=2_000)
    assert not consider(campaign, newer, update=True).older
    receive(campaign, newer, update=True)
    assert consider(campaign, older, update=True).older
    player.act(eddie, "edit", sanity=60)  # the same sheet as in the older link, but later
    assert not consider(campaign, send(player, eddie, made=3_000), update=True).older


def test_a_slow_clock_does_not_make_an_answer_look_older(campaign, eddie, player):
    receive(player, send(campaign, eddie, made=9_000), update=False)
    scar(player, eddie)
    receive(campaign, send(player, eddie, made=9_500), update=True)
    scar(campaign, eddie)
    assert not consider(player, send(campaign, eddie, made=1_000), update=True).older


def test_notes_stay_on_their_own_marks_when_both_sides_add_some(campaign, eddie, player):
    scar(campaign, eddie, "Wraith", secret=True, note="Shared")
    hand(campaign, player, eddie)
    scar(campaign, eddie, "Ghoul", secret=True, note="Mine alone")
    scar(player, eddie)
    assert preview(player, campaign, eddie).moved_notes == 1
    hand(player, campaign, eddie)
    marks = [(c.cause, c.secret, c.note) for c in mind(campaign, eddie).conditions]
    assert marks == [("Wraith", True, "Shared"), ("", False, "")]
    assert campaign.state.character(eddie).notes == "Trauma, from Ghoul: Mine alone"


def test_two_copies_of_a_backup_may_give_one_number_to_different_marks(campaign, eddie):
    other = Campaign.load(campaign.export())
    scar(campaign, eddie, "Ghoul", secret=True)
    scar(other, eddie, "Rats")
    hand(other, campaign, eddie)
    assert [(c.cause, c.secret) for c in mind(campaign, eddie).conditions] == [("Rats", False)]


def test_a_players_guess_does_not_replace_a_secret_cause(campaign, eddie, player):
    scar(campaign, eddie, "Wraith", secret=True)
    hand(campaign, player, eddie)
    player.act(eddie, "amend_condition", condition="trauma", name="Chills", source="The wind?")
    hand(player, campaign, eddie)
    (kept,) = mind(campaign, eddie).conditions
    assert (kept.name, kept.cause, kept.secret) == ("Chills", "Wraith", True)


def test_nor_does_it_once_the_gm_has_changed_a_number(campaign, eddie, player):
    scar(campaign, eddie, "Wraith", secret=True, note="Mine")
    hand(campaign, player, eddie)
    campaign.act(eddie, "edit", sanity=60)
    player.act(eddie, "amend_condition", condition="trauma", source="The wind?")
    hand(player, campaign, eddie)
    (kept,) = mind(campaign, eddie).conditions
    assert (kept.cause, kept.secret, kept.note) == ("Wraith", True, "Mine")


def test_a_condition_whose_cause_is_reworded_is_still_the_same_one(campaign, eddie, player):
    scar(campaign, eddie, "Rats", note="Mine")
    hand(campaign, player, eddie)
    player.act(eddie, "amend_condition", condition="trauma", source="Giant vermin")
    assert preview(player, campaign, eddie).moved_notes == 0
    hand(player, campaign, eddie)
    assert [(c.cause, c.note) for c in mind(campaign, eddie).conditions] == [
        ("Giant vermin", "Mine")
    ]


def test_a_number_that_an_undo_has_freed_is_not_taken_for_the_same_mark(campaign, eddie, player):
    scar(campaign, eddie, "Wraith", secret=True)
    hand(campaign, player, eddie)
    campaign.undo()
    scar(campaign, eddie, "Ghoul", secret=True, note="Mine")
    assert mind(campaign, eddie).conditions[0].id == mind(player, eddie).conditions[0].id
    assert preview(player, campaign, eddie).moved_notes == 1


def test_other_house_rules_settle_the_sheet_and_are_named(campaign, eddie, player):
    edit_row(player, "traveller", "numbers", "multiplier", value=5)
    arrival = consider(player, send(campaign, eddie), update=False)
    assert sorted(figures for _, *figures in arrival.differences) == [[77, 55]] * 3
    hand(campaign, player, eddie)
    assert player.sheet(eddie)["sanity"] == 55
    assert not preview(player, campaign, eddie).changed


def test_adding_beside_the_original_makes_a_second_character(campaign, eddie):
    entry = receive(campaign, send(campaign, eddie), update=False)
    assert ids(campaign) == [eddie, entry.parts[0].who]
    assert Campaign.load(campaign.export()).state == campaign.state


def test_a_full_campaign_or_a_missing_copy_is_refused(campaign, eddie, player):
    with pytest.raises(Refused, match="nothing to update"):
        receive(player, send(campaign, eddie), update=True)
    one = campaign.state.character(eddie)
    crowd = tuple(one.but(id=f"c{n}") for n in range(MOST_CHARACTERS))
    player.commit(player.state.but(characters=crowd), "party", "A crowd")
    with pytest.raises(Refused, match="holds 100"):
        receive(player, send(campaign, eddie), update=False)


def test_numbers_that_would_settle_out_of_range_are_refused(campaign, eddie, player):
    shock(campaign, eddie, "Ghoul")
    handoff = send(campaign, eddie)
    handoff.character.mind.shocks = (mind(campaign, eddie).shocks[0].but(healed=10**6),)
    with pytest.raises(Refused, match="do not add up"):
        receive(player, handoff, update=False)
