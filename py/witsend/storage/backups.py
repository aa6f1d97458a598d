"""Backup files in and out, the raw rescue file included."""

import json
from collections.abc import Mapping

from witsend.campaign import Campaign
from witsend.campaign.parcel import Damaged
from witsend.campaign.save import APP, Document, read_document, read_saves
from witsend.errors import Refused
from witsend.storage.layout import campaign_ids
from witsend.storage.salvage import salvage
from witsend.storage.sharing import where_it_belongs
from witsend.storage.shelf import Shelf
from witsend.storage.store import Store


def write_rescue(keys: Mapping[str, str]) -> str:
    """Stored keys as they are. The page writes the same file when Python cannot start."""
    return json.dumps({"app": APP, "kind": "rescue", "format": 1, "keys": keys})


def read_backup(data: str | bytes) -> list[Campaign]:
    """Every campaign in a backup or a rescue file, each checked through."""
    document = read_document(data)
    if document.get("kind") == "rescue":
        return _rescued(document)
    if document.get("kind") != "backup":
        raise Refused(where_it_belongs(document))
    return [Campaign.restore(save) for save in read_saves(document)]


def _rescued(document: Document) -> list[Campaign]:
    keys = document.get("keys")
    if not isinstance(keys, dict) or not all(isinstance(value, str) for value in keys.values()):
        raise Refused("That rescue file is damaged: its keys cannot be read.")
    shelf, campaigns = Shelf(Store(keys)), []
    for campaign_id in campaign_ids(shelf.store):
        try:
            campaigns.append(Campaign.restore(shelf.open(campaign_id).campaign.save()))
        except Damaged:
            campaigns.append(salvage(shelf.store, campaign_id).campaign())
    if not campaigns:
        raise Refused("That rescue file holds no campaigns.")
    return campaigns
