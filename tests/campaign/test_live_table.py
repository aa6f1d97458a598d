"""Seats, whispers, and what becomes of an answer from a phone."""

import json
from random import Random
from urllib.parse import parse_qs, urlsplit

import pytest

from witsend import Campaign, Refused
from witsend.players.seats import NOT_OPEN, NOT_TAKEN, receive, seat_views, topic_of

SITE = "https://example.org/wits-end/"
GHOUL = {"loss": "1/4", "source": "Ghoul"}


def sent(campaign, who):
    return next(view for seat, view in seat_views(campaign) if seat.who == who)


def asked(campaign, who):
    return [question["id"] for question in sent(campaign, who)["view"]["questions"]]


def answer(campaign, who, answered, given=""):
    """Why nothing was done, or an empty text."""
    return receive(campaign, campaign.prefs.live.seat(who), answered, given).refusal


def offer(campaign, who, label):
    conditions = sent(campaign, who)["view"]["you"]["conditions"]
    return next(o["key"] for one in conditions for o in one["offers"] if o["label"] == label)


@pytest.fixture
def check(campaign, eddie, rhee):
    campaign.open_table()
    campaign.begin("check", {eddie: GHOUL, rhee: GHOUL}, ask="check")


@pytest.fixture
def shaken(campaign, lorna):
    campaign.act(lorna, "check", rolls={"fear": 2, "fear_wild": 2, "fright": 10})
    assert "shaken" in campaign.sheet(lorna)["conditions"]
    campaign.open_table()


def test_opening_seats_each_player_and_the_table_but_no_npc(campaign, eddie, rhee):
    npc = campaign.add("traveller", name="Vole", end=7, npc=True)
    entries = len(campaign.journal)
    campaign.open_table()
    assert [seat.who for seat in campaign.prefs.live.seats] == [eddie, rhee, None]
    assert len(campaign.journal) == entries
    with pytest.raises(Refused, match="Vole is an NPC"):
        campaign.invite(npc, SITE)


def test_keys_do_not_come_from_the_seed():
    first, second = (Campaign("Tuesday", seed=1).invite(None, SITE) for _ in range(2))
    assert first != second


def test_a_link_lasts_through_closing_undo_and_a_backup(campaign, eddie):
    link = campaign.invite(eddie, SITE)
    campaign.open_table()
    campaign.close_table()
    campaign.delete(eddie)
    assert sent(campaign, eddie) == {"view": None, "whispers": []}
    campaign.undo()
    campaign.open_table()
    assert Campaign.load(campaign.export()).invite(eddie, SITE) == link


def test_a_link_carries_the_key_and_the_gms_relay_only_in_its_fragment(campaign, eddie):
    campaign.set_relay("Relay.example:8884/mqtt", user="gm", password="a&b #c")
    link = urlsplit(campaign.invite(eddie, f"{SITE}index.html"))
    key = campaign.prefs.live.seat(eddie).key
    assert link._replace(fragment="").geturl() == f"{SITE}play.html"
    assert len(bytes.fromhex(key)) * 8 == 256
    assert parse_qs(link.fragment) == {
        "key": [key],
        "topic": [topic_of(key)],
        "url": ["wss://Relay.example:8884/mqtt"],
        "user": ["gm"],
        "password": ["a&b #c"],
    }


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("mqtt://relay.example:1883", "starts with wss://"),
        ("javascript://x", "starts with wss://"),
        ("wss://gm:lantern@relay.example", "their own fields"),
        ("wss://relay.example:99999", "should look like"),
        ("my relay", "should look like"),
        ("", "should look like"),
    ],
)
def test_an_address_that_is_no_relay_is_refused(campaign, url, cause):
    with pytest.raises(Refused, match=cause):
        campaign.set_relay(url)


def test_the_relay_cannot_change_under_an_open_table(campaign):
    campaign.open_table()
    with pytest.raises(Refused, match="Close the table"):
        campaign.set_relay("wss://relay.example")


def test_a_revoked_seat_is_replaced_by_one_with_a_new_key_and_no_whispers(campaign, eddie):
    old = campaign.invite(eddie, SITE)
    campaign.whisper(eddie, "Run.")
    campaign.hide_numbers_from(eddie)
    old_key = campaign.prefs.live.seat(eddie).key
    campaign.revoke(eddie)
    assert old_key not in [seat.key for seat, _ in seat_views(campaign)]
    assert campaign.invite(eddie, SITE) != old
    assert not sent(campaign, eddie)["view"]["numbers"]
    assert sent(campaign, eddie)["whispers"] == []


def test_a_whisper_reaches_one_seat_until_it_is_withdrawn(campaign, eddie, rhee):
    campaign.open_table()
    whisper = campaign.whisper(eddie, " The portrait has your face. ")
    hearers = [seat.who for seat, view in seat_views(campaign) if "portrait" in json.dumps(view)]
    assert hearers == [eddie]
    assert "portrait" not in campaign.recap(1, secrets=True)
    campaign.withdraw_whisper(eddie, whisper)
    assert sent(campaign, eddie)["whispers"] == []


def test_a_seat_keeps_its_last_ten_whispers(campaign, eddie):
    campaign.open_table()
    for number in range(12):
        campaign.whisper(eddie, str(number))
    texts = [one["text"] for one in sent(campaign, eddie)["whispers"]]
    assert texts == [str(number) for number in range(11, 1, -1)]


@pytest.mark.parametrize(("text", "cause"), [(" ", "needed"), ("x" * 501, "500 characters")])
def test_an_empty_or_endless_whisper_is_refused(campaign, eddie, text, cause):
    campaign.open_table()
    with pytest.raises(Refused, match=cause):
        campaign.whisper(eddie, text)


def test_a_seat_is_sent_its_view_and_no_key(campaign, eddie, check):
    assert sent(campaign, eddie)["view"] == campaign.view(eddie)
    assert sent(campaign, None)["view"] == campaign.view()
    outputs = [campaign.recap(1, secrets=True), campaign.journal_csv(secrets=True)]
    outputs += [json.dumps(view) for _, view in seat_views(campaign)]
    assert not any(seat.key in "".join(outputs) for seat in campaign.prefs.live.seats)


def test_answers_finish_a_check_and_count_once(campaign, eddie, rhee, check):
    (his,), (hers,) = asked(campaign, eddie), asked(campaign, rhee)
    assert answer(campaign, eddie, his, "７８") == ""
    assert answer(campaign, eddie, his, "1") == NOT_OPEN
    assert answer(campaign, rhee, hers, "70") == ""
    assert answer(campaign, rhee, hers, "99") == NOT_OPEN
    assert [campaign.sheet(who)["sanity"] for who in (eddie, rhee)] == [77 - 4, 70 - 1]


def test_no_seat_answers_for_another(campaign, eddie, rhee, check):
    (his,) = asked(campaign, eddie)
    assert [answer(campaign, who, his, "99") for who in (rhee, None)] == [NOT_OPEN] * 2
    assert asked(campaign, eddie) == [his]


def test_a_secret_check_asks_no_seat_and_takes_no_answer(campaign, eddie):
    campaign.open_table()
    before = list(seat_views(campaign))
    campaign.begin("check", {eddie: GHOUL}, ask="all", secret=True)
    assert list(seat_views(campaign)) == before
    assert answer(campaign, eddie, campaign.questions()[0].id, "50") == NOT_OPEN


@pytest.mark.parametrize(
    ("given", "cause"), [("101", "It shows 1 to 100"), ("-3", "Enter what"), ("?", "Enter what")]
)
def test_dice_are_checked_as_typed_ones_are(campaign, eddie, check, given, cause):
    (his,) = asked(campaign, eddie)
    assert cause in answer(campaign, eddie, his, given)
    assert asked(campaign, eddie) == [his]


def test_a_player_rolls_on_a_table_but_cannot_pick_its_row(campaign, lorna):
    campaign.open_table()
    campaign.begin("check", {lorna: {}}, ask="all")
    for die in asked(campaign, lorna):
        answer(campaign, lorna, die, "2")
    (decision,) = sent(campaign, lorna)["view"]["questions"]
    assert answer(campaign, lorna, decision["id"], "win") == NOT_TAKEN
    assert answer(campaign, lorna, decision["id"], decision["default"]) == ""
    (table,) = campaign.questions()
    assert "Enter what" in answer(campaign, lorna, table.id, next(iter(table.prompt.choices)))
    assert answer(campaign, lorna, table.id, "10") == ""


def test_an_answer_that_the_gm_took_back_does_not_come_again(campaign, eddie, check):
    (his,) = asked(campaign, eddie)
    answer(campaign, eddie, his, "99")
    campaign.take_back(eddie)
    assert answer(campaign, eddie, his, "99") == NOT_OPEN
    assert len(asked(campaign, eddie)) == 1


def test_an_offer_counts_once_even_after_an_undo(campaign, lorna, shaken):
    bennies, key = campaign.sheet(lorna)["bennies"], offer(campaign, lorna, "Spend a Benny")
    assert answer(campaign, None, key) == NOT_OPEN
    assert [answer(campaign, lorna, key) for _ in range(2)] == ["", NOT_OPEN]
    assert campaign.sheet(lorna)["bennies"] == bennies - 1
    campaign.undo()
    assert answer(campaign, lorna, key) == NOT_OPEN
    assert campaign.sheet(lorna)["bennies"] == bennies


def test_one_seat_can_have_its_numbers_hidden_and_still_take_an_offer(campaign, lorna, shaken):
    campaign.hide_numbers_from(lorna)
    assert sent(campaign, lorna)["view"] == campaign.view(lorna, numbers=False)
    assert sent(campaign, None)["view"]["numbers"]
    assert answer(campaign, lorna, offer(campaign, lorna, "Spend a Benny")) == ""


def test_an_offer_waits_for_a_half_done_check(campaign, eddie, lorna, shaken):
    key = offer(campaign, lorna, "Spend a Benny")
    campaign.begin("check", {eddie: GHOUL}, ask="check")
    assert "Another roll is under way" in answer(campaign, lorna, key)
    campaign.cancel()
    assert answer(campaign, lorna, key) == ""


@pytest.mark.parametrize("seed", range(10))
def test_any_order_of_answers_with_repeats_and_strays_gives_the_same_sheets(campaign, seed):
    random = Random(seed)
    party = [campaign.add("traveller", name=name, end=10) for name in "ABCD"]
    rolls = {who: random.randint(1, 100) for who in party}
    campaign.open_table()
    campaign.begin("check", dict.fromkeys(party, GHOUL), ask="check")
    questions = {who: asked(campaign, who)[0] for who in party}
    own = [(who, questions[who], str(rolls[who])) for who in party]
    strays = [(who, questions[other], "100") for who in party for other in party if other != who]
    messages = own * 3 + strays
    random.shuffle(messages)
    assert [answer(campaign, *message) for message in messages].count("") == len(party)
    for who in party:
        assert campaign.sheet(who)["sanity"] == 70 - (1 if rolls[who] <= 70 else 4)
