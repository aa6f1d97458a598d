"""One request from the page, and what a screen can answer with."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple, TypeVar
from urllib.parse import parse_qsl
from zlib import crc32

from witsend.api import Campaign
from witsend.base.errors import Refused
from witsend.storage.campaigns import StoredCampaign
from witsend.web.forms import Form
from witsend.web.memory import Job, Memory

Fields = tuple[tuple[str, str], ...]


class Request(NamedTuple):
    """What the page sends. A GET with fields draws a half-filled form again."""

    method: str
    url: str
    fields: Fields = ()
    page: str = "/"  # the screen that a POST came from
    revision: str = ""  # of the campaign, as that screen showed it
    now: int = 0  # real time, in seconds since 1970
    upload: bytes | None = None
    site: str = ""  # the address of the page, for links to it
    others: Fields = ()  # what the GM has changed on the screen's other forms
    relay: str = ""  # the site's own, for the live table
    live: Mapping[str, object] = {}  # what the method `LIVE` brings
    wide: bool = False  # the window has room for a second column
    accepts_part: bool = False  # a long screen may come in part; the page then asks for all of it

    def leading_to(self, url: str, fields: Fields = ()) -> "Request":
        """The GET of a screen to show in answer to this request."""
        shown = Request("GET", url, fields, now=self.now, site=self.site, wide=self.wide)
        return shown._replace(accepts_part=self.accepts_part and url != self.page)


class Screen(NamedTuple):
    """A template to draw. A `job` then runs in slices, until it ends or a tap overtakes it."""

    template: str
    title: str
    values: Mapping[str, object] = {}
    job: Job | None = None
    say: str = ""  # for screen readers
    partial: bool = False  # only its top is drawn, to be painted sooner
    about: object = None  # what its forms are for, where one address can show different things


class Go(NamedTuple):
    """Show another screen, with a toast. Its form starts from `draft`."""

    url: str
    message: str = ""
    draft: Fields = ()


class File(NamedTuple):
    """Text for the user to take away. The page posts to `done` once they have it."""

    name: str
    type: str
    text: str
    how: Literal["download", "share", "copy"] = "download"
    done: str = ""


Handler = Callable[..., Screen | Go | File]
Routed = TypeVar("Routed", bound=Handler)


class Routes:
    """A module's handlers. Each `*` in a pattern is passed on as an argument."""

    def __init__(self) -> None:
        self._handlers: list[tuple[str, list[str], Handler]] = []

    def get(self, pattern: str) -> Callable[[Routed], Routed]:
        """Register a screen. `~` stands for the campaign's address."""
        return self._register("GET", pattern)

    def post(self, pattern: str) -> Callable[[Routed], Routed]:
        """Register an action. If it is refused, the screen it came from shows why."""
        return self._register("POST", pattern)

    def _register(self, method: str, pattern: str) -> Callable[[Routed], Routed]:
        def register(handler: Routed) -> Routed:
            self._handlers.append((method, pattern.strip("/").split("/"), handler))
            return handler

        return register

    def match(self, method: str, path: list[str]) -> tuple[Handler, list[str]] | None:
        """The handler for a path, and its arguments."""
        for its_method, pattern, handler in self._handlers:
            if its_method == method and len(pattern) == len(path):
                pairs = list(zip(pattern, path, strict=True))
                if all(wanted in ("*", part) for wanted, part in pairs):
                    return handler, [part for wanted, part in pairs if wanted == "*"]
        return None


class Visit:
    """What a handler works with."""

    def __init__(self, app: Memory, request: Request) -> None:
        self.app = app
        self.request = request
        address, _, query = request.url.partition("?")
        self.path = address.strip("/").split("/")
        self.query = dict(parse_qsl(query))
        self.campaign_id = ""
        if self.path[0] == "c" and len(self.path) > 1:
            self.campaign_id, self.path = self.path[1], ["~", *self.path[2:]]
        self.form = Form(request.fields)
        self._read: list[Form] = [self.form]

    @property
    def stored(self) -> StoredCampaign:
        """The campaign in the address, as stored."""
        return self.app.open(self.campaign_id)

    @property
    def campaign(self) -> Campaign:
        """The campaign in the address."""
        return self.stored.campaign

    @property
    def base(self) -> str:
        """The campaign's address."""
        return f"/c/{self.campaign_id}"

    def draft_key(self, screen: Screen) -> str:
        """Where the page keeps what is typed on a screen: by its path, and what it is about."""
        path, _, query = self.request.url.partition("?")
        return f"{path}?{crc32(ascii(query if screen.about is None else screen.about).encode()):x}"

    def go(self, path: str = "", message: str = "") -> Go:
        """Go to one of this campaign's screens."""
        return Go(self.base + path, message)

    def stay(self, message: str = "") -> Go:
        """Stay on the screen that this came from. Its other forms keep what the GM has chosen."""
        return Go(self.request.page, message)

    def fields(self, prefix: str) -> Form:
        """Part of the form, on which any refusal is also blamed."""
        self._read.append(self.form.at(prefix))
        return self._read[-1]

    def blame(self, refused: Refused) -> None:
        """Put a refusal's reasons beside the fields that were read for the character concerned."""
        others: set[str] = set()
        if refused.who and self.campaign_id:
            state = self.campaign.state
            others = {name for one in state.characters for name in (one.id, one.system)}
            others -= {refused.who, state.character(refused.who).system}
        for form in self._read:
            if not others & set(form.prefix.split(".")):
                form.blame(refused)
