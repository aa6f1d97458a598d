"""Runs in the bundle alone: starts on each stored campaign, rolls a check and opens a sheet."""

import json
import sys

compiled = []
sys.addaudithook(lambda event, given: compiled.append(given[1]) if event == "compile" else None)

from witsend.web.app import App, Request  # noqa: E402 - the hook comes first


def ask(*request, **details):
    response = app.handle(Request(*request, **details))
    while app.handle(Request("MORE", ""))["more"]:
        pass
    return response["url"]


items, checks = json.loads(sys.argv[1])
app = App(items)
ask("GET", "/")
for party, fields in checks.items():
    ask("GET", party)
    ask("GET", f"{party}/check")
    assert ask("POST", f"{party}/check", fields, page=party) == f"{party}/ask"
    assert ask("POST", f"{party}/ask/rest", page=party).startswith(f"{party}/entry/")
    ask("POST", f"{party}/clock/round", page=party)
    ask("GET", f"{party}/character/{app.open(party[3:]).campaign.state.party[0].id}")

print("Compiled from source:", [name for name in compiled if str(name).endswith(".py")])
