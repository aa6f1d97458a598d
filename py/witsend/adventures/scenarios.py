"""A pasted scenario: a draft for the GM to look over, then saved horrors and an adventure."""

from collections.abc import Iterator
from itertools import count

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

UNTITLED = "Pasted scenario"


def draft_of(state: State, text: str) -> ScenarioDraft:
    """Every horror in a text, ticked, and named so that it replaces none that is saved.

    One that is printed twice, as in a stat block at the back, is listed once.
    """
    from witsend.adventures.reading import FoundHorror, read_scenario

    title, found = read_scenario(text)
    distinct: dict[object, FoundHorror] = {}
    for one in found:
        # A name from a heading may be shared by two horrors, which their sentences tell apart.
        told_apart = "" if one.name.casefold() in one.sentence.casefold() else one.sentence
        distinct.setdefault((folded(one.name), one.loss, told_apart), one)
    if not distinct:
        raise Refused("No loss was found in that text. They look like 1/1D6 or SAN 0/1.", "text")
    if len(distinct) > MOST_DRAFTED:
        raise Refused(
            f"That text has {len(distinct):,} losses, and the most is {MOST_DRAFTED}."
            " Paste a chapter at a time.",
            "text",
        )
    taken, horrors = set[str](), []
    for one in distinct.values():
        horror = DraftHorror(name=one.name[:110], loss=one.loss, sentence=one.sentence)
        horrors.append(next(_free_names(state, horror, taken)))
        taken.add(folded(horrors[-1].name))
    return ScenarioDraft(
        name=title or UNTITLED, horrors=tuple(horrors), as_adventure=len(horrors) <= MOST_STEPS
    )


def _free_names(state: State, horror: DraftHorror, taken: set[str]) -> Iterator[DraftHorror]:
    for number in count(1):
        renamed = horror.but(name=f"{horror.name} ({number})") if number > 1 else horror
        if folded(renamed.name) not in taken and not _clashes(state, renamed):
            yield renamed


def _clashes(state: State, horror: Horror) -> bool:
    """Whether a saved horror has its name but other numbers. With the same, that one is used."""
    saved = named(state, horror.name)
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
    chosen: dict[str, DraftHorror] = {}
    for place, horror in enumerate(draft.horrors):
        if not horror.chosen:
            continue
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
    return list(chosen.values())


def _saved(horror: DraftHorror, horror_id: str, *, secret: bool) -> SavedHorror:
    return SavedHorror(
        id=horror_id,
        name=horror.name,
        loss=horror.loss,
        checks=horror.checks,
        secret=secret,
        notes=horror.sentence,
    )
