"""Where a campaign's unsaved tables lie in storage. They are no part of its save."""

from witsend.storage.store import PREFIX


def draft_prefix(campaign_id: str) -> str:
    """How the key of each of a campaign's drafts starts."""
    return f"{PREFIX}draft:{campaign_id}:"
