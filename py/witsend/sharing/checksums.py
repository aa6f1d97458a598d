"""Checksums of a character's sheet, by which two copies tell what each has had from the other."""

import json
import zlib
from typing import Any

from witsend.campaign.state import Character
from witsend.engine.mind import Mind


def checksum(character: Character) -> str:
    """A checksum of a character's name and mind."""
    return checksum_of(character.name, mind_json(character.mind))


def mind_json(mind: Mind) -> dict[str, Any]:
    """The part of a mind that is the same in every copy."""
    return mind.model_dump(mode="json", exclude={"serial"}, exclude_defaults=True)


def checksum_of(name: str, mind: dict[str, Any]) -> str:
    """A checksum of a name and a mind's JSON."""
    return f"{zlib.crc32(json.dumps([name, mind], sort_keys=True).encode()):08x}"
