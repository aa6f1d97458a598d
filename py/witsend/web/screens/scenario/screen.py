"""Pasting a scenario, looking over the horrors found in it, and saving them."""

from contextlib import suppress

from witsend.adventures.conversion import checks_for, creature_matters
from witsend.adventures.horrors import named
from witsend.adventures.models.scenario_draft import DraftHorror, ScenarioDraft
from witsend.adventures.scenarios import draft_of, save_draft, with_added
from witsend.base.errors import Refused
from witsend.web.screens.horrors import numbers as horror_numbers
from witsend.web.screens.horrors.party_odds import PartyOdds
from witsend.web.screens.scenario.words import words_to_tap
from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()
_ON_A_ROW = {"name", "loss", "chosen", "creature"}


@routes.get("~/scenario")
def paste_form(visit: Visit) -> Screen:
    return Screen("scenario/paste.html", "Paste a scenario")


@routes.post("~/scenario")
def paste(visit: Visit) -> Go:
    if not (text := visit.form.value("text")).strip():
        raise Refused("Paste some of the scenario’s text first.", "text")
    visit.campaign.set_prefs(scenario=draft_of(visit.campaign.state, text))
    return visit.go("/scenario/preview")


@routes.get("~/scenario/preview")
def preview(visit: Visit) -> Screen | Go:
    campaign, form = visit.campaign, visit.form
    if (draft := campaign.prefs.scenario) is None:
        return visit.go("/scenario")
    form.fill({"name": draft.name, "as_adventure": draft.as_adventure, "secret": draft.secret})
    odds, rows, games = PartyOdds(campaign), [], campaign.state.systems
    for place, horror in enumerate(draft.horrors):
        row = form.at(place).fill(horror.model_dump(include=_ON_A_ROW))
        typed = horror.but(loss=None, creature=row.ticked("creature"))
        with suppress(Refused):  # a loss that is half typed has no suggestion yet
            typed = typed.but(loss=horror_numbers.read_loss(visit, f"{place}.loss"))
        checks = checks_for(campaign, typed, games) if row.ticked("chosen") else {}
        saved = named(campaign.state, row.value("name"))
        checks |= saved.checks if saved and checks and saved.loss == typed.loss else {}
        lines = [
            odds.line(game, checks[game])._replace(by_hand=game in horror.checks)
            for game in games
            if game in checks
        ]
        rows.append((horror, lines, creature_matters(campaign, typed, games)))
    ticked = [row for row in map(form.at, range(len(rows))) if row.ticked("chosen")]
    values = {
        "draft": draft,
        "rows": rows,
        "ticked": len(ticked),
        "unnamed": sum(not row.value("name").strip() for row in ticked),
        "books": [campaign.book(game) for game in games],
        "words_to_tap": words_to_tap,
    }
    found = [horror.sentence for horror in draft.horrors]
    return Screen("scenario/preview.html", "Horrors found", values, odds.job(), about=found)


@routes.post("~/scenario/preview")
def save(visit: Visit) -> Go:
    entry, adventure = save_draft(visit.campaign, _as_sent(visit))
    visit.campaign.set_prefs(scenario=None)
    place = f"/adventures/{adventure.id}" if adventure else "/horrors"
    return visit.go(place, f"{entry.title}.")


@routes.post("~/scenario/discard")
def discard(visit: Visit) -> Go:
    visit.campaign.set_prefs(scenario=None)
    return visit.go("/scenario", "Discarded.")


@routes.post("~/scenario/add")
def add_by_hand(visit: Visit) -> Go:
    visit.campaign.set_prefs(scenario=with_added(_as_sent(visit)))
    return visit.go("/scenario/preview")


@routes.post("~/scenario/add/*")
def add_unread(visit: Visit, place: str) -> Go:
    """Adds the unread sentence that is this far into the text."""
    draft = _as_sent(visit)
    places = [str(one.place) for one in draft.unread]
    if place in places:
        visit.campaign.set_prefs(scenario=with_added(draft, places.index(place)))
    return visit.go("/scenario/preview")


@routes.post("~/scenario/preview/*")
def open_numbers(visit: Visit, number: str) -> Go:
    """Open a horror's numbers, first saving what has been ticked and typed in the list."""
    visit.campaign.set_prefs(scenario=_as_sent(visit))
    return visit.go(f"/scenario/numbers/{_place(visit, number) + 1}")


@routes.get("~/scenario/numbers/*")
def numbers_form(visit: Visit, number: str) -> Screen:
    horror, odds = _draft(visit).horrors[_place(visit, number)], PartyOdds(visit.campaign)
    numbers = horror_numbers.fill(visit, horror, odds)
    values = {"horror": horror, "number": number, "numbers": numbers}
    return Screen("scenario/numbers.html", "Its numbers", values, odds.job(), about=horror)


@routes.post("~/scenario/numbers/*")
def change_numbers(visit: Visit, number: str) -> Go:
    draft, place = _draft(visit), _place(visit, number)
    horrors = list(draft.horrors)
    horrors[place] = horrors[place].revised(**horror_numbers.read(visit))
    visit.campaign.set_prefs(scenario=draft.but(horrors=tuple(horrors)))
    return visit.go("/scenario/preview", "Changed. Nothing is saved yet.")


def _draft(visit: Visit) -> ScenarioDraft:
    if (draft := visit.campaign.prefs.scenario) is None:
        raise Refused("That scenario is no longer open. Paste it again.")
    return draft


def _place(visit: Visit, number: str) -> int:
    if number not in map(str, range(1, len(_draft(visit).horrors) + 1)):
        raise Refused("That horror is not in the pasted scenario.")
    return int(number) - 1


def _as_sent(visit: Visit) -> ScenarioDraft:
    draft, form = _draft(visit), visit.form
    return draft.revised(
        name=form.value("name", draft.name),
        as_adventure=form.ticked("as_adventure", draft.as_adventure),
        secret=form.ticked("secret", draft.secret),
        horrors=[_row(visit, place, horror) for place, horror in enumerate(draft.horrors)],
    )


def _row(visit: Visit, place: int, horror: DraftHorror) -> DraftHorror:
    """One horror as the preview has it. A fault in one that is not ticked is passed over."""
    row = visit.form.at(place).fill(horror.model_dump(include=_ON_A_ROW))
    horror = horror.but(chosen=row.ticked("chosen"), creature=row.ticked("creature"))
    try:
        return horror.revised(name=row.value("name"), loss=row.value("loss").strip() or None)
    except Refused as refused:
        if not horror.chosen:
            return horror
        row.blame(refused)
        raise Refused(str(refused)) from None
