"""A GM's tab that hosts a live table, with no browser."""

from support.web import NOW, Tab, store
from witsend.players.seats import topic_of
from witsend.web.visit import Request

SITE = "https://example.org/wits-end/"


class Host(Tab):
    """A tab on a published site, which also plays the part of the hosting script."""

    relay = "wss://relay.example/mqtt"

    def __init__(self, storage=None):
        super().__init__(storage)
        handle = self.app.handle
        self.app.handle = lambda request: handle(request._replace(site=SITE, relay=self.relay))
        self.have, self.campaign_id = {}, ""

    @classmethod
    def at_players(cls, campaign):
        tab = cls.holding(campaign).get("~/players")
        tab.campaign_id = tab.base.split("/")[2]
        return tab

    def exchange(self, url="table", **brought):
        live = {"campaign": self.campaign_id, "link": "connected", "address": "", "have": self.have}
        response = self.app.handle(Request("LIVE", url, now=NOW, live=live | brought))
        store(self.storage, [write for group in response["writes"].values() for write in group])
        self.have |= {topic: one["digest"] for topic, one in response.get("views", {}).items()}
        return response

    @property
    def played(self):
        return self.app.open(self.campaign_id).campaign

    def who(self, name):
        return next(one.id for one in self.played.state.characters if one.name == name)

    def topic(self, name):
        return topic_of(self.played.prefs.live.seat(name and self.who(name)).key)

    def answer(self, name, given):
        (question,) = self.played.view(self.who(name))["questions"]
        answers = [{"id": question["id"], "given": given, "attempt": "1"}]
        return self.exchange(answers={self.topic(name): answers})

    def check(self):
        return self.get("~/check").submit("/check", {"_loss": "1/4"})
