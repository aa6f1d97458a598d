"""Small games written as text, each with one character."""

from textwrap import dedent, indent

from support.playing import Solo
from witsend import Campaign

HEAD = """\
game Test
stat Will: 0 to 20, usually 10
meter Sanity: starts at 50, falls from 60 to 0
counter Tally
condition Dazed: cannot act
  "Stares."
condition Scarred: lasting
"""


def game_text(check='say "Boo."', more=""):
    """`HEAD`, a check with these steps, and more declarations. The steps begin on line 9."""
    return f"{HEAD}check:\n{indent(dedent(check).strip(), '  ')}\n{dedent(more)}"


class Playing(Solo):
    def __init__(self, text, **inputs):
        self.campaign = Campaign("Test", seed=1)
        self.game = self.campaign.add_game(text)
        self.id = self.campaign.add(self.game, name="Sam", **inputs)

    def odds(self, action="check", /, **given):
        return self.campaign.odds(self.id, action, **given)

    @property
    def story(self):
        """The last entry's steps."""
        return [step.text for part in self.campaign.journal[-1].parts for step in part.steps]


def playing(check='say "Boo."', more="", **inputs):
    return Playing(game_text(check, more), **inputs)
