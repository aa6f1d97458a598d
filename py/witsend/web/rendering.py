"""Drawing templates, and the functions that they can call."""

from collections.abc import Mapping, Sequence
from contextvars import ContextVar
from functools import cache
from typing import Any

import jinja2

from witsend.base.errors import Refused
from witsend.base.typed import folded
from witsend.base.words import counted, figure, listed, signed
from witsend.campaign.announcements.model import Announcement
from witsend.campaign.core import CampaignCore
from witsend.campaign.journal.entry import Entry
from witsend.campaign.journal.parts import gist
from witsend.campaign.party.standing import in_rounds
from witsend.campaign.secrets.concealing import with_secrets_applied
from witsend.campaign.state import Character, State
from witsend.campaign.story.timestamps import time_since
from witsend.engine import clock
from witsend.engine.book import Book
from witsend.engine.conditions import lasts
from witsend.engine.contract import system_of
from witsend.engine.fields import describe_fields
from witsend.engine.games import GAMES
from witsend.engine.mind import Mind
from witsend.engine.running import read_check, read_sheet
from witsend.engine.tables import Row
from witsend.players import gauges
from witsend.web.forms import Form
from witsend.web.game_forms import any_set, in_lines, loss_field, plain_facts, tracked_fields
from witsend.web.privacy import printing
from witsend.web.templating import environment
from witsend.web.visit import Screen, Visit

# The state being drawn. Imported macros cannot see a screen's values, and many need the date.
_state: ContextVar[State | None] = ContextVar("state", default=None)
_phones: ContextVar[Mapping[str | None, bool]] = ContextVar("phones")


def phone_is_there(who: str) -> bool | None:
    """Whether a character's phone is at the open table, or None if they have none."""
    return _phones.get({}).get(who)


def moment(entry: Entry | None = None) -> str:
    """The date and time in the campaign that is being drawn: now, or when an entry was made."""
    state = _state.get()
    return state.moment(entry) if state else ""


def held_back(*things: Entry | Character | str, conceal: str = "") -> tuple[list[str], list[str]]:
    """The secret horrors for which typed words are held back, and the checksums that show them.

    `conceal` is a horror that the form on screen is about to make secret.
    """
    state = _state.get()
    if state and conceal.strip():
        secrets = state.secrets.concealing(conceal.strip())
        state = with_secrets_applied(state.but(secrets=secrets), state)
    if not (state and state.secrets.names):
        return [], []
    from witsend.players.building import held_back  # imported late, as most screens do not need it

    texts = held_back.held_back(state, *things)
    return state.secrets_in(*texts), state.secrets.checksums(*texts)


def game_titles() -> dict[str, str]:
    """The title of each game that the campaign being drawn can play, by id."""
    state = _state.get()
    return state.house.titles if state else GAMES


def render(visit: Visit, screen: Screen, refusal: str = "") -> str:
    """A whole screen. Every template has the form as `f`; a campaign's also have `campaign`."""
    values: dict[str, object] = {"campaign": None}
    if visit.campaign_id:
        values = {"campaign": visit.campaign, "revision": visit.stored.revision}
    _state.set(visit.campaign.state if visit.campaign_id else None)
    live = visit.app.live.of(visit.campaign_id)
    _phones.set(live.presence(visit.campaign.prefs.live) if visit.campaign_id else {})
    template = _environment().get_template(screen.template)
    return template.render(
        values,
        base=f"#{visit.base}",
        page_address=f"#{visit.request.url}",
        campaign_id=visit.campaign_id,
        f=visit.form,
        live=live,
        now=visit.request.now,
        theme=visit.app.settings.theme,
        title=screen.title,
        refusal=refusal,
        printing=printing(visit, screen),
        screen_name=screen.template.removesuffix(".html").replace("/", "-"),
        **screen.values,
    )


def macros(template: str) -> Any:
    """A template's macros, as attributes."""
    return _environment().get_template(template).module


def forms(book: Book) -> dict[str, Any]:
    """A game's macros by name: those that any game gets, unless its own template has one."""
    return _forms(book.game.template)


@cache
def _forms(template: str) -> dict[str, Any]:
    return {**vars(macros("game_forms.html")), **(vars(macros(template)) if template else {})}


def action_form(name: str, form: Form, mind: Mind | None, book: Book) -> Any:
    """The form of one of a game's actions."""
    own = getattr(macros(book.game.template), name, None) if book.game.template else None
    return own(form, mind, book) if own else forms(book)["action"](name, form, mind, book)


def matching_rows(
    book: Book, table: str, find: str, chosen: str, recent: Sequence[str]
) -> list[Row]:
    """The rows that have every word searched for, recent ones first, and the chosen one."""
    words = folded(find).split()
    rows = [
        row
        for row in book.rows(table).values()
        if row.id == chosen
        or all(word in folded(f"{row.name} {row.text} {row.group}") for word in words)
    ]
    return sorted(rows, key=lambda row: recent.index(row.id) if row.id in recent else len(recent))


def describe(book: Book, given: dict[str, object]) -> tuple[str, str]:
    """A stored check's cause and how bad it is, or nothing if its numbers no longer work."""
    try:
        check = read_check(book, given)
        return check.cause(book), check.brief(book)
    except Refused:
        return "", ""


def can_take_back(campaign: CampaignCore, announcement: Announcement) -> bool:
    """Whether a player's tap can be taken back. Start-up does not load the code for that."""
    from witsend.campaign.announcements import taking_back

    return taking_back.can_take_back(campaign, announcement)


@cache
def _environment() -> jinja2.Environment:
    jinja = environment()
    helpers = (
        *(action_form, any_set, describe_fields, in_lines, loss_field, plain_facts, tracked_fields),
        *(
            can_take_back,
            describe,
            forms,
            game_titles,
            gist,
            lasts,
            matching_rows,
            read_sheet,
            system_of,
        ),
        *(counted, figure, listed, signed, held_back, moment, clock.span, gauges.gauge),
    )
    jinja.globals.update({helper.__name__: helper for helper in helpers})
    jinja.globals.update(in_rounds=in_rounds, rounds=clock.rounds, time_since=time_since)
    jinja.globals.update(phone_is_there=phone_is_there)
    jinja.globals.update(HOUR=clock.HOUR, DAY=clock.DAY, MONTH=clock.MONTH)
    return jinja
