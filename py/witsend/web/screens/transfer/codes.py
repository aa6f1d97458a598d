"""The codes by which a campaign goes from one device to another."""

import re
import secrets

from witsend.base.errors import Refused

LIFETIME = 600  # seconds
OWN_RELAY = "R"  # added to a code that is offered on a relay of the GM's own
_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32, which has no look-alikes
_LENGTH = 12  # 60 bits, which must resist guessing only while the code is offered
_LOOK_ALIKES = str.maketrans("OIL", "011")


def new_code(*, own_relay: bool) -> str:
    """A code such as `K7QM-2XPD-94TH`."""
    letters = "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))
    return read_code(letters + OWN_RELAY * own_relay)


def read_code(typed: str) -> str:
    """A code as it is shown, whatever its case, spaces, dashes and look-alike letters."""
    letters = re.sub(r"[\W_]", "", typed.upper()).translate(_LOOK_ALIKES)
    if not re.fullmatch(rf"[{_LETTERS}]{{{_LENGTH}}}{OWN_RELAY}?", letters):
        raise Refused("A code has three groups of four, like K7QM-2XPD-94TH.", "code")
    return "-".join(re.findall(".{1,4}", letters))
