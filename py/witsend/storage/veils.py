"""The lines and veils of every campaign in this browser, for screens that belong to none."""

from contextlib import suppress

from witsend.base.errors import Refused
from witsend.engine.house import House
from witsend.engine.tables import THEMES
from witsend.storage.layout import campaign_ids, head_key, read_head
from witsend.storage.store import Store


def all_veils(store: Store) -> House:
    """The tables as they ship, without whatever any campaign has switched off."""
    themes: set[object] = set()
    rows: set[str] = set()
    for campaign_id in campaign_ids(store):
        with suppress(Refused, LookupError, TypeError):  # a damaged save has its own screen
            head = read_head(store.get(head_key(campaign_id)) or "")
            if head["deleted"] is None:
                themes.update(head["state"]["house"]["themes_off"])
                rows.update(map(str, head["state"]["house"]["rows_off"]))
    # Skip validation: together the veils may empty a table, but nothing is rolled here.
    return House().but(themes_off=tuple(t for t in THEMES if t in themes), rows_off=tuple(rows))
