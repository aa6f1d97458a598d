"""Runs in the bundle alone: starts the app, and rolls a check in each game."""

import sys

from witsend.engine.games import GAMES
from witsend.web.screens.party.warm_up import warm_up

list(warm_up(GAMES))
files = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
compiled_here = [file for file in files if file.startswith("/python/") and file.endswith(".py")]
print("Compiled from source:", compiled_here)
