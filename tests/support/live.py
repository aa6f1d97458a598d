"""A GM and players at a live table, each in a browser profile with its own line to the broker."""

from contextlib import ExitStack, closing, contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect

from support.browser import PATIENCE, PHONE, at_the_table
from support.relays import Broker, Line, client, own_relay
from witsend.site.server import serving
from witsend.storage.campaigns import CampaignStorage
from witsend.storage.store import Store
from witsend.web.live.hosting import hosts_key

_LOSE = """(text) => {
    window.realSend ??= WebSocket.prototype.send
    WebSocket.prototype.send = function (packet) {
        const lost = text !== null && new TextDecoder().decode(packet).includes(text)
        if (!lost) realSend.call(this, packet)
    }
}"""


class Device:
    """A browser profile. `gm` drives its page, whichever page that is."""

    def __init__(self, gm, line):
        self.gm, self.page, self.line = gm, gm.page, line
        self.sockets, self.frames = [], []
        self.page.on("websocket", self._watch)

    def _watch(self, socket):
        self.sockets.append(socket)
        for event in ("framesent", "framereceived"):
            socket.on(event, self._note)

    def _note(self, frame):
        self.frames.append(frame)

    def sleep(self):
        """As a phone does: its connection drops, and its page is frozen."""
        self.line.cut()
        self._live("frozen")

    def wake(self):
        self._live("active")
        self.reconnect()

    def reconnect(self):
        self.line.up = True
        self.page.evaluate("dispatchEvent(new Event('online'))")

    def _live(self, state):
        session = self.page.context.new_cdp_session(self.page)
        session.send("Page.setWebLifecycleState", {"state": state})

    def pass_time(self, seconds):
        """Runs the page's clock on, a second at a time, so that the relay can answer meanwhile."""
        for _ in range(seconds):
            self.page.clock.run_for(1000)
            self.page.wait_for_timeout(10)
        return self

    def lose(self, text):
        """From now on, the packets that the page sends with this text in them never arrive."""
        self.page.evaluate(_LOSE, text)

    # A player's side

    def join(self, link):
        """Every device has a port of its own, so only the link's path and fragment are used."""
        parts = urlsplit(link)
        self.page.goto("about:blank")
        self.page.goto(f"{self.gm.url}{parts.path.rpartition('/')[2]}#{parts.fragment}")
        return self

    def says(self, status):
        expect(self.page.locator("#status")).to_have_text(status)
        return self

    def shows(self, text, within="main"):
        expect(self.page.locator(within)).to_contain_text(text)
        return self

    @property
    def asked(self):
        return self.page.locator(".seat-question")

    def question(self):
        """The id of the first question, once there is one."""
        return self.asked.first.get_attribute("id").removeprefix("q-")

    def enter(self, shown):
        self.asked.first.get_by_role("textbox").fill(str(shown))
        self.asked.first.get_by_role("button", name="Enter").click()
        return self

    def press(self, name, within=None):
        """By keyboard, which the guard against double taps leaves alone."""
        (within or self.page).get_by_role("button", name=name, exact=True).first.press("Enter")
        return self

    def settled(self):
        """Until the GM's app has replied to every answer."""
        expect(self.page.locator(".sent")).to_have_count(0)
        return self


class Table(ExitStack):
    """The devices, and the broker that they share."""

    def __init__(self, browser, files, hostname="127.0.0.1", broker=own_relay, **options):
        super().__init__()
        self.browser, self.files, self.hostname, self.devices = browser, files, hostname, []
        self.options = options  # for every browser profile
        self.broker = self.enter_context(Broker())
        self.broker.start(broker)
        self.host = self.device()
        self.gm = self.host.gm

    def device(self, viewport=PHONE, **options):
        line = self.enter_context(closing(Line(self.broker)))
        server = self.enter_context(serving(self.files, prefix="/wits-end/"))
        server.relay_port = line.port
        url = server.url.replace("127.0.0.1", self.hostname)
        # Drawn without a graphics card, each phone's flame takes a tenth of a processor.
        options = {"reduced_motion": "reduce", **self.options, **options}
        gm = self.enter_context(at_the_table(self.browser, url, viewport, **options))
        self.devices.append(Device(gm, line))
        self.devices[-1].server = server
        return self.devices[-1]

    def open(self, campaign):
        """The GM imports a campaign, and opens its table."""
        self.gm.open().load(campaign).go("/players").tap("Open the table")
        return self.connected()

    def connected(self):
        self.gm.go("/players").page.wait_for_selector("[data-shows-phones=hosting]")
        return self

    def link(self, who):
        return self.gm.go(f"/players/seat/{who}").field("The link").input_value()

    def seat(self, who, **options):
        return self.device(**options).join(self.link(who)).says("Live")

    def until(self, condition):
        for _ in range(PATIENCE // 25):
            if condition():
                return
            self.gm.page.wait_for_timeout(25)
        raise AssertionError("That never came true.")

    def stored(self):
        """The campaign as the GM's browser has stored it."""
        storage = CampaignStorage(Store(self.gm.page.evaluate("({ ...localStorage })")))
        (summary,) = storage.summaries()
        return storage.open(summary.id).campaign

    def client(self, *more_keys, campaign=None):
        """A client of the tests' own, which hears all of the table's topics."""
        campaign = campaign or self.stored()
        live = campaign.prefs.live
        keys = [*(seat.key for seat in live.seats), *live.revoked, live.host_key, *more_keys]
        return client(self.broker.port, [*keys, hosts_key(campaign)])

    def key(self, who):
        return self.stored().prefs.live.seat(who).key


@contextmanager
def live_table(browser, files, **options):
    """No WebSocket may lead anywhere but to this computer."""
    with Table(browser, files, **options) as table:
        yield table
    hosts = {urlsplit(one.url).hostname for device in table.devices for one in device.sockets}
    assert hosts <= {"127.0.0.1", table.hostname}
