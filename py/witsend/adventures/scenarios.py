"""A pasted scenario: a draft for the GM to look over, then saved horrors and an adventure."""

from itertools import count
from typing import TYPE_CHECKING

from witsend.adventures import planning
from witsend.adventures.horrors import forget_recent, named
from witsend.adventures.models.adventure import MOST_STEPS, Adventure, AdventureStep
from witsend.adventures.models.horror import MOST_HORRORS, Horror, SavedHorror
from witsend.adventures.models.scenario_draft import MOST_DRAFTED, DraftHorror, ScenarioDraft
from witsend.base.errors import Refused
from witsend.base.typed import folded
from witsend.base.words import counted, quoted
from witsend.campaign.core import CampaignCore
from witsend.campaign.journal.entry import Entry
from witsend.campaign.state import State

if TYPE_CHECKING:
    from witsend.adventures.reading import FoundHorror

UNTITLED = "Pasted scenario"


def draft_of(state: State, text: str) -> ScenarioDraft:
    """Every horror in a text, ticked, and named so that it replaces none that is saved.

    One that is printed twice, as in a stat block at the back, is listed once.
    """
    from witsend.adventures.reading import read_scenario

    title, found, unread = read_scenario(text)
    distinct: dict[object, FoundHorror] = {}
    for one in found:
        # Treat a repeat as the same horror only if its own sentence or stat block gives the name.
        named_there = one.creature or one.name.casefold() in one.sentence.casefold()
        where = "" if named_there and not one.needs_name else one.previous + one.sentence
        distinct.setdefault((folded(one.name), one.loss, where), one)
    if not (distinct or unread):
        raise Refused("No loss was found in that text. They look like 1/1D6 or SAN 0/1.", "text")
    if len(distinct) > MOST_DRAFTED:
        raise Refused(
            f"That text has {len(distinct):,} losses, and the most is {MOST_DRAFTED}."
            " Paste a chapter at a time.",
            "text",
        )
    taken, horrors = set[str](), []
    for horror in map(_drafted, distinct.values()):
        horrors.append(_with_free_name(state, horror, taken) if horror.name else horror)
        taken.add(folded(horrors[-1].name))
    return ScenarioDraft(
        name=title or UNTITLED,
        horrors=tuple(horrors),
        unread=tuple(map(_drafted, unread[:MOST_DRAFTED])),
        unlisted=len(unread[MOST_DRAFTED:]),
        as_adventure=len(horrors) <= MOST_STEPS,
    )


def _drafted(found: "FoundHorror") -> DraftHorror:
    name = found.name[:110]  # leaves room for a number
    horror = DraftHorror(loss=found.loss or None, sentence=found.sentence, place=found.place)
    horror = horror.but(creature=found.creature, tag=found.tag.capitalize()[:120])
    if found.other_loss:
        horror = horror.but(readings=tuple(sorted((found.loss, found.other_loss))))
    if found.needs_name:
        return horror.but(first_words=f"{name}…", previous=found.previous)
    return horror.but(name=name)


def with_added(draft: ScenarioDraft, unread: int | None = None) -> ScenarioDraft:
    """The draft with one more horror to fill in: an unread sentence, or else a blank one."""
    if len(draft.horrors) >= MOST_DRAFTED:
        raise Refused(f"The list holds {MOST_DRAFTED} horrors. Save it, and paste the rest.")
    if unread is None:
        last = max((one.place for one in (*draft.horrors, *draft.unread)), default=0)
        return draft.but(horrors=(*draft.horrors, DraftHorror(place=last)))
    left = draft.unread[:unread] + draft.unread[unread + 1 :]
    return draft.but(horrors=(*draft.horrors, draft.unread[unread]), unread=left)


def _with_free_name(state: State, horror: DraftHorror, taken: set[str]) -> DraftHorror:
    names = (f"{horror.name} ({number})" if number > 1 else horror.name for number in count(1))
    renamed = (horror.but(name=name) for name in names if folded(name) not in taken)
    return next(one for one in renamed if not _clashes(state, one))


def _clashes(state: State, horror: DraftHorror) -> bool:
    """Whether a saved horror has this name but other numbers. If they match, that one is reused."""
    saved = named(state, horror.name)
    unnamed = horror.first_words and horror.name.startswith(horror.first_words)
    if saved and unnamed and saved.notes != horror.sentence:
        return True  # two sentences that only start alike
    return bool(saved and (saved.loss != horror.loss or horror.checks not in ({}, saved.checks)))


def save_draft(campaign: CampaignCore, draft: ScenarioDraft) -> tuple[Entry, Adventure | None]:
    """Save the ticked horrors, and any adventure of them: one entry, and one undo.

    A refusal blames a horror's field by its place in the draft, as in `2.name`.
    """
    chosen, state = _chosen(campaign.state, draft), campaign.state
    adventure = planning.new_adventure(campaign, draft.name) if draft.as_adventure else None
    if adventure and len(chosen) > MOST_STEPS:
        raise Refused(
            f"An adventure holds {MOST_STEPS} steps. Tick fewer, or save only the horrors.",
            "as_adventure",
        )
    stem = campaign.new_id()
    horrors = [
        named(state, one.name) or _saved(one, f"{stem}_{place}", secret=draft.secret)
        for place, one in enumerate(chosen)
    ]
    state = state.but(horrors=tuple({one.id: one for one in (*state.horrors, *horrors)}.values()))
    if len(state.horrors) > MOST_HORRORS:
        raise Refused(f"A campaign holds {MOST_HORRORS} saved horrors. Tick fewer, or delete some.")
    title = f"{counted(len(horrors), 'horror')} saved from a scenario"
    if adventure:
        steps = (
            AdventureStep(id=f"{stem}_{place}", kind="horror", saved=one.id, name=one.name)
            for place, one in enumerate(horrors)
        )
        adventure = adventure.but(steps=tuple(steps))
        state = planning.with_adventure(state, adventure)
        title = f"Adventure “{adventure.name}” is saved, with {counted(len(horrors), 'horror')}"
    entry = campaign.commit(state, "prep", title)
    forget_recent(campaign, *(one.name for one in horrors))
    return entry, adventure


def _chosen(state: State, draft: ScenarioDraft) -> list[DraftHorror]:
    """The ticked horrors, in the text's order, each with a name of its own."""
    chosen: dict[str, DraftHorror] = {}
    typed = {folded(one.name) for one in draft.horrors if one.chosen}
    for place, horror in enumerate(draft.horrors):
        if not horror.chosen:
            continue
        if not horror.name and horror.first_words:
            unnamed = horror.but(name=horror.first_words)
            horror = _with_free_name(state, unnamed, typed | chosen.keys())  # noqa: PLW2901
        name, field = folded(horror.name), f"{place}.name"
        if not name:
            raise Refused("Name: this is needed.", field)
        if name in chosen or _clashes(state, horror):
            other = "another here" if name in chosen else "a saved horror with other numbers"
            raise Refused(f"Name: {other} is called {quoted(horror.name)}.", field)
        if not (horror.loss or horror.checks):
            raise Refused("Loss: this is needed.", f"{place}.loss")
        chosen[name] = horror
    if not chosen:
        raise Refused("Tick at least one horror.")
    return sorted(chosen.values(), key=lambda one: one.place)


def _saved(horror: DraftHorror, horror_id: str, *, secret: bool) -> SavedHorror:
    kept = {field: getattr(horror, field) for field in Horror.model_fields}
    return SavedHorror(**kept | {"id": horror_id, "secret": secret, "notes": horror.sentence})
