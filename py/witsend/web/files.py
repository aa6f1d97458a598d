"""Files for the user to take away, and files they bring."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager

from witsend.base.errors import Refused
from witsend.web.visit import File, Visit

_TYPES = {"json": "application/json", "csv": "text/csv", "md": "text/markdown", "txt": "text/plain"}


def offer(visit: Visit, title: str, ending: str, text: str, done: str = "") -> File:
    """A file named for its title and the local date, delivered as the form's `_how` says."""
    words = "-".join(re.findall(r"\w+", title.lower()))[:60] or "wits-end"
    name = f"{words}-{time.strftime('%Y-%m-%d', time.localtime(visit.request.now))}.{ending}"
    how = visit.form.value("_how")
    if how == "share":
        return File(name, _TYPES[ending], text, "share", done)
    return File(name, _TYPES[ending], text, "copy" if how == "copy" else "download", done)


@contextmanager
def blaming_the_upload(visit: Visit) -> Iterator[None]:
    """Put any refusal beside the chosen `file`, or else the pasted `text`."""
    try:
        yield
    except Refused as refused:
        raise Refused(str(refused), "text" if visit.request.upload is None else "file") from None


def uploaded(visit: Visit) -> str | bytes:
    """The chosen `file`, or else the pasted `text`."""
    if visit.request.upload is not None:
        return visit.request.upload
    if not visit.form.value("text").strip():
        raise Refused("Choose a file, or paste its text.", "text")
    return visit.form.value("text")
