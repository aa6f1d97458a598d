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
from witsend.campaign.live.seating import close_table
from witsend.campaign.saves.opening import from_parts, from_save
from witsend.campaign.saves.save import FORMAT, Document, Newer, migrated, read_format
from witsend.campaign.saves.since_backup import SinceBackup
from witsend.engine.games import GAMES
from witsend.storage.draft_keys import draft_prefix
from witsend.storage.layout import (
    Head,
    Index,
    Replaced,
    campaign_ids,
    head_copies,
    head_copy,
    head_key,
    piece_keys,
    read_head,
    read_piece,
    save_json,
    summary_prefix,
    two_to_a_character,
    with_checksum,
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
    replaced: Replaced | None = None
    since_backup: SinceBackup = SinceBackup(0, 0)


class StoredCampaign:
    """An open campaign, and what of it is stored."""

    def __init__(self, campaign_id: str, campaign: Campaign, index: Index | None) -> None:
        self.id = campaign_id
        self.campaign = campaign
        self.revision = index.revision if index else 0
        self.deleted = index.deleted if index else None
        self.replaced = index.replaced if index else None
        # The pieces that the stored head needs.
        self.listed = {*index.page_keys(self.id), *index.record_keys(self.id)} if index else set()
        self.swept = False  # unlisted pieces have been removed
        self.head_copy = ""  # the key of the stored head's copy
        self.saved: tuple[object, ...] = ()

    def has_new_entries(self) -> bool:
        """Whether the journal has gained an entry since it was stored."""
        return bool(self.saved) and self.saved[2] is not self.campaign.history.recent

    def summary_piece(self) -> Compressed | None:
        """The summary of the journal's pages, made again only when there is a new one."""
        history = self.campaign.history
        if history.summary.pages != len(history.pages):
            from witsend.campaign.madness.scars import summarize_pages

            summarize_pages(self.campaign)
        return history.summary.piece

    def snapshot(self) -> tuple[object, ...]:
        """A value that changes whenever there is something to save."""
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
                replaced=head.get("replaced"),
                since_backup=SinceBackup.between(
                    head["prefs"].get("backed_up_to"), int(state["session"]), Index.of(head).entries
                ),
            )
        except (Refused, LookupError, TypeError, ValueError):
            name = campaign_name(self.store.get(head_key(campaign_id)) or "")
            return CampaignSummary(campaign_id, name or "Unreadable campaign", readable=False)

    def _head(self, campaign_id: str) -> Document:
        text = self.store.get(head_key(campaign_id))
        if text is None:
            raise Missing("That campaign is not in this browser.")
        return read_head(text)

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
        history = self._history(campaign_id, head)
        campaign = from_parts(Campaign, head.state, head.prefs, history, head.line)
        stored = StoredCampaign(campaign_id, campaign, head)
        stored.saved = stored.snapshot()
        copies = head_copies(self.store, campaign_id)
        stored.head_copy = next((key for key in copies if copies[key] == head.revision), "")
        for key in self.store.under(prefix := summary_prefix(campaign_id, head.pages))[:1]:
            piece = Compressed(key.removeprefix(prefix), partial(read_piece, self.store, key))
            history.summary = Summary(head.pages, piece)
            stored.listed.add(key)
        return stored

    def _history(self, campaign_id: str, index: Index) -> History:
        """The journal that a head lists. Each piece is read only when it is needed."""
        page_keys, record_keys = index.page_keys(campaign_id), index.record_keys(campaign_id)
        pieces = set(piece_keys(self.store, campaign_id))
        if not pieces.issuperset(page_keys + record_keys) or index.undone > len(record_keys):
            raise Damaged
        pages = [Compressed("", partial(read_piece, self.store, key)) for key in page_keys]
        recent = [
            Compressed(checksum, partial(read_piece, self.store, key))
            for checksum, key in zip(index.recent, record_keys, strict=True)
        ]
        return History(pages, recent, index.undone)

    def _migrate(self, campaign_id: str, head: Document) -> StoredCampaign:
        index = Index.of(head)
        save = migrated(save_json(head, self._history(campaign_id, index)), index.format)
        stored = StoredCampaign(campaign_id, from_save(Campaign, save, check=False), index)
        # Store it now, so that it is migrated only once. Keep its revision, so that the cached
        # screen stays valid.
        self._write(stored, stored.revision)
        return stored

    def add(self, campaign: Campaign) -> StoredCampaign:
        """Store a campaign beside the others. An imported one's live table starts closed."""
        close_table(campaign)
        stored = StoredCampaign(os.urandom(4).hex(), campaign, None)
        self.save(stored)
        return stored

    def add_copy(self, campaign: Campaign, word: str, *, always: bool = False) -> StoredCampaign:
        """Store a campaign under a name that no other has, such as "Tuesday (imported 2)"."""
        return self.add(self._named_apart(campaign, word, always=always))

    def _named_apart(self, campaign: Campaign, word: str, *, always: bool = False) -> Campaign:
        taken = {summary.name.casefold() for summary in self.summaries() if not summary.deleted}
        state, history = campaign.state, campaign.history
        numbered = (f"{state.name[:100]} ({word}{f' {n}' if n > 1 else ''})" for n in count(1))
        names = chain([] if always else [state.name], numbered)
        name = next(name for name in names if name.casefold() not in taken)
        if name == state.name:
            return campaign
        line = campaign.line
        history.rename_campaign(name)  # an event would clear what waits for redo
        return from_parts(Campaign, state.but(name=name), campaign.prefs, history, line)

    def replace(self, old: StoredCampaign, campaign: Campaign) -> StoredCampaign:
        """Store a campaign in place of one that is marked as deleted, and give it its drafts.

        All the writes are one group, so that if there is no room the old one stays where it was.
        """
        stored = self.add(campaign)
        group = head_key(stored.id)
        self._write(old, old.revision + 1, group)
        for key in self.store.under(prefix := draft_prefix(old.id)):
            moved = draft_prefix(stored.id) + key.removeprefix(prefix)
            self.store.put(group, moved, self.store.get(key))
            self.store.put(group, key, None)
        return stored

    def bring_back(self, stored: StoredCampaign) -> None:
        """Undelete a campaign. One that an import replaced gets a name of its own."""
        if stored.replaced:
            stored.campaign = self._named_apart(stored.campaign, "brought back")
        stored.deleted = stored.replaced = None

    def save(self, stored: StoredCampaign) -> None:
        """Store whatever has changed."""
        if stored.saved != stored.snapshot():
            self._write(stored, stored.revision + 1)

    def _write(self, stored: StoredCampaign, revision: int, group: str = "") -> None:
        campaign, history = stored.campaign, stored.campaign.history
        head = Head(
            format=FORMAT,
            revision=revision,
            deleted=stored.deleted,
            replaced=stored.replaced,
            pages=len(history.pages),
            recent=tuple(record.name for record in history.recent),
            undone=history.undone,
            state=campaign.state,
            prefs=campaign.prefs,
            line=campaign.line,
        )
        head_text = with_checksum(head.model_dump_json())
        keys = head.page_keys(stored.id) + head.record_keys(stored.id)
        pieces = dict(zip(keys, history.pages + history.recent, strict=True))
        copy_key, pieces[copy_key] = head_copy(stored.id, revision, head_text)
        if summary := stored.summary_piece():
            pieces[summary_prefix(stored.id, head.pages) + summary.name] = summary
        present = stored.listed if stored.swept else set(piece_keys(self.store, stored.id))
        writes = [
            (key, text)
            for key, piece in pieces.items()
            if key not in stored.listed
            and (text := two_to_a_character(piece.packed())) != self.store.get(key)
        ]
        writes.append((head_key(stored.id), head_text))
        kept = {*pieces, stored.head_copy} - {""}
        for key, value in (*writes, *((key, None) for key in sorted(present - kept))):
            self.store.put(group or head_key(stored.id), key, value)
        stored.revision, stored.listed, stored.swept = revision, kept, True
        stored.head_copy, stored.saved = copy_key, stored.snapshot()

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
