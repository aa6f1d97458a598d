"""What a pack would do to a campaign, and doing it."""

from collections.abc import Collection, Iterator
from typing import Any, Literal, NamedTuple

from witsend.adventures.horrors import forget_recent, without_copies
from witsend.adventures.models.adventure import Adventure
from witsend.adventures.models.horror import SavedHorror
from witsend.base.errors import Refused
from witsend.base.typed import folded
from witsend.base.words import quoted
from witsend.campaign.core import CampaignCore
from witsend.campaign.house.changing import following_rows
from witsend.campaign.journal.entry import Entry
from witsend.campaign.state import State
from witsend.engine.games import OwnGame
from witsend.engine.house import House
from witsend.engine.house_tables import OWN, HouseTable
from witsend.engine.tables import Row
from witsend.sharing import rows
from witsend.sharing.packed_games import Checked, with_games, with_our_game_ids
from witsend.sharing.packs import Pack, full_options, house_options


class HorrorRow(NamedTuple):
    """A table row that a pack's horror would use in this campaign."""

    game: str
    table: str
    row: Row | None  # None if neither the pack nor the campaign has it
    # "guessed": the pack lacks the row, and one of ours has its id. "ours": its numbers differ.
    source: Literal["same", "added", "ours", "guessed", "missing"]


class PackItem(NamedTuple):
    """One thing in a pack, beside what the campaign has in its place."""

    key: str
    sort: Literal["games", "options", "tables", "horrors", "adventures"]
    name: str
    system: str  # empty for a horror or an adventure
    new: Any  # as it would be kept
    old: Any  # None if nothing of the GM's own would be lost
    kept_rows: int = 0  # of our table, because our horrors use them
    uses: tuple[HorrorRow, ...] = ()
    brings: tuple[str, ...] = ()  # the keys of an adventure's horrors that the campaign lacks
    # Games that it needs and the campaign lacks, which come with it.
    new_games: tuple[OwnGame, ...] = ()
    losses: tuple[str, ...] = ()  # what characters would lose by this version of a game

    @property
    def effect(self) -> Literal["added", "replaces", "same"]:
        """What taking it would do."""
        if self.new == self.old and all(one.source != "added" for one in self.uses):
            return "same"
        return "added" if self.old is None else "replaces"


def items(state: State, pack: Pack) -> list[PackItem]:
    """Everything in a pack, as each thing would be if it alone were taken."""
    pack, found = with_our_game_ids(pack, state.house), []
    ours = {game.id: game for game in state.house.games}
    for index, game in enumerate(pack.games):
        old = ours.get(game.id)
        item = PackItem(f"game{index}", "games", game.title, game.id, game, old)
        losses = with_games(state, [game])[1] if item.effect == "replaces" else []
        found.append(item._replace(losses=tuple(losses)))
    lacking = [game for game in pack.games if game.id not in ours]
    for item in _besides_games(with_games(state, lacking)[0], pack):
        parts = item.new.steps if item.sort == "adventures" else [item.new]
        needed = {item.system, *(game for one in parts for game in getattr(one, "checks", ()))}
        found.append(item._replace(new_games=tuple(one for one in lacking if one.id in needed)))
    return found


def _besides_games(state: State, pack: Pack) -> list[PackItem]:
    ours, theirs = house_options(state.house), pack.house()
    found = [
        PackItem(
            f"options-{game}",
            "options",
            theirs.titles[game],
            game,
            full_options(theirs, game, one),
            ours.get(game),
        )
        for game, one in pack.options.items()
    ]
    found += _tables(state, pack)
    horrors = _horrors(state, pack)
    for key, (horror, old) in horrors.items():
        _, placed, uses = _placed(horror, theirs, state.house, pack.name)
        new = _over(old, placed)
        found.append(PackItem(key, "horrors", new.name, "", new, old, uses=uses))
    lacking = {horror.id: key for key, (horror, old) in horrors.items() if old is None}
    for key, (adventure, ours_now) in _adventures(state, pack).items():
        _, plan = _with_rows_placed(adventure, theirs, state.house, pack.name)
        brings = {lacking[step.saved]: None for step in plan.steps if step.saved in lacking}
        found.append(PackItem(key, "adventures", plan.name, "", plan, ours_now, brings=(*brings,)))
    return found


def _tables(state: State, pack: Pack) -> Iterator[PackItem]:
    """The pack's tables. Two GMs' free-standing ones may share an id, so those go by title."""

    def place(entry: HouseTable) -> tuple[str, str]:
        return entry.system, folded(entry.table.title) if entry.system == OWN else entry.table.id

    ours = {place(entry): entry for entry in state.house.tables}
    taken = {entry.table.id for entry in state.house.tables if entry.system == OWN}
    for index, entry in enumerate(pack.tables):
        game, table, old = entry.system, entry.table, ours.pop(place(entry), None)
        if game == OWN:
            table = table.but(id=old.table.id if old else _unused(table.id, taken))
        table = rows.with_ids_told_apart(table, old.table if old else None, state.house, game)
        if not old or table != old.table:
            table = rows.with_themes_marked(table, state.house, game)
        table = rows.with_our_rows_kept(table, state, game)
        kept = len(table.rows) - len(entry.table.rows)
        new = entry.but(table=table)
        yield PackItem(f"table{index}", "tables", table.title, game, new, old, kept)


def _horrors(state: State, pack: Pack) -> dict[str, tuple[SavedHorror, SavedHorror | None]]:
    """By key, each of the pack's horrors, and ours of the same name."""
    ours = {folded(horror.name): horror for horror in state.horrors}
    taken = {horror.id for horror in state.horrors}
    found = {}
    for index, horror in enumerate(pack.horrors):
        old = ours.get(folded(horror.name))
        secret = horror.secret or state.secrets.covers(horror.name)
        own_id = old.id if old else _unused(horror.id, taken)
        found[f"horror{index}"] = horror.but(id=own_id, secret=secret), old
    return found


def _adventures(state: State, pack: Pack) -> dict[str, tuple[Adventure, Adventure | None]]:
    """By key, each of the pack's adventures, and our copy of it, which has its id.

    Its steps name our horrors and characters, and those that we have played stay played.
    """
    pairs = zip(pack.horrors, _horrors(state, pack).values(), strict=True)
    horror_ids = {theirs.id: ours.id for theirs, (ours, _) in pairs}
    cast = {one.id for one in state.characters}
    ours = {one.id: one for one in state.adventures}
    taken = set(ours)
    found = {}
    for index, adventure in enumerate(pack.adventures):
        old = ours.pop(adventure.id, None)
        played = {step.id for step in old.steps if step.played} if old else set()
        steps = tuple(
            step.but(
                played=step.id in played,
                saved=horror_ids.get(step.saved or ""),
                who=step.who and (tuple(who for who in step.who if who in cast) or None),
                own={who: given for who, given in step.own.items() if who in cast},
            )
            for step in adventure.steps
        )
        start = old or adventure.unstarted().but(id=_unused(adventure.id, taken))
        found[f"adventure{index}"] = start.but(name=adventure.name, steps=steps), old
    return found


def _with_rows_placed(
    adventure: Adventure, theirs: House, ours: House, sender: str
) -> tuple[House, Adventure]:
    """Like `_placed`, for the numbers that an adventure's steps have of their own."""
    for index, step in enumerate(adventure.steps):
        ours, placed, _ = _placed(step, theirs, ours, sender)
        adventure = adventure.with_step(index, placed)
    return ours, adventure


def _over(old: SavedHorror | None, horror: SavedHorror) -> SavedHorror:
    """Replace our horror with a pack's. Keep our words where it has none, and keep a secret."""
    if old is None:
        return horror
    return old.but(
        checks=horror.checks,
        loss=horror.loss,
        notes=horror.notes or old.notes,
        public_name=horror.public_name or old.public_name,
        line=horror.line or old.line,
        whispers=horror.whispers or old.whispers,
        secret=old.secret or horror.secret,
    )


def _placed(
    horror: Checked, theirs: House, ours: House, sender: str
) -> tuple[House, Checked, tuple[HorrorRow, ...]]:
    """Our house rules with the rows that a horror needs, and the horror naming those rows."""
    checks, uses = dict(horror.checks), []
    for game, given in horror.checks.items():
        for used in rows.rows_used(theirs, game, given):
            if used.table not in ours.printed(game).tables:  # our version of the game lists none
                continue
            if used.row is None:
                here = (one for one in ours.table(game, used.table).rows if one.id == used.named)
                guess = next(here, None)
                uses.append(HorrorRow(game, used.table, guess, "guessed" if guess else "missing"))
                continue
            before = ours
            ours, row = rows.place_row(ours, game, used.table, used.row, sender)
            if used.named != row.id and folded(used.named) != folded(row.name):
                checks[game] = rows.naming(checks[game], used, row.id)
            if ours is not before:
                uses.append(HorrorRow(game, used.table, row, "added"))
            elif row not in ours.table(game, used.table).rows:
                uses.append(HorrorRow(game, used.table, None, "missing"))
            else:
                same = rows.numbers(row) == rows.numbers(used.row)
                uses.append(HorrorRow(game, used.table, row, "same" if same else "ours"))
    return ours, horror.but(checks=checks), tuple(uses)


def _unused(wanted: str, taken: set[str]) -> str:
    found, number = wanted, 1
    while found in taken:
        number += 1
        found = f"{wanted[:34]}_{number}"
    taken.add(found)
    return found


def take_pack(
    campaign: CampaignCore,
    pack: Pack,
    keys: Collection[str],
    state: State | None = None,
    title: str = "",
) -> Entry:
    """Bring in the items with these keys, and any other changes in `state`: one entry, one undo."""
    state = state or campaign.state
    found = [item for item in items(state, pack) if item.effect != "same"]
    keys = {*keys, *(key for item in found if item.key in keys for key in item.brings)}
    taken = [item for item in found if item.key in keys]
    if not taken:
        raise Refused("Tick at least one thing to import.")
    pack = with_our_game_ids(pack, state.house)
    games = [item.new for item in taken if item.sort == "games"]
    games += [game for item in taken for game in item.new_games]
    state = with_games(state, {game.id: game for game in games}.values())[0]
    options = {item.system: item.new for item in taken if item.sort == "options"}
    house = state.house.revised(options=state.house.options | options)
    for entry in (item.new for item in taken if item.sort == "tables"):
        house = rows.with_table(house, entry.system, entry.table)
        state = following_rows(state, entry.system, entry.table)
    theirs, offered, horrors = pack.house(), _horrors(state, pack), []
    for horror, old in (offered[item.key] for item in taken if item.sort == "horrors"):
        house, placed, _ = _placed(horror, theirs, house, pack.name)
        horrors.append(_over(old, placed))
        state = without_copies(state, old) if old else state
    plans, adventures = _adventures(state, pack), {one.id: one for one in state.adventures}
    for adventure, replaced in (plans[item.key] for item in taken if item.sort == "adventures"):
        house, plan = _with_rows_placed(adventure, theirs, house, pack.name)
        if not (replaced or any(one.in_play and one.next for one in adventures.values())):
            adventures = {key: one.but(in_play=False) for key, one in adventures.items()}
            plan = plan.but(in_play=True)  # as a new one is, when no other is under way
        adventures[plan.id] = plan
    state = state.revised(
        horrors=[*{one.id: one for one in (*state.horrors, *horrors)}.values()],
        adventures=[*adventures.values()],
    )
    done = campaign.set_house(house, title or f"The pack {quoted(pack.name)} is imported", state)
    forget_recent(campaign, *(horror.name for horror in horrors))
    return done
