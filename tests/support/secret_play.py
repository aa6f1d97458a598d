"""A random GM who has secrets, and types them wherever words can be typed."""

import json
from contextlib import suppress
from functools import partial
from random import Random

from support.games import table_ids
from support.house import edit_row
from support.random_play import SOURCES, RandomGM, candidates
from support.web import Tab
from witsend import Refused
from witsend.adventures import horrors, planning, playing
from witsend.adventures.models.adventure import AdventureStep
from witsend.campaign.events.playing import Event
from witsend.campaign.pending import answering
from witsend.engine.adjust import ADJUSTMENTS
from witsend.players.seats import seat_views
from witsend.sharing.files import write_handoff
from witsend.sharing.handoff import send

OPEN = "Lanternfish"
PUBLIC, LINE = "Something in the well", "The rope goes taut."
_SOME_TEXT = SOURCES[0]


class SecretiveGM(RandomGM):
    """Each secret has `marker` in it. The dice and the moves depend on the seed alone."""

    def __init__(self, game, seed, marker):
        super().__init__(game, Random(seed))
        self.marker, self.names = marker, [f"{marker} One", f"Old {marker}", f"{marker}s Eye"]
        campaign = self.campaign
        self.inputs = next(iter(self.rules.sample_party.values()))
        self.npc = campaign.add(
            game, name=self.private, player=self.private, npc=True, **self.inputs
        )
        told = {"public_name": PUBLIC, "line": LINE, "whispers": [(self.private, "")]}
        campaign.save_horror(
            self.names[0], {game: self.check()}, secret=True, notes=self.private, **told
        )
        campaign.act(self.who, "check", **self.check(self.names[0]))
        campaign.open_table()
        campaign.act(self.who, "check", secret=True, **self.check(self.names[1]))
        campaign.act(self.who, "check", **self.check(self.names[2]))
        campaign.conceal(self.names[2])
        campaign.act(self.who, "check", **self.check(OPEN))
        campaign.commit(campaign.state.but(name=self.mention()), "prep", self.private)
        campaign.add(game, name=self.mention(), npc=True, shown=True, **self.inputs)

    @property
    def private(self):
        """Words that name no horror, so that only where they are typed can keep them back."""
        return f"Un{self.marker.lower()} thing"

    def mention(self):
        name = self.random.choice(self.names)
        ways = [name, name.upper(), name.replace(" ", "-"), f"{name}s", self.marker.lower()]
        return f"Of {self.random.choice(ways)}’s making"

    def source(self):
        return self.random.choice([*self.names, self.names[0].lower(), self.mention(), OPEN])

    def check(self, source=None):
        given = self.random.choice(list(self.rules.sample_horrors.values()))
        given = {field: value for field, value in given.items() if field != "source"}
        return given if source is None else {**given, "source": source}

    def value(self, model, name):
        if name == "source":
            return self.source()
        if name in ("note", "helper"):  # the second is then a hidden NPC's name
            return self.private
        if name == "hidden":
            return True
        sorts = () if name == "condition" else candidates(self.game, model, name)
        if any(_SOME_TEXT in sort for sort in sorts) and self.random.random() < 0.6:
            return self.mention()
        return super().value(model, name)

    def act(self, action, given):
        """A secret action makes its source a secret, so the open horror is in none."""
        conceals = given.get("source") == OPEN or "hidden" in given
        concerned = next((c for c in self.mind.conditions if c.id == given.get("condition")), None)
        if conceals and concerned and (concerned.secret or "hidden" in given):
            given = {key: value for key, value in given.items() if key not in ("source", "hidden")}
        secret = self.random.random() < 0.2 and not conceals
        return partial(self.campaign.act, self.who, action, secret=secret, **given)

    def move(self):
        moves = [self.horror, self.action] * 4 + [self.offer, self.time, self.paraphrase] * 2
        moves += [self.table, self.note, self.prepare, self.real_dice, self.hidden_npc, self.detail]
        moves += [self.public_words, self.regretted_note]
        return self.random.choice(moves)()

    def horror(self):
        return self.act("check", self.check(self.source()))

    def paraphrase(self):
        secret = [one for one in self.mind.conditions if one.secret]
        if not secret:
            kind = self.random.choice(list(self.book.rows("conditions")))
            given = {"kind": kind, "source": self.names[0]}
            return self.act("add_condition", given | {"name": self.private, "effect": self.private})
        given = {"condition": self.random.choice(secret).id, "note": self.private}
        return self.act("amend_condition", given | {"name": self.private, "effect": self.private})

    def detail(self):
        words, conditions = self.mention(), self.mind.conditions
        if not conditions:
            return self.paraphrase()
        name, condition = self.random.choice([words, "Mirrors"]), self.random.choice(conditions)
        given = {"trigger": words, "cue": words}
        return partial(self.campaign.name_madness, self.who, condition.id, name, **given)

    def leave_scars(self):
        """A lasting condition ends for each way in which its cause can be secret, then one open."""
        campaign, who, kind = self.campaign, self.who, min(self.rules.lasting)
        worded = {"kind": kind, "name": self.private, "effect": self.private, "duration": "1 hour"}
        later = f"{self.marker} Returns"
        for source, secret in ((self.names[0], False), (self.mention(), False), ("", True)):
            campaign.act(who, "add_condition", secret=secret, source=source, **worded)
            campaign.name_madness(who, self.mind.conditions[-1].id, self.mention())
        campaign.act(who, "add_condition", source=later, **worded)
        campaign.act(who, "add_condition", kind=kind, source=OPEN, duration="2 hours")
        campaign.name_madness(who, self.mind.conditions[-1].id, "Gulls")
        campaign.advance(hours=1)
        campaign.advance(hours=1)
        campaign.view(who)  # what is remembered from before a concealing must not be told after it
        campaign.conceal(later)

    def table(self):
        table = self.book.table(self.random.choice(table_ids(self.game)))
        cells = {"name": self.mention(), "text": self.mention()}

        def reword():
            for row in table.rows[:: self.random.choice([1, 3])]:
                edit_row(self.campaign, self.game, table.id, row.id, text=cells["text"])
            edit_row(self.campaign, self.game, table.id, self.random.choice(table.rows).id, **cells)

        return reword

    def note(self):
        return self.random.choice(
            [
                partial(self.campaign.annotate, self.who, self.private),
                partial(self.campaign.note, self.private),
                partial(self.campaign.note, self.mention(), shared=True),
            ]
        )

    def regretted_note(self):
        def share_and_regret():
            campaign = self.campaign
            campaign.note(self.private, shared=True)
            number = len(campaign.history)
            campaign.view()  # what was told before must not be told again
            self.random.choice(
                [
                    partial(campaign.edit_note, number, shared=False),
                    partial(campaign.edit_note, number, "Nothing to see"),
                    partial(campaign.delete_note, number),
                ]
            )()

        return share_and_regret

    def public_words(self):
        """A horror that only its public name conceals. That and its line may name a secret."""
        name = f"{self.marker} Number {len(self.campaign.history)}"
        told = {"public_name": self.mention(), "line": self.mention()}
        told |= self.random.choice([{}, {"public_name": "A smell"}, {"line": "It is cold."}])
        event = Event(kind="act", action="check", parts={self.who: self.check(name)}, **told)
        return partial(answering.begin, self.campaign, event, ask="none", waits=False)

    def prepare(self):
        campaign, saved = self.campaign, self.campaign.state.horrors

        def rename():
            self.names.append(f"{self.marker} the {'I' * len(self.names)}")
            horrors.save_horror(campaign, saved[0].but(name=self.names[-1]))

        def adventure():
            step = AdventureStep(kind="horror", saved=saved[0].id)
            planned = planning.create(campaign, f"{self.private} {len(campaign.history)}")
            planned = planning.add_step(campaign, planned, step)
            if self.random.random() < 0.3:
                horrors.delete_horror(campaign, saved[0].id)
                planned = planning.find(campaign, planned.id)
            if playing.play(campaign, planned, planned.steps[0]) is None:
                campaign.roll_the_rest()

        return self.random.choice([rename, adventure]) if saved else self.note()

    def real_dice(self):
        def begin():
            parts = dict.fromkeys((self.who, self.npc), self.check(self.source()))
            secret = self.random.random() < 0.3 and parts[self.who]["source"] != OPEN
            self.campaign.begin("check", parts, ask="all", secret=secret)
            while questions := self.campaign.questions():
                self.seen.append(json.dumps(self.campaign.view(self.who)))
                self.campaign.answer(questions[0].id, None)

        return begin

    def hidden_npc(self):
        def come_and_go():
            other = self.campaign.add(self.game, name=self.private, npc=True, **self.inputs)
            self.campaign.act(other, "check", **self.check(self.private))
            self.campaign.rename(other, f"{self.private} again")
            self.campaign.retire(other)
            self.campaign.delete(other)

        return come_and_go

    def name_a_secret(self, action, model):
        """An open action, with a secret horror in each field that is for a name or a reason."""
        given = self.fill(model) | (
            {"source": self.names[0]} if "source" in model.model_fields else {}
        )
        given |= {"reason": self.mention()} if "reason" in model.model_fields else {}
        self.campaign.act(self.who, action, **given)

    def all_that_players_get(self, moves):
        """Play, and return every output for players: the views after each move, then the rest."""
        campaign, self.seen = self.campaign, []
        every_action = list({**self.rules.actions, **ADJUSTMENTS}.items())
        for number in range(moves + len(every_action)):
            with suppress(Refused):
                self.move()() if number < moves else self.name_a_secret(*every_action.pop())
            campaign.cancel()
            self.seen += [json.dumps(campaign.view(who)) for who in (self.who, self.npc)]
            self.seen.append(write_handoff(send(campaign, self.who)))
        self.seen += [json.dumps(campaign.view(self.who, numbers=False)), campaign.journal_csv()]
        self.seen += [json.dumps(view) for _, view in seat_views(campaign)]
        self.seen += [campaign.recap(number + 1) for number in range(campaign.state.session)]
        for number in range(len(campaign.history)):
            with suppress(Refused):
                self.seen.append(campaign.chat_text(number + 1))
        tab = Tab.holding(campaign)
        self.seen.append(tab.get("~/journal").submit("/csv").file["name"])
        for address in (f"~/player/sheet/{self.who}", "~/journal/recap/1"):
            printed = tab.get(address).html.partition("<main")[2].replace(tab.base, "")
            self.seen += [printed, tab.response["title"]]
        return [*self.seen, tab.post("~/player").html]
