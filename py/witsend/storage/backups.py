"""Backup files in and out, the raw rescue file included."""

import json
from collections.abc import Mapping

from witsend.api import Campaign
from witsend.base.errors import Refused
from witsend.campaign.journal.compressed import Damaged
from witsend.campaign.save import APP, Document, read_document, read_saves
from witsend.sharing.files import where_it_belongs
from witsend.storage.campaigns import CampaignStorage
from witsend.storage.layout import campaign_ids
from witsend.storage.recovery import recover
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
    storage, campaigns = CampaignStorage(Store(keys)), []
    for campaign_id in campaign_ids(storage.store):
        try:
            campaigns.append(Campaign.restore(storage.open(campaign_id).campaign.save()))
        except Damaged:
            campaigns.append(recover(storage.store, campaign_id).campaign())
    if not campaigns:
        raise Refused("That rescue file holds no campaigns.")
    return campaigns
