"""Reading backup files and rescue files, and writing rescue files."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from pydantic_core import from_json

from witsend.api import Campaign
from witsend.base.errors import Refused
from witsend.campaign.journal.compressed import Damaged
from witsend.campaign.saves.opening import from_save, save_of
from witsend.campaign.saves.save import (
    APP,
    MOST_CAMPAIGNS,
    CutShort,
    Document,
    Newer,
    NotJson,
    campaigns_in,
    json_text,
    migrated,
    read_document,
    read_format,
)
from witsend.sharing.files import where_it_belongs
from witsend.storage.campaigns import CampaignStorage, campaign_name
from witsend.storage.recovery import recover
from witsend.storage.store import Store

_MOST_KEYS = 100_000
_ENVELOPE = re.compile(rf'\{{\s*"app":\s*"{APP}",\s*"kind":\s*"backup",\s*"format":\s*(\d{{1,5}}),')
_CAMPAIGN_START = re.compile(r'(?=\{\s*"state":)')
_CAMPAIGN_END = re.compile(r'"undone":\s*\d+\s*\}')


class Importable(NamedTuple):
    """A campaign in a file that has passed every check."""

    campaign: Campaign
    deleted: bool = False  # it was deleted when the rescue file was made
    losses: Sequence[str] | None = None  # if it is recovered from a damaged save


class Unreadable(NamedTuple):
    """A campaign in a file that cannot be imported."""

    name: str  # empty if even that is lost
    cause: str


class BackupContents(NamedTuple):
    """What a file holds."""

    importable: list[Importable]
    unreadable: list[Unreadable]
    from_file: bool = True  # False if it came straight from another device

    @property
    def campaigns(self) -> list[Campaign]:
        """Those that can be imported."""
        return [one.campaign for one in self.importable]


def write_rescue(keys: Mapping[str, str]) -> str:
    """Stored keys as they are. The page writes the same file when Python cannot start."""
    return json.dumps({"app": APP, "kind": "rescue", "format": 1, "keys": keys})


def read_backup(data: str | bytes) -> BackupContents:
    """The campaigns in a backup or a rescue file. It is refused only if none can be imported."""
    found = list(_read(data))
    unreadable = [one for one in found if isinstance(one, Unreadable)]
    if len(unreadable) == len(found):
        raise Refused(unreadable[0].cause if found else "That rescue file holds no campaigns.")
    return BackupContents([one for one in found if isinstance(one, Importable)], unreadable)


def _read(data: str | bytes) -> Iterator[Importable | Unreadable]:
    try:
        document = read_document(data)
    except NotJson as broken:
        found = list(_from_broken_json(json_text(data, errors="replace")))
        if not any(isinstance(one, Importable) for one in found):
            raise
        if isinstance(broken, CutShort):
            name = ""
            if isinstance(last := found[-1], Unreadable):
                name, found = last.name, found[:-1]
            found.append(Unreadable(name or "The rest of the file", str(broken)))
        yield from found
        return
    if document.get("kind") == "rescue":
        yield from _rescued(document)
    elif document.get("kind") == "backup":
        yield from (_checked(one, read_format(document)) for one in campaigns_in(document))
    else:
        raise Refused(where_it_belongs(document))


def _checked(saved: Any, format_number: int) -> Importable | Unreadable:
    try:
        return Importable(from_save(Campaign, migrated(saved, format_number)))
    except Refused as refused:
        name = ""
        with suppress(LookupError, TypeError):
            name = found[:120] if isinstance(found := saved["state"]["name"], str) else ""
        return Unreadable(name, str(refused))


def _from_broken_json(text: str) -> Iterator[Importable | Unreadable]:
    """Read each campaign of a damaged backup by itself, finding it by its first and last keys."""
    if not (envelope := _ENVELOPE.match(text)):
        return
    format_number = read_format({"format": int(envelope[1])})
    for stretch in _CAMPAIGN_START.split(text, MOST_CAMPAIGNS):
        ends = [end.end() for end in _CAMPAIGN_END.finditer(stretch)]
        own = stretch[: ends[0]] if ends else stretch
        if ends or _CAMPAIGN_START.match(stretch):
            try:
                # A letter that could not be decoded has been replaced.
                saved = None if "\ufffd" in own else from_json(own, allow_inf_nan=False)
            except (TypeError, ValueError):
                saved = None
            damaged = Unreadable(
                campaign_name(own), "That campaign is damaged: its text is broken."
            )
            yield _checked(saved, format_number) if saved else damaged
        yield from [Unreadable("", "That campaign is damaged: its start is lost.")] * len(ends[1:])


def _rescued(document: Document) -> Iterator[Importable | Unreadable]:
    keys = document.get("keys")
    if not isinstance(keys, dict) or not all(isinstance(value, str) for value in keys.values()):
        raise Refused("That rescue file is damaged: its keys cannot be read.")
    if len(keys) > _MOST_KEYS:
        raise Refused("That rescue file lists more than any browser holds.")
    by_campaign: dict[str, dict[str, str]] = {}
    for key, value in keys.items():
        by_campaign.setdefault(":".join(key.split(":")[:3]), {})[key] = value
    for own in by_campaign.values():
        storage = CampaignStorage(Store(dict(own)))
        for summary in storage.summaries():
            try:
                campaign = from_save(Campaign, save_of(storage.open(summary.id).campaign))
                yield Importable(campaign, summary.deleted)
            except Damaged:
                if found := recover(Store(own), summary.id):
                    yield Importable(found.campaign, summary.deleted, found.losses)
                else:
                    yield Unreadable(summary.name, "That campaign's save is damaged.")
            except Newer as newer:
                yield Unreadable(summary.name, str(newer))
