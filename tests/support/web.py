"""The app without a browser: the page's side of the conversation, and its forms."""

import json
import re
from functools import cached_property
from html.parser import HTMLParser

from witsend.web.app import App
from witsend.web.visit import Request

NOW = 1_800_000_000


class Page(HTMLParser):
    """A screen's text, links and forms."""

    def __init__(self, html):
        super().__init__()
        self.words, self.links, self.forms, self.tags, self.revision = [], [], [], [], ""
        self._form = self._open = None
        self.feed(html)

    def handle_starttag(self, tag, pairs):
        attributes = dict(pairs)
        self.tags.append((tag, attributes))
        self.revision = attributes.get("data-revision", self.revision)
        name, value = attributes.get("name"), attributes.get("value") or ""
        if tag == "a":
            self.links.append(attributes["href"])
        elif tag == "form":
            self._form = {"action": attributes["action"][1:], "fields": []}
            self.forms.append(self._form)
        elif self._form is None:
            return
        elif tag == "input" and attributes["type"] != "file":
            if attributes["type"] not in ("checkbox", "radio") or "checked" in attributes:
                self._form["fields"].append([name, value])
        elif tag in ("select", "textarea"):
            self._open = [name, None if tag == "select" else ""]
            self._form["fields"].append(self._open)
        elif tag == "option" and (self._open[1] is None or "selected" in attributes):
            self._open[1] = value

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None

    def handle_data(self, data):
        self.words.append(data)
        if self._form and self.lasttag == "textarea" and self._open:
            self._open[1], self._open = data.removeprefix("\n"), None


class Tab:
    """Applies the app's writes to `storage`, as the page does to localStorage."""

    def __init__(self, storage=None):
        self.storage = {} if storage is None else storage
        self.app = App(dict(self.storage))
        self.url, self.html = "/", ""
        self.asks_for = {}  # such as `wide`

    @cached_property
    def page(self):
        """Parsed only when a test looks, as parsing takes as long as drawing."""
        return Page(self.html)

    @classmethod
    def holding(cls, campaign):
        """At the party screen of a campaign that was set up through the API."""
        tab = cls()
        return tab.get(f"/c/{tab.app.storage.add(campaign).id}")

    @property
    def base(self):
        return "/".join(self.url.split("?")[0].split("/")[:3])

    @property
    def campaign(self):
        return self.app.open(self.base.split("/")[2]).campaign

    @property
    def text(self):
        return " ".join("".join(self.page.words).split())

    @property
    def players_view(self):
        """What the screen hands to the players' JavaScript to draw."""
        (sent,) = (found["data-sent"] for tag, found in self.page.tags if tag == "players-view")
        return json.loads(sent)["view"]

    @property
    def refusal(self):
        return self.html.partition('id="refusal"')[2].partition(">")[2].partition("</p>")[0]

    def reload(self):
        return Tab(self.storage).get(self.url)

    def get(self, url, fields=None):
        """`~` stands for the open campaign's address. With fields, as when a live form changes."""
        return self._send("GET", url, _pairs(fields or {}))

    def post(self, url, fields=None, upload=None, others=None):
        return self._send("POST", url, _pairs(fields or {}), upload, others)

    def submit(self, action, changes=None, upload=None, others=None):
        """The form whose address ends in `action`, as it is filled in, but for `changes`.

        `others` is what the GM has changed on the screen's other forms.
        """
        form = next(form for form in self.page.forms if form["action"].endswith(action))
        kept = [
            (name, value or "") for name, value in form["fields"] if name not in (changes or {})
        ]
        return self._send("POST", form["action"], (*kept, *_pairs(changes or {})), upload, others)

    def finish_job(self):
        """Every slice of the screen's long work. Returns the last HTML for each element."""
        fragments, more = {}, self.response.get("more")
        while more:
            response = self.app.handle(Request("MORE", ""))
            fragments |= response["fragments"]
            more = response["more"]
        return dict(sorted(fragments.items()))  # which slice drew what depends on the clock

    def _send(self, method, url, fields, upload=None, others=None):
        url = self.base + url[1:] if url.startswith("~") else url
        revision = ["", *re.findall(r' data-revision="([^"]*)"', self.html)][-1]
        revision = self.page.revision if "page" in vars(self) else revision
        request = Request(method, url, fields, self.url, revision, NOW, upload)
        request = request._replace(others=_pairs(others or {}), **self.asks_for)
        self.response = self.app.handle(request)
        self.writes = [write for group in self.response["writes"].values() for write in group]
        store(self.storage, self.writes)
        self.file, self.message = self.response.get("file"), self.response.get("message")
        if "html" in self.response:
            self.url, self.html = self.response["url"], self.response["html"]
            vars(self).pop("page", None)
        return self


def store(storage, writes):
    for key, value in writes:
        if value is None:
            storage.pop(key, None)
        else:
            storage[key] = value


def _pairs(fields):
    return tuple(
        (name, str(item).lower() if isinstance(item, bool) else str(item))
        for name, value in fields.items()
        for item in (value if isinstance(value, list) else [value])
    )
