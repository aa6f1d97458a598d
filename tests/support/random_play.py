"""A GM who tries anything. Inputs come from each system's own models, so none is left out."""

from contextlib import suppress
from functools import cache, partial
from typing import Annotated

from pydantic import TypeAdapter

from support.games import campaign_for, printed_table, system, table_ids
from support.house import edit_row, switch_off, with_rows
from witsend import Refused
from witsend.engine.corrections import CORRECTIONS, editable
from witsend.engine.tables import THEMES

EXTREMES = [-999, -99, -20, 33, 60, 99, 999, 9_999]
FORMULAS = ["0", "1", "1d1", "1d4-3", "2d6", "1d8+1d4+2", "3d20"]
LOSSES = ["0/0", "1/1d6", "1d4-2/2d10", "1d10/1d100"]
DURATIONS = ["0 hours", "2 rounds", "3 hours", "1d4-2 minutes", "2d6 days"]
SOURCES = ["Ghoul", " ghoul ", "{0}", "山" * 120]
SPANS = [{"rounds": 1}, {"minutes": 50}, {"hours": 9}, {"days": 6}, {"weeks": 5}]


def choices_in(schema):
    nested = [*schema.get("anyOf", []), *([schema["items"]] if "items" in schema else [])]
    return [*schema.get("enum", []), *(choice for part in nested for choice in choices_in(part))]


@cache
def candidates(game, model, name):
    """Values that this field takes on its own, in groups of one sort."""
    field = model.model_fields[name]
    adapter = TypeAdapter(Annotated[field.annotation, *field.metadata, None])

    def takes(value):
        with suppress(ValueError):
            adapter.validate_python(value)
            return True
        return False

    choices = choices_in(adapter.json_schema())
    rows = [[row.id for row in printed_table(game, table).rows] for table in table_ids(game)]
    numbers = [*range(-4, 21), *range(1, 13), *EXTREMES]
    sorts = [[True, False]] if takes(True) else [choices or numbers]
    if not choices and not takes(True):
        sorts += [FORMULAS, LOSSES, DURATIONS, SOURCES, *rows]
    sorts += [[[item] for item in sort] + [sort[:3]] for sort in sorts]
    return [kept for sort in sorts if (kept := list(filter(takes, sort)))]


class RandomGM:
    def __init__(self, game, random):
        self.game, self.random, self.rules = game, random, system(game)
        self.campaign = campaign_for(game, "Random", seed=random.getrandbits(32))
        self.who = self.campaign.add(game, **random.choice(list(self.rules.sample_party.values())))
        with suppress(Refused):
            self.who = self.campaign.add(game, **self.fill(self.rules.inputs))

    @property
    def book(self):
        return self.campaign.book(self.game)

    @property
    def mind(self):
        return self.campaign.state.character(self.who).mind

    def value(self, model, name):
        if name == "source":
            return self.random.choice(SOURCES)
        if name == "condition" and self.mind.conditions:
            return self.random.choice(self.mind.conditions).id
        sorts = candidates(self.game, model, name)
        return self.random.choice(self.random.choice(sorts))

    def fill(self, model):
        return {
            name: self.value(model, name)
            for name, field in model.model_fields.items()
            if field.is_required() or self.random.random() < 0.3
        }

    def move(self):
        """Something to try, as a call that may well be refused."""
        moves = [self.horror] * 3 + [self.action] * 6
        moves += [self.offer, self.edit, self.time, self.time, self.options, self.table]
        return self.random.choice(moves)()

    def play(self, moves):
        for _ in range(moves):
            with suppress(Refused):
                self.move()()

    def act(self, action, given):
        secret = self.random.random() < 0.2
        return partial(self.campaign.act, self.who, action, secret=secret, **given)

    def horror(self):
        return self.act("check", self.random.choice(list(self.rules.sample_horrors.values())))

    def action(self):
        actions = self.rules.actions if self.random.random() < 0.7 else CORRECTIONS
        name = self.random.choice(list(actions))
        return self.act(name, self.fill(actions[name]))

    def offer(self):
        if offers := list(self.rules.offers(self.mind, self.book)):
            offer = self.random.choice(offers)
            return self.act(offer.action, offer.given)
        kind = self.random.choice(list(self.book.rows("conditions")))
        return self.act("add_condition", {"kind": kind})

    def edit(self):
        name = self.random.choice(editable(self.book))
        return self.act("edit", {name: self.value(self.rules.mind, name)})

    def time(self):
        advance = partial(self.campaign.advance, **self.random.choice(SPANS))
        return self.random.choice(
            [advance, advance, self.campaign.end_scene, self.campaign.end_session]
        )

    def options(self):
        return partial(self.campaign.set_options, self.game, **self.fill(self.rules.options))

    def table(self):
        table = self.book.table(self.random.choice(table_ids(self.game)))
        row = self.random.choice(table.rows)
        if table.fixed or self.random.random() < 0.5:
            cells = self.cells(row)
            return partial(edit_row, self.campaign, self.game, table.id, row.id, **cells)
        if self.random.random() < 0.5:
            keys = [f"{self.game}/{table.id}/{other.id}" for other in table.rows]
            off = self.random.sample(keys, self.random.randint(0, len(keys)))
            return partial(
                switch_off, self.campaign, *off, themes=self.random.sample(list(THEMES), 2)
            )
        reach = {"low": 0, "high": None} if table.ranged else {}
        only = (
            row.model_dump()
            | reach
            | {"id": "ours", "effect": self.random.choice([row.effect, ""])}
        )
        house = self.campaign.state.house
        return lambda: self.campaign.set_house(
            with_rows(house, self.game, table.id, [only]), "One row"
        )

    def cells(self, row):
        pools = {
            "name": SOURCES,
            "text": ["", "{0}", "x" * 2_000],
            "value": [*(row.bounds or (-100_000, 0, 100_000)), (row.value or 0) + 1, None],
            "dice": [*FORMULAS, None],
            "loss": [*LOSSES, None],
            "duration": [*DURATIONS, None],
        }
        filled = [cell for cell in pools if getattr(row, cell) is not None]
        return {
            cell: self.random.choice(pools[cell]) for cell in filled if self.random.random() < 0.6
        }
