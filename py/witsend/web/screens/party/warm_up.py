"""While the GM looks at the party, a sample party meets a horror out of sight.

That loads the screens, schemas and odds that a check needs, so the first real one is as quick
as the rest. Start-up could not afford to.
"""

from collections.abc import Iterable
from functools import cache

from witsend.web.app import App
from witsend.web.memory import Job
from witsend.web.visit import Request


def warm_up(systems: Iterable[str]) -> Job:
    """A job that draws nothing. If a tap overtakes it, the next one goes on from there."""
    for system_id in systems:
        while next(_sample_check(system_id), None) is not None:
            yield {}


@cache
def _sample_check(system_id: str) -> Job:
    app = App({})
    party = app.handle(Request("POST", "/home/sample", (("sample", system_id),)))["url"]
    yield {}
    horror = app.open(party.rpartition("/")[2]).campaign.state.horrors[0]
    app.handle(Request("GET", f"{party}/check?horror={horror.id}"))
    yield {}
    while app.handle(Request("MORE", ""))["more"]:
        yield {}
    fields = tuple(
        (f"{system_id}.{name}", str(value))
        for name, value in horror.checks[system_id].items()
        if not isinstance(value, list)
    )
    app.handle(Request("POST", f"{party}/check", (*fields, ("dice", "check")), page=party))
    yield {}
    app.handle(Request("POST", f"{party}/ask/rest", page=party))
