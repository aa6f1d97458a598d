"""One character in a new campaign, for tests of the rules."""

from support.games import campaign_for


class Solo:
    def __init__(self, system, options=None, seed=1, **inputs):
        self.campaign = campaign_for(system, "Test", options and {system: options}, seed=seed)
        self.id = self.campaign.add(system, name="Sam", **inputs)

    def act(self, action, /, **given):
        return self.campaign.act(self.id, action, **given)

    def __getitem__(self, name):
        return self.campaign.sheet(self.id)[name]

    @property
    def mind(self):
        return self.campaign.state.character(self.id).mind

    def has(self, kind):
        return kind in self["conditions"]
