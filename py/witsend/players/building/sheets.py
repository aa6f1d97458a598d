"""A character's sheet, as players see it."""

from datetime import date

from witsend.campaign.madness.models import Scar
from witsend.campaign.state import Character
from witsend.engine.book import Book
from witsend.engine.conditions import lasts
from witsend.engine.contract import system_of
from witsend.engine.mind import Condition
from witsend.engine.running import read_sheet
from witsend.players.building.second_person import to_you
from witsend.players.building.wording import PlayerWording
from witsend.players.gauges import gauge
from witsend.players.models import CharacterView, ConditionView, Fact, ScarView


def worst_first(character: Character, book: Book) -> list[Condition]:
    """A character's conditions in the order that their sheet lists them."""
    rules = system_of(book)
    return sorted(character.mind.conditions, key=lambda one: (rules.rank(one, book), -one.id))


def character_view(
    character: Character, book: Book, words: PlayerWording, *, numbers: bool
) -> CharacterView:
    """A sheet without its offers, which only its own player gets, or its scars."""
    rules, mind = system_of(book), character.mind
    return {
        "id": character.id,
        "name": words.character_name(character),
        "player": "" if character.npc else character.player,
        "game": words.game_title(book.id),
        "npc": character.npc,
        "away": character.away,
        "mood": rules.mood(mind, book),
        "mood_step": rules.mood_step(mind, book),
        "meters": [gauge(meter) for meter in rules.meters(mind, book)] if numbers else [],
        "facts": _facts(character, book) if numbers else [],
        "conditions": [_condition(one, book, words) for one in worst_first(character, book)],
        "offers": [],
        "scars": [],
    }


def as_seen_by_others(sheet: CharacterView) -> CharacterView:
    """Only what a page draws of someone else: their mood, meters and the names of conditions."""
    conditions: list[ConditionView] = [
        {**one, "effect": "", "cause": "", "detail": None} for one in sheet["conditions"]
    ]
    return {**sheet, "facts": [], "conditions": conditions}


def scar_view(scar: Scar, game: str, words: PlayerWording, first_day: date | None) -> ScarView:
    """A past scar. With a secret cause, it has the rules' own name and no cause."""
    condition = scar.condition
    secret = words.came_of_a_secret(condition, game)
    return {
        "name": words.condition_name(condition, game, secret=secret),
        "cause": "" if secret else condition.cause,
        "began": scar.began.day(first_day) if scar.began else "",
        "ended": scar.ended.day(first_day),
        "dates": scar.dates(first_day),
    }


def _facts(character: Character, book: Book) -> list[Fact]:
    sheet = read_sheet(character.mind, book)
    return [
        {"label": label, "value": str(sheet[field]).replace("-", "−")}
        for field, label in system_of(book).player_facts.items()
        if sheet[field] is not None
    ]


def _condition(condition: Condition, book: Book, words: PlayerWording) -> ConditionView:
    wording, detail = words.condition(condition, book.id), words.detail(condition.detail, book.id)
    kind = words.typed(book.rows("conditions")[condition.kind].name, book.id)
    printed = words.is_printed(wording.effect, book.id)
    return {
        "name": wording.name,
        "kind": "" if kind.casefold() in wording.name.casefold() else kind,
        "effect": to_you(wording.effect, book.id) if printed else wording.effect,
        "status": condition.status,
        "time_left": lasts(condition),
        "stops_acting": system_of(book).stops_acting(condition, book),
        "cause": words.cause(condition, book.id),
        "detail": None
        if detail is None
        else {"name": detail.name, "trigger": detail.trigger, "cue": detail.cue},
        "offers": [],
    }
