"""The check form's fields: where they start, how they follow the horror, and the check they make.

Picking a horror changes only the horror's own fields. A game whose numbers the GM has not set
gets a conversion of the horror's, which follows the horror until the GM changes it. If the
party's only game takes a loss as it is written, the horror's loss and the game's share one box.
"""

from contextlib import suppress
from functools import cached_property
from typing import Any
from urllib.parse import urlencode
from zlib import crc32

from witsend.adventures.conversion import checks_for, convert, creature_matters, name_of
from witsend.adventures.models.horror import Horror, SavedHorror
from witsend.base.errors import Refused
from witsend.base.typed import Given, folded
from witsend.campaign.events.playing import Event
from witsend.campaign.party.witnesses import unconscious_ids
from witsend.campaign.pending.model import Pending
from witsend.campaign.state import Character
from witsend.engine import automatic
from witsend.engine.contract import HorrorCheck
from witsend.engine.running import read_action, read_check
from witsend.web.game_forms import loss_field
from witsend.web.screens.check.horror_chips import listed_situation, offered_horrors
from witsend.web.visit import Go, Visit

PLANNED = "planned"  # the key of the horror of an adventure's step
_OWN = "own"  # stands for a signature once the GM has set a game's numbers


def back_to_form(visit: Visit, cancelled: Pending, message: str) -> Go:
    """Go to the form, with a cancelled check as its draft."""
    event, fields = cancelled.event, CheckForm(visit, cancelled).form.values
    step = "?" + urlencode({"adventure": event.adventure, "step": event.step}) if event.step else ""
    draft = tuple((name, value) for name, values in fields.items() for value in values)
    return visit.go(f"/check{step}", message)._replace(draft=draft)


def _version(horror: Horror) -> str:
    """A checksum of what a horror's chip fills in."""
    filled = horror.model_dump_json(include=Horror.model_fields.keys() - {"secret"})
    return f"{crc32(filled.encode()):x}"


class CheckForm:
    """The form of one visit, with its fields brought in line with the horror."""

    def __init__(self, visit: Visit, cancelled: Pending | None = None) -> None:
        self.visit, self.campaign, self.form = visit, visit.campaign, visit.form
        self.games = self.campaign.state.systems
        alone = len(self.games) == 1
        self.loss_field = loss_field(self.campaign.book(self.games[0])) if alone else ""
        self.horrors = offered_horrors(self.campaign)
        self.unconscious = unconscious_ids(self.campaign.state)
        self.is_new = not self.form.has("source")
        if cancelled and cancelled.horror:
            self._start_from_cancelled(cancelled, cancelled.horror)
        self.form.fill({f"_{key}": visit.query.get(key, "") for key in ("adventure", "step")})
        self._start_from_step()
        self._start_from_address()
        self._follow_chip()
        self._follow_loss()
        self._follow_situation()
        self._follow_numbers()
        self._show_games_loss()
        self._suggest()

    @property
    def picked(self) -> str:
        """The key of the chip that is picked, if one is."""
        return self.form.value("_horror")

    @cached_property
    def witnesses(self) -> list[Character]:
        """Those who are ticked."""
        return [one for one in self.campaign.state.party if self.form.at(one.id).ticked("_in")]

    @cached_property
    def suggested(self) -> list[str]:
        """The games whose numbers are a conversion."""
        return [game for game in self._converted if game not in self._own_games()]

    @cached_property
    def numbers(self) -> dict[str, HorrorCheck]:
        """By game, the check before anyone's own modifiers, where it could be rolled."""
        numbers = {}
        for game in self.games:
            with suppress(Refused):
                numbers[game] = read_check(self.campaign.book(game), self._shared[game])
        return numbers

    @cached_property
    def checks(self) -> dict[str, HorrorCheck]:
        """By witness, the checks that could be rolled as the form stands."""
        checks = {}
        for one in self.witnesses:
            with suppress(Refused):
                checks[one.id] = read_check(self.campaign.book(one.system), self._given(one))
        return checks

    @property
    def modified(self) -> list[Character]:
        """The witnesses whose own modifiers are set."""
        return [
            one
            for one in self.witnesses
            if one.id in self.checks and self.checks[one.id] != self.numbers.get(one.system)
        ]

    def event(self) -> Event:
        """The check to roll."""
        adventure, step = self._step_played()
        horror = self._horror([])
        event = Event(
            kind="act",
            action="check",
            parts={one.id: self._given(one) for one in self.witnesses},
            secret=self.form.ticked("secret"),
            adventure=adventure,
            step=step,
        )
        # With no chip picked, an empty field falls back on the saved horror of that name.
        line = horror.line if self.picked else horror.line or None
        return event.but(public_name=horror.public_name or None, line=line)

    def _step_played(self) -> tuple[str, str]:
        """The ids of the adventure and the step that this check plays, if it plays one.

        A saved horror's chip counts for its unplayed step in the adventure that is in play.
        """
        if self.picked == PLANNED:
            return self.form.value("_adventure"), self.form.value("_step")
        saved = getattr(self.horrors.get(self.picked), "id", "")
        for adventure in self.campaign.state.adventures:
            for step in adventure.unplayed.values() if adventure.in_play else ():
                if step.saved == saved:
                    return adventure.id, step.id
        return "", ""

    def horror(self) -> Horror:
        """The horror to list as recent: its name and loss, and the numbers that the GM set."""
        games = self._own_games() if self._converted else self.games
        return self._horror([game for game in games if game in self.numbers])

    # Where the fields start

    def _start_from_cancelled(self, pending: Pending, horror: Horror) -> None:
        self.form.fill({"_adventure": pending.event.adventure, "_step": pending.event.step})
        self._set_horror(horror)
        named = (key for key, one in self.horrors.items() if one.name and one.name == horror.name)
        key = PLANNED if pending.event.step else next(named, "")
        self.form.fill({"_horror": key, "_applied": key})
        self.form.fill({"secret": pending.event.secret, "picking": pending.picking})
        shared = checks_for(self.campaign, horror, self.games)
        for one in self.campaign.state.party:
            given, common = pending.event.parts.get(one.id, {}), shared.get(one.system, {})
            own = {field: value for field, value in given.items() if common.get(field) != value}
            self.form.at(one.id).fill(own | {"_in": one.id in pending.event.parts})

    def _start_from_step(self) -> None:
        if not self.form.value("_step"):
            return
        from witsend.adventures.playing import planned_check

        step = planned_check(self.campaign, self.form.value("_adventure"), self.form.value("_step"))
        self.horrors.pop(getattr(step.horror, "id", ""), None)
        self.horrors = {PLANNED: step.horror, **self.horrors}
        if self.is_new:
            self.form.fill({"_horror": PLANNED, "secret": step.secret})
            for one in self.campaign.state.party:
                self.form.at(one.id).fill(step.own.get(one.id, {}))
                if step.witnesses is not None:
                    sees = one.id in step.witnesses and one.id not in self.unconscious
                    self.form.at(one.id).fill({"_in": sees})

    def _start_from_address(self) -> None:
        query, state = self.visit.query, self.campaign.state
        if self.is_new:
            self.form.fill({"_horror": query.get("horror", "")})
        present = {one.id for one in state.present} - self.unconscious
        ticked = present.intersection(self.campaign.prefs.witnesses or ()) or present
        if "who" in query:
            ticked = set(query["who"].split(","))
        for one in state.party:
            self.form.at(one.id).fill({"_in": one.id in ticked})

    # How they follow the horror

    def _follow_chip(self) -> None:
        key, typed = self.picked, self.form.value("source")
        last = self.horrors.get(self.form.value("_applied"))
        horror = self.horrors.get(key) or (listed_situation(self.campaign, key) if key else None)
        if horror is None:
            key = ""
        elif key != self.form.value("_applied") or self._was_edited(key, horror):
            keeps_name = not horror.name and not (last and last.name == typed)
            if keeps_name:
                told = {field: self.form.value(field) for field in ("public_name", "line")}
                horror = horror.but(name=typed, secret=False, **told)
            elif horror.secret and not self.campaign.state.secrets.covers(horror.name):
                self._set("secret", "true")  # its secret check was undone, and is played again
            self._set_horror(horror)
        elif horror.name and folded(horror.name) != folded(typed) and key != PLANNED:
            key = ""  # another name makes it another horror, with other words for players
            for field in ("public_name", "line"):
                if self.form.value(field).split() == getattr(horror, field).split():
                    self._set(field, "")
        self._set("_horror", key)
        self._set("_applied", key)
        self._set("_version", _version(self.horrors[key]) if key in self.horrors else "")

    def _was_edited(self, key: str, horror: Horror) -> bool:
        """Whether a saved or planned horror has changed since its chip filled in a draft."""
        prepared = key == PLANNED or isinstance(horror, SavedHorror)
        return prepared and self.form.value("_version") not in ("", _version(horror))

    def _follow_loss(self) -> None:
        """Replace every game's numbers when a new loss is typed."""
        loss = self.form.value("_loss").strip()
        if loss != self.form.value("_loss_applied"):
            for game in self.games:
                kept = self._with_loss(game, loss) if self.loss_field else {}
                self._set_numbers(game, kept, own=bool(kept))
            if self.picked not in self.horrors or not self.horrors[self.picked].name:
                self._set("_horror", "")
                self._set("_applied", "")
                self._set("_tag", "")
        self._set("_loss_applied", loss)

    def _with_loss(self, game: str, loss: str) -> Given:
        """The fields that the GM has set besides the loss, with this loss. If none, nothing."""
        replaced = (self.loss_field, automatic.FIELD, "situation")
        given = self.form.at(game).data() if self._is_changed(game) else {}
        if kept := {name: value for name, value in given.items() if name not in replaced}:
            with suppress(Refused):
                kept = convert(self.campaign, loss, game) | kept
            return kept | {self.loss_field: loss}
        return {}

    def _follow_situation(self) -> None:
        """A listed situation takes the place of the loss in the shared box."""
        if self.loss_field and (fields := self.form.at(self.games[0])).value("situation"):
            for name in (self.loss_field, automatic.FIELD):
                fields.values.pop(fields.name(name), None)

    def _is_changed(self, game: str) -> bool:
        """Whether a game's numbers are other than those that were suggested."""
        fields = self.form.at(game)
        was = fields.value("_suggested") or self._signature(game, {})
        return was != self._signature(game, fields.data())

    def _follow_numbers(self) -> None:
        """Mark numbers that the GM has changed as their own, and clear a loss that is unused."""
        for game in self.games:
            if game not in self._own_games() and self._is_changed(game):
                self._set(f"{game}._suggested", _OWN)
                if self._own_games() == self.games:
                    self._set("_loss", "")
                    self._set("_loss_applied", "")

    def _show_games_loss(self) -> None:
        """Put the game's own loss in the shared box."""
        if not (self.loss_field and self._own_games()):
            return
        fields = self.form.at(self.games[0])
        amount = fields.value(automatic.FIELD)
        loss = fields.value(self.loss_field) or (amount and f"{amount}/{amount}")
        self._set("_loss", loss)
        self._set("_loss_applied", loss)

    def _suggest(self) -> None:
        own, self._converted, self._cause = self._own_games(), dict[str, Given](), ""
        self.asks_creature = False
        with suppress(Refused):
            horror = self._horror(own)
            self._converted = checks_for(self.campaign, horror, self.games)
            self._cause = name_of(self.campaign, horror)
            self.asks_creature = creature_matters(self.campaign, horror, self.games)
        for game in self.games:
            given = self._converted.get(game, {})
            shown = self.form.at(game).value("_suggested") or self._signature(game, {})
            if game not in own and shown != self._signature(game, given):
                self._set_numbers(game, given, own=False)

    def _own_games(self) -> list[str]:
        return [game for game in self.games if self.form.at(game).value("_suggested") == _OWN]

    def _signature(self, game: str, given: Given) -> str:
        """A text that is equal for any two ways to write one check, to detect the GM's changes."""
        try:
            read = read_action(self.campaign.book(game), "check", given).model_dump_json()
        except Refused as refused:
            read = str(refused)
        return f"{crc32(read.encode()):x}"

    def _set_horror(self, horror: Horror) -> None:
        self._set("source", horror.name)
        self._set("public_name", horror.public_name)
        self._set("line", horror.line)
        self._set("_loss", horror.loss or "")
        self._set("_loss_applied", horror.loss or "")
        self._set("_creature", "true" if horror.creature else "false")
        self._set("_tag", horror.tag)
        for game in self.games:
            self._set_numbers(game, horror.checks.get(game, {}), own=game in horror.checks)
        if horror.checks and not horror.loss and horror.checks.keys().isdisjoint(self.games):
            for game, given in checks_for(self.campaign, horror, self.games).items():
                self._set_numbers(game, given, own=True)

    def _set_numbers(self, game: str, given: Given, *, own: bool) -> None:
        fields = self.form.at(game)
        for name in [name for name in fields.values if name.startswith(fields.prefix)]:
            del fields.values[name]
        fields.fill({**given, "_suggested": _OWN if own else self._signature(game, given)})

    def _set(self, name: str, value: str) -> None:
        self.form.values[name] = [value]

    # The check that they make

    def _horror(self, games: list[str]) -> Horror:
        given = {
            "name": self.form.value("source"),
            "secret": self.form.ticked("secret"),
            "public_name": self.form.value("public_name"),
            "line": self.form.value("line"),
            "loss": self.form.value("_loss").strip() or None,
            "creature": self.form.ticked("_creature", default=True),
            "tag": self.form.value("_tag"),
            "checks": {game: self.form.at(game).data() for game in games},
        }
        try:
            return Horror.parse(given)
        except Refused as refused:
            names = {"name": "source", "loss": "_loss"}
            refused.fields = {names.get(field, field): why for field, why in refused.fields.items()}
            raise

    @cached_property
    def _shared(self) -> dict[str, dict[str, Any]]:
        """Each game's check inputs. A listed situation names the check in the other games too."""
        typed = self.form.value("source")
        return {
            game: {"source": typed.strip() or (self._cause if game in self.suggested else "")}
            | self.visit.fields(game).data()
            for game in self.games
        }

    def _given(self, character: Character) -> dict[str, Any]:
        return self._shared[character.system] | self.visit.fields(character.id).data()
