"""Opening, saving and deleting the campaigns in storage."""

import os
import re
from contextlib import suppress
from functools import partial
from itertools import chain, count
from typing import NamedTuple

from pydantic_core import from_json

from witsend.api import Campaign
from witsend.base.errors import Refused
from witsend.campaign.journal.compressed import Compressed, Damaged
from witsend.campaign.journal.history import History, Summary
from witsend.campaign.saves.save import FORMAT, Document, Newer, migrated, read_format
from witsend.engine.games import GAMES
from witsend.storage.draft_keys import draft_prefix
from witsend.storage.layout import (
    Head,
    Index,
    Withheld,
    campaign_ids,
    head_key,
    piece_keys,
    read_piece,
    summary_prefix,
    two_to_a_character,
    withheld_prefix,
)
from witsend.storage.store import Store


class Missing(Refused):
    """There is no such campaign in this browser."""


class CampaignSummary(NamedTuple):
    """A campaign as the list shows it, read without loading any rules."""

    id: str
    name: str
    games: tuple[str, ...] = ()
    characters: int = 0
    session: int = 1
    deleted: bool = False
    backed_up: int | None = None
    readable: bool = True
    last_played: int | None = None


class StoredCampaign:
    """An open campaign, and what of it is stored."""

    def __init__(self, campaign_id: str, campaign: Campaign, index: Index | None) -> None:
        self.id = campaign_id
        self.campaign = campaign
        self.revision = index.revision if index else 0
        self.deleted = index.deleted if index else None
        self.listed: set[str] = set()  # the pieces that the stored head needs
        self.swept = False  # storage holds no other piece
        self.withheld: tuple[Withheld, Compressed] | None = None  # as last packed
        self.saved: tuple[object, ...] = ()

    def has_new_entries(self) -> bool:
        """Whether the journal has gained an entry since it was stored."""
        return bool(self.saved) and self.saved[2] is not self.campaign.history.recent

    def withheld_piece(self) -> Compressed:
        """The second copy of the secrets and veils, packed again only when they change."""
        now = Withheld.of(self.campaign.state, self.campaign.prefs)
        if self.withheld is None or self.withheld[0] != now:
            self.withheld = now, Compressed.wrap(now)
        return self.withheld[1]

    def summary_piece(self) -> Compressed | None:
        """The summary of the journal's pages, made again only when there is a new one."""
        history = self.campaign.history
        if history.summary.pages != len(history.pages):
            from witsend.campaign.madness.scars import summarize_pages

            summarize_pages(self.campaign)
        return history.summary.piece

    def snapshot(self) -> tuple[object, ...]:
        """Differs whenever there is something to save."""
        campaign, history = self.campaign, self.campaign.history
        return (campaign.state, campaign.prefs, history.recent, history.undone, self.deleted)


def campaign_name(text: str) -> str:
    """The name in a campaign's JSON, if that much of it can be read."""
    found = re.search(r'"state":\s*\{\s*"name":\s*("(?:[^"\\]|\\.){1,720}")', text)
    with suppress(TypeError, ValueError):
        return str(from_json(found[1]))[:120] if found else ""
    return ""


class CampaignStorage:
    """All the campaigns in one browser."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def summaries(self) -> list[CampaignSummary]:
        """Every campaign, by name, damaged ones included."""
        summaries = map(self._summary, campaign_ids(self.store))
        return sorted(summaries, key=lambda summary: summary.name.casefold())

    def _summary(self, campaign_id: str) -> CampaignSummary:
        try:
            head = self._head(campaign_id)
            read_format(head)
            state, backed_up = head["state"], head["prefs"]["backed_up"]
            party = [one for one in state["characters"] if not one["retired"]]
            titles = GAMES | {own["id"]: own["title"] for own in state["house"].get("games", ())}
            games = tuple(dict.fromkeys(titles[one["system"]] for one in party))
            return CampaignSummary(
                campaign_id,
                str(state["name"]),
                games,
                len(party),
                int(state["session"]),
                deleted=head["deleted"] is not None,
                backed_up=None if backed_up is None else int(backed_up),
                last_played=int(played) if (played := head["prefs"].get("last_played")) else None,
            )
        except (Refused, LookupError, TypeError, ValueError):
            name = campaign_name(self.store.get(head_key(campaign_id)) or "")
            return CampaignSummary(campaign_id, name or "Unreadable campaign", readable=False)

    def _head(self, campaign_id: str) -> Document:
        text = self.store.get(head_key(campaign_id))
        if text is None:
            raise Missing("That campaign is not in this browser.")
        with suppress(TypeError, ValueError):
            if isinstance(head := from_json(text, allow_inf_nan=False), dict):
                return head
        raise Damaged("This campaign's save is damaged.")

    def open(self, campaign_id: str) -> StoredCampaign:
        """A campaign, without reading its journal yet. Raises `Missing`, `Damaged` or `Newer`."""
        document = self._head(campaign_id)
        try:
            if read_format(document) < FORMAT:
                return self._migrate(campaign_id, document)
            head = Head.parse(document)
        except Newer:
            raise
        except Refused as cause:
            raise Damaged(f"This campaign's save is damaged. {cause}") from None
        page_keys, record_keys = head.page_keys(campaign_id), head.record_keys(campaign_id)
        pieces = set(piece_keys(self.store, campaign_id))
        if not pieces.issuperset(page_keys + record_keys) or head.undone > len(record_keys):
            raise Damaged
        pages = [Compressed("", partial(read_piece, self.store, key)) for key in page_keys]
        recent = [
            Compressed(checksum, partial(read_piece, self.store, key))
            for checksum, key in zip(head.recent, record_keys, strict=True)
        ]
        campaign = Campaign.resume(head.state, head.prefs, History(pages, recent, head.undone))
        stored = StoredCampaign(campaign_id, campaign, head)
        stored.listed, stored.saved = {*page_keys, *record_keys}, stored.snapshot()
        for key in self.store.under(prefix := summary_prefix(campaign_id, head.pages))[:1]:
            piece = Compressed(key.removeprefix(prefix), partial(read_piece, self.store, key))
            campaign.history.summary = Summary(head.pages, piece)
            stored.listed.add(key)
        return stored

    def _migrate(self, campaign_id: str, head: Document) -> StoredCampaign:
        index = Index.parse({key: head[key] for key in Index.model_fields if key in head})
        read = partial(read_piece, self.store)
        document = {key: value for key, value in head.items() if key not in Index.model_fields}
        document |= {
            "pages": list(map(read, index.page_keys(campaign_id))),
            "recent": list(map(read, index.record_keys(campaign_id))),
            "undone": index.undone,
        }
        save = migrated(document, index.format)
        pages, recent = (list(map(Compressed.of, part)) for part in (save.pages, save.recent))
        campaign = Campaign.resume(save.state, save.prefs, History(pages, recent, save.undone))
        stored = StoredCampaign(campaign_id, campaign, index)
        stored.listed = {*index.page_keys(campaign_id), *index.record_keys(campaign_id)}
        # At once, so that it happens once; and as the same revision, as a kept screen still fits.
        self._write(stored, stored.revision)
        return stored

    def add(self, campaign: Campaign) -> StoredCampaign:
        """Store a campaign beside the others. An imported one's live table starts closed."""
        campaign.set_prefs(live=campaign.prefs.live.but(open=False))
        stored = StoredCampaign(os.urandom(4).hex(), campaign, None)
        self.save(stored)
        return stored

    def add_copy(self, campaign: Campaign, word: str, *, always: bool = False) -> StoredCampaign:
        """Store a campaign under a name that no other has, such as "Tuesday (imported 2)"."""
        taken = {summary.name.casefold() for summary in self.summaries() if not summary.deleted}
        state = campaign.state
        numbered = (f"{state.name[:100]} ({word}{f' {n}' if n > 1 else ''})" for n in count(1))
        names = chain([] if always else [state.name], numbered)
        name = next(name for name in names if name.casefold() not in taken)
        if name != state.name:  # not as an event, which would end what waits for redo
            campaign.history.rename_campaign(name)
            campaign = Campaign.resume(state.but(name=name), campaign.prefs, campaign.history)
        return self.add(campaign)

    def save(self, stored: StoredCampaign) -> None:
        """Store whatever has changed."""
        if stored.saved != stored.snapshot():
            self._write(stored, stored.revision + 1)

    def _write(self, stored: StoredCampaign, revision: int) -> None:
        campaign, history, group = stored.campaign, stored.campaign.history, head_key(stored.id)
        head = Head(
            format=FORMAT,
            revision=revision,
            deleted=stored.deleted,
            pages=len(history.pages),
            recent=tuple(record.name for record in history.recent),
            undone=history.undone,
            state=campaign.state,
            prefs=campaign.prefs,
        )
        keys = head.page_keys(stored.id) + head.record_keys(stored.id)
        pieces = dict(zip(keys, history.pages + history.recent, strict=True))
        withheld = stored.withheld_piece()
        pieces[withheld_prefix(stored.id) + withheld.name] = withheld
        if summary := stored.summary_piece():
            pieces[summary_prefix(stored.id, head.pages) + summary.name] = summary
        present = stored.listed if stored.swept else set(piece_keys(self.store, stored.id))
        writes = [
            (key, text)
            for key, piece in pieces.items()
            if key not in stored.listed
            and (text := two_to_a_character(piece.packed())) != self.store.get(key)
        ]
        writes.append((group, head.model_dump_json()))
        for key, value in (*writes, *((key, None) for key in sorted(present - pieces.keys()))):
            self.store.put(group, key, value)
        stored.revision, stored.listed, stored.swept = revision, set(pieces), True
        stored.saved = stored.snapshot()

    def erase(self, campaign_id: str) -> None:
        """Remove a campaign for good. The head goes first, so that half of one is never seen."""
        for key in (head_key(campaign_id), *piece_keys(self.store, campaign_id)):
            self.store.put(head_key(campaign_id), key, None)
        for key in self.store.under(draft_prefix(campaign_id)):
            self.store.put(key, key, None)

    def raw(self, campaign_id: str) -> dict[str, str]:
        """A campaign's keys and values, exactly as stored."""
        keys = (head_key(campaign_id), *piece_keys(self.store, campaign_id))
        return {key: self.store.get(key) or "" for key in keys}
