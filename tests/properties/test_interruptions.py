"""Checks that are held, reopened and interrupted in any order lose nothing, and leak nothing."""

import json
from contextlib import suppress
from random import Random

import pytest

from support.campaigns import DREADFUL, ids, party
from support.games import TEXTS
from support.web import Tab
from witsend import Campaign, Refused
from witsend.campaign.announcements import taking_back
from witsend.campaign.events.playing import Event
from witsend.campaign.pending import answering
from witsend.engine.tables import THEMES
from witsend.players import joining
from witsend.players.messages import receive_message
from witsend.players.seats import receive, seat_views


class Evening:
    """Each public method but `play` is one thing that the GM or a player may do."""

    def __init__(self, game, seed):
        self.game, self.random = game, Random(seed)
        self.campaign = Campaign.load(party(game).export(), seed)
        self.players, self.notes = ids(self.campaign)[:2], []
        self.campaign.open_table()
        self.campaign.conceal("Vorthax")

    def play(self):
        moves = [self.check, self.answer, self.answer, self.answer, self.finish] * 2
        moves += [self.take_back_die, self.change, self.change, self.cancel, self.hold, self.offer]
        moves += [self.note, self.conceal, self.madness, self.theme, self.take_back_tap]
        moves += [self.take_back_tap, self.join, self.reload, self.new_rules, self.pass_round]
        with suppress(Refused):
            self.random.choice(moves)()

    @property
    def sent(self):
        return [view for _, view in seat_views(self.campaign)]

    def _phone(self):
        seat = self.campaign.prefs.live.seat(self.random.choice(self.players))
        return seat, next(view for one, view in seat_views(self.campaign) if one == seat)

    def check(self):
        source = f"Zorgoth {len(self.campaign.history)}"
        told = self.random.choice([{"public_name": "A smell"}] * 3 + [{"secret": True}])
        parts = {who: {**DREADFUL[self.game][0], "source": source} for who in self.players}
        event = Event(kind="act", action="check", parts=parts, **told)
        ask = self.random.choice(["none", "check", "all"])
        answering.begin(self.campaign, event, ask=ask, waits=False)

    def answer(self):
        for question in self.campaign.questions()[:2]:
            self.campaign.answer(question.id, None)

    def finish(self):
        if self.campaign.roll_the_rest() is None:
            self.campaign.tell()

    def take_back_die(self):
        self.campaign.take_back(self.random.choice(self.players))

    def change(self):
        seat, sent = self._phone()
        for question in sent["view"]["changeable"][:1]:
            receive(self.campaign, seat, question["id"], question["choices"][-1]["value"])

    def cancel(self):
        before = self.campaign.state, self.campaign.journal
        self.campaign.cancel()
        assert (self.campaign.state, self.campaign.journal) == before

    def hold(self):
        self.campaign.require_idle()
        self.campaign.set_prefs(hold_results=not self.campaign.prefs.hold_results)

    def offer(self):
        seat, sent = self._phone()
        for offer in sent["view"]["you"]["offers"][:1]:
            receive(self.campaign, seat, offer["key"], "")

    def note(self):
        text = f"Vorthax, {len(self.notes)}"
        self.campaign.note(text, shared=True)
        self.notes.append((len(self.campaign.history), text))

    def conceal(self):
        self.campaign.conceal(f"Gloam {len(self.campaign.history)}")

    def madness(self):
        seat, sent = self._phone()
        for choice in sent["own"]["madnesses"][:1]:
            receive_message(self.campaign, seat, choice["key"], "Gulls")

    def theme(self):
        seat, theme = self._phone()[0], self.random.choice(list(THEMES))
        if not receive_message(self.campaign, seat, f"own-{theme}", "").refusal:
            assert theme in self.campaign.state.house.themes_off

    def take_back_tap(self):
        for one in self.campaign.prefs.announcements[-2:][:1]:
            kinds = [entry.kind for entry in self.campaign.journal]
            taking_back.take_back(self.campaign, one.id)
            after = [entry.kind for entry in self.campaign.journal]
            assert after.count("check") == kinds.count("check")

    def join(self):
        joining.let_in(self.campaign, joining.Wish(who=ids(self.campaign)[2]))

    def reload(self):
        sent = self.sent
        self.campaign = Campaign.load(self.campaign.export(), self.random.randrange(10**6))
        assert self.sent == sent

    def new_rules(self):
        if self.game in TEXTS:
            text = f"{TEXTS[self.game]}\ncounter Spare {'x' * len(self.campaign.history)}"
            self.campaign.set_game(self.game, text, confirmed=True)

    def pass_round(self):
        self.campaign.advance(rounds=1)


def play_evening(game, seed, moves):
    evening = Evening(game, seed)
    start = evening.campaign.state, len(evening.campaign.history)
    for _ in range(moves):
        evening.play()
        campaign = evening.campaign
        told = json.dumps(evening.sent)
        assert ("Vorthax" in told, "Zorgoth" in told) == (False, False)
        notes = [entry.text for entry in campaign.journal if entry.kind == "note"]
        assert notes == [text for _, text in evening.notes]
        for one in campaign.prefs.announcements:
            about = campaign.history.numbered(one.entry) if one.entry else None
            assert not about or about.kind in (("check", "action") if one.who else ("prep",))
    assert Tab.holding(campaign).get("~/ask").get("~/journal").url.endswith("/journal")
    campaign.cancel()
    while len(campaign.history) > start[1]:
        campaign.undo()
    assert campaign.state == start[0]


@pytest.mark.parametrize("game", ["savage", "cortex", "palladium", "breaking_point"])
def test_no_order_of_taps_loses_a_note_or_a_check_or_tells_a_secret(game):
    play_evening(game, 1, 60)
