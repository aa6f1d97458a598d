"""A campaign without a game of its own never loads the reader."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
PLAY = """
import sys
sys.path[:0] = ["py", "tests"]
from support.web import Tab
from witsend import Campaign, starters

assert len(starters()) == 5
campaign = Campaign("Tuesday")
who = campaign.add("traveller", end=8)
campaign.act(who, "check", loss="1/1d6")
campaign.odds(who, "check", loss="1/1d6")
campaign.advance(days=1)
campaign.view(who)
tab = Tab.holding(Campaign.load(campaign.export()))
for screen in ("/home/new", "~/add", "~/check", "~/house", "~/games", f"~/character/{who}"):
    assert tab.get(screen).text
print(*sorted(name for name in sys.modules if name.startswith("witsend.rules_text.")))
"""


def test_only_the_list_of_starters_is_loaded():
    played = subprocess.run(
        [sys.executable, "-c", PLAY], cwd=ROOT, capture_output=True, text=True, check=False
    )
    assert (played.stderr, played.stdout.split()) == ("", ["witsend.rules_text.starters"])
